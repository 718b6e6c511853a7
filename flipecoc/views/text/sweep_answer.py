"""What a sweep says about the gain from flipping, and about the setting to use. `runs` is a `stats.frame`."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from flipecoc.experiments.settings import SPECS
from flipecoc.experiments.sweeps import stats
from flipecoc.experiments.sweeps.choosing import Choice
from flipecoc.experiments.sweeps.matching import matched, varied
from flipecoc.experiments.sweeps.metrics import Metric
from flipecoc.experiments.sweeps.stats import Estimate
from flipecoc.views.text.words import NO_FIGURE, count, joined, left_out, plus_minus


def setting_words(setting: Mapping[str, Any]) -> str:
    """Write a setting as in "columns 25, nodes 4"."""
    return ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in setting.items()) or NO_FIGURE


def _verdict(gain: Estimate) -> str:
    if not gain.has_interval:
        return "No verdict yet"
    if not gain.clear:
        return "No clear effect"
    return "Flipping helps" if gain.mean > 0 else "Flipping hurts"


def pooled_gain(runs: pd.DataFrame, metric: Metric) -> tuple[str, str]:
    """Return a headline with the mean gain over every setting, and a sentence on what that rests on."""
    names = varied(runs, [name for name in SPECS if name not in stats.REPEAT])
    settings = matched(runs, names or ["data"])
    by_repeat = settings.runs.groupby(stats.REPEAT)["gain"]
    gain = stats.estimate_of(by_repeat.mean())
    headline = f"{_verdict(gain)}: {plus_minus(gain, sign=True)} points of test {metric.label}"
    repeats = count(by_repeat.ngroups, "repeat")
    basis = f"That is the mean gain of {count(settings.n_runs, 'run')} with a search, in {repeats}."
    return headline, joined(basis, left_out(settings))


def extremes(runs: pd.DataFrame, by: Sequence[str], opening: str = "It is") -> str:
    """Say at which values of these settings the gain is largest and smallest, or "" if it does not vary."""
    gains = stats.estimates(matched(runs, by), "gain").reset_index()
    if gains["mean"].nunique() == 1:
        return ""
    names = [name for name in by if gains[name].nunique() > 1]

    def place(row: int) -> str:
        setting = {name: gains.at[row, name] for name in names}
        gain = Estimate(*gains.loc[row, list(Estimate._fields)])
        return f"{setting_words(setting)} ({plus_minus(gain, sign=True)})"

    largest = place(gains["mean"].idxmax())
    smallest = place(gains["mean"].idxmin())
    return f"{opening} largest with {largest}, and smallest with {smallest}."


def choice_table(choices: Sequence[Choice], metric: Metric) -> pd.DataFrame:
    """Give each data set's setting to use, with what such a pick scores on examples that had no say in it."""
    columns = {
        "Data set": [each.data for each in choices],
        "For the best score, whatever the gain, use": [setting_words(each.setting) for each in choices],
        f"Test {metric.label} of such a pick (%)": [plus_minus(each.estimate) for each in choices],
        "Repeats": [each.n_repeats for each in choices],
    }
    return pd.DataFrame(columns)
