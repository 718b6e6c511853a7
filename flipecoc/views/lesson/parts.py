"""What a lesson is made of: a few sentences, some choices, and a scene for every way of making them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Literal, NamedTuple, TypeAlias

import pandas as pd

from flipecoc.core.support.types import Array
from flipecoc.experiments.settings import Settings
from flipecoc.views.grammar.chart import Chart

#: "lucky" is for a true class that wins only a tie.
Outcome: TypeAlias = Literal["right", "lucky", "wrong"]


class Choice(NamedTuple):
    """Something that the reader picks. Its value is the number of one of its options, from 0."""

    label: str
    options: Sequence[str]
    start: int = 0


class DecodedWord(NamedTuple):
    """What the nets of one code say about a point, set against that code's codewords."""

    title: str
    #: What the code promises, whatever the nets say.
    promise: str
    code: Array
    said: Array
    #: The distance of `said` from each codeword.
    costs: Array
    truth: int
    outcome: Outcome
    text: str


@dataclass(frozen=True)
class Scene:
    """What a lesson shows for one value of each of its choices."""

    #: Makes the table that an export holds.
    numbers: Callable[[], pd.DataFrame]
    text: str = ""
    #: A second paragraph, which gives the cause of what `text` says.
    why: str = ""
    #: "accepted" or "rejected", if the scene judges a flip.
    verdict: str = ""
    charts: Sequence[Chart] = ()
    words: Sequence[DecodedWord] = ()
    #: The line of the lesson's listing that is lit, from 1.
    line: int | None = None


class TellingRun(NamedTuple):
    """A run of the Climb page that is worth a look."""

    name: str
    about: str
    settings: Settings
    step: int = 0

    def query(self) -> dict[str, str]:
        """The parameters of its link."""
        parameters = {**self.settings.in_effect(), "step": self.step}
        return {name: str(value) for name, value in parameters.items()}


@dataclass(frozen=True)
class Lesson:
    #: Which class of `web/lesson_controls.js` lays out its choices.
    controls: Literal["choices", "gallery", "wrong-nets", "listing", "runs"]
    #: A word or two, for the row of lessons.
    name: str
    title: str
    #: What stands between a pair of ** is bold.
    intro: str
    #: Takes a value for each of the choices.
    scene: Callable[..., Scene]
    choices: Sequence[Choice] = ()
    #: The key of a chart on which a click makes the first two choices: the cell's class and its net.
    pickable: str = ""
    #: A picture for each option of the first choice.
    gallery: Sequence[Chart] = ()
    listing: Sequence[str] = ()
    runs: Sequence[TellingRun] = ()

    def every_choice(self) -> Iterator[tuple[int, ...]]:
        """Every way of making the choices."""
        values = [range(len(choice.options)) for choice in self.choices]
        return product(*values)
