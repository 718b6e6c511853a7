"""What a page offers for export: its figures and its tables."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from flipecoc.experiments.run import Run
from flipecoc.views.grammar.chart import Chart


class FigureContent(NamedTuple):
    """The charts of one figure, and a sentence to stand above them."""

    charts: Sequence[Chart]
    heading: str = ""
    #: A longer heading to leave room for.
    room_for: str = ""


@dataclass(frozen=True)
class Report:
    #: The start of every file's name.
    name: str
    caption: str
    #: Made when they are asked for. The first is the default.
    figures: Mapping[str, Callable[[], FigureContent]]
    tables: Mapping[str, Callable[[], pd.DataFrame]]
    #: Text only, for LaTeX and Markdown.
    summary: Callable[[], pd.DataFrame]
    #: For a climb, which also has an animation and a script: the run and the step shown.
    run: Run | None = None
    step: int = 0
