// The player: it holds the step, and shows what Python prepared for that step (views/player.py).

class Player {
  /** `hooks` has onStep(step, resting) and onCell(row, column); both are optional. */
  constructor(parent, hooks = {}) {
    this.hooks = hooks;
    this.run = { sentences: [""], verdicts: [""], questions: [""] };
    this.step = 0;
    this.playing = false;
    this.guessing = false; // whether each verdict is held back
    this.asking = false; // whether this step's verdict is being held back now
    this.timer = 0;
    this.controls = new Controls(this);
    this.headline = element("dl", { class: "fe-headline" });
    this.sentence = element("p", { class: "fe-sentence", role: "status" });
    this.aside = element("aside", { class: "fe-aside", "aria-label": "About this run", tabindex: 0 });
    this.charts = new ChartGroup(element("div", { class: "fe-main" }, this.aside), (point, figure) =>
      this.pick(point, figure),
    );
    this.details = new Details(this);
    const top = element("div", { class: "fe-top" }, this.controls.node, this.sentence);
    this.node = element(
      "div",
      { class: "fe fe-player" },
      this.headline,
      top,
      this.charts.node,
      this.details.node,
    );
    parent.append(this.node);
    this.listeners = new AbortController();
    document.addEventListener("keydown", (event) => this.controls.onKey(event), {
      signal: this.listeners.signal,
    });
  }

  get last() {
    return this.run.sentences.length - 1;
  }

  load(run, step) {
    this.stop();
    this.run = run;
    this.node.dataset.layout = run.layout;
    const figure = ([label, value, detail]) =>
      element(
        "div",
        {},
        element("dt", {}, label),
        element("dd", {}, element("b", {}, value), element("small", {}, detail)),
      );
    this.headline.replaceChildren(...run.headline.map(figure));
    const notes = run.explanations.map((text) => element("p", { class: "fe-explanation" }, text));
    this.aside.replaceChildren(...(notes.length ? notes : [element("p", {}, run.guide)]));
    this.step = clamp(step, 0, this.last);
    this.asking = false;
    this.charts.load(run.charts, run.caption);
    this.details.load(run.tabs);
    this.render();
  }

  moment() {
    return { settled: this.step - Number(this.asking), trial: this.step, hideFuture: this.guessing };
  }

  render() {
    const { run, step, asking } = this;
    this.node.dataset.step = step;
    this.node.dataset.guessing = this.guessing;
    this.sentence.textContent = (asking ? run.questions : run.sentences)[step];
    this.sentence.dataset.verdict = asking ? "asking" : run.verdicts[step];
    this.controls.update();
    this.charts.show(this.moment());
    this.details.show(this.moment());
  }

  go(step, asking = false) {
    this.step = clamp(step, 0, this.last);
    this.asking = asking;
    if (asking || this.step === this.last) this.stop();
    this.render();
    this.hooks.onStep?.(this.moment().settled, !this.playing);
  }

  jump(step) {
    this.stop();
    this.go(step);
  }

  back() {
    this.jump(this.step - 1);
  }

  advance() {
    if (this.asking) this.go(this.step);
    else this.go(this.step + 1, this.guessing && this.step < this.last);
  }

  forward() {
    this.stop();
    this.advance();
  }

  nextAccepted() {
    const found = this.run.verdicts.indexOf("accepted", this.step + 1);
    return found < 0 ? undefined : found;
  }

  play() {
    this.stop();
    this.playing = true;
    // Time for the class to read a verdict before the next question.
    const delay = (this.guessing ? 4000 : 1000) / Number(this.controls.speed.value);
    this.timer = window.setInterval(() => this.advance(), delay);
  }

  stop() {
    clearInterval(this.timer);
    this.playing = false;
  }

  toggle() {
    if (this.playing) return this.jump(this.step);
    const finished = this.step === this.last && !this.asking;
    this.play();
    if (finished) this.go(0);
    else this.advance();
  }

  pick(point, figure) {
    if (figure.byStep) this.jump(point.x);
    else if (figure.key === "c") this.hooks.onCell?.(point.y, point.x - 1);
  }

  destroy() {
    this.stop();
    this.listeners.abort();
    this.charts.load([]);
    this.details.charts.load([]);
    this.node.remove();
  }
}
