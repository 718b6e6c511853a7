// The site's Map page: the gain of each run of one data set, as charts and as a table. Both open the runs.

import { element } from "../../../views/browser/web/dom.js";
import { excerpt } from "../../../views/browser/web/link.js";
import { ChartGroup, STILL } from "../../../views/browser/web/plotly/chart.js";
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
    this.file = null;
    this.charts = null;
  }

  /** The map of the data that the visitor last saw. */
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
    const values = maps.map(({ data }) => data);
    site.pickers.show([{ setting: site.catalogue.setting("data"), values, chosen: map.data }]);
    site.whenLoaded(map.file, "This map", (file) => this.show(file, link));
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
    this.file = file;
    const chartOf = (figure) => file.charts.find((chart) => chart.figure === figure);
    this.charts = new ChartGroup((place, figure) => this.openCell(chartOf(figure), place));
    const grid = this.charts.node;
    grid.style.setProperty("--across", Math.min(file.charts.length, MOST_MAPS_ACROSS));
    const heading = element("h1", {}, title);
    const caption = element(
      "p",
      {},
      file.caption,
      " ",
      element("strong", {}, "Click a square to watch its run."),
    );
    const table = this.table();
    table.open = isTableOpen;
    // The address holds whether the table is open, so Back from one of its runs returns to it.
    const writeAddress = () => site.writeAddress({ map: this.data, table: table.open ? 1 : null });
    table.ontoggle = () => table.isConnected && writeAddress();
    site.main.replaceChildren(element("div", { class: "fe fe-map" }, heading, caption, grid, table));
    this.restyle();
    writeAddress();
  }

  openCell(chart, { x, y }) {
    const { catalogue } = this.site;
    const run = catalogue.runs[chart.runs[y]?.[x]];
    if (run) this.site.go(catalogue.parametersOf(run));
  }

  tableLine(run, settings) {
    const { site } = this;
    const parameters = site.catalogue.parametersOf(run);
    const values = settings.map((setting) => valueLabel(setting, run.settings[setting.name] ?? "–"));
    const link = site.linkTo(parameters, { class: "fe-link", "aria-label": `Open ${run.caption}` }, "Open");
    const fields = [...values, signedGain(run.gain), link].map((content) => element("td", {}, content));
    return element("tr", {}, ...fields);
  }

  /** The way to the runs for a keyboard or a screen reader. */
  table() {
    const { catalogue } = this.site;
    const runs = catalogue.runsOn(this.data);
    const settings = catalogue.settings.filter((setting) => catalogue.valuesAmong(runs, setting).length > 1);
    const titles = [...settings.map((setting) => setting.label), "Gain (points)", "Run"];
    const head = element("tr", {}, ...titles.map((title) => element("th", { scope: "col" }, title)));
    const table = element(
      "table",
      { "aria-label": "Runs" },
      element("thead", {}, head),
      element("tbody", {}, ...runs.map((run) => this.tableLine(run, settings))),
    );
    const summary = element("summary", {}, "The runs as a table");
    return element("details", {}, summary, element("div", { class: "fe-table fe-runs" }, table));
  }

  restyle() {
    const figures = this.file?.charts.map(({ figure }) => figure);
    this.charts?.load(figures, { isPickable: true });
    this.charts?.show(STILL);
  }

  close() {
    this.charts?.load([]);
    this.charts = null;
  }
}
