// A matrix's cells and what stands around them: the classes' names, the nets' numbers, and a frame.

import { clamp, range } from "../numbers.js";
import { TRIAL } from "../svg/colours.js";
import { lines } from "../svg/marks.js";
import { paragraph, SMALLEST_TYPE } from "../svg/pen.js";
import { boxesByColour, group, rect, target, text } from "../svg/shapes.js";

/** In pixels. Smaller cells have no gaps between them, and lines lead to their frame. */
const SMALL_CELL = 7;
/** In ems: the height of the line of nets' numbers, and of a name that stands above its row. */
export const NUMBERS_HEIGHT = 1.25;
export const NAME_ABOVE = 1.2;

export class Grid {
  /** `lead` is room above each row, for its name. */
  constructor(x, y, rows, columns, cellWidth, cellHeight, lead = 0) {
    this.x = x;
    this.y = y;
    this.rows = rows;
    this.columns = columns;
    this.cellWidth = cellWidth;
    this.cellHeight = cellHeight;
    this.lead = lead;
    this.pitch = lead + cellHeight;
    this.width = columns * cellWidth;
    this.height = rows * this.pitch;
  }

  centreX(column) {
    return this.x + (column + 0.5) * this.cellWidth;
  }

  centreY(row) {
    return this.y + row * this.pitch + this.lead + this.cellHeight / 2;
  }

  cell(row, column) {
    // Tiny cells overlap a little, or the rounding of their edges would leave seams.
    const width = this.cellWidth - (this.cellWidth < SMALL_CELL ? -0.1 : 1);
    const height = this.cellHeight - (this.cellHeight < SMALL_CELL ? -0.1 : 1);
    return { x: this.centreX(column) - width / 2, y: this.centreY(row) - height / 2, width, height };
  }

  /** Return the box of a cell. With no row it is the whole column's, and with no column the whole row's. */
  block(row, column) {
    const first = this.cell(row ?? 0, column ?? 0);
    const last = this.cell(row ?? this.rows - 1, column ?? this.columns - 1);
    return { ...first, width: last.x + last.width - first.x, height: last.y + last.height - first.y };
  }

  target(action, label) {
    return target(this, action, label, this.rows, this.columns);
  }

  /** Return the size at which a text fits in a cell, or 0 if that would be too small to read. */
  typeFor(pen, content, largest = pen.small) {
    const size = Math.min(largest, (this.cellWidth - 3) / pen.width(content, 1), this.cellHeight - 1);
    return size >= (pen.isSlide ? pen.em : SMALLEST_TYPE) ? size : 0;
  }

  colouredRow(row, colours) {
    return boxesByColour(colours.map((colour, column) => [colour, this.cell(row, column)]));
  }

  write(row, column, content, style) {
    return text(this.centreX(column), this.centreY(row), content, { ...style, anchor: "middle" });
  }

  frame(pen, row, column) {
    const { x, y, width, height } = this.block(row, column);
    const isTiny = Math.min(this.cellWidth, this.cellHeight) < SMALL_CELL;
    const clear = isTiny ? 2 : 0;
    const box = { x: x - clear, y: y - clear, width: width + 2 * clear, height: height + 2 * clear };
    const fromName = [this.x, box.x].map((end) => [end, y + height / 2]);
    const fromNumber = [this.y, box.y].map((end) => [x + width / 2, end]);
    return group(
      { "data-mark": "on trial" },
      rect(box, { fill: "none", stroke: TRIAL, "stroke-width": isTiny ? 2 : 0.2 * pen.em }),
      isTiny && lines([fromName, fromNumber], { colour: TRIAL, width: 1.2 }),
    );
  }
}

/** Return the places that get a label: the `own` one, and every `apart`-th that is clear of it. */
function labelled(length, apart, own) {
  const isClear = (place) => own === null || Math.abs(place - own) >= apart;
  return range(length).filter((place) => place === own || ((place + 1) % apart === 0 && isClear(place)));
}

/** Write the nets' numbers above a grid. The `own` net stands out. */
export function netNumbers(pen, grid, own) {
  const size = pen.small;
  const widest = pen.width(String(grid.columns), size, true);
  // A number at either end may be moved inwards by half its width.
  const isEnough = (apart) => apart * grid.cellWidth > (apart === 1 ? 1.15 : 1.7) * widest;
  const apart = [1, 2, 5, 10, 20, 25, 50, 100].find(isEnough) ?? grid.columns;
  const y = grid.y - (NUMBERS_HEIGHT * pen.em) / 2;
  const number = (column) => {
    const style = column === own ? { bold: true, fill: TRIAL } : { faint: true };
    const x = clamp(grid.centreX(column), grid.x + widest / 2, grid.x + grid.width - widest / 2);
    return text(x, y, String(column + 1), { size, anchor: "middle", ...style });
  };
  return labelled(grid.columns, apart, own).map(number);
}

export function widestName(pen, names) {
  return Math.max(...names.map((name) => pen.width(name, pen.em, true)));
}

/**
 * Lay the classes' names out in a column of up to `most` pixels. Long ones wrap, and then shrink. Return the
 * column's `width`, and `draw(grid, own)`, in which the `own` row stands out.
 */
export function planNames(pen, names, most, rowHeight) {
  const gap = 0.5 * pen.em;
  const largest = clamp(rowHeight - 0.5, SMALLEST_TYPE, pen.em);
  const { size, lines: wrapped } = pen.fit(names, { width: most - gap, height: rowHeight }, largest, true);
  const width = gap + Math.max(...wrapped.flat().map((line) => pen.width(line, size, true)));
  const name = (grid, row, bold) =>
    group(
      { "data-name": row },
      paragraph(grid.x - gap, grid.centreY(row), wrapped[row], { size, bold, anchor: "end" }),
    );
  const apart = rowHeight >= size ? 1 : Math.ceil((1.3 * size) / rowHeight);
  const draw = (grid, own) => labelled(names.length, apart, own).map((row) => name(grid, row, row === own));
  return { width, draw };
}

/** On a phone each name stands above its row, which leaves the cells the whole width. */
export function planNamesAbove(pen, names) {
  const name = (grid, row, bold) => {
    const box = { x: grid.x, y: grid.y + row * grid.pitch, width: grid.width, height: grid.lead };
    return group({ "data-name": row }, pen.textIn(box, names[row], { size: pen.small, bold }));
  };
  return { width: 0, draw: (grid, own) => names.map((_, row) => name(grid, row, row === own)) };
}
