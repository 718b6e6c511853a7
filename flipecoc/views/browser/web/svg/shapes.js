// A picture as plain data: a tree of shapes. patch.js puts one on the page, and `markup` writes it as a file.

import { sum } from "../numbers.js";

/** @typedef {{tag: string, attributes: Record<string, any>, children: any[], key?: string, build?: Function}} Shape */

const FAINT = 0.72;
/** From the middle of a line of text to its baseline, as a share of the font's size. */
const BASELINE = 0.35;

/** Short numbers make a picture that is quick to write and to read. */
export function tenths(pixels) {
  return Math.round(pixels * 10) / 10;
}

/**
 * Children may come in lists, and those that are false or null are left out.
 * @returns {Shape}
 */
export function shape(tag, attributes, ...children) {
  return { tag, attributes, children: flattened(children, []) };
}

/** Every shape passes through this, which is several times as fast as `flat` and `filter`. */
function flattened(items, into) {
  for (const item of items) {
    if (Array.isArray(item)) flattened(item, into);
    else if (item) into.push(item);
  }
  return into;
}

export function group(attributes, ...children) {
  return shape("g", attributes, children);
}

/**
 * Make a group that is built only when its `key` is new, and then takes the place of the one before.
 * @returns {Shape}
 */
export function lazy(key, build) {
  return { tag: "g", attributes: {}, children: [], key, build };
}

export function childrenOf({ build, children }) {
  return build ? group({}, build()).children : children;
}

/** Write one line of text, whose middle is at `y`. */
export function text(x, y, content, /** @type {TextStyle} */ { size, bold, anchor, fill, faint }) {
  const attributes = {
    x: tenths(x),
    y: tenths(y + BASELINE * size),
    "font-size": tenths(size),
    "font-weight": bold ? 600 : undefined,
    "text-anchor": anchor,
    fill,
    "fill-opacity": faint ? FAINT : undefined,
  };
  return shape("text", attributes, content);
}

/** @param {Box} box */
export function rect({ x, y, width, height }, attributes) {
  const place = { x: tenths(x), y: tenths(y), width: tenths(width), height: tenths(height) };
  return shape("rect", { ...place, ...attributes });
}

/** Draw several outlines as one shape, which is far cheaper than a shape for each. */
export function path(outlines, attributes) {
  return shape("path", { d: outlines.join(""), ...attributes });
}

/** @param {Box} box */
export function boxOutline({ x, y, width, height }) {
  return `M${tenths(x)},${tenths(y)}h${tenths(width)}v${tenths(height)}h${-tenths(width)}z`;
}

export function lineOutline(points) {
  return points.map(([x, y], index) => `${index ? "L" : "M"}${tenths(x)},${tenths(y)}`).join("");
}

/** Draw a path for each colour, from [colour, box] pairs. */
export function boxesByColour(boxes) {
  const outlines = new Map();
  for (const [colour, box] of boxes) {
    if (!outlines.has(colour)) outlines.set(colour, []);
    outlines.get(colour).push(boxOutline(box));
  }
  return [...outlines].map(([fill, own]) => path(own, { fill, "shape-rendering": "crispEdges" }));
}

/** Make an unseen grid that answers the pointer and the keyboard: see stage.js. */
export function target(box, action, label, rows, columns) {
  return rect(box, {
    fill: "none",
    tabindex: 0,
    role: "application",
    "aria-label": label,
    "data-action": action,
    "data-rows": rows,
    "data-columns": columns,
  });
}

export function buttonTarget(box, action, label) {
  const { attributes } = target(box, action, label, 1, 1);
  return shape("rect", { ...attributes, role: "button" });
}

/** Divide a box along "x" or "y", in these proportions. */
export function divided(box, axis, gap, shares) {
  const side = axis === "x" ? "width" : "height";
  const unit = (box[side] - gap * (shares.length - 1)) / sum(shares);
  let start = box[axis];
  return shares.map((share) => {
    const part = { ...box, [axis]: start, [side]: share * unit };
    start += share * unit + gap;
    return part;
  });
}

function escaped(content) {
  const entities = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
  const legal = String(content).replace(/[\0-\x1f\ufffe\uffff]/g, " "); // XML has no way to write these.
  return legal.replace(/[&<>"]/g, (character) => entities[character]);
}

/** Return the text of an SVG file, without what only answers the pointer. */
export function markup(part) {
  if (typeof part === "string") return escaped(part);
  if (part.attributes["data-action"]) return "";
  const given = Object.entries(part.attributes).filter(([, value]) => value !== undefined);
  const attributes = given.map(([name, value]) => ` ${name}="${escaped(value)}"`).join("");
  return `<${part.tag}${attributes}>${childrenOf(part).map(markup).join("")}</${part.tag}>`;
}
