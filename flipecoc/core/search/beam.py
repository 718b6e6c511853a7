"""Beam search: it follows several codes at once, and so finds flips that help only together."""

from typing import NamedTuple

import numpy as np

from flipecoc.core.search.judge import SCORE_DECIMALS, Judge
from flipecoc.core.search.options import SearchOptions
from flipecoc.core.search.wording import Wording
from flipecoc.core.support.progress import Progress, part
from flipecoc.core.support.types import Array
from flipecoc.core.trace import Reason, Trace
from flipecoc.core.validation import bits

BEAM_WIDTH = 5
#: Levels with no new best code, before the search stops.
PATIENCE = 2
#: The progress bar is half full when the best path has flipped one cell in this many.
CELLS_PER_FLIP = 20


class State(NamedTuple):
    """A code in the beam: its judge, and the (row, column) of each flip that led to it."""

    judge: Judge
    path: tuple[tuple[int, int], ...]


def beam(judge: Judge, options: SearchOptions, progress: Progress) -> Trace:
    """Keep the few best codes at each number of flips. The trace is the path to the best of all.

    Level 0 is the initial code. Level d + 1 holds the BEAM_WIDTH best codes that are one more flip away
    from a code of level d. Any cell may be flipped, whatever its A, but only once along a path.

    The score is its only guide, so with few validation rows it can end below Algorithm 1, which follows A
    through flips that tie. docs/variants.md has the figures.
    """
    best = State(judge, path=())
    level = [best]
    depth = 0
    while level and depth < len(best.path) + PATIENCE:
        done = len(best.path) / (len(best.path) + judge.code.size / CELLS_PER_FLIP)
        progress(done)
        level = _next_level(level, part(progress, done, done))
        depth += 1
        if level and level[0].judge.score > best.judge.score:
            best = level[0]

    for row, column in best.path:
        judge.decide(judge.try_flip(row, column), accept=True, reason=Reason.PATH)
    return judge.trace()


def _next_level(parents: list[State], progress: Progress) -> list[State]:
    """The best codes that are one flip further, best first. Ties go by parent, then row, then column."""
    scores = np.array([scores_of_flips(parent.judge, progress) for parent in parents])
    children: list[State] = []
    # The same flips in another order make the same code, which must not take two places.
    seen: set[frozenset[tuple[int, int]]] = set()
    for place in np.argsort(-scores, axis=None, kind="stable"):
        if len(children) == BEAM_WIDTH or scores.flat[place] == -np.inf:
            break
        parent_number, row, column = map(int, np.unravel_index(place, scores.shape))
        parent = parents[parent_number]
        path = (*parent.path, (row, column))
        if (row, column) in parent.path or frozenset(path) in seen:
            continue
        move = parent.judge.try_flip(row, column)
        if move.too_close:
            continue
        seen.add(frozenset(path))
        children.append(State(parent.judge.after(move), path))
    return children


def scores_of_flips(judge: Judge, progress: Progress) -> Array:
    """The score after each single flip, in the shape of the code; −inf for a cell that is 0."""
    if judge.decoding.is_hamming:
        scores = np.where(judge.code != 0, _hamming_scores(judge), -np.inf)
    else:
        scores = _scores_one_by_one(judge, progress)
    return scores.round(SCORE_DECIMALS)


def _scores_one_by_one(judge: Judge, progress: Progress) -> Array:
    scores = np.full(judge.code.shape, -np.inf)
    for row, column in np.argwhere(judge.code).tolist():
        scores[row, column] = judge.try_flip(row, column).score
        progress(0)  # Gives the caller a chance to stop the search.
    return scores


def _hamming_scores(judge: Judge) -> Array:
    """The scores of all flips from one matrix product.

    Flipping Cᵢⱼ moves class i's cost on validation row r by Cᵢⱼhᵣⱼ = ±1, for hᵣⱼ the bit of net j. Let
    Fᵢᵣ be what row r adds to the score if class i moves 1 further, and Nᵢᵣ if it moves 1 nearer. Then

        scoreᵢⱼ = Σᵣ Fᵢᵣ(1 + Cᵢⱼhᵣⱼ)/2 + Nᵢᵣ(1 − Cᵢⱼhᵣⱼ)/2
                = (Σᵣ (F + N)ᵢᵣ + Cᵢⱼ·((F − N) h)ᵢⱼ) / 2
    """
    further = _earned_if_moved(judge, by=+1)
    nearer = _earned_if_moved(judge, by=-1)
    shared = (further + nearer).sum(axis=1, keepdims=True)
    signed = (further - nearer) @ bits(judge.outputs)
    return (shared + judge.code * signed) / 2


def _earned_if_moved(judge: Judge, by: int) -> Array:
    """As (classes, rows): the row's weight if it is correct once the class's cost has moved, else 0."""
    costs = judge.decoding.costs
    correct = np.empty(costs.shape, dtype=bool)
    for moved_class, class_costs in enumerate(costs):
        correct[moved_class] = judge.counter.rivals_if_class_costs(moved_class, class_costs + by) == 0
    return correct * judge.weights


def _ending(trace: Trace) -> str:
    if trace.steps:
        return "The best path has {changes}. Along it, {judged} accuracy {score_goes}."
    return "No chain of flips that beam search followed beats the starting code."


WORDING = Wording(
    noun="flip",
    opening=(
        "Beam search follows several chains of flips at once, in any cells. Only the best chain is shown."
    ),
    method=(
        "Beam search keeps the few best codes after one flip, after two, and so on. Any cell may be "
        "flipped, whatever its A. The steps are the path to the best code of all, so none is rejected, "
        "and one may lose for the sake of the next."
    ),
    start="any of its {cells} may be flipped, unless it is 0",
    rule="Rule: take the path to the best {judged} accuracy.",
    reasons={
        Reason.PATH: "it lies on the best path that beam search found, which is judged by where it ends"
    },
    ending=_ending,
    needs_weak_nets=True,
)
