// Sizes of type, and how text is made to fit. SVG neither wraps nor shrinks text by itself.

import { sum } from "../numbers.js";
import { text } from "./shapes.js";

export const LINE_HEIGHT = 1.25;
/** In pixels. */
export const SMALLEST_TYPE = 9.5;
/** In ems. In less room than this, the parts of a picture stand one under another. */
const NARROW = 44;

function wordRuler(font) {
  const canvas = /** @type {any} */ (document.createElement("canvas").getContext("2d"));
  canvas.font = font;
  const widths = new Map();
  return (word) => {
    if (!widths.has(word)) widths.set(word, canvas.measureText(word).width / 100);
    return widths.get(word);
  };
}

/** Make a function that measures text in a font, at a size of 1. It adds up words, as most are known. */
export function canvasRuler(family) {
  const [plain, heavy] = [400, 600].map((weight) => wordRuler(`${weight} 100px ${family}`));
  return (content, bold) => {
    const measure = bold ? heavy : plain;
    const words = content.split(" ");
    return sum(words.map(measure)) + (words.length - 1) * measure(" ");
  };
}

export class Pen {
  /**
   * `em` is the usual size of type, and every length in a picture is a multiple of it. A slide has no smaller
   * type. A picture for print may be as tall as it needs to be.
   */
  constructor(ruler, em, { isSlide = false, isPrint = false } = {}) {
    this.ruler = ruler;
    this.em = em;
    this.small = isSlide ? em : 0.88 * em;
    this.isSlide = isSlide;
    this.isPrint = isPrint;
  }

  isNarrow(width) {
    return width < NARROW * this.em;
  }

  width(content, size, bold = false) {
    return size * this.ruler(content, bold);
  }

  /** Break text into lines no wider than `width`, unless a single word is. */
  wrap(content, width, size, bold = false) {
    const lines = [];
    for (const word of content.split(" ")) {
      const longer = `${lines.at(-1)} ${word}`;
      if (lines.length && this.width(longer, size, bold) <= width) lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    return lines;
  }

  /** Return the text's lines at this size, or null if they do not fit. One line may fill the whole height. */
  linesWithin(content, { width, height }, size, bold) {
    if (this.width(content, size, bold) <= width) return [content];
    const lines = this.wrap(content, width, size, bold);
    const isTooWide = lines.some((line) => this.width(line, size, bold) > width);
    const isTooTall = lines.length * LINE_HEIGHT * size > height + 0.01;
    return isTooWide || isTooTall ? null : lines;
  }

  /** Cut the middle out of a user's text that no size fits. Similar names mostly differ at their ends. */
  shortened(content, room, size, bold) {
    const letters = [...content];
    let kept = Math.floor(letters.length / 2);
    while (kept > 1) {
      kept = Math.floor(0.9 * kept);
      const shorter = `${letters.slice(0, kept).join("")}…${letters.slice(-kept).join("")}`;
      const lines = this.linesWithin(shorter, room, size, bold);
      if (lines) return lines;
    }
    return ["…"];
  }

  /** Return the largest `size`, up to that given, at which each of the texts fits; and their `lines`. */
  fit(contents, room, largest, bold = false) {
    const least = Math.min(largest, SMALLEST_TYPE);
    for (let size = largest; size > least; size -= 0.5) {
      const lines = contents.map((content) => this.linesWithin(content, room, size, bold));
      if (lines.every((own) => own)) return { size, lines };
    }
    const linesOf = (content) =>
      this.linesWithin(content, room, least, bold) ?? this.shortened(content, room, least, bold);
    return { size: least, lines: contents.map(linesOf) };
  }

  /** Write text that fits a box, in its vertical middle. */
  textIn(box, content, style) {
    const { size, lines } = this.fit([content], box, style.size, style.bold);
    const share = { middle: 0.5, end: 1 }[style.anchor] ?? 0;
    return paragraph(box.x + share * box.width, box.y + box.height / 2, lines[0], { ...style, size });
  }
}

/** Write lines of text, whose middle is at `y`. */
export function paragraph(x, y, lines, style) {
  const pitch = LINE_HEIGHT * style.size;
  const first = y - (pitch * (lines.length - 1)) / 2;
  return lines.map((line, index) => text(x, first + index * pitch, line, style));
}
