// Markers, lines, and the signs of a verdict.

import { BAD, GOOD, WHITE } from "./colours.js";
import { boxOutline, lineOutline, path, tenths } from "./shapes.js";

/** Each marker's corners, as x and y in turn, for a radius of 1. */
// prettier-ignore
const CORNERS = {
  square: [-0.9, -0.9, 0.9, -0.9, 0.9, 0.9, -0.9, 0.9],
  diamond: [0, -1.2, 1.2, 0, 0, 1.2, -1.2, 0],
  "triangle-up": [0, -1.1, 1.1, 0.9, -1.1, 0.9],
  "triangle-down": [0, 1.1, 1.1, -0.9, -1.1, -0.9],
  cross: [-0.4, -1, 0.4, -1, 0.4, -0.4, 1, -0.4, 1, 0.4, 0.4, 0.4, 0.4, 1, -0.4, 1, -0.4, 0.4, -1, 0.4, -1, -0.4, -0.4, -0.4],
  x: [0, -0.45, 0.55, -1, 1, -0.55, 0.45, 0, 1, 0.55, 0.55, 1, 0, 0.45, -0.55, 1, -1, 0.55, -0.45, 0, -1, -0.55, -0.55, -1],
};
const DASHES = { dash: "6 4", dot: "2 3", dashdot: "6 3 2 3" };
/** The strokes of a tick and of a cross, for a radius of 1. */
const STROKES = {
  accepted: [[-0.5, 0.05, -0.15, 0.4, 0.5, -0.35]],
  rejected: [
    [-0.4, -0.4, 0.4, 0.4],
    [-0.4, 0.4, 0.4, -0.4],
  ],
};
/** In pixels. A smaller disc has no room for a tick. */
const SMALLEST_DISC = 3.5;

export const VERDICT_COLOURS = { accepted: GOOD, rejected: BAD };

function pointsAround([x, y], radius, numbers) {
  const points = [];
  for (let index = 0; index < numbers.length; index += 2) {
    points.push([x + radius * numbers[index], y + radius * numbers[index + 1]]);
  }
  return points;
}

function markerOutline(marker, [x, y], radius) {
  if (marker && marker in CORNERS) return `${lineOutline(pointsAround([x, y], radius, CORNERS[marker]))}z`;
  const r = tenths(radius);
  return `M${tenths(x - r)},${tenths(y)}a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0z`;
}

export function markers(centres, /** @type {Style} */ { marker, colour, hollow }, radius) {
  const outlines = centres.map((centre) => markerOutline(marker, centre, radius));
  return path(outlines, hollow ? { fill: "none", stroke: colour, "stroke-width": 1.6 } : { fill: colour });
}

/** Each of the `stretches` is a list of points. */
export function lines(stretches, /** @type {Style} */ { colour, line, width = 2 }, attributes = {}) {
  return path(stretches.map(lineOutline), {
    fill: "none",
    stroke: colour,
    "stroke-width": tenths(width),
    "stroke-dasharray": DASHES[line ?? ""],
    "stroke-linejoin": "round",
    ...attributes,
  });
}

/** Draw a disc with a tick or a cross at each of the `centres`; or, if none fits, an upright or a flat bar. */
export function verdictMarks(verdict, centres, radius) {
  const fill = VERDICT_COLOURS[verdict];
  if (radius < SMALLEST_DISC) {
    const [width, height] = verdict === "accepted" ? [radius, 2.6 * radius] : [2 * radius, 1.3 * radius];
    const bars = centres.map(([x, y]) => boxOutline({ x: x - width / 2, y: y - height / 2, width, height }));
    return [path(bars, { fill, "data-mark": verdict })];
  }
  const discs = centres.map((centre) => markerOutline("circle", centre, radius));
  const strokes = centres.flatMap((centre) =>
    STROKES[verdict].map((own) => pointsAround(centre, radius, own)),
  );
  return [
    path(discs, { fill, "data-mark": verdict }),
    lines(strokes, { colour: WHITE, width: 0.28 * radius }, { "stroke-linecap": "round" }),
  ];
}
