import numpy as np
import pytest

from flipecoc import load_dataset
from flipecoc.data.bundled import bundled
from flipecoc.data.splits import split

SHAPES = {
    "glass": (214, 9, 6, 0),
    "dermatology": (358, 34, 6, 0),
    "segmentation": (2310, 19, 7, 2100),
    "landsat": (6435, 36, 6, 2000),
    "yeast": (1484, 8, 10, 0),
    "letter": (20000, 16, 26, 0),
    "iris": (150, 4, 3, 0),
    "wine": (178, 13, 3, 0),
    "digits": (1797, 64, 10, 0),
}


@pytest.mark.parametrize("name", SHAPES)
def test_each_set_has_its_published_shape(name):
    data = load_dataset(name)
    assert (*data.data.shape, data.target.nunique(), data.is_test.sum()) == SHAPES[name]


def test_a_caller_cannot_change_the_cached_set():
    mine = load_dataset("glass").data
    mine.iloc[:] = 0
    assert load_dataset("glass").data.to_numpy().any()


def test_ten_repeats_test_every_row_once_with_stratified_disjoint_parts():
    yeast = bundled("yeast")
    splits = [split(yeast, 0, repeat) for repeat in range(20)]
    for parts in splits:
        assert sorted(np.concatenate(parts)) == list(range(1484))
        train, validation, test = (np.bincount(yeast.y[rows], minlength=10) for rows in parts)
        assert np.abs(train - validation).max() <= 1 and abs(len(parts.train) - len(parts.validation)) <= 1
        assert np.abs(test - np.bincount(yeast.y) / 10).max() < 1
    for ten in (splits[:10], splits[10:]):
        assert sorted(np.concatenate([parts.test for parts in ten])) == list(range(1484))
    assert set(splits[0].test) != set(splits[10].test)


def test_a_set_with_a_test_part_keeps_it():
    first, second = (split(bundled("segmentation"), 0, repeat) for repeat in (0, 1))
    assert list(first.test) == list(second.test) == list(range(210, 2310))
    assert set(first.train) != set(second.train)
