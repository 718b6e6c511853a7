"""ARFF as Weka reads it, and KEEL's form of it."""

import numpy as np
import pytest

from flipecoc.errors import UserError
from tests.data.reader.trees import ARFF, KIND, A, B, labels, notes, read, table, text

ROW = "{a},{b},{kind}"


def with_first_attribute(declaration, cell):
    return text(ARFF.replace("@attribute a", f"{declaration}\n@attribute a"), f"{cell},{ROW}")


SAME = {  # the file, and what a note must say
    "spaces and tabs": (text(ARFF, "{a} {b}\t{kind}"), ""),
    "doubled commas": (text(ARFF, ",{a},,{b},{kind}"), ""),
    "quotes": (text(ARFF, "'{a}',{b},\"{kind}\""), ""),
    "a comment with no space": (text(ARFF, ROW + "%it's {{good}}"), ""),
    "capitals and no space": (text(ARFF.replace("attribute kind ", "ATTRIBUTE 'kind'"), ROW), ""),
    "long comments first": ("% A line of the licence\n" * 10_000 + text(ARFF, ROW), ""),
    "old line ends": (text(ARFF, ROW).replace("\n", "\r"), ""),
    "weights": (text(ARFF, ROW + ", {{0.5}}"), "each row counts once: 24."),
    "sparse": (text(ARFF, "{{0 {a}, 1 {b}, 2 {kind}}}").replace(", 2 oak", ""), ""),
    "sparse with weights": (text(ARFF, "{{0 {a},1 {b},2 {kind}}},{{2}}"), "counts once"),
    "a date of digits": (with_first_attribute("@attribute day date yyyy", "19{i:02}"), "dates: “day”"),
    "relational": (
        with_first_attribute("@attribute bag relational\n@attribute x real\n@end bag", r"'1\n{i}'"),
        "neither numbers nor categories: “bag”",
    ),
    "no input of KEEL's": (
        with_first_attribute("@attribute c real[0,1]", "0.{i}").replace(
            "@data", "@inputs a,b\n@output kind\n@data"
        ),
        "no feature: “c”",
    ),
}


@pytest.mark.parametrize("case", SAME)
def test_each_way_to_write_a_table_reads_alike(case):
    content, note = SAME[case]
    dataset = read(content)
    assert (dataset.features.to_dict("list"), labels(dataset)) == ({"a": A, "b": B}, KIND)
    if note:
        assert note in notes(dataset)
    else:
        assert not dataset.notes


@pytest.mark.parametrize(
    ("written", "names"),
    [
        (["'a, b'", r"'it\'s'", "'50% {x}'"], ["a, b", "it's", "50% {x}"]),
        (["'?'", "NA", "NA."], ["?", "NA", "NA."]),
        (["oak", "Oak", "'oak '"], ["oak", "Oak", "oak (2)"]),
        (["1", "1.0", "01"], ["1", "1.0", "01"]),
        (["10%", "20%", "30%"], ["10%", "20%", "30%"]),
        (["red oak", "red elm", "fir"], ["red oak", "red elm", "fir"]),
    ],
)
def test_declared_classes_are_kept_as_they_are(written, names):
    content = text(ARFF, ROW)
    for old, new in zip(("oak", "elm", "fir"), ("<0>", "<1>", "<2>"), strict=True):
        content = content.replace(old, new)
    for position, new in enumerate(written):
        content = content.replace(f"<{position}>", new)
    assert labels(read(content)) == names * 8


@pytest.mark.parametrize("missing", ["?", "", "<null>"])
def test_a_missing_value_has_several_marks(missing):
    dataset = read(text(ARFF, ROW).replace("1.5", missing, 1))
    np.testing.assert_array_equal(dataset.features["a"], [np.nan, *A[1:]])


def test_a_sparse_row_means_zero_and_the_first_category_by_what_it_leaves_out():
    assert table(ARFF + "\n{}\n{1 ?}").cells.to_numpy().tolist() == [["0", "0", "oak"], ["0", "", "oak"]]


@pytest.mark.parametrize("roles", ["@inputs a, b, class\n@outputs kind", "@inputs a, b, class"])
def test_keel_names_the_class(roles):
    head = ARFF.replace("@data", f"@attribute class {{x, y}}\n{roles}\n@data")
    content = text(head, ROW + ",x").replace("oak,x", "oak,y", 3).replace("elm,x", "elm,y", 3)
    assert (read(content).target, list(read(content).features)) == ("kind", ["a", "b", "class"])
    assert read(content, target="class").target == "class"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (ARFF + "\n1,2,oak\n\n1,oak", "line 9: it has 2 values for 3 attributes"),
        (ARFF + "\n1,2,oak,4", "line 7: it has 4 values"),
        (ARFF + "\n1,2,Oak", "line 7: “Oak” is no category of “kind”"),
        (ARFF + "\n1,x,oak", "line 7: “x” in “b” is no number"),
        (ARFF + "\n{0 1, 3 2}", "no attribute at position “3”"),
        (ARFF + "\n{0 1, 1", "cut short"),
        (ARFF.replace("b real", "b big"), "line 4: “b” has no known type"),
        (ARFF.replace("@data", "@outputs c\n@data"), "no attribute above is called “c”"),
        (ARFF.replace("@data", ""), "no @data line"),
    ],
)
def test_a_fault_is_named_with_its_line(content, cause):
    with pytest.raises(UserError, match=cause):
        read(content)
