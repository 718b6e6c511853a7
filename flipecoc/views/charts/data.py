"""What the Data page shows of a data set."""

from dataclasses import replace

import numpy as np
import pandas as pd

from flipecoc.core.nets.training import Scaler
from flipecoc.core.support.types import Array
from flipecoc.data.dataset import Dataset
from flipecoc.data.splits import Encoding, Split
from flipecoc.views.grammar import palette
from flipecoc.views.grammar.chart import Axis, Bars, Chart, Series, padded
from flipecoc.views.report import FigureContent, Report
from flipecoc.views.text.words import file_stem

MOST_POINTS = 1500


def thinned(rows: Array, most: int = MOST_POINTS) -> Array:
    return rows[:: -(-len(rows) // most) or 1]


def class_counts(dataset: Dataset, parts: Split) -> pd.DataFrame:
    counts = {
        name.title(): np.bincount(dataset.y[rows], minlength=len(dataset.classes))
        for name, rows in parts._asdict().items()
    }
    return pd.DataFrame({"Class": dataset.classes, "Rows": sum(counts.values()), **counts})


def counts_chart(dataset: Dataset) -> Chart:
    sizes = np.bincount(dataset.y)
    x, y = Axis("Rows", (0, 1.05 * sizes.max()), whole=True), Axis.of("Class", dataset.classes, down=True)
    return Chart("classes", "Rows in each class", x, y, [Bars(sizes, palette.FLIPPED)])


def class_points(dataset: Dataset, points: Array, y: Array, **style: object) -> list[Series]:
    """A series for each class. A legend of very many would say nothing, so then only hover names them."""
    series = []
    for i, name in enumerate(dataset.classes):
        own, look = points[y == i], replace(palette.nth(i, size=6), **style)  # type: ignore[arg-type]
        series.append(
            Series(
                name if len(dataset.classes) <= 30 else "",
                own[:, 0],
                own[:, 1],
                look,
                hover=[name] * len(own),
            )
        )
    return series


def projection(dataset: Dataset, parts: Split) -> Chart:
    """The training rows: as they are if there are two features, else on two principal components."""
    rows = thinned(parts.train)
    points, titles, note = Encoding(dataset, parts.train).rows(rows), list(dataset.features), ""
    if not dataset.is_planar:
        scaled = Scaler.fit(points).transform(points)
        scaled = np.pad((scaled - scaled.mean(axis=0)) / scaled.std(axis=0), ((0, 0), (0, 2)))
        u, s, _ = np.linalg.svd(scaled, full_matrices=False)
        points, share = u[:, :2] * s[:2], s**2 / max((s**2).sum(), 1e-12)
        titles = [f"Component {n + 1} ({share[n]:.0%})" for n in (0, 1)]
        note = "Principal components, with their share of the variance."
    x, y = (Axis(titles[n], padded(points[:, n], at_least=1e-6)) for n in (0, 1))
    return Chart(
        "projection",
        f"{len(rows):,} training rows in two dimensions",
        x,
        y,
        class_points(dataset, points, dataset.y[rows]),
        note,
    )


def preview(dataset: Dataset) -> pd.DataFrame:
    table = dataset.features.iloc[:200, :100].copy()
    table.insert(0, dataset.target, np.array(dataset.classes)[dataset.y[:200]])
    return table


def data_report(dataset: Dataset, parts: Split) -> Report:
    return Report(
        name=file_stem(dataset.name),
        caption=f"The data set {dataset.name}. {dataset.credit}".strip(),
        figures={
            "overview": lambda: FigureContent([counts_chart(dataset), projection(dataset, parts)]),
            "classes": lambda: FigureContent([counts_chart(dataset)]),
            "projection": lambda: FigureContent([projection(dataset, parts)]),
        },
        tables={"classes": lambda: class_counts(dataset, parts)},
        summary=lambda: class_counts(dataset, parts),
    )
