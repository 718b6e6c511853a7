"""What is said about the setting to use."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from flipecoc.experiments.sweeps.choosing import Choice
from flipecoc.experiments.sweeps.metrics import Metric
from flipecoc.views.text.headline import Statistic
from flipecoc.views.text.words import NO_FIGURE, count, decimal, percent, plus_minus


def _setting_words(setting: Mapping[str, Any]) -> str:
    """Write a setting as in "columns 25, nodes 4"."""
    return ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in setting.items()) or NO_FIGURE


def _cheapest(choice: Choice) -> Statistic:
    label = "Cheapest that cannot be told from it"
    if choice.cheapest == choice.setting:
        return Statistic(label, "The same", "No cheaper one is shown to do as well.")
    cost = f"{percent(choice.cheapest_cost, 0)} of the training cost."
    return Statistic(label, _setting_words(choice.cheapest), cost)


def answer(choice: Choice, metric: Metric) -> list[Statistic]:
    """Give the setting with its honest score, the cheapest rival, and the figure that flatters."""
    repeats = count(choice.n_repeats, "repeat")
    expected = f"Expect {plus_minus(choice.estimate)}% {metric.label}, from {repeats}."
    best_mean = f"{decimal(choice.best_test_mean)}%"
    return [
        Statistic(f"Of {count(choice.n_settings, 'setting')}, use", _setting_words(choice.setting), expected),
        _cheapest(choice),
        Statistic("Best test mean", best_mean, "Picked by the test examples, so it flatters."),
    ]


def table(choices: Sequence[Choice]) -> pd.DataFrame:
    """Give the same for several data sets."""
    columns = {
        "Data set": [each.data for each in choices],
        "Use": [_setting_words(each.setting) for each in choices],
        "Expect (%)": [plus_minus(each.estimate) for each in choices],
        "Cheapest alike": [_setting_words(each.cheapest) for each in choices],
        "Best test mean (flatters)": [decimal(each.best_test_mean) for each in choices],
    }
    return pd.DataFrame(columns)
