// The ways in which a lesson's choices are made. Each class puts its controls in the lesson's `choices` or
// `aside`, and its `update` shows what is chosen. They are real radio buttons and check boxes, so the keyboard works them.

import { button, dim, element } from "../dom.js";
import { markCurrent } from "./header.js";

function optionLabel(input, ...content) {
  return element("label", { class: "fe-option" }, input, ...content);
}

function optionGroup(title, labels) {
  const heading = element("span", { "aria-hidden": "true" }, title);
  return element("div", { class: "fe-options", role: "group", "aria-label": title }, heading, ...labels);
}

/** One of a lesson's choices as radio buttons. `place` is its place among them. */
class Radios {
  constructor(lesson, place) {
    const { label, options } = lesson.content.choices[place];
    this.lesson = lesson;
    this.place = place;
    this.inputs = options.map((_, value) => {
      const onchange = () => lesson.choose({ [place]: value });
      return element("input", { type: "radio", name: `fe-choice-${place}`, onchange });
    });
    this.labels = options.map((option, value) => optionLabel(this.inputs[value], option));
    this.node = optionGroup(label, this.labels);
  }

  update() {
    this.inputs[this.lesson.chosen[this.place]].checked = true;
  }
}

class PlainChoices {
  constructor(lesson) {
    this.groups = lesson.content.choices.map((_, place) => new Radios(lesson, place));
    lesson.choices.append(...this.groups.map((group) => group.node));
  }

  update() {
    for (const group of this.groups) group.update();
  }
}

/** The first choice is a class. Each of the others is 1 if its net is wrong, and else 0. */
class WrongNets {
  constructor(lesson) {
    const [, ...nets] = lesson.content.choices;
    this.lesson = lesson;
    this.classes = new Radios(lesson, 0);
    this.boxes = nets.map((_, net) =>
      element("input", { type: "checkbox", onchange: () => this.toggle(net) }),
    );
    const labels = nets.map(({ label }, net) => optionLabel(this.boxes[net], label));
    lesson.choices.append(this.classes.node, optionGroup("Wrong nets", labels));
  }

  isWrong(net) {
    return this.lesson.chosen[net + 1] === 1;
  }

  toggle(net) {
    this.lesson.choose({ [net + 1]: this.isWrong(net) ? 0 : 1 });
  }

  update() {
    this.classes.update();
    this.boxes.forEach((box, net) => (box.checked = this.isWrong(net)));
  }
}

/** An algorithm's lines. The one choice is how far it has run. */
class Listing {
  constructor(lesson) {
    const { listing, choices } = lesson.content;
    const [{ label, options }] = choices;
    this.lesson = lesson;
    this.moments = options;
    this.lines = listing.map((line) => element("li", {}, line));
    this.previous = button("Previous line", () => this.move(-1));
    this.next = button("Next line", () => this.onward(), { class: "fe-primary" });
    lesson.aside.append(
      element("strong", {}, label),
      element("ol", { class: "fe-listing", "aria-label": label }, ...this.lines),
      element("div", { class: "fe-lesson-buttons" }, this.previous, this.next),
    );
  }

  canMove(by) {
    return this.lesson.chosen[0] + by in this.moments;
  }

  move(by) {
    if (this.canMove(by)) this.lesson.choose([this.lesson.chosen[0] + by]);
  }

  onward() {
    const { lesson } = this;
    if (this.canMove(1)) return this.move(1);
    lesson.go(lesson.number + 1);
    // The button that had the keyboard's focus is gone.
    lesson.header.next.focus({ preventScroll: true });
    lesson.node.scrollIntoView({ block: "nearest" });
  }

  update(litLine) {
    this.lines.forEach((line, index) => markCurrent(line, index + 1 === litLine));
    dim(this.previous, !this.canMove(-1));
    this.next.textContent = this.canMove(1) ? "Next line" : "Next lesson";
  }
}

/** No choice, but links to runs of Climb. */
class TellingRuns {
  constructor(lesson) {
    const link = (run) =>
      lesson.linkToRun(run, { class: "fe-run" }, element("b", {}, run.name), element("small", {}, run.about));
    lesson.aside.append(element("strong", {}, "Watch it on Climb"), ...lesson.content.runs.map(link));
  }

  update() {}
}

/** The controls that the open lesson names. */
export function lessonControls(lesson) {
  const kinds = {
    choices: PlainChoices,
    "wrong-nets": WrongNets,
    listing: Listing,
    runs: TellingRuns,
  };
  return new kinds[lesson.content.controls](lesson);
}
