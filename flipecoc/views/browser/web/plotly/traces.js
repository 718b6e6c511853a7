// Plotly's traces for a figure of figures.py, as it stands at a moment.

import { clamp } from "../numbers.js";

const SMALLEST_CELL_FONT = 9;
/** As a share of the font's size. */
const LETTER_WIDTH = 0.6;

/** Return a heatmap's values after every change up to `step`. */
function valuesAt({ trace, changes, symmetric }, step) {
  const values = trace.z.map((row) => [...row]);
  const width = values[0].length;
  for (const [changeStep, places, newValues] of changes) {
    if (changeStep > step) break;
    places.forEach((place, index) => {
      const row = Math.floor(place / width);
      const column = place % width;
      values[row][column] = newValues[index];
      if (symmetric) values[column][row] = newValues[index];
    });
  }
  return values;
}

/** Return a heatmap's trace, with its values written in its cells if those have room. */
function heatmapTrace(layer, step, cell, fontSize) {
  const { trace, texts, longest } = layer;
  const z = valuesAt(layer, step);
  const lines = trace.text ? 2.4 : 1.1;
  const size = Math.min(fontSize, cell.width / (LETTER_WIDTH * longest + 0.3), cell.height / lines);
  if (!longest || size < SMALLEST_CELL_FONT) return { ...trace, z };
  const textOf = new Map(texts);
  const text = trace.text ?? z.map((row) => row.map((value) => textOf.get(value) ?? ""));
  return { ...trace, z, text, texttemplate: "%{text}", textfont: { size } };
}

function pointsTrace({ trace, spans, onCells }, step, cell) {
  const isShown = (_, index) => !spans || (spans[index][0] <= step && step < spans[index][1]);
  const shown = { ...trace, x: trace.x.filter(isShown), y: trace.y.filter(isShown) };
  if (!onCells) return shown;
  const size = clamp(0.75 * Math.min(cell.width, cell.height), 3, trace.marker.size);
  // In a large cell, a mark keeps clear of the value.
  if (cell.width > 2.5 * size && cell.height > 1.5 * size) {
    shown.x = shown.x.map((x) => x + 0.5 - (0.6 * size) / cell.width);
    shown.y = shown.y.map((y) => y - 0.5 + (0.6 * size) / cell.height);
  }
  return { ...shown, marker: { ...trace.marker, size } };
}

function outlineTrace({ trace, paths, chosen }, step) {
  const [x, y] = paths[chosen ? chosen[step] : 0] ?? [[], []];
  return { ...trace, x, y };
}

/**
 * `cell` is about how many pixels wide and high one unit of the axes is.
 * @param {Moment} moment
 */
export function tracesAt(figure, moment, cell, fontSize) {
  return figure.layers.map((layer) => {
    if (layer.changes) return heatmapTrace(layer, moment.settled, cell, fontSize);
    if (layer.paths) return outlineTrace(layer, moment.trial);
    if (layer.trace.type === "scatter") return pointsTrace(layer, moment.settled, cell);
    return layer.trace;
  });
}
