"""What is said of a code that was made from the training examples: how it was made, and how to decode it."""

import numpy as np

from flipecoc.core.codes import CODES
from flipecoc.core.decoders import Decoding
from flipecoc.core.support.types import Array
from flipecoc.core.trees.forest import tree_length
from flipecoc.experiments.record import Record, accuracy
from flipecoc.views.text.words import count, listed, percent, quoted

MOST_CLASSES_NAMED = 3
#: Under these decoders a cell of 0 costs more than a cell that its net agrees with.
CHARGE_FOR_ZEROS = ("hamming", "euclidean", "loss", "loss_exponential")
#: The attenuated decoder is advised when it would be at least this much more accurate.
WORTH_ADVISING = 0.02


def _is_grown(run: Record) -> bool:
    code = CODES.get(str(run.choices.get("code")))
    return code is not None and code.reads_rows


def _class_names(run: Record, is_member: Array) -> str:
    """Name some classes, as in "“a”, “b” and “c”" or "“a”, “b” and 5 more classes"."""
    names = [quoted(run.classes[number]) for number in np.flatnonzero(is_member)]
    if len(names) > MOST_CLASSES_NAMED:
        n_named = MOST_CLASSES_NAMED - 1
        names[n_named:] = [count(len(names) - n_named, "more class")]
    return listed(names)


def _first_split(run: Record) -> str:
    """Say which classes the first column parts from the rest."""
    column = run.trace.initial_code[:, 0]
    smaller, larger = sorted([column > 0, column < 0], key=np.count_nonzero)
    others = _class_names(run, larger) if larger.sum() == 1 else f"the other {larger.sum()}"
    return f"net 1 parts {_class_names(run, smaller)} from {others}"


def how_made(run: Record) -> str:
    """Say how a fitted code was made, and nothing of any other."""
    if not _is_grown(run):
        return ""
    n_classes, n_columns = run.trace.initial_code.shape
    if n_columns == 1:
        return f"Two classes make a tree of one split: {_first_split(run)}."
    shape = "tree" if n_columns == tree_length(n_classes) else "forest"
    text = f"C is a {shape} grown from the training examples: {_first_split(run)}, the clearest split found."
    if n_classes == 2:
        return text

    if shape == "tree":
        text += " Each later net parts one group again; a class outside that group has 0."
    else:
        text += (
            f" The first {tree_length(n_classes)} nets form a tree that ends in single classes, and later "
            "trees take the best splits not yet used."
        )
    if n_columns != run.choices.get("columns", n_columns):
        text += f" {n_classes} classes have only {n_columns} splits, so C stops there."
    return text


def decoder_advice(run: Record) -> str:
    """Warn if the decoder's cost for a 0 harms this run's trees, and otherwise return ""."""
    if not _is_grown(run) or run.options.decoder not in CHARGE_FOR_ZEROS:
        return ""
    code = run.trace.initial_code
    if np.ptp(np.count_nonzero(code, axis=1)) == 0:
        return ""  # Every class pays the same.
    validation = run.validation
    decoding = Decoding("attenuated", code, validation.outputs, validation)
    attenuated = accuracy(decoding.predictions(), validation.y)
    if attenuated < run.standard.validation + WORTH_ADVISING:
        return ""
    return (
        "This decoder charges for each 0, which harms the classes that have most. The attenuated decoder "
        f"does not: it would start at {percent(attenuated)} in place of {percent(run.standard.validation)}."
    )
