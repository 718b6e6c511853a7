"""What a site may publish of a run on a user's table. The views are given nothing else."""

import numpy as np

from flipecoc.core.support.types import Array
from flipecoc.experiments.record import Record


def _anonymous_order(y: Array, outputs: Array, points: Array | None = None) -> Array:
    """Order the rows by class, and then by the nets' answers, so that the table's order leaves no trace.

    A class's commonest answers come first, since a vote shows its first row.
    """
    answers = np.column_stack([y, outputs >= 0])
    _, kinds, counts = np.unique(answers, axis=0, return_inverse=True, return_counts=True)
    kinds = kinds.ravel()  # NumPy 2.0 gives a column.
    keys = [y, -counts[kinds], kinds, *outputs.T]
    if points is not None:  # A tree gives the same outputs at different points.
        keys += list(points.T)
    return np.lexsort(keys[::-1])


class AnonymousRecord(Record):
    """The same climb, with rows that cannot be matched to the table's.

    It has none of the reader's notes, which quote cells, and no feature unless `with_points`.
    """

    shows_outputs = False

    def __init__(self, run: Record, *, with_points: bool) -> None:
        self.trace = run.trace
        self.trained_code = run.trained_code
        self.options = run.options
        self.classes = run.classes
        self.judged_on = run.judged_on
        self.largest_class = run.largest_class
        self.data_name = run.data_name
        self.choices = run.choices
        self.is_of_a_model = run.is_of_a_model

        features = run.two_features if with_points else None
        points = features.points if features else None
        order = _anonymous_order(run.validation.y, run.validation.outputs, points)
        self.validation = run.validation.of_rows(order)
        if features:
            self.two_features = features._replace(points=features.points[order])

        test_order = _anonymous_order(run.test_y, run.test_outputs)
        self.test_y = run.test_y[test_order]
        self.test_outputs = run.test_outputs[test_order]
