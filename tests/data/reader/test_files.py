"""Small files, each with a trait of real ones that is easy to misread."""

from pathlib import Path

import pytest

from tests.data.reader.trees import labels, notes, read

FOLDER = Path(__file__).parent / "files"
SIZES = ["height", "girth"]
TREES = ("birch", "oak", "pine")
NUMBERED = ("1", "2", "3")
EXPECTED = {  # rows, features, the class column, its classes, and what a note must say
    "label_twin.csv": (18, SIZES, "kind", TREES, "under another name: “kind_code”. To bring"),
    "serial_in_class.csv": (18, ["height"], "kind", TREES, "gives the class away: “tag”. To bring"),
    "nominal_id.arff": (18, SIZES, "kind", TREES, "nearly every row: “tree”"),
    "label_is_id.arff": (18, SIZES, "kind", TREES, "nearly every row: “label”"),
    "case_classes.arff": (24, SIZES, "sound", ("A", "a", "O", "o"), ""),
    "leading_zeros.csv": (18, SIZES, "class", ("001", "01", "1"), "kept apart"),
    "integer_with_decimals.arff": (18, SIZES, "kind", TREES, ""),
    "integer_range.arff": (18, ["age", *SIZES], "kind", TREES, ""),
    "date.arff": (18, SIZES, "kind", TREES, "dates: “seen”"),
    "trailing_comma.arff": (18, SIZES, "kind", TREES, ""),
    "trailing_comment.arff": (18, SIZES, "kind", TREES, ""),
    "keel.dat": (18, SIZES, "kind", TREES, ""),
    "libsvm.txt": (24, ["feature 1", "feature 2", "feature 3"], "class", NUMBERED, ""),
    "orange_flags.tab": (18, SIZES, "health", ("fair", "good", "poor"), "no feature: “site”"),
    "sparse_first_column.data": (28, ["column 1", "column 2", "column 3"], "column 4", NUMBERED, "also be"),
    "qualtrics.csv": (18, ["Q1", "Q2"], "group", TREES, "passed over"),
}


def read_file(name):
    return read((FOLDER / name).read_bytes())


@pytest.mark.parametrize("name", EXPECTED)
def test_a_file_has_its_rows_features_and_classes(name):
    *outline, note = EXPECTED[name]
    dataset = read_file(name)
    assert [len(dataset.y), list(dataset.features), dataset.target, dataset.classes] == outline
    if note:
        assert note in notes(dataset)
    else:
        assert not dataset.notes


@pytest.mark.parametrize(
    ("name", "values", "classes"),
    [
        ("integer_with_decimals.arff", [[5, 9.3], [5.26, 6.11]], ["oak", "pine"]),
        ("case_classes.arff", [[4.97, 9.88], [8.42, 6.89]], ["a", "A"]),
        ("leading_zeros.csv", [[5, 9.3], [8.73, 6.11]], ["1", "01"]),
        ("keel.dat", [[5, 9.3], [8.73, 6.11]], ["oak", "pine"]),
        ("libsvm.txt", [[4.8, 7.89, 0], [8.99, 6.56, 1.5]], ["1", "2"]),
        ("orange_flags.tab", [[5, 9.3], [8.73, 6.11]], ["good", "fair"]),
    ],
)
def test_the_first_rows_have_their_values(name, values, classes):
    dataset = read_file(name)
    assert (dataset.features[:2].to_numpy().tolist(), labels(dataset)[:2]) == (values, classes)
