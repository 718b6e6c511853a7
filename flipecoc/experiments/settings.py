"""The settings of a run. This one declaration drives the sidebar, links, flags, cache keys and sweeps.

Names and values are stored in users' links and files: add to them, but never rename one, narrow a range,
or change what a value means. A new setting's default must be the behaviour from before it existed.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import partial
from typing import Any

from flipecoc.core.codes import CODES
from flipecoc.core.decoders import DECODERS
from flipecoc.core.nets.learners import LEARNERS
from flipecoc.core.search.judge import CRITERIA
from flipecoc.core.search.options import SearchOptions
from flipecoc.core.search.searches import SEARCHES
from flipecoc.core.support.streams import Seed
from flipecoc.data.plane import SHAPES
from flipecoc.experiments.spec import Spec, setting

YARDSTICKS = {
    "none": "None",
    "all_rows": "Standard ECOC, all rows",
    "output_code": "OutputCodeClassifier",
    "mlp": "One multiclass MLP",
}


def _labels(table: Mapping[str, Any]) -> dict[str, str]:
    return {name: entry.label for name, entry in table.items()}


def _has_code(s: "Settings") -> bool:
    return s.yardstick in ("none", "all_rows")


def _has_columns(s: "Settings") -> bool:
    return not _has_code(s) or (s.code in CODES and CODES[s.code].length is None)


def _has_nets(s: "Settings") -> bool:
    return LEARNERS[s.learner].is_net or s.yardstick == "mlp"


def _can_search(s: "Settings") -> bool:
    return s.yardstick == "none" and DECODERS[s.decoder].uses_code


def _searches(s: "Settings") -> bool:
    return _can_search(s) and s.search != "none"


_advanced = partial(setting, group="advanced")
_of_search = partial(_advanced, trains=False, applies=_searches)
_threshold = partial(_of_search, limits=(0.0, 1.0), applies=lambda s: _searches(s) and s.search == "ternary")
_of_plane = partial(setting, applies=lambda s: s.data in SHAPES)
_of_file = partial(setting, "", group="table", applies=lambda s: s.is_file)


@dataclass(frozen=True)
class Settings:
    data: str = setting("segmentation", "Data set", "The classes to tell apart.")
    columns: int = setting(
        10,
        "Columns",
        "Length of each codeword. Each column is a two-class problem with a net of its own.",
        limits=(1, 200),
        applies=_has_columns,
    )
    nodes: int = setting(
        2,
        "Nodes",
        "Hidden nodes in each net. More nodes draw more intricate boundaries.",
        limits=(1, 32),
        applies=_has_nets,
    )
    epochs: int = setting(
        2,
        "Epochs",
        "Training steps for each net. With few, the nets stay weak.",
        limits=(1, 50),
        applies=lambda s: _has_nets(s) and s.yardstick != "mlp",
    )
    # The default run's gain with this seed is typical: see docs/method.md.
    seed: int = setting(
        29, "Seed", "Decides the split, the code and the starting weights.", limits=(0, 2**32 - 1)
    )
    repeat: int = setting(
        0, "Repeat", "Another run with this seed: a new test fold, code and nets.", limits=(0, 999)
    )

    classes: int = _of_plane(4, "Classes", "How many classes the points are drawn from.", limits=(2, 10))
    noise: float = _of_plane(
        0.3, "Noise", "How far the points stray from their class's shape.", limits=(0.0, 1.0)
    )

    code: str = _advanced(
        "random",
        "Code",
        "How the starting matrix is made. On the command line, it may be a CSV file.",
        choices=_labels(CODES) | {"custom": "Your own (CSV)"},
        applies=_has_code,
    )
    matrix: str = _advanced(
        "",
        "Your matrix",
        "The custom code as text: p, n or z for +1, -1 or 0, and a dot between rows.",
        applies=lambda s: _has_code(s) and s.code == "custom",
    )
    learner: str = _advanced(
        "lm",
        "Learner",
        "The classifier that is trained for each column.",
        choices=_labels(LEARNERS),
        applies=lambda s: s.yardstick != "mlp",
    )
    decoder: str = _advanced(
        "hamming",
        "Decoder",
        "How the nets' outputs become a class. The search judges its moves with it.",
        choices=_labels(DECODERS),
        trains=False,
        applies=lambda s: s.yardstick == "none",
    )
    search: str = _of_search(
        "hill_climb",
        "Search",
        "How cells are chosen and changed.",
        choices=_labels(SEARCHES),
        applies=_can_search,
    )
    lower: float = _threshold(0.4, "Flip below", "The ternary search flips a cell whose A is below this.")
    upper: float = _threshold(0.6, "Zero below", "It sets the other cells whose A is below this to 0.")
    criterion: str = _of_search(
        "accuracy", "Criterion", "Balanced accuracy counts each class alike, however small.", choices=CRITERIA
    )
    min_distance: int = _of_search(
        0,
        "Distance floor",
        "No change may bring two codewords nearer. From 1, no class is lost.",
        limits=(0, 256),
    )

    target: str = _of_file("Class column", "For a file: the class column, by name or by position from 1.")
    header: str = _of_file("Header row", "For a file: the header's row number, or 'none'.")
    sheet: str = _of_file("Sheet", "For a workbook: the sheet, by name or by position from 1.")
    features: str = _of_file("Features", "For a file: the columns to use, with commas between them.")
    test: str = _of_file("Test file", "For a file: a second one to test on, matched by column name.")

    yardstick: str = setting(
        "none",
        "Yardstick",
        "A method to compare with, trained on all but the test rows.",
        choices=YARDSTICKS,
        group="sweep",
    )

    @property
    def is_file(self) -> bool:
        """A user's file has a dot in its name, and no built-in set has."""
        return "." in self.data

    @property
    def random_seed(self) -> Seed:
        return (self.seed, self.repeat)

    @property
    def search_options(self) -> SearchOptions:
        return SearchOptions(
            self.search,
            self.decoder,
            self.criterion,
            self.min_distance,
            self.lower,
            self.upper,
            self.random_seed,
        )

    def applies(self, name: str) -> bool:
        return SPECS[name].applies(self)

    def effective(self) -> "Settings":
        """With whatever has no effect back at its default, so that equal runs have equal settings."""
        return replace(self, **{name: spec.default for name, spec in SPECS.items() if not spec.applies(self)})

    def training(self) -> "Settings":
        """Only what decides the nets."""
        return replace(self.effective(), **{name: s.default for name, s in SPECS.items() if not s.trains})

    def source(self) -> "Settings":
        """Only what decides the data."""
        return Settings(**{name: getattr(self, name) for name in _SOURCE if self.applies(name)})

    def in_effect(self) -> dict[str, int | float | str]:
        """Every setting of a single run that has an effect, default or not."""
        values = {name: getattr(self, name) for name, spec in SPECS.items() if spec.group != "sweep"}
        return {name: value for name, value in values.items() if self.applies(name) and value != ""}


SPECS: dict[str, Spec] = {field.name: field.metadata["spec"] for field in fields(Settings)}
_SOURCE = ("data", "classes", "noise", *(name for name, spec in SPECS.items() if spec.group == "table"))
