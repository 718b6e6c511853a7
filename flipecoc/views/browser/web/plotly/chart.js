// One of Plotly's charts, with its caption and legend; and a group of them.

import { element } from "../dom.js";
import { clamp } from "../numbers.js";
import { BLUE } from "../svg/colours.js";
import { legend } from "./legend.js";
import { hasPlotly, plotlyReady } from "./load.js";
import { tracesAt } from "./traces.js";

const CONFIG = {
  displaylogo: false,
  showSendToCloud: false,
  typesetMath: false,
  showTips: false,
  doubleClick: "reset",
  modeBarButtons: [["zoom2d", "pan2d", "zoomIn2d", "zoomOut2d", "resetScale2d"]],
};
/** About what the axes' ticks and titles take, in pixels. */
const AXIS_ROOM = { x: 44, y: 70 };
/** As a share of the font's size. */
const NAME_LETTER_WIDTH = 0.5;
const SMALLEST_TICK_FONT = 8;
/** For charts that have no steps. */
export const STILL = { settled: 0, trial: 0 };

/** Copy a figure, with the theme's text colour where Python left a placeholder for it. */
function inked(figure, ink) {
  // No text can match, since its quotes are escaped. A reviver would be called for every number.
  const placeholder = /([{,]"colou?r":)"@ink"/g;
  return JSON.parse(JSON.stringify(figure).replace(placeholder, (_, key) => key + JSON.stringify(ink)));
}

function span([start, end] = [0, 1]) {
  return Math.abs(end - start);
}

class ChartView {
  /** `onPick` gets the clicked point, as {x, y} in whole units of the axes, and the figure. */
  constructor(onPick) {
    this.onPick = onPick;
    this.plot = element("div", { class: "fe-plot" });
    this.caption = element("figcaption");
    const plotBox = element("div", { class: "fe-plot-box" }, this.plot);
    this.node = element("figure", { class: "fe-chart" }, this.caption, plotBox);
    /** @type {any} */
    this.figure = null;
    /** @type {any} The figure in the colours of the theme. */
    this.themed = null;
    this.identity = "";
    this.isPickable = false;
    this.moment = STILL;
    this.isVisible = false;
    this.timer = 0;
    // A chart that is out of sight costs nothing while the climb plays, and catches up when it is seen.
    this.sightWatcher = new IntersectionObserver((entries) => {
      this.isVisible = entries[entries.length - 1].isIntersecting;
      this.drawSoon();
    });
    this.sightWatcher.observe(this.plot);
    this.sizeWatcher = new ResizeObserver(() => this.drawSoon());
    this.sizeWatcher.observe(this.plot);
    this.themeWatcher = matchMedia("(prefers-color-scheme: dark)");
    this.themeWatcher.onchange = () => {
      this.themed = null;
      this.drawSoon();
    };
  }

  /** A new `identity` resets the zoom. A chart that `isPickable` has none, since a click on it goes elsewhere. */
  load(figure, identity, isPickable) {
    Object.assign(this, { figure, identity, isPickable, themed: null });
    this.node.dataset.chart = figure.key;
    this.node.setAttribute("aria-label", figure.title);
    this.node.style.setProperty("--rows", figure.rows);
    this.caption.replaceChildren(element("strong", {}, figure.title), legend(figure));
    if (figure.note) this.caption.append(element("small", {}, figure.note));
  }

  show(moment) {
    this.moment = moment;
    this.drawSoon();
  }

  /** Draw after the picture above has been painted, and only once for steps that come close together. */
  drawSoon() {
    if (!this.isVisible) return;
    this.node.ariaBusy = "true";
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => plotlyReady().then(() => this.draw()), 50);
  }

  layoutIn(size, font) {
    const layout = { ...structuredClone(this.themed.layout), ...size, font };
    layout.uirevision = JSON.stringify([this.identity, layout.xaxis.range, layout.yaxis.range]);
    layout.modebar = { orientation: "v", bgcolor: "rgba(0,0,0,0)", color: font.color, activecolor: BLUE };
    for (const axis of [layout.xaxis, layout.yaxis]) {
      axis.title.font = { size: font.size };
      axis.fixedrange = this.isPickable;
    }
    if (this.figure.rows) {
      const rowHeight = (size.height - AXIS_ROOM.x) / this.figure.rows;
      layout.yaxis.tickfont = { size: clamp(rowHeight, SMALLEST_TICK_FONT, font.size) };
    }
    // A finger that crosses a chart means to scroll the page. The toolbar still zooms.
    if (matchMedia("(pointer: coarse)").matches) layout.dragmode = false;
    return layout;
  }

  draw() {
    const { plot } = this;
    if (!this.isVisible || !this.figure || !plot.clientWidth) return;
    const style = getComputedStyle(plot);
    const font = { color: style.color, family: style.fontFamily, size: parseFloat(style.fontSize) };
    const size = { width: plot.clientWidth, height: plot.clientHeight };
    this.themed ??= inked(this.figure, font.color);
    const layout = this.layoutIn(size, font);
    // The visitor may have zoomed in.
    const { xaxis, yaxis } = plot.layout?.uirevision === layout.uirevision ? plot.layout : layout;
    const longestName = Math.max(0, ...(layout.yaxis.ticktext ?? []).map((name) => name.length));
    const namesWidth = longestName * NAME_LETTER_WIDTH * font.size;
    const cell = {
      width: (size.width - AXIS_ROOM.y - namesWidth) / span(xaxis.range),
      height: (size.height - AXIS_ROOM.x) / span(yaxis.range),
    };
    const isFirst = !plot.data;
    const config = { ...CONFIG, ...(this.isPickable && { displayModeBar: false }) };
    Plotly.react(plot, tracesAt(this.themed, this.moment, cell, font.size), layout, config);
    this.node.ariaBusy = "false";
    if (!isFirst) return;
    plot.on("plotly_relayout", () => this.drawSoon());
    plot.on("plotly_click", ({ points: [{ x, y }], event }) => {
      if (event.detail < 2) this.onPick({ x: Math.round(x), y: Math.round(y) }, this.figure);
    });
  }

  destroy() {
    this.isVisible = false;
    clearTimeout(this.timer);
    this.sightWatcher.disconnect();
    this.sizeWatcher.disconnect();
    this.themeWatcher.onchange = null;
    if (hasPlotly()) Plotly.purge(this.plot);
    this.node.remove();
  }
}

/** The charts in a grid. Views are kept from one set of figures to the next, so nothing blinks. */
export class ChartGroup {
  constructor(onPick) {
    this.node = element("div", { class: "fe-grid" });
    this.onPick = onPick;
    this.views = [];
  }

  load(figures, { identity = "", isPickable = false } = {}) {
    for (const spare of this.views.splice(figures.length)) spare.destroy();
    while (this.views.length < figures.length) {
      const view = new ChartView(this.onPick);
      this.views.push(view);
      this.node.append(view.node);
    }
    figures.forEach((figure, index) => this.views[index].load(figure, identity, isPickable));
  }

  show(moment) {
    for (const view of this.views) view.show(moment);
  }
}
