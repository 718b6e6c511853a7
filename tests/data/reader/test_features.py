"""Which columns are the features."""

import pytest

from tests.data.reader.trees import CLEAN, N, csv, read


@pytest.mark.parametrize(
    ("name", "values", "kept"),
    [
        ("age", [20 + i * 5 % N for i in range(N)], True),
        ("age", [20 + i + i // 4 for i in range(N)], True),
        ("atomic number", [i * 5 % 13 for i in range(N)], True),
        ("n", [1 + i * 5 % N for i in range(N)], False),
        ("n", range(501, 501 + N), False),
        ("Case #", [i * i for i in range(N)], False),
    ],
)
def test_whole_numbers_are_left_out_only_as_ids(name, values, kept):
    assert (name in read(csv(**{name: values}), target="kind").features) == kept


def test_the_class_is_no_feature_even_if_it_is_asked_for():
    assert list(read(CLEAN, features="kind, b").features) == ["b"]
