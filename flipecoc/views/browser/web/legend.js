// A chart's legend. It is HTML, so that it wraps without taking height from the plot unpredictably.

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

function legendEntry(entry) {
  const white = entry.colour === "#ffffff";
  const glyph = entry.marker ? GLYPHS[entry.marker][Number(entry.hollow || white)] : LINE_GLYPHS[entry.line];
  const mark = element("b", { "aria-hidden": "true" }, glyph);
  if (!white) mark.style.color = entry.colour;
  return element("span", {}, mark, entry.name);
}

function scaleEntries(scale) {
  if (!scale) return [];
  if (!scale.label)
    return scale.names.map((name, i) => element("span", {}, swatch(scale.colours[i], "fe-swatch"), name));
  const number = (value) => String(Number(value.toFixed(1))).replace("-", "−");
  const bar = element("span", { class: "fe-bar" }, ...scale.colours.map((colour) => swatch(colour, "")));
  return [element("span", {}, `${scale.label}: ${number(scale.low)}`, bar, number(scale.high))];
}

function legend(figure) {
  return element(
    "div",
    { class: "fe-legend" },
    ...scaleEntries(figure.scale),
    ...figure.legend.map(legendEntry),
  );
}
