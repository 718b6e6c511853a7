// Clicks on a chart. Plotly's own click event cannot serve: it also fires for each half of the
// double-click that zooms out, and only where there is a point.

const DOUBLE_CLICK_MS = 350;
const CLICK_SLACK = 5; // pixels that the pointer may move in a click

function areNear(first, second) {
  return Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY) <= CLICK_SLACK;
}

function isWithin(value, range = [-Infinity, Infinity]) {
  return Math.min(...range) < value && value < Math.max(...range);
}

class Picker {
  /** `onPick` gets the clicked place as whole units of the axes: a cell, or a step. */
  constructor(view, onPick) {
    this.view = view;
    this.onPick = onPick;
    this.lastClick = null;
    this.timer = 0;
    view.plot.addEventListener("pointerdown", (press) => this.awaitRelease(press), { capture: true });
  }

  awaitRelease(press) {
    const place = this.placeOf(press);
    if (!place || press.button !== 0 || press.target.closest("a, button")) return;
    const wasZoomed = this.view.isZoomed();
    // Plotly covers the page during a press, so the release does not come to the plot.
    const gesture = new AbortController();
    const options = { capture: true, signal: gesture.signal };
    const released = (release) => {
      gesture.abort();
      if (areNear(press, release)) this.clicked(release, place, wasZoomed);
    };
    document.addEventListener("pointerup", released, options);
    document.addEventListener("pointercancel", () => gesture.abort(), options);
  }

  placeOf(event) {
    if (!this.view.isPlotted()) return null;
    const area = new PlotArea(this.view.plot);
    const box = this.view.plot.getBoundingClientRect();
    const left = event.clientX - box.x - area.left;
    const top = event.clientY - box.y - area.top;
    if (!area.holds(left, top)) return null;
    const x = area.x.toValue(left);
    const y = area.y.toValue(top);
    // A chart that is zoomed out has room around its cells.
    const { xaxis, yaxis } = this.view.figure.layout;
    if (!isWithin(x, xaxis.range) || !isWithin(y, yaxis.range)) return null;
    return { x: Math.round(x), y: Math.round(y) };
  }

  /** A double-click picks once; on a zoomed chart, where it means "zoom out", not at all. */
  clicked(event, place, wasZoomed) {
    const previous = this.lastClick;
    this.lastClick = event;
    if (previous && areNear(previous, event) && event.timeStamp - previous.timeStamp < DOUBLE_CLICK_MS) {
      clearTimeout(this.timer);
    } else if (wasZoomed) {
      this.timer = window.setTimeout(() => this.onPick(place), DOUBLE_CLICK_MS);
    } else {
      this.onPick(place);
    }
  }
}
