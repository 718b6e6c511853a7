// The player: it holds the step, and shows what Python prepared for that step (player.py).
//
// Its *view* is all that a visitor can change in it: {step, presenting, guessing, flips, showTest}.

const STEP_MS = 1000;
const GUESSED_STEP_MS = 4000; // time for a class to read a verdict before the next question

class Player {
  /**
   * `host` is the page around the player. It may have `onView(isResting)`, which hears of each change of the
   * view, and `onAsk(name)`, which hears that one of its offers was taken up or that the flips have changed.
   */
  constructor(parent, host = {}) {
    this.host = host;
    this.run = null;
    this.step = 0;
    this.playing = false;
    this.presenting = false;
    this.guessing = false; // whether each verdict is held back
    this.asking = false; // whether this step's verdict is being held back now
    this.timer = 0;
    this.listeners = new AbortController();

    this.byHand = new ByHand(this);
    this.header = new Header(this);
    this.controls = new Controls(this);
    this.story = new Story(this);
    this.follow = new Follow(this);
    this.hands = new HandsPicture("hands", (samples) => this.follow.open(samples));
    this.rowDistances = new DistancePicture("rows");
    this.columnDistances = new DistancePicture("columns");
    this.charts = new ChartGroup(element("div", { class: "fe-main" }), (place, figure) =>
      this.pick(place, figure),
    );
    this.details = new Details(this);
    this.keys = new Keys(this, this.listeners.signal);

    const { header, story, controls, charts } = this;
    const screen = [header.node, story.headline, controls.node, story.node, charts.node, story.notesBox];
    screen.push(story.dataNotes);
    this.screen = element("div", { class: "fe-screen" }, ...screen);
    this.node = element("div", { class: "fe fe-player" }, this.screen, this.details.node, this.follow.node);
    parent.append(this.node);
  }

  get last() {
    return this.run.steps.length - 1;
  }

  /** Show a run as a link or the page describes it. What `view` leaves out is off. */
  open(run, view) {
    this.presenting = Boolean(view.presenting);
    this.guessing = this.presenting && Boolean(view.guessing) && !run.byHand;
    this.byHand.open(view.flips ?? null, Boolean(view.showTest));
    this.load(run, view.step);
  }

  load(run, step) {
    this.stop();
    this.follow.close();
    this.run = run;
    this.step = clamp(step, 0, this.last);
    this.asking = false;
    this.node.dataset.layout = run.layout;
    this.node.dataset.byHand = Boolean(run.byHand);
    this.node.dataset.distances = Boolean(run.steps[0].rowDistances);
    this.byHand.load(run);
    this.controls.load(run);
    this.story.load(run);
    this.restyle();
    this.charts.node.append(this.hands.node, this.rowDistances.node, this.columnDistances.node);
  }

  /** Draw everything again in the current theme and size of type. The step and a held verdict stay. */
  restyle() {
    this.node.dataset.presenting = this.presenting;
    this.node.dataset.guessing = this.guessing;
    document.documentElement.toggleAttribute("data-fe-presenting", this.presenting);
    this.header.update();
    this.charts.load(this.run.charts, this.run.caption);
    // Another run may give the charts another size, and one drawing at the right size is enough.
    for (const view of this.charts.views) view.measure();
    this.details.load(this.run.tabs);
    this.render();
  }

  moment() {
    return { settled: this.asking ? this.step - 1 : this.step, trial: this.step };
  }

  /** While a verdict is held back, the view is that of the step before, so that a reload tells nothing. */
  view() {
    const { presenting, guessing, byHand } = this;
    return {
      step: this.moment().settled,
      presenting,
      guessing,
      flips: byHand.flips,
      showTest: byHand.showTest,
    };
  }

  render() {
    const moment = this.moment();
    this.node.dataset.step = this.step;
    this.controls.update();
    this.byHand.update();
    this.story.show(moment);
    if (this.asking) this.hands.holdBack();
    else this.hands.show(this.run.steps[this.step].hands);
    this.showDistances();
    this.charts.show(moment);
    this.details.show(moment);
  }

  /** Flips by hand on a static site have none. */
  showDistances() {
    const { verdict, rowDistances, columnDistances } = this.run.steps[this.step];
    if (!rowDistances) return;
    const isKept = verdict === "accepted" && !this.asking;
    this.rowDistances.show(rowDistances, isKept);
    this.columnDistances.show(columnDistances, isKept);
  }

  tellHost() {
    this.host.onView?.(!this.playing);
  }

  ask(name) {
    this.pause();
    this.host.onAsk?.(name);
  }

  setPresenting(on) {
    this.presenting = on;
    this.setGuessing(on && this.guessing);
  }

  setGuessing(on) {
    this.stop();
    this.guessing = on;
    this.asking = on && this.asking;
    this.restyle();
    this.tellHost();
  }

  go(step, asking = false) {
    this.step = clamp(step, 0, this.last);
    this.asking = asking;
    if (asking || this.step === this.last) this.stop();
    this.render();
    this.tellHost();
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
    const found = this.run.steps.findIndex(
      (step, number) => number > this.step && step.verdict === "accepted",
    );
    return found < 0 ? undefined : found;
  }

  play() {
    this.stop();
    this.playing = true;
    const delay = (this.guessing ? GUESSED_STEP_MS : STEP_MS) / Number(this.controls.speed.value);
    this.timer = window.setInterval(() => this.advance(), delay);
  }

  stop() {
    clearInterval(this.timer);
    this.playing = false;
  }

  pause() {
    if (this.playing) this.jump(this.step);
  }

  toggle() {
    if (this.playing) return this.pause();
    const finished = this.step === this.last && !this.asking;
    this.play();
    if (finished) this.go(0);
    else this.advance();
  }

  pick(place, figure) {
    if (figure.byStep) this.jump(place.x);
    else if (figure.key === "c" && this.run.byHand) this.byHand.flip(place.y, place.x - 1);
  }

  destroy() {
    this.stop();
    this.listeners.abort();
    this.charts.load([]);
    this.details.charts.load([]);
    document.documentElement.removeAttribute("data-fe-presenting");
    this.node.remove();
  }
}
