// The pickers in the site's bar: a row of buttons for a few numbers, and a list for anything else.

import { button, element } from "../../../views/browser/web/dom.js";
import { valueLabel } from "./catalogue.js";

const MOST_BUTTONS = 6;

function valueButtons(setting, values, pick) {
  const buttons = values.map((value) => button(valueLabel(setting, value), () => pick(value)));
  const node = element("div", { role: "group", "aria-label": setting.label }, ...buttons);
  const mark = (chosen) =>
    buttons.forEach((each, index) => each.setAttribute("aria-pressed", String(values[index] === chosen)));
  return { node, mark };
}

function valueList(setting, values, pick) {
  const options = values.map((value) => element("option", {}, valueLabel(setting, value)));
  const node = element("select", { "aria-label": setting.label }, ...options);
  let isByPointer = false;
  node.addEventListener("pointerdown", () => (isByPointer = true));
  node.addEventListener("keydown", () => (isByPointer = false));
  node.onchange = () => {
    // After a click, Space and the arrows are meant for the player.
    if (isByPointer) node.blur();
    pick(values[node.selectedIndex]);
  };
  return { node, mark: (chosen) => (node.selectedIndex = values.indexOf(chosen)) };
}

class SettingPicker {
  constructor(setting, values, onPick) {
    const hasButtons = setting.limits && values.length <= MOST_BUTTONS;
    const makeControl = hasButtons ? valueButtons : valueList;
    this.control = makeControl(setting, values, (value) => onPick(setting, value));
    const label = element("span", { "aria-hidden": "true" }, setting.label);
    this.node = element("div", { class: "fe-picker", title: setting.help }, label, this.control.node);
  }
}

export class Pickers {
  constructor(onPick) {
    this.onPick = onPick;
    this.node = element("div", { class: "fe-pickers" });
    /** The pickers that show, each by its setting's name and its values. */
    this.shown = new Map();
  }

  /** Each offer is {setting, values, chosen}. A picker whose values stay is kept, and so keeps the focus. */
  show(offers) {
    const before = this.shown;
    this.shown = new Map();
    for (const { setting, values, chosen } of offers) {
      const key = JSON.stringify([setting.name, values]);
      const picker = before.get(key) ?? new SettingPicker(setting, values, this.onPick);
      picker.control.mark(chosen);
      this.shown.set(key, picker);
    }
    for (const [key, picker] of before) {
      if (!this.shown.has(key)) picker.node.remove();
    }
    [...this.shown.values()].forEach(({ node }, index) => {
      if (!node.isConnected) this.node.insertBefore(node, this.node.children[index]);
    });
  }
}
