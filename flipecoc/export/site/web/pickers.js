// The pickers in the site's bar: a row of buttons for a few numbers, and a list for anything else.

import { button, element } from "../../../views/browser/web/dom.js";
import { valueLabel } from "./catalogue.js";

const MOST_BUTTONS = 6;

function valueButtons(setting, values, pick) {
  const buttons = values.map((value) => button(valueLabel(setting, value), () => pick(setting, value)));
  return element("div", { role: "group", "aria-label": setting.label }, ...buttons);
}

function valueList(setting, values, pick) {
  const options = values.map((value) => element("option", {}, valueLabel(setting, value)));
  const list = element("select", { "aria-label": setting.label }, ...options);
  let isByPointer = false;
  list.addEventListener("pointerdown", () => (isByPointer = true));
  list.addEventListener("keydown", () => (isByPointer = false));
  list.onchange = () => {
    // After a click, Space and the arrows are meant for the player.
    if (isByPointer) list.blur();
    pick(setting, values[list.selectedIndex]);
  };
  return list;
}

function picker(key, { setting, values }, pick) {
  const makeControl = setting.limits && values.length <= MOST_BUTTONS ? valueButtons : valueList;
  const label = element("span", { "aria-hidden": "true" }, setting.label);
  const attributes = { class: "fe-picker", title: setting.help, "data-key": key };
  return element("div", attributes, label, makeControl(setting, values, pick));
}

function markChosen(control, chosen) {
  if (control.matches("select")) control.selectedIndex = chosen;
  else [...control.children].forEach((each, index) => each.setAttribute("aria-pressed", index === chosen));
}

/** Show a picker for each {setting, values, chosen}. One whose values stay is kept, and so keeps the focus. */
export function showPickers(parent, offers, pick) {
  const keys = offers.map(({ setting, values }) => JSON.stringify([setting.name, values]));
  for (const old of [...parent.children]) if (!keys.includes(old.dataset.key)) old.remove();
  offers.forEach((offer, index) => {
    const next = parent.children[index];
    if (next?.dataset.key !== keys[index]) parent.insertBefore(picker(keys[index], offer, pick), next);
    markChosen(parent.children[index].lastChild, offer.values.indexOf(offer.chosen));
  });
}
