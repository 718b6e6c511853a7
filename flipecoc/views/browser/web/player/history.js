// The flips that were made by hand, with every earlier list of them, so that any action can be undone.

export class History {
  /** Flips that come from a link count as made one by one. */
  constructor(flips) {
    this.now = flips;
    this.past = flips.map((_, length) => flips.slice(0, length));
    this.future = [];
  }

  change(flips) {
    this.past.push(this.now);
    this.future = [];
    this.now = flips;
  }

  undo() {
    if (!this.past.length) return;
    this.future.push(this.now);
    this.now = this.past.pop();
  }

  redo() {
    if (!this.future.length) return;
    this.past.push(this.now);
    this.now = this.future.pop();
  }
}
