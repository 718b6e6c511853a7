// Flip it yourself. The list of flips is kept here and always sent whole, so that no quick click is lost
// while Python works out the one before.

class ByHand {
  constructor(player) {
    this.player = player;
    /** Each flip as [row, column]; null while the algorithm is in charge. */
    this.flips = null;
    this.showTest = false;
    this.row = element("select", { "aria-label": "Class" });
    this.column = element("select", { "aria-label": "Net" });
    const flipChosen = () => this.flip(this.row.selectedIndex, this.column.selectedIndex);
    this.undo = button("Undo", () => this.change(this.current().slice(0, -1)));
    this.reset = button("Reset", () => this.change([]));
    this.test = toggle("Show test accuracy", (on) => {
      this.showTest = on;
      player.ask("change");
    });
    const flip = button("Flip", flipChosen, { class: "fe-primary" });
    const controls = [this.row, this.column, flip, this.undo, this.reset, this.test.node];
    this.node = element(
      "div",
      { class: "fe-by-hand", role: "group", "aria-label": "Your flips" },
      ...controls,
    );
  }

  /** Start from what a link or the page says. */
  open(flips, showTest) {
    this.flips = flips;
    this.showTest = showTest;
    this.test.box.checked = showTest;
  }

  load(run) {
    this.node.hidden = !run.byHand;
    if (!run.byHand) return;
    const fill = (choice, names) => {
      const chosen = clamp(choice.selectedIndex, 0, names.length - 1);
      choice.replaceChildren(...names.map((name) => element("option", {}, name)));
      choice.selectedIndex = chosen;
    };
    fill(this.row, run.classes);
    fill(this.column, run.byHand.nets);
  }

  /** The flips that lead to the state on screen; or, if Python has yet to answer, to the one on its way. */
  current() {
    const { run, step } = this.player;
    const isAnswered = JSON.stringify(run.byHand.flips) === JSON.stringify(this.flips);
    return isAnswered ? this.flips.slice(0, step) : this.flips;
  }

  flip(row, column) {
    this.change([...this.current(), [row, column]]);
  }

  change(flips) {
    this.flips = flips.slice(0, this.player.run.byHand.most);
    // If these are the flips that it holds already, Python has nothing new to send.
    this.player.jump(this.player.last);
    this.player.ask("change");
  }

  update() {
    if (!this.player.run.byHand) return;
    dim(this.undo, !this.current().length);
    dim(this.reset, !this.flips.length);
  }
}
