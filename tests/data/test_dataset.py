from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from flipecoc.data.dataset import Dataset

TREES = Dataset("trees", pd.DataFrame({"height": [1.0, 0.0]}), np.array([0, 1]), ("elm", "oak"))


@pytest.mark.parametrize(
    "change",
    [
        {"features": pd.DataFrame({"height": [1.0, np.nan]})},
        {"y": np.array([1, 0])},
        {"classes": ("elm", "fir")},
        {"n_test": 1},
    ],
    ids=["features", "y", "classes", "n_test"],
)
def test_whatever_changes_a_run_changes_the_fingerprint(change):
    assert replace(TREES, **change).fingerprint != TREES.fingerprint


def test_a_name_or_a_note_does_not_change_the_fingerprint():
    assert replace(TREES, name="copy", notes=("A note.",)).fingerprint == TREES.fingerprint


@pytest.mark.parametrize(
    "change",
    [
        {"name": "copy"},
        {"target": "species"},
        {"notes": ("A note.",)},
        {"features": pd.DataFrame({"girth": [1.0, 0.0]})},
        {"features": pd.DataFrame({"height": pd.Categorical(["tall", "short"])})},
    ],
    ids=["name", "target", "notes", "column's name", "column's kind"],
)
def test_the_identity_tells_apart_what_the_fingerprint_does_not(change):
    changed = replace(TREES, **change)
    assert changed.fingerprint == TREES.fingerprint
    assert changed.identity != TREES.identity
    assert replace(changed).identity == changed.identity
