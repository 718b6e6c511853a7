// A lesson's `choices`, above its picture, and its `aside`: an algorithm's lines, or links to runs of Climb.
// The choices are real radio buttons and check boxes, so the keyboard works them.

import { button, dim, element, markCurrent } from "../dom.js";

function optionGroup(title, labels) {
  const heading = element("span", { "aria-hidden": "true" }, title);
  return element("div", { class: "fe-options", role: "group", "aria-label": title }, heading, ...labels);
}

export class LessonControls {
  constructor(lesson) {
    this.lesson = lesson;
    this.choices = element("div", { class: "fe-lesson-choices" });
    this.aside = element("div", { class: "fe-lesson-aside" });
    this.previous = button("Previous line", () => lesson.hasLine(-1) && lesson.move(-1));
    this.next = button("Next line", () => this.onward(), { class: "fe-primary" });
  }

  /** Make an input that gives a value to the choice at `place`. A box that is cleared gives it 0. */
  option(type, place, value, label) {
    const input = element("input", { type, value, name: `fe-choice-${place}`, "data-place": place });
    input.onchange = () => this.lesson.choose({ [place]: input.checked ? value : 0 });
    return element("label", { class: "fe-option" }, input, label);
  }

  radios({ label, options }, place) {
    const labels = options.map((option, value) => this.option("radio", place, value, option));
    return optionGroup(label, labels);
  }

  /** The first choice is a class. Each of the others is 1 if its net is wrong, and else 0. */
  wrongNets([classes, ...nets]) {
    const boxes = nets.map(({ label }, net) => this.option("checkbox", net + 1, 1, label));
    return [this.radios(classes, 0), optionGroup("Wrong nets", boxes)];
  }

  /** The one choice is how far the algorithm has run. */
  listing([{ label }], lines) {
    const items = lines.map((line) => element("li", {}, line));
    return [
      element("strong", {}, label),
      element("ol", { class: "fe-listing", "aria-label": label }, ...items),
      element("div", { class: "fe-lesson-buttons" }, this.previous, this.next),
    ];
  }

  runLinks(runs) {
    const words = ({ name, about }) => [element("b", {}, name), element("small", {}, about)];
    const links = runs.map((run) => this.lesson.linkToRun(run, { class: "fe-run" }, ...words(run)));
    return [element("strong", {}, "Watch it on Climb"), ...links];
  }

  load({ controls, choices, listing, runs }) {
    this.choices.replaceChildren();
    this.aside.replaceChildren();
    if (controls === "choices") this.choices.append(...choices.map((own, place) => this.radios(own, place)));
    if (controls === "wrong-nets") this.choices.append(...this.wrongNets(choices));
    if (controls === "listing") this.aside.append(...this.listing(choices, listing));
    if (controls === "runs") this.aside.append(...this.runLinks(runs));
  }

  onward() {
    const { lesson } = this;
    lesson.move(1);
    if (this.next.isConnected) return;
    // The button that had the keyboard's focus is gone.
    lesson.header.next.focus({ preventScroll: true });
    lesson.node.scrollIntoView({ block: "nearest" });
  }

  update(litLine) {
    const { lesson } = this;
    for (const input of this.choices.querySelectorAll("input"))
      input.checked = lesson.chosen[input.dataset.place] === Number(input.value);
    this.aside.querySelectorAll("li").forEach((line, index) => markCurrent(line, index + 1 === litLine));
    dim(this.previous, !lesson.hasLine(-1));
    this.next.textContent = lesson.hasLine(1) ? "Next line" : "Next lesson";
  }
}
