// A and C at a step, with the distances at C's edges.

import { TRIAL } from "../svg/colours.js";
import { heading } from "../svg/legend.js";
import { group, lazy, rect, text } from "../svg/shapes.js";
import { A_TITLE, accuracyRow, C_TITLE, codeRow, turningCell } from "./cells.js";
import { columnDistances, rowDistances } from "./distances.js";
import {
  columnEdge,
  columnsTitle,
  distanceKeys,
  EDGE_GAP,
  rowEdge,
  rowsTitle,
  columnEdgeHeight,
} from "./edges.js";
import { netNumbers, NUMBERS_HEIGHT } from "./grid.js";
import { LINE, placeMatrices } from "./matrix_layout.js";
import { accuracyOf, latestTrials } from "./scene.js";
import { frameWords } from "./words.js";

/** @typedef {import("./scene.js").Scene} Scene */

// A row is drawn again only when another of its cells has been tried.

function accuracyRows(pen, grid, /** @type {Scene} */ { run, code, change, trials }) {
  return code.map((codeword, row) => {
    const own = change?.row === row ? change.column : null;
    const shares = () => codeword.map((value, column) => accuracyOf(run, row, column, value));
    return lazy(`${trials[row].length} ${own}`, () => accuracyRow(pen, grid, row, shares(), own));
  });
}

/** @param {Scene} scene */
function codeRows(pen, grid, scene) {
  const { run, code, trials } = scene;
  const verdicts = (row) =>
    [...latestTrials(scene, row)].map(([column, number]) => [column, run.steps[number].verdict]);
  return code.map((codeword, row) =>
    lazy(`${trials[row].length}`, () => codeRow(pen, grid, row, codeword, verdicts(row))),
  );
}

function turning(pen, grid, /** @type {Scene} */ { change, before, isKept, isAsking }, motion) {
  if (!motion || !change || change.row === null || isAsking) return group({});
  const { row, column, value } = change;
  return lazy(motion, () => turningCell(pen, grid, row, column, [before[row][column], value], isKept));
}

/** A matrix with its title, the nets' numbers, and perhaps the `names`. The `own` row and column stand out. */
export function panelShapes(pen, key, { top, title, grid }, names, own, rows) {
  const y = grid.y - (NUMBERS_HEIGHT * pen.em) / 2;
  const word = text(grid.x - 0.5 * pen.em, y, "net", { size: pen.small, anchor: "end", faint: true });
  return group(
    { "data-chart": key },
    grid.target(key, `${key === "a" ? A_TITLE : C_TITLE}. The arrow keys read its cells`),
    lazy("title", () => [title.draw(grid.x, top), names?.width && word]),
    group({}, netNumbers(pen, grid, own?.column ?? null)),
    group({}, names?.draw(grid, own?.row ?? null)),
    group({ "data-cells": "" }, rows),
  );
}

/** @param {Scene} scene */
function frameKey(pen, scene) {
  const width = 0.9 * pen.small;
  const paint = { fill: "none", stroke: TRIAL, "stroke-width": 2 };
  const draw = (x, y) => rect({ x: x + 1, y: y - width / 2, width, height: width }, paint);
  return { name: frameWords(scene), width: width + 2, draw };
}

function rowsHeading(pen, room, { c, isNarrow }, title) {
  const [name, from] = title;
  const line = LINE * pen.em;
  const weak = { size: pen.small, faint: true };
  if (isNarrow) {
    const box = { ...room, y: c.grid.y - NUMBERS_HEIGHT * pen.em - line, height: line };
    return pen.textIn(box, `${name} ${from} ↓`, { ...weak, anchor: "end" });
  }
  const x = c.grid.x + c.grid.width + EDGE_GAP * pen.em;
  const box = { x, y: c.top, width: room.x + room.width - x, height: line };
  const under = { ...box, y: c.top + line, height: c.grid.y - c.top - line };
  const strong = { size: pen.em, bold: true };
  if (pen.width(from, 0.9 * pen.small) <= box.width)
    return [pen.textIn(box, name, strong), pen.textIn(under, from, weak)];
  // A long name has no room here, and is in bold beside its row.
  return [pen.textIn(box, name, strong), pen.textIn(under, "from the framed row", weak)];
}

/** With the legend. They stand beside the column distances if A leaves room there, and otherwise under them. */
function columnsHeading(pen, room, { c, isNarrow, isSideBySide }, title, keys) {
  const { em } = pen;
  if (isSideBySide) {
    const box = {
      x: room.x,
      y: c.bottom + 0.15 * em,
      width: c.grid.x - 0.7 * em - room.x,
      height: LINE * em,
    };
    const whole = heading(pen, "", keys, box.width);
    // There is room for one line, and the last key says least.
    const legend = whole.height > box.height ? heading(pen, "", keys.slice(0, -1), box.width) : whole;
    return [
      pen.textIn(box, title, { size: em, bold: true, anchor: "end" }),
      legend.draw(box.x + box.width - legend.width, box.y + box.height),
    ];
  }
  const x = isNarrow || pen.isSlide ? room.x : c.grid.x;
  return heading(pen, title, keys, room.x + room.width - x).draw(x, c.bottom + columnEdgeHeight(pen));
}

/** @param {Scene} scene */
function edges(pen, room, layout, scene, motion) {
  const rows = rowDistances(scene);
  const columns = columnDistances(scene);
  const keys = scene.change ? [frameKey(pen, scene), ...distanceKeys(pen, scene.isKept)] : [];
  return [
    rowEdge(pen, layout.c.grid, layout.edgeWidth, rows, motion),
    columnEdge(pen, layout.c.grid, columns, motion),
    group({}, rowsHeading(pen, room, layout, rowsTitle(scene.run, rows))),
    group(
      {},
      columnsHeading(pen, room, layout, columnsTitle(columns) + (pen.isSlide ? " (0: same task)" : ""), keys),
    ),
  ];
}

/**
 * Gives its `height`, and `draw(scene, motion)`. `motion` is a key that is new for each step that moves, or "".
 * @param {Run} run
 */
export function planMatrices(pen, run, room, wanted = { hasA: true, hasEdges: true }) {
  const layout = placeMatrices(pen, run, room, wanted);
  const { a, c, names } = layout;
  const frameLegend = (scene) =>
    heading(pen, "", [frameKey(pen, scene)], layout.panelWidth).draw(c.grid.x, c.bottom + 0.2 * pen.em);

  /** @param {Scene} scene */
  const draw = (scene, motion) => {
    const { change } = scene;
    const frame = (panel) => panel && change && panel.grid.frame(pen, change.row, change.column);
    return [
      a && panelShapes(pen, "a", a, names, change, accuracyRows(pen, a.grid, scene)),
      panelShapes(pen, "c", c, layout.isSideBySide ? null : names, change, codeRows(pen, c.grid, scene)),
      turning(pen, c.grid, scene, motion),
      group({}, frame(a), frame(c)),
      wanted.hasEdges ? edges(pen, room, layout, scene, motion) : group({}, change && frameLegend(scene)),
    ];
  };
  return { height: layout.height, draw };
}
