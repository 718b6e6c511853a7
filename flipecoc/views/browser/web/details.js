// The tabs under the first screen: more charts, and the table of proposals.

class Details {
  constructor(player) {
    this.player = player;
    this.tabs = [];
    this.open = 0;
    this.list = element("div", {
      role: "tablist",
      "aria-label": "Details",
      onkeydown: (event) => this.onKey(event),
    });
    this.charts = new ChartGroup(element("div", { class: "fe-grid" }), (point, figure) =>
      player.pick(point, figure),
    );
    this.table = element("div", { class: "fe-table" });
    this.panel = element("div", { role: "tabpanel" }, this.charts.node, this.table);
    this.node = element("section", { class: "fe-details" }, this.list, this.panel);
  }

  load(tabs) {
    this.tabs = tabs;
    this.node.hidden = !tabs.length;
    const tab = ({ name }, i) =>
      element("button", { type: "button", role: "tab", onclick: () => this.choose(i) }, name);
    this.list.replaceChildren(...tabs.map(tab));
    if (tabs.length) this.choose(Math.min(this.open, tabs.length - 1));
  }

  choose(index) {
    const { name, charts = [], table } = this.tabs[(this.open = index)];
    [...this.list.children].forEach((tab, i) => {
      tab.setAttribute("aria-selected", String(i === index));
      tab.tabIndex = i === index ? 0 : -1;
    });
    this.panel.setAttribute("aria-label", name);
    this.charts.load(charts, name);
    this.table.replaceChildren(table ? this.makeTable(table) : "");
    this.show(this.player.moment());
  }

  onKey(event) {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!move) return;
    this.choose((this.open + move + this.tabs.length) % this.tabs.length);
    this.list.children[this.open].focus();
  }

  makeTable({ head, rows }) {
    if (!rows.length) return element("p", {}, "Nothing was proposed.");
    const row = ([step, ...cells], i) =>
      element(
        "tr",
        { onclick: () => this.player.jump(i + 1) },
        element(
          "td",
          {},
          element("button", { type: "button", tabindex: -1, "aria-label": `Go to step ${step}` }, step),
        ),
        ...cells.map((cell) => element("td", {}, cell)),
      );
    const titles = element("tr", {}, ...head.map((title) => element("th", { scope: "col" }, title)));
    return element(
      "table",
      { "aria-label": "Proposals" },
      element("thead", {}, titles),
      element("tbody", {}, ...rows.map(row)),
    );
  }

  show(moment) {
    this.charts.show(moment);
    this.table.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const row = this.table.querySelector("tbody")?.children[moment.trial - 1];
    if (!row) return;
    row.setAttribute("aria-current", "step");
    const { scrollTop, clientHeight } = this.table;
    if (row.offsetTop < scrollTop + 30 || row.offsetTop > scrollTop + clientHeight - 30)
      this.table.scrollTop = row.offsetTop - clientHeight / 2;
  }
}
