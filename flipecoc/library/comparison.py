"""What the Compare page says, for programs and notebooks."""

import math
import os
import warnings
from collections.abc import Iterable, Sequence
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from flipecoc.core.support.lookup import lookup
from flipecoc.experiments.outputs import check_folder, check_spares_inputs
from flipecoc.experiments.sweeps import finished, ranks, stats
from flipecoc.experiments.sweeps.metrics import METRICS
from flipecoc.experiments.sweeps.reading import read_runs
from flipecoc.experiments.sweeps.variants import Comparison, label
from flipecoc.export import comparison as exported
from flipecoc.export.print.options import FigureOptions
from flipecoc.library.arguments import as_pandas, is_frame
from flipecoc.views.compare_report import caveats

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def _pairs(comparison: Comparison, pairs: Iterable[tuple[str, str]]) -> pd.DataFrame:
    rows = []
    for first, second in pairs:
        p, differs = math.nan, False
        if comparison.tests and first != second:
            p, differs = comparison.tests.p(first, second), comparison.tests.differ(first, second)
        rows.append([label(first), label(second), *ranks.tally(comparison.lead(first, second)), p, differs])
    table = pd.DataFrame(rows, columns=["method", "against", *ranks.Tally._fields, "p", "differs"])
    return table.set_index(["method", "against"])


def _averages(comparison: Comparison) -> pd.DataFrame:
    scores = stats.estimates(comparison.groups, "flipped_test")
    differences = stats.estimates(comparison.groups, "difference")
    scores.columns = ["score", "score_low", "score_high"]
    differences.columns = ["difference", "difference_low", "difference_high"]
    return scores.join(differences).reindex(comparison.variants).rename(index=label).rename_axis("method")


class ComparisonResult:
    """What `compare` found. Scores are in percent and differences in points, and nothing is rounded.

    Errors and losses are as given, or times 100 if their median is at most 1. The printed answer says which.

    Attributes
    ----------
    ranking : DataFrame
        A row for each method, the best first: its `mean_rank`, and the columns of `pairs` against the
        reference.
    by_data_set : DataFrame
        The mean score, with a row for each data set and a column for each method.
    pairs : DataFrame
        A row for every two methods: the data sets that the first `wins`, `ties` and `losses`; Wilcoxon's
        `p` after Holm's correction, which is NaN for too few data sets; and whether it `differs`, for which
        Friedman's test must find a difference too.
    averages : DataFrame
        A row for each method: its `score` and its `difference` from the reference. Each has a 95% interval,
        such as `difference_low` to `difference_high`, which is NaN for fewer than 5 repeats.
    """

    def __init__(self, comparison: Comparison, inputs: Sequence[Path]) -> None:
        self._comparison = comparison
        self._inputs = inputs
        in_order = comparison.mean_ranks.index
        against_reference = _pairs(comparison, [(variant, comparison.reference) for variant in in_order])
        self.ranking: pd.DataFrame = against_reference.droplevel("against")
        self.ranking.insert(0, "mean_rank", comparison.mean_ranks.to_numpy())
        scores = comparison.scores.rename(columns=label)
        self.by_data_set: pd.DataFrame = scores.rename_axis(index="data", columns="method")
        self.pairs: pd.DataFrame = _pairs(comparison, combinations(in_order, 2))
        self.averages: pd.DataFrame = _averages(comparison)

    def plot(self) -> "Figure":
        """Draw the critical-difference diagram, or for one data set the differences from the reference.

        Returns
        -------
        figure : matplotlib.figure.Figure
            A notebook shows it when it ends a cell. It does not belong to pyplot.
        """
        from flipecoc.export.print.figure import draw

        return draw(*exported.main_figure(self._comparison), FigureOptions())

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a file, as ``flipecoc compare --out`` does. It refuses to write over the runs.

        Parameters
        ----------
        path : str or path
            Its ending gives the format: png, svg or pdf (the plot); tex or md (the tables); csv (the scores
            by data set, or for one set the averages); html (what a notebook shows); or zip (every figure
            and table).
        """
        file = Path(path).expanduser()
        check_spares_inputs(file, self._inputs)
        check_folder(file)
        if notice := exported.save_comparison(self._comparison, file):
            warnings.warn(notice, stacklevel=2)

    def __repr__(self) -> str:
        return exported.plain_text(self._comparison)

    def _repr_html_(self) -> str:
        return exported.html(self._comparison)


def compare(runs: Any, metric: str = "accuracy", *, lower_is_better: bool | None = None) -> ComparisonResult:
    """Rank methods, and test their differences, as the Compare page does. The first is the reference.

    Parameters
    ----------
    runs : DataFrame, str or path
        What `run_sweep` returned, or a sweep's CSV. Its methods are the combinations of the variant
        settings that vary, or else of the sizes. Or published results: a table with columns such as
        `data`, `method`, `score` and perhaps `repeat`, or with a column for each method. At most 200 methods.
    metric : {"accuracy", "balanced_accuracy", "macro_f1"}, default="accuracy"
        Which of a sweep's test scores to use.
    lower_is_better : bool, optional
        For published results. By default it is true of a score whose name is error, loss or the like. Such
        scores may be any numbers. The others must be all fractions or all percentages.

    Returns
    -------
    found : ComparisonResult
        It has `ranking`, `by_data_set`, `pairs`, `averages`, `plot` and `save`, and shows in a notebook.
        Runs that some method lacks are left out for all, with a warning.

    Examples
    --------
    >>> from flipecoc import compare, run_sweep
    >>> runs = run_sweep("glass", search=["none", "hill_climb"], repeats=5, progress=False)
    >>> compare(runs).averages.index.tolist()
    ['Standard ECOC', 'Algorithm 1']
    """
    chosen = lookup(METRICS, metric, "metric")
    table = read_runs(as_pandas(runs) if is_frame(runs) else runs)
    comparison = finished.compare(table, chosen, lower_is_better)
    # Resolved, since the working folder may change before a save.
    inputs = [Path(runs).expanduser().resolve()] if isinstance(runs, str | os.PathLike) else []
    if notice := caveats(comparison):
        warnings.warn(notice, stacklevel=2)
    return ComparisonResult(comparison, inputs)
