// The site's Map page: the gain of each run of one data set, as charts and as a table. Both open the runs.

import { element, table, tableRow } from "../../../views/browser/web/dom.js";
import { excerpt } from "../../../views/browser/web/link.js";
import { ChartGroup } from "../../../views/browser/web/plotly/chart.js";
import { linkedData, valueLabel } from "./catalogue.js";

const MOST_MAPS_ACROSS = 3;

function signedGain(gain) {
  const sign = gain < 0 ? "−" : "+";
  return sign + Math.abs(gain).toFixed(1);
}

export class MapPage {
  constructor(site) {
    this.site = site;
    this.name = "Map";
    this.data = null;
    this.charts = null;
  }

  /** Lead to the map of the data that the visitor last saw. */
  entrance() {
    const { maps } = this.site.catalogue;
    const map = maps.find(({ data }) => data === this.site.lastData) ?? maps[0];
    return { map: map.data };
  }

  open(link) {
    const { site } = this;
    const { maps } = site.catalogue;
    const wanted = linkedData(link.text("map"));
    const map = maps.find(({ data }) => data === wanted) ?? maps[0];
    if (wanted && wanted !== map.data) link.problems.push(`This site has no map of ${excerpt(wanted)}.`);
    this.data = map.data;
    site.whenLoaded(map.file, "This map", (file) => this.show(file, link));
  }

  pickers() {
    const { catalogue } = this.site;
    const values = catalogue.maps.map(({ data }) => data);
    return [{ setting: catalogue.setting("data"), values, chosen: this.data }];
  }

  pick(setting, data) {
    this.site.go({ map: data });
  }

  show(file, link) {
    const { site } = this;
    const title = `Where flipping helps: ${valueLabel(site.catalogue.setting("data"), this.data)}`;
    const isTableOpen = link.isOn("table");
    this.close();
    site.frame(link, title, this.data);
    const figures = file.charts.map(({ figure }) => figure);
    const chartOf = (figure) => file.charts[figures.indexOf(figure)];
    this.charts = new ChartGroup((place, figure) => this.openCell(chartOf(figure), place));
    this.charts.load(figures, { isPickable: true });
    const grid = this.charts.node;
    grid.style.setProperty("--across", Math.min(file.charts.length, MOST_MAPS_ACROSS));
    const heading = element("h1", {}, title);
    const hint = element("strong", {}, "Click a square to watch its run.");
    const caption = element("p", {}, file.caption, " ", hint);
    const runs = this.runTable();
    runs.open = isTableOpen;
    // The address holds whether the table is open, so Back from one of its runs returns to it.
    const writeAddress = () => site.writeAddress({ map: this.data, table: runs.open ? 1 : null });
    runs.ontoggle = () => runs.isConnected && writeAddress();
    site.main.replaceChildren(element("div", { class: "fe fe-map" }, heading, caption, grid, runs));
    writeAddress();
  }

  openCell(chart, { x, y }) {
    const { catalogue } = this.site;
    const run = catalogue.runs[chart.runs[y]?.[x]];
    if (run) this.site.go(run.settings);
  }

  tableLine(run, settings) {
    const { site } = this;
    const values = settings.map((setting) => valueLabel(setting, run.settings[setting.name] ?? "–"));
    const link = site.linkTo(run.settings, { class: "fe-link", "aria-label": `Open ${run.caption}` }, "Open");
    return tableRow([...values, signedGain(run.gain), link]);
  }

  /** Make the way to the runs for a keyboard or a screen reader. */
  runTable() {
    const { catalogue } = this.site;
    const runs = catalogue.runsOn(this.data);
    const settings = catalogue.settings.filter((setting) => catalogue.valuesAmong(runs, setting).length > 1);
    const titles = [...settings.map((setting) => setting.label), "Gain (points)", "Run"];
    const rows = runs.map((run) => this.tableLine(run, settings));
    const box = element("div", { class: "fe-table fe-runs" }, table("Runs", titles, rows));
    return element("details", {}, element("summary", {}, "The runs as a table"), box);
  }

  close() {
    this.charts?.load([]);
    this.charts = null;
  }
}
