// One chart. It replays the changes that Python recorded (views/figures.py) and hands the result to Plotly.

const PLOT_CONFIG = {
  displaylogo: false,
  showSendToCloud: false,
  typesetMath: false,
  showTips: false,
  doubleClick: "reset",
  modeBarButtons: [["zoom2d", "pan2d", "zoomIn2d", "zoomOut2d", "resetScale2d"]],
};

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
    this.drawn = new Map();
    this.visible = false;
    this.listening = false;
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
    this.drawn.clear();
    this.node.dataset.chart = figure.key;
    this.node.setAttribute("aria-label", figure.title);
    this.node.style.setProperty("--rows", figure.rows);
    this.caption.replaceChildren(element("strong", {}, figure.title), legend(figure));
    if (figure.note) this.caption.append(element("small", {}, figure.note));
  }

  /** `settled` is the last step whose verdict shows, and `trial` the step that is pointed at. */
  show(moment) {
    this.moment = moment;
    this.draw();
  }

  /** The size of a heatmap's cell in pixels, at the current zoom. */
  cellSize() {
    const { xaxis, yaxis } = this.plot._fullLayout ?? {};
    const across = (axis) => Math.floor(Math.abs(axis.l2p(1) - axis.l2p(0)));
    return xaxis?.l2p && yaxis?.l2p ? [across(xaxis), across(yaxis)] : [0, 0];
  }

  /** What a layer looks like now. It is the same object as last time if nothing changed, which Plotly skips. */
  traceNow(layer, cell, written) {
    const [width, height] = cell;
    const { settled, hideFuture } = this.moment;
    const { trace } = layer;
    const reuse = (key, make) => {
      if (this.drawn.get(layer)?.key !== key) this.drawn.set(layer, { key, value: { ...trace, ...make() } });
      return this.drawn.get(layer).value;
    };
    if (layer.changes) {
      const gap = layer.cellText && Math.min(width, height) >= 9 ? 1 : 0;
      const applied = layer.changes.filter(([when]) => when <= settled).length;
      const size = Math.min(this.theme.size, height - 2);
      const text = written ? { texttemplate: layer.cellText, textfont: { size } } : {};
      return reuse(`${applied} ${gap} ${written && size}`, () => ({
        z: cellsAt(layer, settled),
        xgap: gap,
        ygap: gap,
        ...text,
      }));
    }
    const cut = hideFuture && this.figure.byStep;
    if (!layer.spans && !layer.onCells && !cut) return trace;
    const shown = (i) =>
      cut
        ? trace.x[i] <= settled
        : !layer.spans || (layer.spans[i][0] <= settled && settled < layer.spans[i][1]);
    const kept = trace.x.map((_, i) => i).filter(shown);
    return reuse(`${kept} ${width} ${height} ${written}`, () => {
      if (!layer.onCells) return { x: kept.map((i) => trace.x[i]), y: kept.map((i) => trace.y[i]) };
      // A mark keeps to the side of a cell that has its value written in it.
      const size = clamp(Math.min(width, height) * 0.85, 3, trace.marker.size - (written ? 1 : 0));
      const shift = written ? 0.5 - size / 2 / width : 0;
      const lift = written ? Math.max(0, 0.5 - size / 2 / height) : 0;
      const line = { ...trace.marker.line, width: size < 6 ? 0.4 : 1 };
      return {
        x: kept.map((i) => trace.x[i] + shift),
        y: kept.map((i) => trace.y[i] - lift),
        marker: { ...trace.marker, size, line },
      };
    });
  }

  draw(again = true) {
    const { figure, plot } = this;
    if (!figure || !this.visible || !plot.clientWidth) return;
    const cells = figure.traces.find((layer) => layer.cellText);
    const cell = cells ? this.cellSize() : [0, 0];
    const marked = figure.traces.some((layer) => layer.onCells);
    const written =
      Boolean(cells) &&
      cell[0] >= cells.textLength * this.theme.size * 0.5 + (marked ? 9 : 3) &&
      cell[1] >= 14;
    const shapes = figure.outlines.flatMap(({ shape, paths, chosen }) => {
      const path = paths[chosen ? chosen[this.moment.trial] : 0];
      return path ? [{ ...shape, path }] : [];
    });
    const font = { ...figure.layout.font, family: this.theme.family, size: this.theme.size };
    const layout = {
      ...structuredClone(figure.layout),
      font,
      shapes,
      width: plot.clientWidth,
      height: plot.clientHeight,
    };
    layout.modebar = { bgcolor: "rgba(128,128,128,0.25)", color: this.theme.ink, activecolor: "#1b7fc4" };
    for (const axis of [layout.xaxis, layout.yaxis]) axis.title.font = { size: font.size };
    if (figure.rows)
      layout.yaxis.tickfont = { size: clamp((plot.clientHeight - 36) / figure.rows, 8, font.size) };
    Plotly.react(
      plot,
      figure.traces.map((layer) => this.traceNow(layer, cell, written)),
      layout,
      PLOT_CONFIG,
    );
    if (!this.listening) this.listen();
    // The size of the cells is known only once they have been laid out.
    if (again && cells && String(this.cellSize()) !== String(cell)) this.draw(false);
  }

  /** The plot as an image, drawn afresh in case it is out of sight. */
  async picture(scale) {
    const seen = this.visible;
    this.visible = true;
    this.draw();
    this.visible = seen;
    const { clientWidth: width, clientHeight: height } = this.plot;
    const image = new Image();
    image.src = await Plotly.toImage(this.plot, { format: "png", width, height, scale });
    await image.decode();
    return image;
  }

  listen() {
    this.listening = true;
    this.plot.on("plotly_relayout", () => requestAnimationFrame(() => this.draw()));
    this.plot.on("plotly_click", ({ points: [point] }) =>
      this.onPick({ x: point.x, y: point.y, id: point.customdata }, this.figure),
    );
  }

  destroy() {
    this.visible = false;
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
