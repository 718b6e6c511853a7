// Puts shapes on the page, and touches only what differs from the shapes that are there.

import { childrenOf } from "./shapes.js";

/** For each node, the shape that it shows. */
const shown = new WeakMap();

function create(part) {
  if (typeof part === "string") return new Text(part);
  const node = document.createElementNS("http://www.w3.org/2000/svg", part.tag);
  setAttributes(node, {}, part.attributes);
  node.append(...childrenOf(part).map(create));
  shown.set(node, part);
  return node;
}

function setAttributes(node, before, after) {
  for (const name in before) {
    if (after[name] === undefined && before[name] !== undefined) node.removeAttribute(name);
  }
  for (const name in after) {
    if (after[name] !== undefined && after[name] !== before[name]) node.setAttribute(name, after[name]);
  }
}

function update(node, part, isNewLayout) {
  if (typeof part === "string" && node instanceof Text) {
    if (node.data !== part) node.data = part;
    return;
  }
  const before = shown.get(node);
  const isAlike = before && before.tag === part.tag && before.key === part.key;
  if (!isAlike || (part.build && isNewLayout)) return node.replaceWith(create(part));
  if (part.build) return;
  setAttributes(node, before.attributes, part.attributes);
  patch(node, part.children, isNewLayout);
  shown.set(node, part);
}

/** With `isNewLayout`, lazy groups are built again whatever their keys. */
export function patch(parent, parts, isNewLayout = false) {
  let next = parent.firstChild;
  for (const part of parts) {
    const node = next;
    next = node?.nextSibling;
    if (node) update(node, part, isNewLayout);
    else parent.append(create(part));
  }
  while (next) {
    const spare = next;
    next = spare.nextSibling;
    spare.remove();
  }
}

export function svgElement(attributes, ...children) {
  return /** @type {any} */ (create({ tag: "svg", attributes, children }));
}
