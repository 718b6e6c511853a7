"""What the Compare page says, for programs and notebooks."""

import os
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from flipecoc.core.support.lookup import lookup
from flipecoc.errors import UserError
from flipecoc.experiments.outputs import check_folder, check_spares_inputs
from flipecoc.experiments.sweeps import finished
from flipecoc.experiments.sweeps.metrics import METRICS
from flipecoc.experiments.sweeps.variants import Comparison
from flipecoc.export import comparison as exported
from flipecoc.export.print.options import FigureOptions
from flipecoc.library.arguments import as_pandas, is_frame
from flipecoc.views import compare_numbers
from flipecoc.views.compare_report import caveats
from flipecoc.views.text.standings import Standings

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class ComparisonResult:
    """What `compare` found. Scores are in percent and differences in points, and nothing is rounded.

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
        standings = Standings(comparison)
        self.ranking: pd.DataFrame = compare_numbers.ranking(standings)
        self.by_data_set: pd.DataFrame = compare_numbers.by_data_set(standings)
        self.pairs: pd.DataFrame = compare_numbers.pairs(standings)
        self.averages: pd.DataFrame = compare_numbers.averages(comparison)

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


def compare(runs: Any, metric: str = "accuracy") -> ComparisonResult:
    """Rank methods, and test their differences, as the Compare page does. The first is the reference.

    Parameters
    ----------
    runs : DataFrame, str or path
        What `run_sweep` returned, or a sweep's CSV. Its methods are the combinations of the variant
        settings that vary, or else of the sizes. Or any table with the columns `data`, `method`, `repeat`
        and `score`, where scores are all fractions or all percentages, and higher is better.
    metric : {"accuracy", "balanced_accuracy", "macro_f1"}, default="accuracy"
        Which of a sweep's test scores to use.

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
    inputs = []
    if is_frame(runs):
        results = finished.from_frame(as_pandas(runs))
    elif isinstance(runs, str | os.PathLike):
        path = Path(runs).expanduser()
        results = finished.from_file(path.read_bytes(), path.name)
        inputs.append(path.resolve())  # The working folder may change before a save.
    else:
        raise UserError(f"runs cannot be a {type(runs).__name__}: give a DataFrame, or the path of a CSV.")
    comparison = finished.compare(results, chosen)
    if notice := caveats(comparison):
        warnings.warn(notice, stacklevel=2)
    return ComparisonResult(comparison, inputs)
