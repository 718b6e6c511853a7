"""Lesson 3: a code with nets to spare survives a wrong one, and one-vs-all does not."""

from functools import cache, partial

import numpy as np
import pandas as pd

from flipecoc.core import distances
from flipecoc.core.codes import make_code
from flipecoc.core.support.types import Array
from flipecoc.views.browser import samples
from flipecoc.views.lesson.example import NETS, SETTINGS, example
from flipecoc.views.lesson.parts import Choice, DecodedWord, Lesson, Outcome, Scene
from flipecoc.views.text.words import count

INTRO = (
    "To classify a point, ask every net, and choose the class whose codeword disagrees (✖) with the fewest "
    "answers. That count is the **Hamming distance**. The obvious code, **one-vs-all**, has one net for each "
    "class; ours has nets to spare. **Make some nets wrong**, here or by clicking what they say, and find "
    "where each code fails."
)
#: The lesson opens on a mistake that only the longer code survives.
_FIRST_CLASS = 2
_FIRST_WRONG_NET = 0


@cache
def _codes() -> dict[str, Array]:
    """By their titles."""
    n_classes = SETTINGS.classes
    one_vs_all = make_code("one_vs_all", n_classes, n_classes, SETTINGS.random_seed)
    return {
        f"One-vs-all: {n_classes} nets": one_vs_all,
        f"Our longer code: {len(NETS)} nets": example().trace.initial_code,
    }


def _promise(code: Array) -> str:
    nearest = distances.minimum(distances.row_distances(code))
    survived = distances.correctable_errors(nearest)
    fact = f"These codewords differ in at least {nearest:g} places"
    if survived == 0:
        return f"{fact}, so 1 error can already make a tie."
    return f"{fact}, so they always survive {count(survived, 'error')}."


def _outcome(costs: Array, truth: int) -> Outcome:
    if costs.argmin() != truth:
        return "wrong"
    n_nearest = np.count_nonzero(costs == costs.min())
    return "lucky" if n_nearest > 1 else "right"


@cache
def _decoded(title: str, truth: int, is_wrong: tuple[int, ...]) -> DecodedWord:
    """A point on which each net says what its codeword asks, unless that net is wrong."""
    code = _codes()[title]
    said = np.where(is_wrong, -code[truth], code[truth])
    costs = distances.distances_to(code, said)
    outcome = _outcome(costs, truth)
    winner = samples.outcome(example().dataset.classes, costs, truth)
    if outcome == "lucky":
        winner += " only by luck"
    text = f"With {count(sum(is_wrong), 'wrong net')}, {winner}."
    return DecodedWord(title, _promise(code), code, said, costs, truth, outcome, text)


def _distance_table(words: list[DecodedWord]) -> pd.DataFrame:
    columns = {word.title: word.costs.astype(int) for word in words}
    return pd.DataFrame({"class": example().dataset.classes, **columns})


def _scene(truth: int, *is_wrong: int) -> Scene:
    """The same nets are wrong in both codes, as far as the shorter one has them."""
    words = []
    for title, code in _codes().items():
        n_nets = code.shape[1]
        words.append(_decoded(title, truth, is_wrong[:n_nets]))
    return Scene(partial(_distance_table, words), words=words)


def lesson() -> Lesson:
    choices = [Choice("The point's class", example().dataset.classes, start=_FIRST_CLASS)]
    for column, net in enumerate(NETS):
        start = 1 if column == _FIRST_WRONG_NET else 0
        choices.append(Choice(net, ("right", "wrong"), start))
    return Lesson("wrong-nets", "Decoding", "Decoding corrects errors", INTRO, _scene, choices)
