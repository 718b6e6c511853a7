// Two axes with their ticks and titles, and the scales from their units to pixels.

import { range, written } from "../numbers.js";
import { GREY, GRID_OPACITY } from "./colours.js";
import { lines } from "./marks.js";
import { group, tenths, text } from "./shapes.js";

/** Return up to about `most` round values within some limits, 1, 2 or 5 times a power of ten apart. */
export function ticks([low, high], most, isWhole = false) {
  const rough = Math.max((high - low) / Math.max(most, 1), isWhole ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(rough));
  const apart = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const values = [];
  for (let multiple = Math.ceil(low / apart); multiple * apart <= high; multiple++) {
    values.push(Number((multiple * apart).toPrecision(12)) + 0);
  }
  return values;
}

/** Lay axes out around the plot's `area`, with `margin` free at its right. `levelsTo(x)` draws grid lines. */
export function axes(pen, box, xAxis, yAxis, { margin = 0, unit = "" } = {}) {
  const size = pen.small;
  const style = { size, faint: true };
  // With a margin, the horizontal axis has its title there, beside the ticks.
  const height = box.height - (margin ? 2 : 3.1) * size;
  const yTicks = ticks(yAxis.limits, Math.max(3, height / (1.9 * size)));
  const yLabels = yTicks.map((value) => written(value) + unit);
  const titleRoom = yAxis.title ? 1.4 * size : 0;
  const left = titleRoom + Math.max(0, ...yLabels.map((label) => pen.width(label, size))) + 0.4 * size;
  const width = box.width - left - Math.max(margin, size);
  const area = { x: box.x + left, y: box.y + 0.5 * size, width, height };
  const right = area.x + width;
  const bottom = area.y + height;

  const share = (value, [low, high]) => (value - low) / (high - low);
  const toX = (value) => area.x + width * share(value, xAxis.limits);
  const toY = (value) => bottom - height * share(value, yAxis.limits);

  const widest = Math.max(...ticks(xAxis.limits, 8).map((value) => pen.width(written(value), size)));
  const { names = [] } = xAxis;
  const xTicks = names.length
    ? range(names.length)
    : ticks(xAxis.limits, width / (widest + 2 * size), xAxis.whole);
  const centred = { ...style, anchor: "middle" };
  const turn = `translate(${tenths(box.x)} ${tenths(bottom)}) rotate(-90)`;
  const turnedBox = { x: 0, y: 0, width: height, height: size };
  const levelsTo = (end = right) => {
    const levels = yTicks.map((value) => [area.x, end].map((x) => [x, toY(value)]));
    return lines(levels, { colour: GREY, width: 1 }, { "stroke-opacity": GRID_OPACITY });
  };
  const shapes = [
    lines([[area.x, right].map((x) => [x, bottom])], { colour: GREY, width: 1 }),
    yTicks.map((value, index) =>
      text(area.x - 0.4 * size, toY(value), yLabels[index], { ...style, anchor: "end" }),
    ),
    xTicks.map((value) => text(toX(value), bottom + 0.9 * size, names[value] ?? written(value), centred)),
    margin
      ? text(right + 1.6 * size, bottom + 0.9 * size, xAxis.title, style)
      : pen.textIn({ x: area.x, y: bottom + 1.6 * size, width, height: size }, xAxis.title, centred),
    yAxis.title && group({ transform: turn }, pen.textIn(turnedBox, yAxis.title, centred)),
  ];
  return { area, toX, toY, shapes, levelsTo };
}
