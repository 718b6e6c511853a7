"""What a run will cost, worked out before anything is allocated."""

from typing import NamedTuple

from flipecoc.core.codes import code_length
from flipecoc.core.lm_systems import LARGE, PAIR_FLOATS
from flipecoc.core.searches import SEARCHES
from flipecoc.data.dataset import Dataset
from flipecoc.data.splits import N_FOLDS
from flipecoc.errors import UserError
from flipecoc.experiments.settings import Settings

MAX_BYTES = 10**9
# Rough rates of one laptop core. They decide what waits for a Train button, and nothing that is computed.
FLOPS = 35e9
ELEMENTS = 1.5e8


class Sizes(NamedTuple):
    rows: int  # in the training part, and as many in the validation part
    inputs: int
    classes: int
    columns: int
    weights: int


def sizes(settings: Settings, dataset: Dataset) -> Sizes:
    n_rows, k, d = len(dataset.y), len(dataset.classes), dataset.n_encoded + 1
    rows = (n_rows - (dataset.n_test or n_rows // N_FOLDS)) // 2 + 1
    return Sizes(rows, d, k, code_length("random", k, settings.columns), settings.nodes * (d + 1) + 1)


def training_seconds(settings: Settings, dataset: Dataset) -> float:
    n, _, _, columns, weights = sizes(settings, dataset)
    side = min(n, weights)
    building = 4 * n * n * settings.nodes if n < weights else 0.6 * n * weights**2
    epoch = (building + 0.8 * side**3) / FLOPS + (3 * n * settings.nodes + side**2 / 3) / ELEMENTS + 1.5e-5
    return columns * settings.epochs * epoch


def search_seconds(settings: Settings, dataset: Dataset) -> float:
    n, _, classes, columns, _ = sizes(settings, dataset)
    proposals = SEARCHES[settings.search_options.search].effort * classes * columns
    return 5e-4 + n * columns / ELEMENTS + proposals * (3e-5 + n / ELEMENTS)


def peak_bytes(settings: Settings, dataset: Dataset) -> int:
    n, d, classes, columns, weights = sizes(settings, dataset)
    side = min(n, weights)
    pairs = n * d * (d + 1) // 2
    training = (1 if side > LARGE else 4) * side**2 + 7 * n * settings.nodes + 2 * min(pairs, PAIR_FLOATS)
    outputs = len(dataset.y) * (2 * columns + 2 * classes) + 2 * settings.epochs * columns * weights
    return 8 * (5 * n * d + max(training, outputs))


def check_feasible(settings: Settings, dataset: Dataset) -> None:
    """Refuse a run that cannot be done, or that would need too much memory."""
    _ = settings.search_options
    if (needed := peak_bytes(settings, dataset)) > MAX_BYTES:
        raise UserError(
            f"This run would need about {needed / 1e9:.1f} GB of memory, and the limit is "
            f"{MAX_BYTES / 1e9:g} GB: use fewer nodes, columns, features or rows."
        )
