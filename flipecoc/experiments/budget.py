"""What a run will cost, worked out before anything is allocated."""

from typing import NamedTuple

from flipecoc.core.codes import code_length
from flipecoc.core.decoders import DECODERS
from flipecoc.core.nets.systems import LARGE, PAIR_FLOATS
from flipecoc.core.search.searches import SEARCHES
from flipecoc.data.dataset import Dataset
from flipecoc.data.splits import N_FOLDS
from flipecoc.errors import UserError
from flipecoc.experiments import custom_code
from flipecoc.experiments.settings import Settings

MAX_BYTES = 10**9
MLP_ITERATIONS = 200
# Rough rates of one laptop core. They decide what waits for a Train button, and nothing that is computed.
FLOPS = 35e9
ELEMENTS = 1.5e8


class Sizes(NamedTuple):
    rows: int  # in the training part, and as many in the validation part
    inputs: int
    classes: int
    columns: int
    weights: int


def mlp_nodes(settings: Settings) -> int:
    """The yardstick MLP has as many hidden nodes as the whole ensemble, up to 100."""
    return min(100, settings.nodes * settings.columns)


def sizes(settings: Settings, dataset: Dataset) -> Sizes:
    n_rows, k, d = len(dataset.y), len(dataset.classes), dataset.n_encoded + 1
    rows = (n_rows - (dataset.n_test or n_rows // N_FOLDS)) // 2 + 1
    if settings.code == "custom":
        columns = custom_code.from_text(settings.matrix, k).shape[1]
    else:
        columns = code_length(settings.code, k, settings.columns)
    if settings.yardstick != "none":
        rows *= 2
    return Sizes(rows, d, k, columns, settings.nodes * (d + 1) + 1)


def training_seconds(settings: Settings, dataset: Dataset) -> float:
    n, d, _, columns, weights = sizes(settings, dataset)
    if settings.yardstick == "mlp":
        return MLP_ITERATIONS * (4e-4 + n * mlp_nodes(settings) * (3 / ELEMENTS + 6 * d / FLOPS))
    if settings.learner != "lm":
        return columns * (3e-3 + 15 * n * d / ELEMENTS)
    side = min(n, weights)
    building = 4 * n * n * settings.nodes if n < weights else 0.6 * n * weights**2
    epoch = (building + 0.8 * side**3) / FLOPS + (n * settings.nodes + side**2 / 6) / ELEMENTS + 1.5e-5
    return columns * settings.epochs * epoch


def search_seconds(settings: Settings, dataset: Dataset) -> float:
    n, _, classes, columns, _ = sizes(settings, dataset)
    proposals = SEARCHES[settings.search].effort * classes * columns * settings.applies("search")
    if settings.decoder == "hamming" and settings.search in ("beam", "margin"):
        proposals /= 3  # They judge a whole row of cells at once.
    work = 1 if settings.decoder == "hamming" else 1 + columns / 15
    work *= 1 if DECODERS[settings.decoder].separable else 1 + classes / 3
    return 1.5e-3 + n * columns / ELEMENTS + proposals * (3e-5 + work * n / ELEMENTS)


def peak_bytes(settings: Settings, dataset: Dataset) -> int:
    n, d, classes, columns, weights = sizes(settings, dataset)
    side = min(n, weights)
    pairs = n * d * (d + 1) // 2
    training = (1 if side > LARGE else 4) * side**2 + 7 * n * settings.nodes + 2 * min(pairs, PAIR_FLOATS)
    training *= settings.learner == "lm"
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
