// Space and the arrows drive the player from anywhere on the page, except where they already mean something.

/** Controls that keep their keys however they got the focus. */
const OWN_KEYS =
  "dialog, [role=dialog], textarea, canvas, [role=slider], [role=listbox], [role=radio], [role=grid]";

class Keys {
  constructor(player, signal) {
    this.player = player;
    // A control that was clicked has the focus by accident. One that was reached by Tab has it on purpose.
    this.focusIsDeliberate = true;
    const options = { signal, capture: true };
    document.addEventListener("pointerdown", () => (this.focusIsDeliberate = false), options);
    document.addEventListener("keydown", (event) => this.onKey(event), { signal });
  }

  /** Whether the control that has the focus should get this key. */
  belongsTo(target, key) {
    if (!target.closest || target === this.player.controls.scrubber) return false;
    if (target.closest(OWN_KEYS)) return true;
    const isField = target.closest("input, select");
    if (isField && !this.player.node.contains(target)) return true;
    if (!this.focusIsDeliberate) return false;
    if (key === " ") return Boolean(isField || target.closest("button, a, summary"));
    return Boolean(target.closest("select, [role=tab]"));
  }

  onKey(event) {
    if (event.key === "Tab") this.focusIsDeliberate = true;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const actions = {
      " ": () => this.player.toggle(),
      ArrowLeft: () => this.player.back(),
      ArrowRight: () => this.player.forward(),
    };
    if (!(event.key in actions) || this.belongsTo(event.target, event.key)) return;
    event.preventDefault();
    actions[event.key]();
  }
}
