"""Turns a `Chart` into a Plotly figure for the browser, with the changes that replay it step by step."""

import json
from dataclasses import asdict
from html import escape
from typing import Any

import numpy as np

from flipecoc.views.grammar.chart import Axis, Bars, Chart, Heatmap, Numbers, Outline, Series
from flipecoc.views.grammar.palette import Scale, Style, ink_on

GRID = "rgba(128,128,128,0.2)"
LONGEST_TICK = 28


def to_json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), allow_nan=False, default=lambda number: number.item())


def _text(text: str) -> str:
    # Plotly draws a subset of HTML, and expands %{…} in templates.
    return escape(text, quote=False).replace("%{", "%&#123;").replace("\n", "<br>")


def _numbers(values: Numbers) -> list[Any]:
    array = np.asarray(values, dtype=float).round(6)
    if np.isfinite(array).all():
        return (array.astype(int) if (array % 1 == 0).all() else array).tolist()
    return np.where(np.isfinite(array), array.astype(object), None).tolist()  # type: ignore[call-overload]


def _shorten(name: str) -> str:
    half = LONGEST_TICK // 2
    return name if len(name) <= LONGEST_TICK else f"{name[: half - 1]}…{name[-half:]}"


def _axis(axis: Axis, *, grid: bool) -> dict[str, Any]:
    result: dict[str, Any] = {
        "title": {"text": _text(axis.title), "standoff": 6},
        "type": "log" if axis.log else "linear",
        "showgrid": grid,
        "gridcolor": GRID,
        "zeroline": False,
        "ticks": "",
        "automargin": True,
    }
    if axis.limits:
        result["range"] = np.log10(axis.limits).tolist() if axis.log else list(axis.limits)
    if axis.log:
        result["dtick"] = "D2" if axis.limits and axis.limits[1] / axis.limits[0] < 300 else 1
        result["minorloglabels"] = "complete"
    if axis.names:
        result |= {
            "tickvals": list(range(len(axis.names))),
            "ticktext": [_text(_shorten(n)) for n in axis.names],
        }
        result["autotickangles"] = [0, -45, -90]
    elif axis.whole and axis.limits and abs(axis.limits[1] - axis.limits[0]) <= 12:
        result["dtick"] = 1
    elif not grid and axis.whole:
        result |= {"ticks": "outside", "ticklen": 3}
    return result


def _colour_scale(scale: Scale) -> dict[str, Any]:
    n = len(scale.colours)
    if scale.names:
        stops = [[(i + side) / n, colour] for i, colour in enumerate(scale.colours) for side in (0, 1)]
        return {"colorscale": stops, "zmin": scale.low - 0.5, "zmax": scale.high + 0.5}
    stops = [[i / (n - 1), colour] for i, colour in enumerate(scale.colours)]
    return {"colorscale": stops, "zmin": float(scale.low), "zmax": float(scale.high)}


def _heatmap(cells: Heatmap, chart: Chart) -> dict[str, Any]:
    trace: dict[str, Any] = {
        "type": "heatmap",
        "z": _numbers(cells.values),
        **dict(zip(("x0", "y0", "dx", "dy"), (*cells.origin, *cells.size), strict=True)),
        **_colour_scale(cells.scale),
        "showscale": False,
        "hoverongaps": False,
    }
    changes = [[change.step, change.places.tolist(), _numbers(change.values)] for change in cells.changes]
    # Keyed as JavaScript writes the numbers.
    taken = {np.format_float_positional(round(value, 6) + 0, trim="-"): value for value in cells.taken()}
    fills = dict(zip(taken, cells.scale.colours_of(list(taken.values())), strict=True))
    layer = {"trace": trace, "changes": changes, "symmetric": cells.symmetric, "fills": fills}
    if cells.picture:
        trace["hoverinfo"] = "skip"
        return layer
    # d3's "~" drops trailing zeros, as Python's "g" does.
    value = "%{text}" if cells.labels else f"%{{z:{cells.format.replace('g', '~g')}}}"
    place = f"{_text(chart.y.title)}: %{{y}}<br>{_text(chart.x.title)}: %{{x}}"
    trace["hovertemplate"] = f"{place}<br><b>{value}</b><extra></extra>"
    if max(cells.values.shape) <= 40:
        trace |= {"xgap": 1, "ygap": 1}
    if cells.labels:
        trace["text"] = [[_text(label) for label in row] for row in cells.labels]
    texts = {key: cells.text(value) for key, value in taken.items()}
    labels = [label for row in cells.labels for label in row] if cells.labels else texts.values()
    longest = max((len(line) for label in labels for line in label.split("\n")), default=0)
    inks = {key: ink_on(fill) for key, fill in fills.items()}
    return layer | {"texts": texts, "labels": cells.labels, "inks": inks, "longest": longest}


def _line(style: Style) -> dict[str, Any]:
    return {"color": style.colour, "dash": style.line or "solid", "width": style.width}


def _scatter(series: Series, chart: Chart) -> dict[str, Any]:
    style = series.style
    trace: dict[str, Any] = {
        "type": "scatter",
        "name": _text(series.name),
        "x": _numbers(series.x),
        "y": _numbers(series.y),
        "mode": "+".join(mode for mode, on in (("lines", style.line), ("markers", style.marker)) if on),
        "line": {**_line(style), "shape": "hv" if series.stairs else "linear"},
        "marker": {
            "symbol": f"{style.marker or 'circle'}{'-open' if style.hollow else ''}",
            "color": style.colour,
            "size": style.size,
            "line": {
                "color": style.edge or style.colour,
                "width": 1.6 if style.hollow else 1 if style.edge else 0,
            },
        },
        "customdata": list(series.ids),
    }
    if series.hover:
        trace |= {"text": [_text(line) for line in series.hover], "hovertemplate": "%{text}<extra></extra>"}
    else:
        x, y = f"{_text(chart.x.title)}: %{{x}}", f"{_text(chart.y.title)}: %{{y:.4~g}}"
        trace["hovertemplate"] = f"<b>{_text(series.name)}</b><br>{x}<br>{y}<extra></extra>"
    if series.interval:
        along, values = ("x", series.x) if chart.y.names else ("y", series.y)
        trace[f"error_{along}"] = {
            "array": _numbers(np.subtract(series.interval[1], values)),
            "arrayminus": _numbers(np.subtract(values, series.interval[0])),
            "color": style.colour,
            "thickness": 1.2,
            "width": 3,
        }
    return {"trace": trace, "spans": series.spans}


def _bars(bars: Bars) -> dict[str, Any]:
    trace = {
        "type": "bar",
        "orientation": "h",
        "x": _numbers(bars.lengths),
        "marker": {"color": bars.style.colour},
    }
    return {"trace": trace | {"hovertemplate": "%{y}: %{x}<extra></extra>"}}


def _marks(series: Series) -> dict[str, Any]:
    x, y = _numbers(series.x), _numbers(series.y)
    return {"name": series.name, "x": x, "y": y, "spans": series.spans, "style": asdict(series.style)}


def _outline(outline: Outline) -> dict[str, Any]:
    return {
        "name": outline.name,
        "style": asdict(outline.style),
        "paths": [
            [[None if v != v else round(v, 5) for v in values] for values in path] for path in outline.paths
        ],
        "chosen": None if outline.chosen is None else list(outline.chosen),
    }


def figure(chart: Chart) -> dict[str, Any]:
    """What `web/chart.js` draws."""
    traces = []
    for layer in chart.layers:
        match layer:
            case Heatmap():
                traces.append(_heatmap(layer, chart))
            case Series(on_cells=False):
                traces.append(_scatter(layer, chart))
            case Bars():
                traces.append(_bars(layer))
    cells = chart.heatmap
    return {
        "key": chart.key,
        "title": chart.title,
        "note": chart.note,
        "byStep": chart.by_step,
        "legend": [{"name": name, **asdict(style)} for name, style in chart.legend],
        "scale": asdict(cells.legend_scale()) if cells else None,
        "rows": len(chart.y.names),
        "traces": traces,
        "marks": [_marks(layer) for layer in chart.layers if isinstance(layer, Series) and layer.on_cells],
        "outlines": [_outline(layer) for layer in chart.layers if isinstance(layer, Outline)],
        "layout": {
            "xaxis": _axis(chart.x, grid=not cells),
            "yaxis": _axis(chart.y, grid=not cells),
            "margin": {"l": 8, "r": 8, "t": 4, "b": 8, "pad": 2},
            "paper_bgcolor": "rgba(0,0,0,0)",
            "plot_bgcolor": "rgba(0,0,0,0)",
            "showlegend": False,
            "hovermode": "closest",
            "uirevision": chart.key,
        },
    }
