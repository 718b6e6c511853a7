// One chart. It replays the changes that Python recorded (views/figures.py) and hands the result to Plotly.

const PLOT_CONFIG = {
  displaylogo: false,
  showSendToCloud: false,
  typesetMath: false,
  showTips: false,
  doubleClick: "reset",
  modeBarButtons: [["zoom2d", "pan2d", "zoomIn2d", "zoomOut2d", "resetScale2d"]],
};

const MOST_PATCHED = 2000; // cells
const CATCH_UP_MS = 1500;

/** A heatmap's values after every change up to `step`. */
function cellsAt(layer, step) {
  const z = layer.trace.z.map((row) => row.slice());
  const width = z[0].length;
  for (const [when, places, values] of layer.changes) {
    if (when > step) break;
    places.forEach((place, n) => {
      const i = Math.floor(place / width);
      z[i][place % width] = values[n];
      if (layer.symmetric) z[place % width][i] = values[n];
    });
  }
  return z;
}

class ChartView {
  /** `onPick` gets the clicked point: its x, its y and its id. */
  constructor(onPick) {
    this.onPick = onPick;
    this.plot = element("div", { class: "fe-plot" });
    this.caption = element("figcaption");
    this.node = element("figure", { class: "fe-chart" }, this.caption, this.plot);
    this.moment = { settled: 0, trial: 0, hideFuture: false };
    this.theme = themeOf(document.body);
    this.overlay = new Overlay();
    this.drawn = "";
    this.visible = false;
    this.catchUp = 0;
    this.plot.onpointerenter = () => this.draw(true);
    // A chart that is out of sight costs nothing while the climb plays, and catches up when it is seen.
    this.sight = new IntersectionObserver(
      (entries) => {
        this.visible = entries[entries.length - 1].isIntersecting;
        this.draw();
      },
      { rootMargin: "40px" },
    );
    this.sight.observe(this.plot);
    this.size = new ResizeObserver(() => requestAnimationFrame(() => this.draw()));
    this.size.observe(this.plot);
  }

  /** Take a figure; it is drawn at the next `show`. A new `identity` resets the zoom. */
  load(figure, identity = "") {
    this.theme = themeOf(this.plot);
    this.figure = inked(figure, this.theme.ink);
    this.figure.layout.uirevision =
      identity + JSON.stringify([figure.layout.xaxis.range, figure.layout.yaxis.range]);
    this.drawn = "";
    this.node.dataset.chart = figure.key;
    this.node.setAttribute("aria-label", figure.title);
    this.node.style.setProperty("--rows", figure.rows);
    this.caption.replaceChildren(element("strong", {}, figure.title), legend(this.figure));
    if (figure.note) this.caption.append(element("small", {}, figure.note));
  }

  /** `settled` is the last step whose verdict shows, and `trial` the step that is pointed at. */
  show(moment) {
    this.moment = moment;
    this.draw();
  }

  /** Which of a series' points show now; null for all. */
  pointsNow({ trace, spans }) {
    const { settled, hideFuture } = this.moment;
    if (!trace.x || !(spans || (hideFuture && this.figure.byStep))) return null;
    const shown = (i) => (spans ? spans[i][0] <= settled && settled < spans[i][1] : trace.x[i] <= settled);
    return trace.x.map((_, i) => i).filter(shown);
  }

  /**
   * A step is shown by the overlay alone where it can be. Plotly catches up when the player rests or the
   * pointer comes to hover, which is what `fully` asks for.
   */
  draw(fully = false) {
    const { figure, plot } = this;
    if (!figure || !(this.visible || fully) || !plot.clientWidth) return;
    const cells = figure.traces.find((layer) => layer.changes);
    this.z = cells && cellsAt(cells, this.moment.settled);
    const points = figure.traces.map((layer) => this.pointsNow(layer));
    const key = JSON.stringify([plot.clientWidth, plot.clientHeight, points]);
    const behind = key === this.drawn ? this.staleCells().length : Infinity;
    clearTimeout(this.catchUp);
    // Patches would cover the points that stand on a picture.
    if (behind > (fully || figure.traces.length > 1 ? 0 : MOST_PATCHED)) this.replot(key, points);
    else if (behind) this.catchUp = window.setTimeout(() => this.draw(true), CATCH_UP_MS);
    if (cells) plot.data.find((trace) => trace.z).z = this.z;
    this.drawOverlay();
  }

  /** The cells that have changed since Plotly drew them, as [row, column]. */
  staleCells() {
    const stale = [];
    this.z?.forEach((row, i) =>
      row.forEach((value, j) => value !== this.plotted[i][j] && stale.push([i, j])),
    );
    return stale;
  }

  replot(key, points) {
    const { figure, plot, theme } = this;
    const [width, height] = [plot.clientWidth, plot.clientHeight];
    const font = { color: theme.ink, family: theme.family, size: theme.size };
    const layout = { ...structuredClone(figure.layout), font, width, height };
    layout.modebar = { bgcolor: "rgba(128,128,128,0.25)", color: theme.ink, activecolor: "#1b7fc4" };
    for (const axis of [layout.xaxis, layout.yaxis]) axis.title.font = { size: font.size };
    if (figure.rows) layout.yaxis.tickfont = { size: clamp((height - 44) / figure.rows, 8, font.size) };
    const traces = figure.traces.map(({ trace }, n) => {
      if (trace.z) return { ...trace, z: this.z };
      const kept = points[n];
      return kept ? { ...trace, x: kept.map((i) => trace.x[i]), y: kept.map((i) => trace.y[i]) } : trace;
    });
    const first = !plot.data;
    this.plotted = this.z;
    Plotly.react(plot, traces, layout, PLOT_CONFIG);
    this.drawn = key;
    if (first) this.listen();
    // Under Plotly's own top layer, which has the hover labels.
    if (!this.overlay.node.isConnected) plot.querySelector(".main-svg").after(this.overlay.node);
  }

  drawOverlay() {
    this.overlay.draw(this.figure, this.plot._fullLayout, this.z, this.staleCells(), this.moment, this.theme);
  }

  /** The plot and its overlay as images, each with the box where it stands. */
  async pictures(scale) {
    this.draw(true);
    const { clientWidth: width, clientHeight: height } = this.plot;
    const drawing = new XMLSerializer().serializeToString(this.overlay.node);
    const sources = [
      [this.plot, await Plotly.toImage(this.plot, { format: "png", width, height, scale })],
      [this.overlay.node, `data:image/svg+xml,${encodeURIComponent(drawing)}`],
    ];
    return Promise.all(
      sources.map(async ([node, src]) => {
        const image = element("img", { src });
        await image.decode();
        return { node, image };
      }),
    );
  }

  listen() {
    this.plot.on("plotly_afterplot", () => this.drawn && this.drawOverlay());
    this.plot.on("plotly_relayouting", () => this.drawOverlay());
    this.plot.on("plotly_click", ({ points: [point] }) =>
      this.onPick({ x: point.x, y: point.y, id: point.customdata }, this.figure),
    );
  }

  destroy() {
    this.visible = false;
    this.drawn = "";
    clearTimeout(this.catchUp);
    this.sight.disconnect();
    this.size.disconnect();
    Plotly.purge(this.plot);
    this.node.remove();
  }
}

/** The charts in a container. Views are kept from one set of figures to the next, so nothing blinks. */
class ChartGroup {
  constructor(node, onPick) {
    this.node = node;
    this.onPick = onPick;
    this.views = [];
  }

  load(figures, identity = "") {
    this.views.splice(figures.length).forEach((view) => view.destroy());
    figures.forEach((figure, i) => {
      if (!this.views[i]) this.node.append((this.views[i] = new ChartView(this.onPick)).node);
      this.views[i].load(figure, identity);
    });
  }

  show(moment) {
    this.views.forEach((view) => view.show(moment));
  }
}
