"""Lesson 3: a code with nets to spare survives a wrong one, and one-vs-all does not."""

from functools import cache, partial

import numpy as np

from flipecoc.core import distances
from flipecoc.core.codes import make_code
from flipecoc.core.support.types import Array
from flipecoc.views.lesson.example import NETS, SETTINGS, example
from flipecoc.views.lesson.parts import Choice, Lesson, Scene, Vote
from flipecoc.views.lesson.voting import distance_table, outcome

INTRO = (
    "The number of places in which two words differ is their **Hamming distance**. The obvious code, "
    "**one-vs-all**, has one net for each class; ours has nets to spare. **Make some nets wrong**, and find "
    "where each code fails."
)
ANSWER = "Which way is good? Far apart: codewords 4 apart always survive 1 wrong net, and those 2 apart none."
#: The lesson opens on a mistake that only the longer code survives.
_FIRST_CLASS = 2
_FIRST_WRONG_NET = 0


@cache
def _codes() -> dict[str, Array]:
    n_classes = SETTINGS.classes
    one_vs_all = make_code("one_vs_all", n_classes, n_classes, SETTINGS.random_seed)
    return {"One-vs-all": one_vs_all, "Our longer code": example().trace.initial_code}


def _vote(name: str, truth: int, is_wrong: tuple[int, ...]) -> Vote:
    """Make each net say what the example's codeword asks, unless that net is wrong."""
    code = _codes()[name]
    said = np.where(is_wrong[: code.shape[1]], -code[truth], code[truth])
    nearest = distances.minimum(distances.row_distances(code))
    return Vote(f"{name}: at least {nearest:g} apart", code, said, truth)


def _scene(truth: int, *is_wrong: int) -> Scene:
    """Make the same nets wrong in both codes, as far as the shorter one has them."""
    votes = [_vote(name, truth, is_wrong) for name in _codes()]
    short, long = map(outcome, votes)
    return Scene(partial(distance_table, votes), f"One-vs-all: {short}. Ours: {long}.", votes, ANSWER)


def lesson() -> Lesson:
    choices = [Choice("An example of", example().classes, start=_FIRST_CLASS)]
    for column, net in enumerate(NETS):
        start = 1 if column == _FIRST_WRONG_NET else 0
        choices.append(Choice(net, ("right", "wrong"), start))
    return Lesson("wrong-nets", "Decoding", "Decoding corrects errors", INTRO, _scene, choices)
