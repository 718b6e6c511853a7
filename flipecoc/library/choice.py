"""Which setting of a sweep to use."""

import os

import pandas as pd

from flipecoc.core.support.lookup import lookup
from flipecoc.errors import UserError
from flipecoc.experiments.sweeps import stats
from flipecoc.experiments.sweeps.choosing import choices
from flipecoc.experiments.sweeps.metrics import METRICS
from flipecoc.experiments.sweeps.reading import read_runs
from flipecoc.library.arguments import as_pandas, is_frame


def choose(runs: pd.DataFrame | str | os.PathLike[str], metric: str = "accuracy") -> pd.DataFrame:
    """Say which setting of a sweep to use on each data set, and estimate honestly what it will score.

    In each repeat, the setting that is best on that repeat's judging examples is picked. The estimate is the
    mean test score of those picks, so no test example has a say in a pick that it scores.

    Parameters
    ----------
    runs : DataFrame, str or path
        What `run_sweep` returns, or a sweep's CSV. Only repeats that have every setting count. Yardsticks
        are left out, and so are runs that were judged on training examples, if there are others.
    metric : {"accuracy", "balanced_accuracy", "macro_f1"}, default="accuracy"
        How the test examples are scored. Picks always go by accuracy.

    Returns
    -------
    choices : DataFrame
        A row for each data set, with scores as fractions.

        - ``data``, and each setting that varies: those with the best mean on the judging examples.
        - ``estimate``, and ``low`` and ``high``, the ends of its 95% interval. Those need five repeats.
        - ``best_test_mean``: the highest mean test score of any setting, which flatters.
        - ``cheapest``: as a dict, the setting that trains fastest, of those that the judging examples cannot
          tell from the one to use.
        - ``repeats``: how many counted.

    Examples
    --------
    >>> from flipecoc import choose, run_sweep
    >>> runs = run_sweep("segmentation", epochs=[1, 10], repeats=5, progress=False)
    >>> choose(runs)[["data", "epochs"]]
               data  epochs
    0  segmentation      10
    """
    scored_by = lookup(METRICS, metric, "metric")
    table = read_runs(as_pandas(runs) if is_frame(runs) else runs)
    results = [result for result in table.results if result.has(scored_by)]
    found = choices(stats.frame(results, scored_by)) if results else []
    if not found:
        raise UserError(
            f"There is nothing to choose from: no run has both judging examples and its {scored_by.label}."
        )

    settings = pd.DataFrame([{"data": choice.data, **choice.setting} for choice in found])
    estimates = pd.DataFrame([choice.estimate for choice in found]).rename(columns={"mean": "estimate"})
    return settings.join(estimates / 100).assign(
        best_test_mean=[choice.best_test_mean / 100 for choice in found],
        cheapest=[choice.cheapest for choice in found],
        repeats=[choice.n_repeats for choice in found],
    )
