"""Lesson 0: one prediction, from start to finish."""

from functools import cache, partial

import numpy as np
import pandas as pd

from flipecoc.core.distances import distances_to
from flipecoc.core.validation import bits
from flipecoc.views.lesson.example import example
from flipecoc.views.lesson.parts import Choice, Lesson, Scene, Vote
from flipecoc.views.text.words import count, quoted

INTRO = (
    "Which of four classes does this **example** belong to? Seven small neural nets each answer one question "
    "about it, with yes (+1) or no (−1). Each class has a **code**: the answers that it should get."
)
ANSWER = "Must every net be right? No: the right class only has to stay the nearest."
WHEN_WRONG = "Why is it wrong? Too many nets failed to learn this class's code. Flipping will mend that."


@cache
def _votes() -> list[Vote]:
    """Find for each class a real example that is won outright, if possible in spite of a wrong net."""
    validation = example().validation
    code = example().trace.initial_code
    votes = []
    for truth in range(len(code)):
        answers = bits(validation.outputs[validation.y == truth]).astype(int)
        costs = np.array([distances_to(code, said) for said in answers])
        own = costs[:, truth]
        wins_outright = own < np.delete(costs, truth, axis=1).min(axis=1)
        best = np.lexsort([own == 0, ~wins_outright])[0]
        votes.append(Vote("", code, answers[best], truth))
    return votes


def distance_table(votes: list[Vote]) -> pd.DataFrame:
    columns = {vote.title or "mismatches": vote.costs.astype(int) for vote in votes}
    return pd.DataFrame({"class": example().classes, **columns})


def outcome(vote: Vote) -> str:
    """Say who wins, such as: “blue” wins a tie, which is wrong."""
    winner, *tied_with = np.flatnonzero(vote.costs == vote.costs.min())
    name = quoted(example().classes[winner])
    if tied_with:
        return f"{name} wins a tie, which is {'right by luck' if winner == vote.truth else 'wrong'}"
    return f"{name} wins, which is {'right' if winner == vote.truth else 'wrong'}"


def _scene(truth: int) -> Scene:
    vote = _votes()[truth]
    places = count(int(vote.costs.min()), "place")
    text = f"The nearest code differs (≠) from the answers in {places}: {outcome(vote)}."
    answer = ANSWER if vote.costs.argmin() == truth else WHEN_WRONG
    return Scene(partial(distance_table, [vote]), text, [vote], answer)


def lesson() -> Lesson:
    choice = Choice("An example of", example().classes)
    return Lesson("choices", "Vote", "The nets vote, and the nearest code wins", INTRO, _scene, [choice])
