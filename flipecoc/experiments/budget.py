"""What a run will cost, worked out before anything is allocated."""

from typing import NamedTuple

from flipecoc.core.codes import code_length
from flipecoc.core.decoders import DECODERS
from flipecoc.core.nets import cost
from flipecoc.core.nets.cg_training import BATCH_OUTPUTS, CGShape
from flipecoc.core.nets.cost import ELEMENTS, FLOPS
from flipecoc.core.nets.systems import LARGE, PAIR_FLOATS
from flipecoc.core.search.annealing import MOST_TRIES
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


class Copies(NamedTuple):
    """How many arrays are held at the peak, as measured. The tests compare these with real peaks."""

    of_outputs: int  # (rows, columns)
    of_costs: int  # (classes, rows)


DECODER_COPIES = {
    "hamming": Copies(1, 2),
    "attenuated": Copies(1, 2),
    "euclidean": Copies(1, 2),
    "loss": Copies(4, 4),
    "loss_exponential": Copies(5, 4),
    "weighted": Copies(4, 5),
    "inverse_hamming": Copies(1, 5),
    "least_squares": Copies(1, 5),
    "centroid": Copies(2, 4),
    "learned": Copies(4, 7),
}
#: A guess, for a user's function.
OWN_DECODER_COPIES = Copies(2, 5)
#: Beyond the decoder's. Beam search has costs for each code of two levels, and for the best so far.
SEARCH_COPIES = {
    "beam": Copies(2, 11),
    "margin": Copies(1, 5),
    "recode": Copies(1, 2),
    "gradient": Copies(2, 5),
    "prune": Copies(1, 2),
}
JUDGE_COPIES = Copies(1, 1)
#: Working out A takes this many copies of the outputs, however few the decoder needs.
FEWEST_OUTPUT_COPIES = 3
#: About the largest share of a code's cells that recoding or the gradient search changes.
MOST_CHANGED = 0.7


class Sizes(NamedTuple):
    rows: int  # that the classifiers are fitted on; a search is judged on as many
    inputs: int  # the encoded features, and the bias
    classes: int
    columns: int
    nodes: int  # of one net
    weights: int  # of one net

    @property
    def system_side(self) -> int:
        """A Levenberg-Marquardt step solves for the weights or for the rows, whichever are fewer."""
        return min(self.rows, self.weights)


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


def _n_folds(settings: Settings) -> int:
    """How many more ensembles are trained, for their out-of-fold outputs."""
    if settings.applies("validation") and settings.validation == "folds":
        return N_VALIDATION_FOLDS
    return 0


def _n_scored_rows(settings: Settings, dataset: Dataset, size: Sizes) -> int:
    """The test rows, and those that judge flips."""
    if settings.validation == "half":
        return len(dataset.y) - size.rows
    return len(dataset.y)


def _n_columns(settings: Settings, n_classes: int) -> int:
    if settings.has_own_code:
        return custom_code.from_text(settings.matrix, n_classes).shape[1]
    return code_length(settings.code, n_classes, settings.columns)


def _sizes(settings: Settings, dataset: Dataset) -> Sizes:
    n_classes = len(dataset.classes)
    n_inputs = dataset.n_encoded + 1
    n_net_inputs = (
        cost.count_inputs(settings.built_learner, dataset.n_encoded, n_classes)
        if settings.has_lm_nets
        else n_inputs
    )
    hidden_weights = settings.nodes * n_net_inputs
    output_weights = settings.nodes + 1
    return Sizes(
        rows=_n_fitted_rows(settings, dataset),
        inputs=n_inputs,
        classes=n_classes,
        columns=_n_columns(settings, n_classes),
        nodes=settings.nodes,
        weights=hidden_weights + output_weights,
    )


def _mlp_seconds(size: Sizes, n_nodes: int) -> float:
    per_row_and_node = 3 / ELEMENTS + 6 * size.inputs / FLOPS
    iteration = MLP_ITERATION_OVERHEAD + size.rows * n_nodes * per_row_and_node
    return MLP_ITERATIONS * iteration


def _estimator_seconds(size: Sizes) -> float:
    """To fit a scikit-learn classifier for one column."""
    return ESTIMATOR_OVERHEAD + 15 * size.rows * size.inputs / ELEMENTS


def _ensemble_seconds(settings: Settings, size: Sizes) -> float:
    if settings.has_lm_nets:
        return cost.training_seconds(
            settings.built_learner, size.rows, size.inputs - 1, size.classes, size.columns
        )
    return size.columns * _estimator_seconds(size)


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
    for_folds = _n_folds(settings) * _ensemble_seconds(settings, fold_size)
    return _code_seconds(settings, size) + _ensemble_seconds(settings, size) + for_folds


def width_advice(settings: Settings, dataset: Dataset) -> Advice | None:
    """Say which learner to use, if the run would be slow because its table is wide."""
    if settings.method.is_one_net or not settings.has_lm_nets:
        return None
    size = _sizes(settings, dataset)
    n_nets = size.columns * (1 + _n_folds(settings))
    return cost.width_advice(settings.built_learner, size.rows, dataset.n_encoded, n_nets)


def _n_proposals(settings: Settings, size: Sizes) -> float:
    if not settings.applies("search"):
        return 0
    search = SEARCHES[settings.search]
    effort = search.effort + search.effort_per_column * size.columns
    proposals = effort * size.classes * size.columns
    if settings.decoder == "hamming" and settings.search in ("beam", "margin"):
        return proposals / 3  # They judge a whole row of cells at once.
    return proposals


def _passes_per_proposal(settings: Settings, size: Sizes) -> float:
    """How often the judge goes over the validation rows, to score one change."""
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


def _floats_to_train_net(settings: Settings, size: Sizes) -> int:
    if isinstance(settings.built_learner, CGShape):
        components = 3 * size.rows * (size.weights // size.nodes)
        return components + 3 * max(BATCH_OUTPUTS, size.rows * size.nodes)
    copies_of_system = 1 if size.system_side > LARGE else 4
    systems = copies_of_system * size.system_side**2
    activations = 7 * size.rows * size.nodes
    pairs_of_inputs = size.rows * size.inputs * (size.inputs + 1) // 2
    return systems + activations + 2 * min(pairs_of_inputs, PAIR_FLOATS)


def _floats_of_folds(settings: Settings, size: Sizes) -> int:
    """Their nets, their held-out rows, and the copies that put their outputs in order."""
    n_folds = _n_folds(settings)
    if not n_folds:
        return 0
    weights_by_epoch = n_folds * settings.epochs * size.columns * size.weights
    return weights_by_epoch + size.rows * (size.inputs + 2 * size.columns)


def _floats_to_train(settings: Settings, dataset: Dataset, size: Sizes) -> int:
    """The encoded rows are held throughout. Training frees its arrays before the outputs are made."""
    encoded_rows = 5 * size.rows * size.inputs
    while_training = _floats_to_train_net(settings, size) if settings.has_lm_nets else 0
    outputs = 2 * len(dataset.y) * size.columns
    # Those of any other run depend on its decoder, and are counted with its search.
    costs = 2 * len(dataset.y) * size.classes if settings.method.is_yardstick else 0
    weights_by_epoch = 2 * settings.epochs * size.columns * size.weights
    after_training = outputs + costs + weights_by_epoch
    return encoded_rows + _floats_of_folds(settings, size) + max(while_training, after_training)


def _floats_to_search(settings: Settings, size: Sizes) -> int:
    if not settings.applies("search"):
        return 0
    decoder = DECODER_COPIES.get(settings.decoder, OWN_DECODER_COPIES)
    search = SEARCH_COPIES.get(settings.search, JUDGE_COPIES)
    of_outputs = max(FEWEST_OUTPUT_COPIES, decoder.of_outputs + search.of_outputs)
    of_costs = decoder.of_costs + search.of_costs
    return size.rows * (of_outputs * size.columns + of_costs * size.classes)


def _floats_to_decode(settings: Settings, size: Sizes, n_rows: int) -> int:
    decoder = DECODER_COPIES.get(settings.decoder, OWN_DECODER_COPIES)
    return n_rows * (decoder.of_outputs * size.columns + decoder.of_costs * size.classes)


def _n_steps(settings: Settings, size: Sizes) -> float:
    """About how many proposals the trace will hold."""
    n_cells = size.classes * size.columns
    if settings.search in ("beam", "margin"):  # They record only their changes.
        return SEARCHES["hill_climb"].effort * n_cells
    if settings.search in ("recode", "gradient"):  # So do these, but they change more.
        return MOST_CHANGED * n_cells
    if settings.search == "prune":
        return size.columns
    if settings.search == "annealing":
        return min(MOST_TRIES, _n_proposals(settings, size))
    return _n_proposals(settings, size)


def bytes_to_play(settings: Settings, dataset: Dataset) -> int:
    """The memory that the player's data takes as it is made."""
    size = _sizes(settings, dataset)
    bytes_per_step = PAYLOAD_STEP_BYTES + CONFUSION_BYTES * size.classes**2
    return round(_n_steps(settings, size) * bytes_per_step)


def _bytes_after_training(settings: Settings, dataset: Dataset, size: Sizes, *, is_played: bool) -> int:
    """The data, the weights and the outputs stay. The search frees its arrays before the run is shown."""
    n_scored_rows = _n_scored_rows(settings, dataset, size)
    weights = settings.epochs * size.columns * size.weights if settings.has_lm_nets else 0
    held = BYTES_PER_FLOAT * (dataset.features.size + weights + n_scored_rows * size.columns)
    to_search = BYTES_PER_FLOAT * _floats_to_search(settings, size)
    to_decode = BYTES_PER_FLOAT * _floats_to_decode(settings, size, n_scored_rows)
    to_play = bytes_to_play(settings, dataset) if is_played else 0
    return held + max(to_search, to_decode + to_play)


def peak_bytes(settings: Settings, dataset: Dataset, *, is_played: bool = True) -> int:
    """The most that a run holds at once: as it trains, as it searches, or as it is scored and played."""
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
