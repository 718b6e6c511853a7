// Present: the picture fills the window, and the controls keep out of its way until the pointer moves.

import { button } from "./dom.js";

const AWAKE_MS = 2500;

export class Presenter {
  /** `onToggle(isOn)` hears that the visitor wants to start or stop. */
  constructor(root, onToggle, signal) {
    this.root = root;
    this.isOn = false;
    this.timer = 0;
    this.button = button("Present", () => onToggle(!this.isOn));
    for (const name of ["pointermove", "pointerdown"]) root.addEventListener(name, () => this.wake());
    signal.addEventListener("abort", () => this.set(false));
  }

  set(isOn) {
    this.isOn = isOn;
    this.root.dataset.presenting = isOn;
    this.button.textContent = isOn ? "Stop presenting" : "Present";
    // The page around the picture makes way too.
    document.documentElement.toggleAttribute("data-fe-presenting", isOn);
  }

  wake() {
    if (!this.isOn) return;
    this.root.toggleAttribute("data-awake", true);
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.root.removeAttribute("data-awake"), AWAKE_MS);
  }
}
