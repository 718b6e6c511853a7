// The player: it holds the step, and shows what Python prepared for that step (player.py).
//
// Its *view* is all that a visitor can change in it: {step, name, presenting, guessing, flips, showTest}.

import { element, prefersLessMotion } from "../dom.js";
import { Keys } from "../keys.js";
import { clamp } from "../numbers.js";
import { viewsOf } from "../picture/slides.js";
import { Presenter } from "../present.js";
import { ByHand } from "./by_hand.js";
import { Controls } from "./controls.js";
import { Details } from "./details.js";
import { Explanation } from "./explanation.js";
import { Header } from "./header.js";
import { Screen } from "./screen.js";

const STEP_MS = 1400; // time for a rejected flip to turn over and back
const GUESSED_STEP_MS = 4000; // time for a class to read a verdict before the next question
/** At a greater speed, a step would be over before its motion. */
const FASTEST_WITH_MOTION = 1;

export class Player {
  /**
   * `host` is the page around the player. It may have `onView(isResting)`, which hears of each change of the
   * view, and `onAsk(name)`, which hears that one of its offers was taken up or that the flips have changed.
   */
  constructor(parent, host = {}) {
    this.host = host;
    /** @type {Run} */
    this.run = /** @type {any} */ (null);
    this.step = 0;
    this.viewName = "matrices";
    this.playing = false;
    this.guessing = false; // whether each verdict is held back
    this.asking = false; // whether this step's verdict is being held back now
    this.timer = 0;
    this.listeners = new AbortController();
    const { signal } = this.listeners;

    this.node = element("div", { class: "fe fe-player" });
    this.presenter = new Presenter(this.node, (isOn) => this.setPresenting(isOn), signal);
    this.screen = new Screen(this, signal);
    this.byHand = new ByHand(this);
    this.header = new Header(this, signal);
    this.controls = new Controls(this);
    this.explanation = new Explanation(this);
    this.details = new Details(this);
    this.keys = new Keys(this.node, () => this.keyActions(), signal);

    const { header, controls, screen, explanation, byHand } = this;
    const toolbar = element("div", { class: "fe-toolbar" }, header.node, controls.node);
    screen.stage.node.append(explanation.button, explanation.panel);
    const parts = [toolbar, screen.stage.node, explanation.footer, byHand.node];
    this.node.append(element("div", { class: "fe-screen" }, ...parts), this.details.node);
    parent.append(this.node);
  }

  get last() {
    return this.run.steps.length - 1;
  }

  get presenting() {
    return this.presenter.isOn;
  }

  /** Show a run as a link or the page describes it. What `view` leaves out is off. */
  open(run, view) {
    this.presenter.set(Boolean(view.presenting));
    this.guessing = this.presenting && Boolean(view.guessing) && !run.byHand;
    this.viewName = viewsOf(run).includes(view.name) ? view.name : "matrices";
    this.byHand.open(view.flips ?? null, Boolean(view.showTest));
    this.load(run, view.step);
  }

  /** @param {Run} run */
  load(run, step) {
    const isNewFlip = Boolean(run.byHand && this.run?.byHand) && step === this.step + 1;
    this.stop();
    this.run = run;
    this.step = clamp(step, 0, this.last);
    this.asking = false;
    this.node.dataset.byHand = Boolean(run.byHand);
    this.byHand.load(run);
    this.controls.load(run);
    this.details.load(run.tabs);
    this.arrange(isNewFlip);
  }

  /** Follow a theme that the page has chosen for itself, of which Plotly's charts know nothing. */
  restyle() {
    this.details.load(this.run.tabs);
    this.screen.stage.refit();
  }

  /** Lay everything out again. The step and a held verdict stay. */
  arrange(moves = false) {
    this.node.dataset.view = this.viewName;
    this.header.update();
    this.showAroundThePicture();
    this.screen.load(moves && !prefersLessMotion());
  }

  /** @returns {Moment} */
  moment() {
    return { settled: this.asking ? this.step - 1 : this.step, trial: this.step };
  }

  /** While a verdict is held back, the view is that of the step before, so that a reload tells nothing. */
  view() {
    const { viewName: name, presenting, guessing } = this;
    const { flips, showTest } = this.byHand;
    return { step: this.moment().settled, name, presenting, guessing, flips, showTest };
  }

  showAroundThePicture() {
    this.node.dataset.step = this.step;
    this.controls.update();
    this.byHand.update();
    this.explanation.update();
    this.details.show(this.moment());
  }

  tellHost() {
    this.host.onView?.(!this.playing);
  }

  ask(name) {
    this.pause();
    this.host.onAsk?.(name);
  }

  setPresenting(isOn) {
    this.presenter.set(isOn);
    if (!isOn) this.viewName = "matrices";
    this.explanation.toggle(false);
    this.setGuessing(isOn && this.guessing);
  }

  setGuessing(isOn) {
    this.stop();
    this.guessing = isOn;
    this.asking = isOn && this.asking;
    this.arrange();
    this.tellHost();
  }

  setView(name) {
    this.viewName = name;
    this.arrange();
    this.tellHost();
  }

  go(step, { asking = false, moves = false } = {}) {
    const isFast = this.playing && this.controls.speed() > FASTEST_WITH_MOTION;
    this.step = clamp(step, 0, this.last);
    this.asking = asking;
    if (asking || this.step === this.last) this.stop();
    this.showAroundThePicture();
    this.screen.show(moves && !isFast && !prefersLessMotion());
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
    if (this.asking) this.go(this.step, { moves: true });
    else if (this.step < this.last) this.go(this.step + 1, { asking: this.guessing, moves: true });
    else this.jump(this.last);
  }

  forward() {
    this.stop();
    this.advance();
  }

  /** Return the number of the next step that is accepted, or −1. */
  nextAccepted() {
    return this.run.steps.findIndex((step, number) => number > this.step && step.verdict === "accepted");
  }

  goToNextAccepted() {
    this.stop();
    this.go(Math.max(this.nextAccepted(), this.step), { moves: true });
  }

  play() {
    this.stop();
    this.playing = true;
    const delay = (this.guessing ? GUESSED_STEP_MS : STEP_MS) / this.controls.speed();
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

  keyActions() {
    /** @type {Record<string, Function>} */
    const actions = {
      " ": () => this.toggle(),
      ArrowLeft: () => this.back(),
      ArrowRight: () => this.forward(),
    };
    viewsOf(this.run).forEach((name, index) => (actions[index + 1] = () => this.setView(name)));
    if (this.viewName === "vote") {
      actions.ArrowDown = () => this.screen.turnToExample(1);
      actions.ArrowUp = () => this.screen.turnToExample(-1);
    }
    if (this.presenting) {
      // A presenter's remote control sends these two.
      actions.PageUp = actions.ArrowLeft;
      actions.PageDown = actions.ArrowRight;
    }
    if (this.explanation.isOpen) actions.Escape = () => this.explanation.toggle(false);
    else if (this.presenting) actions.Escape = () => this.setPresenting(false);
    else if (this.viewName !== "matrices") actions.Escape = () => this.setView("matrices");
    return actions;
  }

  destroy() {
    this.stop();
    this.listeners.abort();
    this.details.charts.load([]);
    this.node.remove();
  }
}
