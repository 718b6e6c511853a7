// One point's bits against the codewords of several codes, side by side.

const OUTCOME_GLYPHS = { right: "✔", lucky: "?", wrong: "✖" };

class DecodedWords {
  constructor(lesson) {
    this.lesson = lesson;
    this.node = element("div", { class: "fe-words" });
    /** A place for each code. They stay, so that a screen reader hears their outcomes change. */
    this.panels = [];
  }

  addPanel() {
    const caption = element("figcaption");
    const table = element("div");
    const outcome = element("p", { class: "fe-lesson-status", role: "status" });
    this.panels.push({ caption, table, outcome });
    this.node.append(element("figure", {}, caption, table, outcome));
  }

  /** Each word is the numbers of its parts. */
  show(words) {
    const { parts } = this.lesson.course;
    this.node.hidden = !words.length;
    while (this.panels.length < words.length) this.addPanel();
    words.forEach((numbers, index) => {
      const word = Object.assign({}, ...numbers.map((number) => parts[number]));
      this.fill(this.panels[index], word);
    });
  }

  fill({ caption, table, outcome }, word) {
    caption.replaceChildren(element("strong", {}, word.title), element("p", {}, word.promise));
    outcome.dataset.verdict = word.outcome;
    outcome.replaceChildren(
      element("b", { "aria-hidden": "true" }, `${OUTCOME_GLYPHS[word.outcome]} `),
      word.text,
    );
    // The table's buttons are made again, so the keyboard's focus has to be handed on.
    const focusedNet = table.querySelector(":focus")?.dataset.net;
    table.replaceChildren(this.table(word));
    table.querySelector(`[data-net="${focusedNet}"]`)?.focus();
  }

  table({ code, said, reading, truth }) {
    const { course, controls } = this.lesson;
    const codewords = code.map((values, row) => ({
      name: course.classes[row],
      values,
      isTruth: row === truth,
    }));
    const readings = [{ ...reading, title: "Distance" }];
    const table = codewordTable({ said, codewords, readings, onBit: (net) => controls.toggle(net) });
    table.querySelectorAll("[data-net]").forEach((bit, net) => {
      bit.setAttribute("aria-pressed", String(controls.isWrong(net)));
    });
    return table;
  }
}
