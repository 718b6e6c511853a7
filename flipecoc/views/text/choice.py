"""What is said about the setting to use."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from flipecoc.experiments.sweeps.choosing import Choice
from flipecoc.experiments.sweeps.metrics import Metric
from flipecoc.views.text.headline import Statistic
from flipecoc.views.text.words import NO_FIGURE, count, decimal, percent, plus_minus


def setting_words(setting: Mapping[str, Any]) -> str:
    """Write a setting as in "columns 25, nodes 4"."""
    return ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in setting.items()) or NO_FIGURE


def _cheapest(choice: Choice) -> Statistic:
    label = "Cheapest that cannot be told from it"
    if choice.cheapest == choice.setting:
        return Statistic(label, "The same", "No cheaper one is shown to do as well.")
    return Statistic(
        label, setting_words(choice.cheapest), f"{percent(choice.cheapest_cost, 0)} of the training cost."
    )


def answer(choice: Choice, metric: Metric) -> list[Statistic]:
    """Give the setting with its honest score, the cheapest rival, and the figure that flatters."""
    expected = (
        f"Expect {plus_minus(choice.estimate)}% {metric.label}, from {count(choice.n_repeats, 'repeat')}."
    )
    return [
        Statistic(f"Of {count(choice.n_settings, 'setting')}, use", setting_words(choice.setting), expected),
        _cheapest(choice),
        Statistic(
            "Best test mean",
            f"{decimal(choice.best_test_mean)}%",
            "Picked by the test examples, so it flatters.",
        ),
    ]


def table(choices: Sequence[Choice]) -> pd.DataFrame:
    """Give the same for several data sets."""
    rows = [
        (
            each.data,
            setting_words(each.setting),
            plus_minus(each.estimate),
            setting_words(each.cheapest),
            decimal(each.best_test_mean),
        )
        for each in choices
    ]
    return pd.DataFrame(
        rows, columns=["Data set", "Use", "Expect (%)", "Cheapest alike", "Best test mean (flatters)"]
    )
