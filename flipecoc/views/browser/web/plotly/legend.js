// A chart's legend. It is HTML, so that it wraps without taking height from the plot unpredictably.

import { element } from "../dom.js";
import { written } from "../numbers.js";

const GLYPHS = {
  circle: "●○",
  square: "■□",
  diamond: "◆◇",
  "triangle-up": "▲△",
  "triangle-down": "▼▽",
  x: "✖✕",
  cross: "✚✛",
  star: "★☆",
};
const LINE_GLYPHS = { solid: "━", dash: "╍", dot: "┅", dashdot: "╸·" };

function swatch(colour, kind) {
  const node = element("i", { class: kind });
  node.style.background = colour;
  return node;
}

function glyphOf(entry) {
  if (!entry.marker) return LINE_GLYPHS[entry.line];
  const [filled, hollow] = GLYPHS[entry.marker];
  return entry.hollow || entry.colour === "#ffffff" ? hollow : filled;
}

function legendEntry(entry) {
  const mark = element("b", { "aria-hidden": "true" }, glyphOf(entry));
  if (!["#ffffff", "@ink"].includes(entry.colour)) mark.style.color = entry.colour;
  return element("span", {}, mark, entry.name);
}

function scaleEnd(value) {
  return written(Number(value.toFixed(1)));
}

function scaleEntries(scale) {
  if (!scale) return [];
  if (!scale.label) {
    const entry = (name, index) => element("span", {}, swatch(scale.colours[index], "fe-swatch"), name);
    return scale.names.map(entry);
  }
  const bar = element("span", { class: "fe-bar" }, ...scale.colours.map((colour) => swatch(colour, "")));
  return [element("span", {}, `${scale.label}: ${scaleEnd(scale.low)}`, bar, scaleEnd(scale.high))];
}

export function legend(figure) {
  const entries = [...scaleEntries(figure.scale), ...figure.legend.map(legendEntry)];
  return element("div", { class: "fe-legend" }, ...entries);
}
