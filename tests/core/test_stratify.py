import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from flipecoc.core.stratify import folds, hold_out

class_sizes = st.lists(st.integers(1, 30), min_size=2, max_size=6)


def shuffled_labels(sizes):
    return np.random.default_rng(0).permutation(np.repeat(np.arange(len(sizes)), sizes))


@given(class_sizes, st.floats(0, 0.99))
def test_each_class_gives_its_share_and_keeps_a_row_to_train_on(sizes, share):
    y = shuffled_labels(sizes)
    train, held = hold_out(y, share, np.random.RandomState(0))
    assert sorted([*train, *held]) == list(range(len(y)))
    assert set(y[train]) == set(y)
    held_sizes = np.bincount(y[held], minlength=len(sizes))
    assert (np.abs(held_sizes - share * np.array(sizes)) <= 1).all()


def test_rounding_does_not_shrink_the_share_that_is_held_out():
    _, held = hold_out(shuffled_labels([5] * 20), 0.29, np.random.RandomState(0))
    assert len(held) == 29


@given(class_sizes, st.integers(2, 10))
def test_folds_differ_by_a_row_at_most_in_all_and_in_each_class(sizes, n_folds):
    y = shuffled_labels(sizes)
    numbers = folds(y, n_folds, np.random.RandomState(0))
    assert np.ptp(np.bincount(numbers, minlength=n_folds)) <= 1
    for label in range(len(sizes)):
        assert np.ptp(np.bincount(numbers[y == label], minlength=n_folds)) <= 1
