// The first screen: the verdict, the matrices with their distances, and two or three small charts.

import { clamp, sum } from "../numbers.js";
import { divided } from "../svg/shapes.js";
import { longestWords, planBanner } from "./banner.js";
import { planCurve } from "./curve.js";
import { groupsPanel } from "./groups.js";
import { planMatrices } from "./matrices.js";
import { planRegions } from "./regions.js";
import { verdictWords } from "./words.js";

// In ems.
const GAP = 0.5;
const GUTTER = 1.8;
/** Kept free in the banner, for the button that opens the rest of the explanation. */
export const BUTTON_WIDTH = 3.6;
/** With more classes than this, the small charts stand beside the matrices if those are narrow enough. */
const TALL = 14;

// Each arrangement gives the `matrices`, the `boxes` of the curve, the examples and the regions, and its `bottom`.

function inOneColumn(pen, run, room) {
  const matrices = planMatrices(pen, run, room);
  const heights = run.plane ? [12, 11, 25] : [12, 11];
  const under = { ...room, y: room.y + matrices.height + pen.em, height: sum(heights) * pen.em };
  return { matrices, boxes: divided(under, "y", GAP * pen.em, heights), bottom: under.y + under.height };
}

function withChartsBeside(pen, run, left, right) {
  const matrices = planMatrices(pen, run, left);
  const height = Math.max(right.height, 24 * pen.em);
  const boxes = divided({ ...right, height }, "y", pen.em, run.plane ? [1, 0.8, 2] : [1.2, 1]);
  return { matrices, boxes, bottom: right.y + Math.max(height, matrices.height) };
}

function withChartsUnder(pen, run, room) {
  const { em } = pen;
  const usual = run.code.length > 8 || run.code[0].length > 40 ? 9.5 : 12;
  const [wanted, least] = run.plane ? [19, 15] : [usual, 8.4];
  const matrices = planMatrices(pen, run, { ...room, height: room.height - (wanted + GAP) * em });
  const y = room.y + matrices.height + GAP * em;
  const height = clamp(room.y + room.height - y, least * em, 26 * em);
  const boxes = divided({ ...room, y, height }, "x", GUTTER * em, run.plane ? [1, 0.75, 1.15] : [1, 1]);
  return { matrices, boxes, bottom: y + height };
}

/** @param {Run} run */
function arrange(pen, run, room) {
  if (pen.isNarrow(room.width)) return inOneColumn(pen, run, room);
  const [left, right] = divided(room, "x", GUTTER * pen.em, [2.15, 1]);
  const cellWidth = (left.width - 14 * pen.em) / (2 * run.code[0].length);
  if (run.code.length > TALL && cellWidth > 0.6 * pen.em) return withChartsBeside(pen, run, left, right);
  return withChartsUnder(pen, run, room);
}

/**
 * Return a plan for a stage, whose state is {scene, motion}.
 * @param {Run} run
 */
export function planOverview(pen, run, { width, height }) {
  const banner = planBanner(pen, width, longestWords(run), pen.isPrint ? 0 : BUTTON_WIDTH * pen.em);
  const top = banner.height + GAP * pen.em;
  const { matrices, boxes, bottom } = arrange(pen, run, { x: 0, y: top, width, height: height - top });
  const [curveBox, groupsBox, regionsBox] = boxes;
  const curve = planCurve(pen, run, curveBox);
  const regions = run.plane && planRegions(pen, run.plane, regionsBox);
  const draw = ({ scene, motion }) => [
    banner.draw(verdictWords(scene)),
    matrices.draw(scene, motion),
    curve(scene),
    groupsPanel(pen, groupsBox, scene),
    regions?.(scene),
  ];
  return { height: bottom, draw };
}
