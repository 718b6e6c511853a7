import pytest

from flipecoc.experiments.sweeps.paper import grid_points, shipped_points, shipped_runs
from flipecoc.views.charts import claims


def verdicts(runs):
    return [claim.verdict for claim in claims.tested(grid_points(runs))]


def test_the_verdicts_come_from_the_data():
    runs = shipped_runs()
    assert verdicts(runs)[2:6] == ["Holds"] * 4
    reversed_and_worse = runs.assign(gain=-runs["gain"] / 10 - 2)
    assert all(verdict.startswith("Does not") for verdict in verdicts(reversed_and_worse))


def test_there_is_no_verdict_from_too_few_repeats_nor_from_repeats_that_all_agree():
    runs = shipped_runs().query("data == 'glass'")
    assert set(verdicts(runs.query("repeat < 4"))) == {"Too few repeats to say"}
    assert "Holds" not in verdicts(runs.assign(gain=15.0 - runs["epochs"] - runs["nodes"]))


def test_each_verdicts_figure_is_marked_in_a_chart():
    *estimated, shares = claims.tested(shipped_points())
    assert estimated[0].figure.startswith("+18.1 [+9.1, +27.1]")
    for claim in estimated:
        means, star, _ = claim.chart.layers
        [place] = star.x
        assert claim.figure.startswith(star.name)
        assert claim.chart.x.names[place] in claim.figure
        quoted = float(claim.figure.split()[0].replace("−", "-"))
        assert list(means.y)[place] == pytest.approx(quoted, abs=0.05)
    assert all(fact in shares.figure for fact in ("up in 75%", "1,400", "clearly in 18%", "down in 16%"))
    assert shares.chart.y.names == ["up: 75%", "clearly up: 18%", "level: 9%", "down: 16%"]


def test_a_missing_run_takes_its_repeat_out_of_every_claim():
    runs = shipped_runs().query("data == 'glass'")
    last_repeat = runs.index[runs["repeat"] == 9]
    without_one = claims.table(claims.tested(grid_points(runs.drop(last_repeat[0]))))
    without_all = claims.table(claims.tested(grid_points(runs.drop(last_repeat))))
    assert without_one.equals(without_all)


def test_an_interval_that_reaches_about_16_does_not_refute_it():
    relative = claims.tested(grid_points(shipped_runs()))[1]
    assert relative.figure.startswith("+34.0 [+17.1, +51.0]")
    assert relative.verdict == "Too uncertain to say"
