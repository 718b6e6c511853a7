// The transport: buttons, scrubber, speed and keys.

const ICONS = {
  "First step": "M5 5h2v14H5zM19 5v14L8 12z",
  "Previous step": "M15 5l1.5 1.5L11 12l5.5 5.5L15 19l-7-7z",
  Play: "M7 4v16l13-8z",
  Pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  "Next step": "M9 5L7.5 6.5 13 12l-5.5 5.5L9 19l7-7z",
  "Last step": "M17 5h2v14h-2zM5 5v14l11-7z",
};
const SPEEDS = [0.25, 0.5, 1, 2, 5, 20]; // steps a second

function nameButton(button, name) {
  if (button.title === name) return;
  const svg = svgElement("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" });
  svg.append(svgElement("path", { d: ICONS[name] }));
  button.replaceChildren(svg);
  button.title = name;
  button.setAttribute("aria-label", name);
}

class Controls {
  constructor(player) {
    this.player = player;
    const icon = (name, onclick) => {
      const button = element("button", { type: "button", class: "fe-icon", onclick });
      nameButton(button, name);
      return button;
    };
    const button = (name, onclick) => element("button", { type: "button", onclick }, name);
    this.back = [icon("First step", () => player.jump(0)), icon("Previous step", () => player.back())];
    this.play = icon("Play", () => player.toggle());
    this.play.classList.add("fe-play");
    this.on = [icon("Next step", () => player.forward()), icon("Last step", () => player.jump(player.last))];
    this.nextAccepted = button("Next accepted flip", () => player.jump(player.nextAccepted() ?? player.step));
    const snapshot = button("Snapshot", () => {
      if (player.playing) player.toggle();
      saveSnapshot(player);
    });
    this.scrubber = element("input", { type: "range", min: 0, "aria-label": "Step" });
    this.scrubber.oninput = () => player.jump(this.scrubber.valueAsNumber);
    this.speed = element(
      "select",
      { "aria-label": "Speed" },
      ...SPEEDS.map((speed) => element("option", { value: speed }, `${speed}× speed`)),
    );
    // Someone who has asked for less motion starts slower. Nothing ever plays by itself.
    this.speed.value = matchMedia("(prefers-reduced-motion: reduce)").matches ? "0.5" : "1";
    this.speed.onchange = () => player.playing && player.play();
    this.node = element(
      "div",
      { class: "fe-controls", role: "group", "aria-label": "Player" },
      ...[...this.back, this.play, ...this.on, this.scrubber, this.speed, this.nextAccepted, snapshot],
    );
    this.clicked = null;
    this.node.onpointerdown = (event) => (this.clicked = event.target.closest("button"));
  }

  update() {
    const { step, last, playing, asking } = this.player;
    // aria-disabled, not disabled: a button that reaches the end must not drop the keyboard's focus.
    const dim = (button, off) => button.setAttribute("aria-disabled", String(off));
    nameButton(this.play, playing ? "Pause" : "Play");
    this.back.forEach((button) => dim(button, step === 0));
    this.on.forEach((button) => dim(button, step === last && !asking));
    dim(this.play, last === 0);
    dim(this.nextAccepted, this.player.nextAccepted() === undefined);
    this.scrubber.max = last;
    this.scrubber.value = step;
  }

  /** Space and the arrows work anywhere on the page, except where they already mean something. */
  onKey(event) {
    const { player } = this;
    const target = event.target;
    if (event.key === "Tab") this.clicked = null;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const busy =
      "input, select, textarea, [role=slider], [role=tab], [role=dialog], [role=listbox], [role=radio], [role=grid], canvas";
    if (target !== this.scrubber && target.closest?.(busy)) return;
    // After a click on one of the player's buttons, Space should play and not press that button again.
    if (event.key === " " && target.closest?.("button, a, summary") && target !== this.clicked) return;
    const action = {
      " ": () => player.toggle(),
      ArrowLeft: () => player.back(),
      ArrowRight: () => player.forward(),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
