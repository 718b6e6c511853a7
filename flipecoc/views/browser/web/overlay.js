// What changes at every step (marks, outlines, the values in cells) is drawn on a sheet of SVG over the
// plot. Plotly would lay out the whole chart again for it, which takes several times as long.

/** Markers as polygons of radius 1. */
const POLYGONS = {
  circle: Array.from({ length: 12 }, (_, i) => [Math.cos((i * Math.PI) / 6), Math.sin((i * Math.PI) / 6)]),
  "triangle-up": [
    [0, -1],
    [1.1, 0.8],
    [-1.1, 0.8],
  ],
  x: [
    [0, -0.45],
    [0.55, -1],
    [1, -0.55],
    [0.45, 0],
    [1, 0.55],
    [0.55, 1],
    [0, 0.45],
    [-0.55, 1],
    [-1, 0.55],
    [-0.45, 0],
    [-1, -0.55],
    [-0.55, -1],
  ],
};
const DASH_PATTERNS = { solid: "none", dash: "6 4", dot: "2 3", dashdot: "6 3 2 3" };

class Overlay {
  constructor() {
    this.node = svgElement("svg", { class: "fe-overlay", "aria-hidden": "true" });
  }

  /** `axes` are Plotly's, for their conversion to pixels; `z` is the heatmap's values now, and `stale` those to paint over. */
  draw(figure, { xaxis, yaxis }, z, stale, moment, theme) {
    Object.assign(this.node.style, { left: `${xaxis._offset}px`, top: `${yaxis._offset}px` });
    this.node.setAttribute("width", xaxis._length);
    this.node.setAttribute("height", yaxis._length);
    const at = (x, y) => [xaxis.d2p(x), yaxis.d2p(y)];
    const cell = [xaxis, yaxis].map((axis) => Math.abs(axis.l2p(1) - axis.l2p(0)));
    const values = z && this.values(figure, z, at, cell, [xaxis._length, yaxis._length], theme);
    const marks = figure.marks.map((series) => this.marks(series, at, cell, Boolean(values), moment.settled));
    const outlines = figure.outlines.map((outline) => this.outline(outline, at, moment.trial));
    const patches = stale.length ? [this.patches(figure, z, stale, at, cell)] : [];
    this.node.replaceChildren(...patches, ...(values ? [values] : []), ...outlines, ...marks);
  }

  patches(figure, z, stale, at, cell) {
    const { fills, trace } = figure.traces.find((layer) => layer.changes);
    const gap = trace.xgap ?? 0;
    const [width, height] = [cell[0] * trace.dx - gap, cell[1] * trace.dy - gap];
    const paths = new Map();
    for (const [i, j] of stale) {
      const [x, y] = at(trace.x0 + j * trace.dx, trace.y0 + i * trace.dy);
      const fill = fills[z[i][j]] ?? "var(--page)";
      paths.set(
        fill,
        `${paths.get(fill) ?? ""}M${x - width / 2},${y - height / 2}h${width}v${height}h${-width}z`,
      );
    }
    const group = svgElement("g", { "shape-rendering": "crispEdges" });
    for (const [fill, d] of paths) group.append(svgElement("path", { d, style: `fill: ${fill}` }));
    return group;
  }

  /** The text in the cells that are in view, if there is room for it. */
  values(figure, z, at, cell, view, theme) {
    const [[width, height], [right, bottom]] = [cell, view];
    const { texts, labels, inks, longest, trace } = figure.traces.find((layer) => layer.changes);
    const aside = figure.marks.length && height < 30 ? 6 : 0; // for a mark, unless it fits above the text
    const room = width - 3 - aside;
    const size = Math.min(theme.size, (height - 2) / (labels ? 2.3 : 1), room / (0.52 * longest));
    if (!longest || size < 9) return null;
    const group = svgElement("g", {
      "font-size": size,
      "font-family": theme.family,
      "text-anchor": "middle",
    });
    z.forEach((row, i) =>
      row.forEach((value, j) => {
        const [x, y] = at(trace.x0 + j, trace.y0 + i);
        if (value === null || x < 0 || y < 0 || x > right || y > bottom) return;
        const lines = (labels ? labels[i][j] : texts[value]).split("\n");
        const fill = inks[value];
        lines.forEach((line, n) => {
          const down = size * (0.35 + 1.15 * (n - (lines.length - 1) / 2));
          group.append(svgElement("text", { x: x - aside / 3, y: y + down, fill }, line));
        });
      }),
    );
    return group;
  }

  marks({ name, x, y, spans, style }, at, cell, written, step) {
    const [width, height] = cell;
    const radius = clamp(Math.min(width, height) * 0.75, 3, style.size - 1) / 2;
    // A mark keeps to the corner of a cell that has its value written in it.
    const [right, up] = written ? [width / 2 - radius - 1, Math.max(0, height / 2 - radius - 1)] : [0, 0];
    const corners = POLYGONS[style.marker].map(([dx, dy]) => [dx * radius, dy * radius]);
    const edges = corners
      .slice(1)
      .map(([cx, cy], i) => `l${(cx - corners[i][0]).toFixed(2)},${(cy - corners[i][1]).toFixed(2)}`)
      .join("");
    const shown = x.map((_, i) => i).filter((i) => !spans || (spans[i][0] <= step && step < spans[i][1]));
    const d = shown.map((i) => {
      const [left, top] = at(x[i], y[i]);
      return `M${left + right + corners[0][0]},${top - up + corners[0][1]}${edges}z`;
    });
    const stroke = { stroke: style.edge, "stroke-width": radius < 3 ? 0.4 : 1 };
    return svgElement("path", { "data-name": name, d: d.join(""), fill: style.colour, ...stroke });
  }

  outline({ name, paths, chosen, style }, at, step) {
    const [xs, ys] = paths[chosen ? chosen[step] : 0] ?? [[], []];
    const d = xs.map((x, i) => (x === null ? "" : `${i && xs[i - 1] !== null ? "L" : "M"}${at(x, ys[i])}`));
    const stroke = {
      stroke: style.colour,
      "stroke-width": style.width,
      "stroke-dasharray": DASH_PATTERNS[style.line],
    };
    return svgElement("path", {
      "data-name": name,
      d: d.join(""),
      fill: "none",
      "stroke-linecap": style.line === "solid" ? "square" : "butt",
      ...stroke,
    });
  }
}
