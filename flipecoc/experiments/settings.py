"""The settings of a run. This one declaration drives the sidebar, links, flags, cache keys and sweeps.

Names and values are stored in users' links and files: add to them, but never rename one, narrow a range,
or change what a value means. A new setting's default must be the behaviour from before it existed.
"""

from dataclasses import dataclass, fields, replace

from flipecoc.core.common import Seed
from flipecoc.core.search_options import SearchOptions
from flipecoc.experiments.spec import Spec, setting


@dataclass(frozen=True)
class Settings:
    data: str = setting("segmentation", "Data set", "The classes to tell apart.")
    columns: int = setting(
        10,
        "Columns",
        "Length of each codeword. Each column is a two-class problem with a net of its own.",
        limits=(1, 200),
    )
    nodes: int = setting(
        2, "Nodes", "Hidden nodes in each net. More nodes draw more intricate boundaries.", limits=(1, 32)
    )
    epochs: int = setting(
        2, "Epochs", "Training steps for each net. With few, the nets stay weak.", limits=(1, 50)
    )
    # The default run's gain with this seed is typical: see docs/method.md.
    seed: int = setting(
        29, "Seed", "Decides the split, the code and the starting weights.", limits=(0, 2**32 - 1)
    )
    repeat: int = setting(
        0, "Repeat", "Another run with this seed: a new test fold, code and nets.", limits=(0, 999)
    )

    @property
    def random_seed(self) -> Seed:
        return (self.seed, self.repeat)

    @property
    def search_options(self) -> SearchOptions:
        return SearchOptions(seed=self.random_seed)

    def applies(self, name: str) -> bool:
        return SPECS[name].applies(self)

    def effective(self) -> "Settings":
        """With whatever has no effect back at its default, so that equal runs have equal settings."""
        return replace(self, **{name: spec.default for name, spec in SPECS.items() if not self.applies(name)})

    def training(self) -> "Settings":
        """Only what decides the nets."""
        return replace(self.effective(), **{name: s.default for name, s in SPECS.items() if not s.trains})

    def in_effect(self) -> dict[str, int | float | str]:
        """Every setting of a single run that has an effect, default or not."""
        values = {name: getattr(self, name) for name, spec in SPECS.items() if spec.group != "sweep"}
        return {name: value for name, value in values.items() if self.applies(name) and value != ""}


SPECS: dict[str, Spec] = {field.name: field.metadata["spec"] for field in fields(Settings)}
