// What stands in the cells of A and of C.

import { cellValue, percent } from "../numbers.js";
import { ACCURACY_STOPS, accuracyColour, BLACK, codeColour, inkOnCode } from "../svg/colours.js";
import { rampKey, swatchKey } from "../svg/legend.js";
import { verdictMarks } from "../svg/marks.js";
import { group, rect, tenths } from "../svg/shapes.js";

export const A_TITLE = "A: how often each net is right";
export const C_TITLE = "C: the code";

export function accuracyKeys(pen) {
  return [rampKey(pen, ACCURACY_STOPS, "0", "100%")];
}

/** Cells that have their values written in them need no legend. */
export function codeKeys(pen, grid, values) {
  if (codeType(pen, grid)) return [];
  return values.map((value) => swatchKey(pen, cellValue(value), codeColour(value)));
}

/** A number stands where a net is mostly wrong, and in the `own` cell. */
export function accuracyRow(pen, grid, row, shares, own) {
  const number = (share, column) => {
    if (share === null || (share >= 0.5 && column !== own)) return null;
    const content = percent(share, 0);
    // A slide's narrow cell has no room for the sign.
    const sizeOf = (each) => grid.typeFor(pen, each.padStart(3, "0"));
    const fitting = [content, content.slice(0, -1)].find(sizeOf);
    return fitting && grid.write(row, column, fitting, { size: sizeOf(fitting), fill: BLACK });
  };
  return [grid.colouredRow(row, shares.map(accuracyColour)), grid.typeFor(pen, "000") && shares.map(number)];
}

/** A cell's value needs room for a verdict's mark beside it, or above it. */
function codeType(pen, grid) {
  const size = grid.typeFor(pen, "+1");
  const hasRoom = grid.cellWidth >= 2.6 * size || grid.cellHeight >= 2.2 * size;
  return hasRoom ? size : 0;
}

function codeValue(grid, row, column, value, size) {
  return size && grid.write(row, column, cellValue(value), { size, fill: inkOnCode(value) });
}

/** `verdicts` has [column, verdict] for each cell that has been tried. */
export function codeRow(pen, grid, row, codeword, verdicts) {
  const size = codeType(pen, grid);
  const radius = (size ? 0.36 : 0.43) * Math.min(pen.em, grid.cellWidth, grid.cellHeight);
  // Beside a value, a mark keeps to the corner.
  const right = size ? grid.cellWidth / 2 - radius - 1 : 0;
  const up = size ? grid.cellHeight / 2 - radius - 1 : 0;
  const marks = (wanted) => {
    const own = verdicts.filter(([, verdict]) => verdict === wanted);
    const centres = own.map(([column]) => [grid.centreX(column) + right, grid.centreY(row) - up]);
    return own.length && verdictMarks(wanted, centres, Math.max(radius, 1.4));
  };
  return [
    grid.colouredRow(row, codeword.map(codeColour)),
    size && codeword.map((value, column) => codeValue(grid, row, column, value, size)),
    marks("accepted"),
    marks("rejected"),
  ];
}

/**
 * Draw a cell that turns over, and turns back unless it `isKept`: see motion.css. It lies over the still
 * picture, and ends unseen.
 */
export function turningCell(pen, grid, row, column, [old, tried], isKept) {
  const box = grid.cell(row, column);
  const style = `transform-origin: ${tenths(grid.centreX(column))}px ${tenths(grid.centreY(row))}px`;
  const face = (value, name) =>
    group(
      { class: name, style },
      rect(box, { fill: codeColour(value) }),
      codeValue(grid, row, column, value, codeType(pen, grid)),
    );
  return group(
    { class: isKept ? "fe-turn" : "fe-turn fe-turn-back", "aria-hidden": "true" },
    rect(box, { class: "fe-behind" }),
    face(old, "fe-old"),
    face(tried, "fe-tried"),
  );
}
