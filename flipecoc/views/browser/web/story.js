// The words of a step: the figures so far, the verdict, what was tried, why it went that way, and notes.

const VERDICTS = {
  start: ["▶", "Start"],
  accepted: ["▲", "Accepted"],
  rejected: ["✖", "Rejected"],
  asking: ["?", "On trial"],
};

function statistic([label, value, detail]) {
  const figures = element("dd", {}, element("b", {}, value), " ", element("small", {}, detail));
  return element("div", {}, element("dt", {}, label), figures);
}

function longest(items, lengthOf) {
  return items.reduce((best, item) => (lengthOf(item) > lengthOf(best) ? item : best));
}

function totalLength(texts) {
  return texts.reduce((sum, text) => sum + text.length, 0);
}

/** Unseen text that holds a box at its greatest height, so that the charts under it stand still. */
function spacer(texts) {
  const paragraphs = texts.map((text) => element("p", { "data-text": text }));
  return element("div", { class: "fe-spacer", "aria-hidden": "true" }, ...paragraphs);
}

class Story {
  constructor(player) {
    this.player = player;
    this.settings = element("p", { class: "fe-settings" });
    this.soFar = element("dl", { class: "fe-so-far" });
    this.ending = element("dl", { class: "fe-ending", title: "Go to the last step" });
    this.ending.onclick = () => player.jump(player.last);
    this.headline = element(
      "div",
      { class: "fe-headline" },
      this.settings,
      element("div", { class: "fe-so-far-box" }, sealed(this.soFar)),
      this.ending,
    );

    this.badge = element("div", { class: "fe-badge", "aria-hidden": "true" });
    this.sentence = element("p", { class: "fe-sentence" });
    this.why = element("p", { class: "fe-why" });
    this.words = element("div", { role: "status" }, this.sentence, this.why);
    this.wordsBox = element("div", { class: "fe-stack" });
    this.node = element(
      "section",
      { class: "fe-story" },
      element("div", { class: "fe-badge-box" }, sealed(this.badge)),
      this.wordsBox,
    );

    this.notes = element("div");
    this.notesBox = element("aside", { class: "fe-stack fe-notes", "aria-label": "About this run" });
    this.dataNotes = element("details", { class: "fe-notes" });
  }

  notesAt(step) {
    const shows = ({ first, last }) => first <= step && step <= last;
    return this.player.run.notes.filter(shows).map((note) => note.text);
  }

  load(run) {
    this.settings.textContent = run.caption;
    this.ending.replaceChildren(statistic(run.ending));
    const words = run.steps.map((step) => [step.sentence, step.why]);
    this.wordsBox.replaceChildren(sealed(this.words), spacer(longest(words, totalLength)));
    const notes = [[run.reminder], ...run.steps.map((_, step) => this.notesAt(step))];
    this.notesBox.replaceChildren(sealed(this.notes), spacer(longest(notes, totalLength)));
    this.notesBox.hidden = !run.notes.length && !run.reminder;
    const summary = element("summary", {}, `Your table was changed as it was read (${run.dataNotes.length})`);
    this.dataNotes.replaceChildren(summary, ...run.dataNotes.map((text) => element("p", {}, text)));
    this.dataNotes.hidden = !run.dataNotes.length;
  }

  show({ settled, trial }) {
    const { steps } = this.player.run;
    const asking = settled !== trial;
    const verdict = asking ? "asking" : steps[trial].verdict;
    const [glyph, word] = VERDICTS[verdict];
    this.node.dataset.verdict = verdict;
    updateChildren(this.badge, [element("b", {}, glyph), word]);
    this.sentence.textContent = asking ? steps[trial].question : steps[trial].sentence;
    this.why.textContent = asking ? "" : steps[trial].why;
    updateChildren(this.soFar, steps[settled].statistics.map(statistic));
    const note = (text) => element("p", { class: "fe-explanation" }, text);
    const notes = this.notesAt(settled).map(note);
    const reminder = element("p", { class: "fe-reminder" }, this.player.run.reminder);
    updateChildren(this.notes, notes.length ? notes : [reminder]);
  }
}
