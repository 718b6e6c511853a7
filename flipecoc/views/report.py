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


@dataclass(frozen=True)
class Report:
    """Everything that can be saved from one page. `flipecoc.export` turns it into files."""

    #: The start of every file's name.
    name: str
    caption: str
    #: By name. Each is made only when it is asked for, and the first is the default.
    figures: Mapping[str, Callable[[], FigureContent]]
    tables: Mapping[str, Callable[[], pd.DataFrame]]
    #: A table of text only, for LaTeX and Markdown.
    summary: Callable[[], pd.DataFrame]
    #: For a climb, which also has an animation and a script: the run and the step shown.
    run: Run | None = None
    step: int = 0
