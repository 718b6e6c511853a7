// A and C at a step, with the distances at C's edges.

import { heading } from "../svg/legend.js";
import { group, lazy, text } from "../svg/shapes.js";
import { A_TITLE, accuracyRow, C_TITLE, codeRow, turningCell } from "./cells.js";
import { edges, frameKey } from "./edges.js";
import { netNumbers, NUMBERS_HEIGHT } from "./grid.js";
import { placeMatrices } from "./matrix_layout.js";
import { accuracyOf } from "./scene.js";

/** A row is drawn again only when another of its cells has been tried. */
function rowKey(trials) {
  return [...trials.values()].join();
}

function accuracyRows(pen, grid, /** @type {Scene} */ { run, code, change, trials }) {
  return code.map((codeword, row) => {
    const own = change?.row === row ? change.column : null;
    const shares = () => codeword.map((value, column) => accuracyOf(run, row, column, value));
    return lazy(`${rowKey(trials[row])} ${own}`, () => accuracyRow(pen, grid, row, shares(), own));
  });
}

function codeRows(pen, grid, /** @type {Scene} */ { run, code, trials }) {
  const verdicts = (row) => [...trials[row]].map(([column, number]) => [column, run.steps[number].verdict]);
  const draw = (row) => codeRow(pen, grid, row, code[row], verdicts(row));
  return trials.map((own, row) => lazy(rowKey(own), () => draw(row)));
}

function turning(pen, grid, /** @type {Scene} */ { change, before, isKept, isAsking }, motion) {
  if (!motion || !change || change.row === null || isAsking) return group({});
  const { row, column, value } = change;
  return lazy(motion, () => turningCell(pen, grid, row, column, [before[row][column], value], isKept));
}

/** Draw a matrix with its title, the nets' numbers and any `names`. The `own` row and column stand out. */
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

/**
 * Return the `height`, and `draw(scene, motion)`. `motion` is a new key for each step that moves, or "".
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
