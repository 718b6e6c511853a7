"""Searches that can cross the dips and plateaus at which Algorithm 1 stops."""

import numpy as np

from flipecoc.core.search.judge import Judge
from flipecoc.core.search.options import SearchOptions
from flipecoc.core.support.progress import Progress, part
from flipecoc.core.support.streams import Stream, random_stream
from flipecoc.core.support.types import Array
from flipecoc.core.trace import Reason, Trace
from flipecoc.core.validation import bits

TRIES_PER_CELL, MOST_TRIES = 12, 4000
COOLING = 0.02  # the last temperature, as a share of the first
BEAM_WIDTH = 5
PATIENCE = 2  # levels of the beam with no new best, before it stops


def annealing(judge: Judge, options: SearchOptions, progress: Progress) -> Trace:
    """Flip Algorithm 1's candidates to and fro at random, taking a loss with probability exp(−loss/T)."""
    if not (candidates := judge.cells_below(0.5)):
        return judge.trace()
    rng = random_stream(options.seed, Stream.SEARCH)
    # T starts at the size of a typical move, so that it suits long codes and short ones.
    typical = np.mean([abs(judge.try_flip(*cell).gain) for cell in candidates])
    hottest = max(typical, 1 / len(judge.y))
    tries = min(TRIES_PER_CELL * len(candidates), MOST_TRIES)
    best_score, best_code = judge.score, judge.code.copy()
    for done in range(tries):
        move = judge.try_flip(*candidates[rng.randint(len(candidates))])
        temperature = hottest * COOLING ** (done / tries)
        lucky = move.gain < 0 and rng.random_sample() < np.exp(move.gain / temperature)
        judge.decide(move, move.gain >= 0 or lucky, Reason.DOWNHILL if lucky else None)
        if judge.score >= best_score:
            best_score, best_code = judge.score, judge.code.copy()
        progress(done / tries)
    for row, column in np.argwhere(judge.code != best_code).tolist():
        # The best code kept to the distance floor, whatever the way back to it does.
        judge.decide(judge.try_flip(row, column)._replace(too_close=False), True, Reason.REWIND)
    return judge.trace()


def scores_of_flips(judge: Judge, progress: Progress) -> Array:
    """The score after each single flip; −inf for a cell that is 0."""
    code = judge.code
    scores = np.full(code.shape, -np.inf)
    if judge.decoding.is_hamming:
        # A flip moves its class by ±1 for each row, so two outcomes for each class cover all columns.
        further, nearer = (
            np.array(
                [judge.rivals_after(row, costs + by) == 0 for row, costs in enumerate(judge.decoding.costs)]
            )
            * judge.weights
            for by in (1, -1)
        )
        both = (further + nearer).sum(axis=1, keepdims=True) + code * (
            (further - nearer) @ bits(judge.outputs)
        )
        return np.where(code != 0, both / 2, scores).round(12)
    for row, column in np.argwhere(code).tolist():
        scores[row, column] = judge.try_flip(row, column).score
        progress(0)
    return scores.round(12)


def beam(judge: Judge, options: SearchOptions, progress: Progress) -> Trace:
    """Keep the few best codes at each number of flips, over all cells. The trace is the winner's path."""
    states: list[tuple[Judge, list[tuple[int, int]]]] = [(judge, [])]
    best, best_path = states[0]
    seen: set[frozenset[tuple[int, int]]] = set()
    while states and len(states[0][1]) < len(best_path) + PATIENCE:
        done = len(best_path) / (len(best_path) + judge.code.size / 20)
        progress(done)
        scores = np.array([scores_of_flips(state, part(progress, done, done)) for state, _ in states])
        children: list[tuple[Judge, list[tuple[int, int]]]] = []
        for place in np.argsort(-scores, axis=None, kind="stable"):
            parent, row, column = map(int, np.unravel_index(place, scores.shape))
            if len(children) == BEAM_WIDTH or scores.flat[place] == -np.inf:
                break
            state, path = states[parent]
            flipped = frozenset([*path, (row, column)])
            if (row, column) in path or flipped in seen or (move := state.try_flip(row, column)).too_close:
                continue
            seen.add(flipped)
            children.append((state.after(move), [*path, (row, column)]))
        states = children
        if states and states[0][0].score > best.score:
            best, best_path = states[0]
    for row, column in best_path:
        judge.decide(judge.try_flip(row, column), True, Reason.PATH)
    return judge.trace()
