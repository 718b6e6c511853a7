"""Which columns are the features."""

import pytest

from tests.data.reader.trees import CLEAN, N, csv, notes, read


@pytest.mark.parametrize(
    ("name", "values", "kept"),
    [
        ("age", [20 + i * 5 % N for i in range(N)], True),
        ("age", [20 + i + i // 4 for i in range(N)], True),
        ("atomic number", [i * 5 % 13 for i in range(N)], True),
        ("n", [1 + i * 5 % N for i in range(N)], False),
        ("n", [1 + i + i // 3 * 9 for i in range(N)], False),
        ("n", range(0, 1000 * N, 1000), True),
        ("n", range(501, 501 + N), False),
        ("reynolds_number", [i * 7 % N * 1013 for i in range(N)], True),
        ("ID", [i * 7 % N * 1013 for i in range(N)], False),
        ("n", [*range(1, N - 1), 1, 2], False),
    ],
)
def test_whole_numbers_are_left_out_only_as_ids(name, values, kept):
    assert (name in read(csv(**{name: values}), target="kind").features) == kept


@pytest.mark.parametrize("name", ["top_note", "case no", "plot_id", "id of plot", "key", "sample", "is_oak"])
@pytest.mark.parametrize(
    "values",
    [[i * 7 % N * 1013 for i in range(N)], [f"w{i * 5 % 11}" for i in range(N)], [1, 0, 0] * 8, range(N)],
    ids=["varied numbers", "categories", "marks a class", "row numbers"],
)
def test_a_word_in_a_name_changes_no_feature(name, values):
    assert (
        read(csv(**{name: values}), target="kind").fingerprint
        == read(csv(c=values), target="kind").fingerprint
    )


def test_a_feature_that_is_called_an_id_gets_a_note():
    dataset = read(csv(tree_id=[i * 7 % N * 1013 for i in range(N)]), target="kind")
    assert "“tree_id” is used as a feature; if it is an id" in notes(dataset)


def test_the_class_is_no_feature_even_if_it_is_asked_for():
    assert list(read(CLEAN, features="kind, b").features) == ["b"]
