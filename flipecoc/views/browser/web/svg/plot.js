// Points, lines and coloured squares between two axes.

import { axes } from "./axes.js";
import { heading, styleKey, swatchKey } from "./legend.js";
import { lines, markers } from "./marks.js";
import { boxesByColour, group, lazy } from "./shapes.js";

/** The size of type that a `Style`'s sizes are meant for. */
const USUAL_EM = 14;

/** Neighbours of one colour are one box. */
function squareShapes(area, { side, values, colours }) {
  const width = area.width / side;
  const height = area.height / side;
  const boxes = [];
  for (let row = 0; row < side; row++) {
    const y = area.y + area.height - (row + 1) * height;
    let start = 0;
    for (let column = 1; column <= side; column++) {
      const value = values[row * side + start];
      if (column < side && values[row * side + column] === value) continue;
      // A little taller than its row, so that no seam shows between two rows.
      const box = { x: area.x + start * width, y, width: (column - start) * width, height: height + 0.2 };
      boxes.push([colours[value], box]);
      start = column;
    }
  }
  return boxesByColour(boxes);
}

function seriesShapes(pen, { toX, toY }, /** @type {Series} */ { name, x, y, style, interval }) {
  const scale = pen.em / USUAL_EM;
  /** @type {number[][][]} */
  const stretches = [[]];
  x.forEach((value, index) => {
    if (value === null) stretches.push([]);
    else stretches[stretches.length - 1].push([toX(value), toY(y[index])]);
  });
  const whisker = (value, index) => (interval ?? []).map((ends) => [toX(value), toY(ends[index])]);
  return group(
    { "data-series": name },
    interval && lines(x.map(whisker), { colour: style.colour, width: 1.2 * scale }),
    style.line && lines(stretches, { ...style, width: (style.width ?? 2) * scale }),
    style.marker && markers(stretches.flat(), style, ((style.size ?? 8) * scale) / 2),
  );
}

function keysOf(pen, /** @type {Plot} */ { series, squares }) {
  const named = series.filter(({ name }) => name).map(({ name, style }) => styleKey(pen, name, style));
  const swatches = squares?.names.map((name, index) => swatchKey(pen, name, squares.colours[index])) ?? [];
  return [...named, ...swatches.filter(({ name }) => name)];
}

/**
 * Lay a plot out. The result draws it: as it is, or with other squares and more series.
 * @param {Plot} chart
 */
export function planPlot(pen, box, chart, moreKeys = []) {
  const title = heading(pen, chart.title, [...keysOf(pen, chart), ...moreKeys], box.width);
  const rest = { ...box, y: box.y + title.height, height: box.height - title.height };
  const scales = axes(pen, rest, chart.x, chart.y);
  const draw = (series) => seriesShapes(pen, scales, series);
  return (squares = chart.squares, moreSeries = []) =>
    group(
      { "data-chart": chart.key },
      lazy("frame", () => [title.draw(box.x, box.y), scales.shapes, scales.levelsTo()]),
      group({ "data-series": "squares" }, squares && squareShapes(scales.area, squares)),
      lazy("series", () => chart.series.map(draw)),
      moreSeries.map(draw),
    );
}
