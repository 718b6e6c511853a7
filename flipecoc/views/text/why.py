"""Why a step gained or lost, in words: the one or two facts that decide it.

An explanation says what the net does, who therefore wins and loses examples, and what ties had to do with
it. Of a rejected change, it says what would have happened.
"""

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np

from flipecoc.core.distances import distances_to
from flipecoc.core.search.wording import JUDGE_REASONS
from flipecoc.core.support.types import Array
from flipecoc.core.trace import Reason
from flipecoc.experiments.insight.causes import Cause, CellCause, Turned
from flipecoc.experiments.record import Record
from flipecoc.views.text.sentences import reason
from flipecoc.views.text.words import cell_value, count, does, goes, joined, listed, percent, quoted

#: The classes that a sentence names before it speaks of "other classes".
MOST_NAMED = 2
#: A net that says one thing for a share of a class within these limits splits that class.
SPLITTING = (1 / 3, 2 / 3)
#: A gain is luck of row order if less than this share of it is left when ties are shared.
LUCK_SHARE = 0.5
#: Luck that comes to less accuracy than this is not worth a word.
LEAST_LUCK = 0.01
#: How each objective departs from a count of rows.
UNEQUAL_ROWS = {
    "balanced accuracy": "In balanced accuracy, an example of a small class counts for more.",
    "weighted accuracy": "In weighted accuracy, an example with a greater weight counts for more.",
}


def is_luck_of_order(gain: float, shared_gain: float) -> bool:
    """Tell whether most of a gain, or all of a loss, is gone once each tie's credit is shared."""
    if abs(gain - shared_gain) < LEAST_LUCK:
        return False
    if gain > 0:
        return shared_gain < LUCK_SHARE * gain
    return gain < 0 <= round(shared_gain, 9)


def _share(part: int, whole: int) -> str:
    """Write a share, but never "100%" for nearly all, nor "0%" for a few."""
    if part == whole:
        return "all"
    if part == 0:
        return "none"
    return percent(min(max(part / whole, 0.01), 0.99), 0)


def _good_but_bad(subject: str, good: list[str], bad: list[str]) -> str:
    sides = [" and ".join(deeds) for deeds in (good, bad) if deeds]
    return f"{subject} {', but '.join(sides)}."


class _Explanation(ABC):
    """What can be said of any step."""

    #: Who fixes and breaks rows, where no one class does.
    doer = "That"
    change: str

    def __init__(self, run: Record, cause: Cause) -> None:
        self.run = run
        self.cause = cause
        self.trial = cause.trial
        self.step = cause.step
        self.sizes = run.validation.class_sizes
        self.says_plus = run.validation.positive_counts[:, self.step.column].astype(int)
        self.net = f"Net {self.step.column + 1}"
        self.after = self._distances(self.trial.after)
        self.came_nearer = self.after < self._distances(self.trial.before)
        #: The side with more rows is the one to explain.
        self.gains = len(cause.fixed) > len(cause.broken) or not len(cause.broken)
        self.deciding = cause.fixed if self.gains else cause.broken

    @abstractmethod
    def what_the_net_does(self) -> str: ...

    def in_full(self) -> str:
        if self.step.reason == Reason.TOO_CLOSE:
            return joined(self.codewords, self.who_wins_and_loses())
        # The last fact is the most telling one that applies.
        last = self.codewords or self.balance() or self.luck() or self.ties()
        return joined(self.what_the_net_does(), self.who_wins_and_loses(), last)

    def decisive_fact(self) -> str:
        """Pick the one fact that the player shows under a verdict."""
        step = self.step
        if step.reason not in JUDGE_REASONS and step.reason != Reason.MANUAL:
            return f"{'Kept' if step.accepted else 'Undone'} because {reason(self.run, self.trial)}."
        return (
            self.codewords
            or self.balance()
            or (self.luck() if step.validation_after > step.validation_before else "")
            or self.misleading_column()
            or self.what_the_net_does()
            or self.who_wins_and_loses()
        )

    def _distances(self, code: Array) -> Array:
        """Return the distances from each codeword that the step changes to every codeword."""
        return np.array([distances_to(code, code[row]) for row in self.trial.rows])

    @cached_property
    def codewords(self) -> str:
        """Speak of distances only where they decide the step, or lose a class."""
        if not self.came_nearer.any():
            return ""
        distance = self.after[self.came_nearer].min()
        place, other = np.argwhere(self.came_nearer & (self.after == distance))[0]
        # Where both codewords move, the later class comes first, since it is the one that loses a tie.
        pair = (other, place) if self.trial.is_whole_column else (self.trial.rows[0], other)
        one, other = map(self.name, pair)
        if self.step.reason == Reason.TOO_CLOSE:
            floor = self.run.options.min_distance
            return f"{one} would be at distance {distance:g} from {other}, and the floor is {floor}."
        if distance == 0:
            return f"The {self.change} {self.does('give')} {one} the very codeword of {other}."
        return ""

    def does(self, verb: str) -> str:
        return does(verb, would=not self.step.accepted)

    def misleading_column(self) -> str:
        """Say so if the step makes a net or its column look more useful than it is."""
        return ""

    def name(self, row: int) -> str:
        return quoted(self.run.classes[row])

    def constant_sign(self) -> int:
        """Return what the net says for every row, or 0 if it says both."""
        if not self.says_plus.any():
            return -1
        return 1 if self.says_plus.sum() == self.sizes.sum() else 0

    def tells_nothing_apart(self) -> str:
        says = cell_value(self.constant_sign())
        return f"{self.net} says {says} to everything, so its sign tells no classes apart."

    def _by_class(self, classes: list[tuple[int, int]]) -> str:
        """Count examples by class, as in "7 examples of “sky”, 3 of “cement” and 2 of other classes"."""
        named = classes if len(classes) == MOST_NAMED + 1 else classes[:MOST_NAMED]
        parts: list[str] = []
        for row, n_rows in named:
            amount = f"{n_rows:,}" if parts else count(n_rows, "example")
            parts.append(f"{amount} of {self.name(row)}")
        rest = sum(n_rows for _, n_rows in classes[len(named) :])
        if rest:
            parts.append(f"{rest:,} of other classes")
        return listed(parts)

    def who_wins_and_loses(self) -> str:
        fixed = self.cause.fixed
        broken = self.cause.broken
        if not len(fixed) and not len(broken):
            return "No example is near enough to another class for this to fix or break it."
        good = [f"{self.does('fix')} {self._by_class(fixed.classes)}"] if len(fixed) else []
        bad = [f"{self.does('break')} {self._by_class(broken.classes)}"] if len(broken) else []
        return _good_but_bad(self.doer, good, bad)

    def luck(self) -> str:
        gain = self.step.validation_after - self.step.validation_before
        if not is_luck_of_order(gain, self.cause.shared_after - self.cause.shared_before):
            return ""
        what = "Most of the gain" if gain > 0 else "The loss"
        moves = goes(self.cause.shared_before, self.cause.shared_after, would=not self.step.accepted)
        return f"{what} is luck of class order: with ties shared, accuracy {moves}."

    def ties(self) -> str:
        end_tied = int(self.deciding.after.tied.sum())
        if end_tied:
            verb = "won" if self.gains else "lost"
            verbs = ("is", "are") if self.step.accepted else ("would be", "would be")
            rows_are = self._of_the_deciding(end_tied, *verbs)
            return f"{rows_are} {verb} on a tie, which goes to the class listed first."
        were_tied = int(self.deciding.before.tied.sum())
        if were_tied:
            verb = "lost" if self.gains else "held"
            verbs = ("had been", "had been") if self.step.accepted else ("is", "are")
            return f"{self._of_the_deciding(were_tied, *verbs)} {verb} only on a tie."
        return ""

    def _of_the_deciding(self, n_rows: int, singular: str, plural: str) -> str:
        """Begin a sentence, as in "3 of the 10 broken examples are"."""
        total = len(self.deciding)
        kind = "fixed" if self.gains else "broken"
        noun = "example" if total == 1 else "examples"
        which = f"{kind} {noun}" if self.step.accepted else f"{noun} that would be {kind}"
        verb = singular if n_rows == 1 else plural
        if n_rows < total:
            return f"{n_rows:,} of the {total:,} {which} {verb}"
        return f"The {which} {verb}" if total == 1 else f"The {total:,} {which} {verb}"

    def balance(self) -> str:
        """Say so if a score in which rows do not count alike goes against the count of rows."""
        if self.run.trace.objective not in UNEQUAL_ROWS:
            return ""
        by_rows = np.sign(len(self.cause.fixed) - len(self.cause.broken))
        by_score = np.sign(self.step.objective_after - self.step.objective_before)
        if by_rows == by_score:
            return ""
        return UNEQUAL_ROWS[self.run.trace.objective]


class _CellExplanation(_Explanation):
    cause: CellCause

    def __init__(self, run: Record, cause: CellCause) -> None:
        super().__init__(run, cause)
        self.row = self.trial.rows[0]
        self.mover = self.name(self.row)
        self.change = "flip" if self.trial.new == -self.trial.old else "change"
        #: The sign that the cell moves towards.
        self.towards = 1 if self.trial.new > self.trial.old else -1

    def rows_saying(self, sign: int, row: int) -> int:
        """Count the rows of a class on which the net gives this sign."""
        return int(self.says_plus[row] if sign > 0 else self.sizes[row] - self.says_plus[row])

    def what_the_net_does(self) -> str:
        if self.constant_sign():
            return self._constant_net()
        owner = self.row
        if len(self.deciding):
            owner, _ = self.deciding.classes[0]
        if not self.sizes[owner]:
            return ""
        if not self.cause.follows_net:
            return self._by_the_decoder(owner)
        if owner == self.row:
            return self._on_its_own_class()
        return self._on_another_class(owner)

    def _constant_net(self) -> str:
        if not self.cause.follows_net:
            return self.tells_nothing_apart()
        says = self.constant_sign()
        way = "nearer to" if says == self.towards else "further from"
        moves = f"the {self.change} {self.does('move')} {self.mover} {way} all examples"
        return f"{self.net} says {cell_value(says)} to everything, so {moves}, not only its own."

    def _leaves_one_sign(self) -> bool:
        """Tell whether every other codeword has the new sign: just then, the change nears them all."""
        return self.trial.new != 0 and self.came_nearer.sum() == len(self.sizes) - 1

    def misleading_column(self) -> str:
        sign = cell_value(self.trial.new)
        always_agrees = self.trial.new != 0 and self.constant_sign() == self.trial.new
        fact = f"{self.net} says {sign} to everything"
        if self._leaves_one_sign():
            is_all = f"{'is now' if self.step.accepted else 'would be'} all {sign}"
            if always_agrees:
                return f"{fact}, and its column {is_all}: perfect in A, yet it tells no classes apart."
            column = f"column {self.step.column + 1}"
            return f"With {self.mover} at {sign}, {column} {is_all}, and tells no classes apart."
        if always_agrees and self.cause.follows_net:
            draws = f"{self.does('draw')} all examples to {self.mover}"
            return f"{fact}, so it only looks right in A: the {self.change} {draws}."
        return ""

    def _by_the_decoder(self, owner: int) -> str:
        decoder = str(self.run.options.decoder).replace("_", " ")
        share = _share(self.cause.nearer[owner], self.sizes[owner])
        rows = "its own examples" if owner == self.row else f"the examples of {self.name(owner)}"
        brings = f"{self.does('bring')} {self.mover} nearer to"
        return f"Under the {decoder} decoder, the {self.change} {brings} {share} of {rows}."

    def _on_its_own_class(self) -> str:
        sign = self.towards if self.gains else -self.towards
        saying = self.rows_saying(sign, self.row)
        size = self.sizes[self.row]
        fact = f"says {cell_value(sign)} for {_share(saying, size)} of"
        way = "nearer to" if self.gains else "away from"
        if SPLITTING[0] <= saying / size <= SPLITTING[1]:
            opening = f"{self.net} splits {self.mover}: it {fact} its examples"
        else:
            opening = f"{self.net} {fact} {self.mover}"
        return f"{opening}, and the {self.change} {self.does('move')} that codeword {way} them."

    def _on_another_class(self, owner: int) -> str:
        sign = -self.towards if self.gains else self.towards
        share = _share(self.rows_saying(sign, owner), self.sizes[owner])
        way = "away from" if self.gains else "nearer to"
        fact = f"{self.net} says {cell_value(sign)} for {share} of {self.name(owner)}"
        return f"{fact}, so the {self.change} {self.does('move')} {self.mover} {way} those examples."

    def _deeds(self, turned: Turned, with_own: str, with_others: str) -> list[str]:
        """Say what the changed class does with its own rows, and with those of other classes."""
        classes = turned.classes
        own = sum(n_rows for row, n_rows in classes if row == self.row)
        others = [(row, n_rows) for row, n_rows in classes if row != self.row]
        deeds = []
        if own:
            deeds.append(f"{with_own} {count(own, 'example')} of its own")
        if others:
            deeds.append(f"{with_others} {self._by_class(others)}")
        return deeds

    def _involves_the_mover(self, turned: Turned) -> bool:
        return bool(np.all((turned.y == self.row) | (turned.rivals == self.row)))

    def who_wins_and_loses(self) -> str:
        fixed = self.cause.fixed
        broken = self.cause.broken
        # With some decoders every class's cost depends on the whole code, so others may trade rows too.
        is_all_its_doing = self._involves_the_mover(fixed) and self._involves_the_mover(broken)
        if not is_all_its_doing or not (len(fixed) or len(broken)):
            return super().who_wins_and_loses()
        good = self._deeds(fixed, self.does("win"), self.does("give back"))
        bad = self._deeds(broken, self.does("lose"), self.does("take"))
        return _good_but_bad(self.mover, good, bad)


class _DropExplanation(_Explanation):
    doer = "The drop"
    change = "drop"

    def what_the_net_does(self) -> str:
        if self.constant_sign():
            return self._constant_net()
        shares = self.run.validation.cell_accuracy(self.trial.before)[:, self.step.column]
        if np.isnan(shares).all():
            return ""
        worst = int(np.nanargmin(shares))
        return (
            f"{self.net} has a mean A of {percent(self.step.cell_accuracy, 0)}, and its lowest is "
            f"{percent(shares[worst], 0)}, for {self.name(worst)}."
        )

    def _constant_net(self) -> str:
        if self.run.options.decoder != "hamming":
            return self.tells_nothing_apart()
        says = cell_value(self.constant_sign())
        return f"{self.net} says {says} to everything, so it only favours any class whose cell is {says}."


def explanation_of(run: Record, cause: Cause) -> _Explanation:
    return _CellExplanation(run, cause) if isinstance(cause, CellCause) else _DropExplanation(run, cause)
