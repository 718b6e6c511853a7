"""What a run will cost, worked out before anything is allocated."""

from typing import NamedTuple

from flipecoc.core.codes import code_length
from flipecoc.core.decoders import DECODERS
from flipecoc.core.nets import cost
from flipecoc.core.nets.cost import ELEMENTS, FLOPS
from flipecoc.core.search.searches import SEARCHES
from flipecoc.core.trees.information import MOST_ROWS
from flipecoc.data.dataset import Dataset
from flipecoc.data.splits import N_FOLDS, N_VALIDATION_FOLDS
from flipecoc.errors import Advice, UserError
from flipecoc.experiments import custom_code
from flipecoc.experiments.settings import Settings

MAX_BYTES = 10**9
BYTES_PER_FLOAT = 8
MLP_ITERATIONS = 200
MAX_MLP_NODES = 100

# What one call costs in seconds, however small its arrays are. These and the bare factors below are rough.
MLP_ITERATION_OVERHEAD = 4e-4
ESTIMATOR_OVERHEAD = 3e-3
SEARCH_OVERHEAD = 1.5e-3
PROPOSAL_OVERHEAD = 3e-5

# What the player's payload takes for each step, as Python objects and then as JSON.
PAYLOAD_STEP_BYTES = 25_000
#: A run keeps a confusion matrix of 32-bit counts for each accepted step, which about one in three is.
CONFUSION_BYTES = 4 / 3
#: Working out A takes this many copies of the outputs, however few the decoder needs.
FEWEST_OUTPUT_COPIES = 3


class Sizes(NamedTuple):
    rows: int  # that the classifiers are fitted on; a search is judged on as many
    inputs: int  # the encoded features, and the bias
    classes: int
    columns: int
    weights: int  # of one net
    folds: int  # the further ensembles that are trained, for their out-of-fold outputs


def mlp_nodes(settings: Settings) -> int:
    """The yardstick MLP has as many hidden nodes as the whole ensemble, up to a limit."""
    return min(MAX_MLP_NODES, settings.nodes * settings.columns)


def _n_fitted_rows(settings: Settings, dataset: Dataset) -> int:
    n_rows = len(dataset.y)
    n_test = dataset.n_test or n_rows // N_FOLDS
    half_of_rest = (n_rows - n_test) // 2 + 1
    if settings.method.is_yardstick or settings.validation != "half":
        return 2 * half_of_rest
    return half_of_rest


def _n_columns(settings: Settings, n_classes: int) -> int:
    if settings.has_own_code:
        return custom_code.from_text(settings.matrix, n_classes).shape[1]
    return code_length(settings.code, n_classes, settings.columns)


def _sizes(settings: Settings, dataset: Dataset) -> Sizes:
    n_classes = len(dataset.classes)
    n_inputs = n_net_inputs = dataset.n_encoded + 1
    if settings.has_lm_nets:
        n_net_inputs = cost.count_inputs(settings.built_learner, dataset.n_encoded, n_classes)
    has_folds = settings.applies("validation") and settings.validation == "folds"
    return Sizes(
        rows=_n_fitted_rows(settings, dataset),
        inputs=n_inputs,
        classes=n_classes,
        columns=_n_columns(settings, n_classes),
        weights=settings.nodes * (n_net_inputs + 1) + 1,
        folds=N_VALIDATION_FOLDS if has_folds else 0,
    )


def _mlp_seconds(size: Sizes, n_nodes: int) -> float:
    per_row_and_node = 3 / ELEMENTS + 6 * size.inputs / FLOPS
    iteration = MLP_ITERATION_OVERHEAD + size.rows * n_nodes * per_row_and_node
    return MLP_ITERATIONS * iteration


def _ensemble_seconds(settings: Settings, size: Sizes) -> float:
    if settings.has_lm_nets:
        return cost.training_seconds(
            settings.built_learner, size.rows, size.inputs - 1, size.classes, size.columns
        )
    return size.columns * (ESTIMATOR_OVERHEAD + 15 * size.rows * size.inputs / ELEMENTS)


def _code_seconds(settings: Settings, size: Sizes) -> float:
    """A code that is made from the training rows compares every two of a sample of them."""
    if not settings.has_fitted_code:
        return 0
    return min(size.rows, MOST_ROWS) ** 2 * (2 * size.inputs / FLOPS + 2 / ELEMENTS)


def training_seconds(settings: Settings, dataset: Dataset) -> float:
    size = _sizes(settings, dataset)
    if settings.method.is_one_net:
        return _mlp_seconds(size, mlp_nodes(settings))
    fold_size = size._replace(rows=size.rows - size.rows // N_VALIDATION_FOLDS)
    for_folds = size.folds * _ensemble_seconds(settings, fold_size)
    return _code_seconds(settings, size) + _ensemble_seconds(settings, size) + for_folds


def width_advice(settings: Settings, dataset: Dataset) -> Advice | None:
    """Say which learner to use, if the run would be slow because its table is wide."""
    if settings.method.is_one_net or not settings.has_lm_nets:
        return None
    size = _sizes(settings, dataset)
    n_nets = size.columns * (1 + size.folds)
    return cost.width_advice(settings.built_learner, size.rows, dataset.n_encoded, n_nets)


def _n_proposals(settings: Settings, size: Sizes) -> float:
    if not settings.applies("search"):
        return 0
    search = SEARCHES[settings.search]
    effort = search.effort + search.effort_per_column * size.columns
    proposals = effort * size.classes * size.columns
    if settings.decoder == "hamming":
        return proposals / search.hamming_speedup
    return proposals


def _passes_per_proposal(settings: Settings, size: Sizes) -> float:
    """Return how often the judge goes over the validation rows, to score one change."""
    if settings.decoder == "hamming":
        return 1
    passes = 1 + size.columns / 15
    if not DECODERS[settings.decoder].separable:
        passes *= 1 + size.classes / 3  # Every class's cost has to be found again.
    return passes


def search_seconds(settings: Settings, dataset: Dataset) -> float:
    size = _sizes(settings, dataset)
    setting_up = SEARCH_OVERHEAD + size.rows * size.columns / ELEMENTS
    proposal = PROPOSAL_OVERHEAD + _passes_per_proposal(settings, size) * size.rows / ELEMENTS
    return setting_up + _n_proposals(settings, size) * proposal


def _floats_of_folds(settings: Settings, size: Sizes) -> int:
    """Count their nets, their held-out rows, and the copies that put their outputs in order."""
    if not size.folds:
        return 0
    weights_by_epoch = size.folds * settings.epochs * size.columns * size.weights
    return weights_by_epoch + size.rows * (size.inputs + 2 * size.columns)


def _floats_to_train(settings: Settings, dataset: Dataset, size: Sizes) -> int:
    """The encoded rows are held throughout. Training frees its arrays before the outputs are made."""
    encoded_rows = 5 * size.rows * size.inputs
    while_training = 0
    if settings.has_lm_nets:
        while_training = cost.training_floats(settings.built_learner, size.rows, size.inputs, size.weights)
    outputs = 2 * len(dataset.y) * size.columns
    # Those of any other run depend on its decoder, and are counted with its search.
    costs = 2 * len(dataset.y) * size.classes if settings.method.is_yardstick else 0
    weights_by_epoch = 2 * settings.epochs * size.columns * size.weights
    after_training = outputs + costs + weights_by_epoch
    return encoded_rows + _floats_of_folds(settings, size) + max(while_training, after_training)


def _floats_to_search(settings: Settings, size: Sizes) -> int:
    if not settings.applies("search"):
        return 0
    decoder = DECODERS[settings.decoder].copies
    search = SEARCHES[settings.search].copies
    of_outputs = max(FEWEST_OUTPUT_COPIES, decoder.of_outputs + search.of_outputs)
    of_costs = decoder.of_costs + search.of_costs
    return size.rows * (of_outputs * size.columns + of_costs * size.classes)


def _floats_to_decode(settings: Settings, size: Sizes, n_rows: int) -> int:
    decoder = DECODERS[settings.decoder].copies
    return n_rows * (decoder.of_outputs * size.columns + decoder.of_costs * size.classes)


def bytes_to_play(settings: Settings, dataset: Dataset) -> int:
    """Return the memory that the player's data takes as it is made."""
    size = _sizes(settings, dataset)
    bytes_per_step = PAYLOAD_STEP_BYTES + CONFUSION_BYTES * size.classes**2
    n_steps = _n_proposals(settings, size)
    if most_steps := SEARCHES[settings.search].most_steps:
        n_steps = min(n_steps, most_steps(size.classes, size.columns))
    return round(n_steps * bytes_per_step)


def _bytes_after_training(settings: Settings, dataset: Dataset, size: Sizes, *, is_played: bool) -> int:
    """The data, the weights and the outputs stay. The search frees its arrays before the run is shown."""
    # The test rows, and those that judge flips.
    n_scored_rows = len(dataset.y) - (size.rows if settings.validation == "half" else 0)
    weights = settings.epochs * size.columns * size.weights if settings.has_lm_nets else 0
    held = BYTES_PER_FLOAT * (dataset.features.size + weights + n_scored_rows * size.columns)
    to_search = BYTES_PER_FLOAT * _floats_to_search(settings, size)
    to_decode = BYTES_PER_FLOAT * _floats_to_decode(settings, size, n_scored_rows)
    to_play = bytes_to_play(settings, dataset) if is_played else 0
    return held + max(to_search, to_decode + to_play)


def peak_bytes(settings: Settings, dataset: Dataset, *, is_played: bool = True) -> int:
    """Return the most that a run holds at once: as it trains, searches, or is scored and played."""
    size = _sizes(settings, dataset)
    to_train = BYTES_PER_FLOAT * _floats_to_train(settings, dataset, size)
    if settings.method.is_yardstick:
        return to_train
    return max(to_train, _bytes_after_training(settings, dataset, size, is_played=is_played))


def check_feasible(settings: Settings, dataset: Dataset, *, is_played: bool = True) -> None:
    """Refuse a run that cannot be done, or that would need too much memory."""
    settings.check_search()
    needed = peak_bytes(settings, dataset, is_played=is_played)
    if needed > MAX_BYTES:
        advice = width_advice(settings, dataset)
        raise UserError(
            f"This run would need about {needed / 1e9:.1f} GB of memory, and the limit is "
            f"{MAX_BYTES / 1e9:g} GB: use fewer nodes, columns, features or rows, or a simpler search "
            f"or decoder. {advice or ''}".strip()
        )
