import numpy as np
import pandas as pd
import pytest

from flipecoc.experiments.sweeps import engine, paper
from flipecoc.experiments.sweeps.reading import read_runs
from flipecoc.experiments.sweeps.records import summarise
from flipecoc.views.charts import sweep as sweep_charts
from tests.helpers import run_with


@pytest.mark.statistical
def test_the_shipped_grid_is_whole_and_a_sample_of_it_recomputes():
    results = read_runs(paper.shipped_csv()).results
    assert len(results) == 14_000
    assert {result.settings for result in results} == set(engine.expand(paper.FULL))
    # Long training magnifies the last bits in which BLAS libraries differ, so the sample has few epochs.
    brief = [result for result in results if result.settings.epochs <= 4 and result.settings.columns <= 25]
    for index in np.random.default_rng(0).choice(len(brief), 25):
        shipped = brief[index]
        recomputed = summarise(run_with(**shipped.settings.in_effect()), shipped.seconds)
        # The shipped grid has no metric but accuracy.
        others = [name for name in shipped._fields if name.endswith(("_balanced", "_macro_f1"))]
        not_compared = {name: getattr(shipped, name) for name in ["estimated_cost", *others]}
        assert recomputed._replace(**not_compared) == shipped


def test_unclear_gains_look_so():
    runs = paper.shipped_runs().query("data == 'dermatology' and nodes == 2")
    cells = sweep_charts.gain_heatmap(runs, "epochs", "columns").heatmap
    assert cells.values[0, 0] > 0 and cells.labels[0][0].startswith("+")
    assert cells.values[-1, -1] == 0 and cells.labels[-1][-1].startswith("(")


@pytest.mark.statistical
def test_the_command_writes_results_figures_and_verdicts(cli, tmp_path):
    status, out, _ = cli("paper", "--quick", "--jobs", 1, "--out", tmp_path / "new")
    assert status == 0
    # The verdicts that it prints are those of the runs that it saved.
    runs = pd.read_csv(tmp_path / "new" / "sweep.csv")
    assert len(runs) == 4 * 2 * 2 * 3 * 5
    runs["gain"] = 100 * (runs["flipped_test"] - runs["standard_test"])
    mean_gain = runs.groupby("epochs")["gain"].mean()
    assert f"fewer epochs: {mean_gain[2] - mean_gain[10]:+.1f} [" in out
    assert {"sweep.csv", "figure-1.pdf", "figure-2.png", "claims.csv"} <= {
        f.name for f in (tmp_path / "new").iterdir()
    }
