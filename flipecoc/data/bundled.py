"""The data sets that come with the package."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from flipecoc.core.support.lookup import lookup
from flipecoc.data.dataset import Dataset

FOLDER = Path(__file__).parent / "sets"


@dataclass(frozen=True)
class Source:
    """Where a bundled set comes from."""

    about: str
    credit: str
    #: One file, or the training and the test file; none for scikit-learn's sets.
    files: Sequence[str] = ()


def _uci(people: str, doi: str) -> str:
    return f"{people}. UCI Machine Learning Repository, doi:10.24432/{doi}, CC BY 4.0."


BUNDLED = {
    "glass": Source(
        "Kinds of glass, from their chemical make-up.",
        _uci("B. German; donor V. Spiehler", "C5WW2P"),
        ["glass"],
    ),
    "dermatology": Source(
        "Skin diseases, from clinical signs and tissue samples.",
        _uci("N. Ilter and H. A. Güvenir", "C5FK5P"),
        ["dermatology"],
    ),
    "segmentation": Source(
        "What a 3×3 patch of an outdoor photograph shows.",
        _uci("Vision Group, University of Massachusetts; donor C. Brodley", "C5GP4N"),
        ["segmentation-train", "segmentation-test"],
    ),
    "landsat": Source(
        "Land use, from 3×3 patches of a satellite image.",
        _uci("A. Srinivasan", "C55887"),
        ["landsat-train", "landsat-test"],
    ),
    "yeast": Source(
        "Where in a yeast cell a protein is found.", _uci("K. Nakai; donor P. Horton", "C5KG68"), ["yeast"]
    ),
    "letter": Source(
        "Capital letters, from statistics of their pixels.", _uci("D. J. Slate", "C5ZP40"), ["letter"]
    ),
    "iris": Source("Species of iris, from the sizes of their flowers.", "R. A. Fisher; from scikit-learn."),
    "wine": Source(
        "Three cultivars, from analyses of their wine.", "M. Forina and others; from scikit-learn."
    ),
    "digits": Source("Handwritten digits of 8×8 pixels.", "E. Alpaydin and C. Kaynak; from scikit-learn."),
}
PAPER_SETS = ("glass", "dermatology", "segmentation", "landsat", "yeast")


@cache
def bundled(name: str) -> Dataset:
    source = lookup(BUNDLED, name, "bundled data set")
    parts = [pd.read_csv(FOLDER / f"{file}.csv.gz") for file in source.files] or [_from_scikit_learn(name)]
    table = pd.concat(parts, ignore_index=True)
    classes, y = np.unique(table.pop("class").to_numpy(str), return_inverse=True)
    return Dataset(
        name,
        features=pd.DataFrame(table.to_numpy(float), columns=table.columns),
        y=y,
        classes=tuple(classes.tolist()),
        n_test=len(table) - len(parts[0]),
        about=source.about,
        credit=source.credit,
    )


def _from_scikit_learn(name: str) -> pd.DataFrame:
    from sklearn import datasets

    load = getattr(datasets, f"load_{name}")
    bunch = load(as_frame=True)
    return bunch.data.assign(**{"class": bunch.target_names[bunch.target]})
