// Helpers for building the page. Text is only ever added as text nodes, never as HTML.

/** @returns {any} */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else node.setAttribute(name, value);
  }
  node.append(...children.filter((child) => child));
  return node;
}

export function button(label, onclick, attributes = {}) {
  return element("button", { type: "button", onclick, ...attributes }, label);
}

export function toggle(label, onchange) {
  const box = element("input", { type: "checkbox", role: "switch" });
  box.onchange = () => onchange(box.checked);
  return { box, node: element("label", { class: "fe-toggle" }, box, label) };
}

// To write what is there already would still make the browser lay out the page.

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export function setAttribute(node, name, value) {
  if (node.getAttribute(name) !== String(value)) node.setAttribute(name, value);
}

/** Not `disabled`: a button that reaches the end of its use must not drop the keyboard's focus. */
export function dim(control, isDimmed) {
  setAttribute(control, "aria-disabled", isDimmed);
}

export function wantsAnotherTab(click) {
  return click.ctrlKey || click.metaKey || click.shiftKey;
}

export function prefersLessMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** Resolves when the script has run. */
export function runScript(source) {
  return new Promise((resolve, reject) => {
    document.head.append(element("script", { src: source, onload: resolve, onerror: reject }));
  });
}
