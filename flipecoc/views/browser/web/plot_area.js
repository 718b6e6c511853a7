// Where a plot's data lies on the screen. Plotly has no public call for the size of its margins, nor a
// place for a layer of our own. All that the player takes from its private parts is in this file and in
// plotly.css, and tests/browser/test_plotly_internals.py names each part.

/** Put a node over Plotly's drawing, and under its top layer, which has the hover labels. */
function layOverPlot(plot, node) {
  plot.querySelector(".main-svg").after(node);
}

/** One axis: from its units to pixels within the plot's area, and back. */
class AxisScale {
  /** `range` is the pair of values at pixel 0 and at pixel `length`. A log axis has their logarithms. */
  constructor(range, length, isLog) {
    this.start = range[0];
    this.pixelsPerUnit = length / (range[1] - range[0]);
    this.isLog = isLog;
  }

  toPixel(value) {
    const linear = this.isLog ? Math.log10(value) : value;
    return (linear - this.start) * this.pixelsPerUnit;
  }

  toValue(pixel) {
    const linear = this.start + pixel / this.pixelsPerUnit;
    return this.isLog ? 10 ** linear : linear;
  }
}

class PlotArea {
  /** `dragged` is the latest `plotly_relayouting` event, which has the ranges while a pan is under way. */
  constructor(plot, dragged = {}) {
    const size = plot._fullLayout._size;
    this.left = size.l;
    this.top = size.t;
    this.width = size.w;
    this.height = size.h;
    const rangeOf = (axis) =>
      [0, 1].map((end) => dragged[`${axis}.range[${end}]`] ?? plot.layout[axis].range[end]);
    this.x = new AxisScale(rangeOf("xaxis"), this.width, plot.layout.xaxis.type === "log");
    // Pixels count downwards.
    this.y = new AxisScale(rangeOf("yaxis").reverse(), this.height, plot.layout.yaxis.type === "log");
    this.cellWidth = Math.abs(this.x.pixelsPerUnit);
    this.cellHeight = Math.abs(this.y.pixelsPerUnit);
  }

  toPixels(x, y) {
    return [this.x.toPixel(x), this.y.toPixel(y)];
  }

  holds(left, top) {
    return left >= 0 && top >= 0 && left <= this.width && top <= this.height;
  }
}
