"""What is said of new rows that a run has labelled."""

from collections import Counter

from flipecoc.errors import Advice
from flipecoc.experiments.predict import Labelled
from flipecoc.experiments.record import Record
from flipecoc.views.text.words import caption, count, percent


def run_used(run: Record) -> str:
    """Say which run gave the labels, and how far they can be trusted."""
    test_rows = count(len(run.test_y), "test row")
    return (
        f"The run: {caption(run)}. "
        f"At the end of its climb, its test accuracy is {percent(run.flipped.test)}, on {test_rows}."
    )


def class_from_lack(name: str) -> str:
    text = f"“{name}” is the class, as the new rows lack only that; if not, choose another class column."
    return Advice(text, setting="target")


def class_counts(labelled: Labelled) -> str:
    """Count the labels, as in "Rows by class: oak (12), elm (3)."."""
    counts = ", ".join(f"{name} ({n_rows:,})" for name, n_rows in Counter(labelled.labels).most_common())
    return f"Rows by class: {counts}."
