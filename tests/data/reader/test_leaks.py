"""Columns that give the class away."""

import numpy as np
import pandas as pd
import pytest

from flipecoc.errors import UserError
from tests.data.reader.trees import FRAME, KIND, N, csv, notes, read

CODE = [i % 3 for i in range(N)]
SERIAL = [100 * (i % 3) + i // 3 for i in range(N)]
LEAKS = {
    "code": CODE,
    "price": [[9.5, 0.25, 3.5][code] for code in CODE],
    "latin": ["Quercus", "Ulmus", "Abies"] * 8,
    "partly filled": [None, None, *CODE[2:]],
    "tag": SERIAL,
    "tag in tens": [10 * value for value in SERIAL],
    "tag with a gap": [*SERIAL[:-1], SERIAL[-1] + 4],
}
GOOD_FEATURES = {
    "all but one row": [1, *CODE[1:]],
    "acorns": [kind == "oak" for kind in KIND],
    "oak nearby": [i % 2 for i in range(N)],
    "separates": [10 * code + i / 16 for i, code in enumerate(CODE)],
    "separates in whole numbers": [1000 * code + i * i for i, code in enumerate(CODE)],
    "seldom filled": [*CODE[:3], *[None] * (N - 3)],
}


@pytest.mark.parametrize("name", LEAKS)
def test_a_leak_is_left_out_and_can_be_brought_back(name):
    content = csv(**{name: LEAKS[name]})
    dataset = read(content, target="kind")
    assert list(dataset.features) == ["a", "b"]
    assert f"“{name}”. To bring a column back" in notes(dataset)

    brought_back = read(content, target="kind", features=f"a,{name}")
    assert list(brought_back.features) == ["a", name]
    assert f"can be read off “{name}”" in notes(brought_back)


@pytest.mark.parametrize("name", GOOD_FEATURES)
def test_a_feature_that_is_merely_very_good_stays(name):
    dataset = read(csv(**{name: GOOD_FEATURES[name]}), target="kind")
    assert list(dataset.features) == ["a", "b", name]
    assert "read off" not in notes(dataset)


@pytest.mark.parametrize(
    "bits",
    [
        [(1, 0, 0), (0, 1, 0), (0, 0, 1)],
        [(0, 0), (1, 0), (0, 1)],
        [("no", "no"), ("yes", "no"), ("yes", "yes")],
    ],
    ids=["one-hot", "first dropped", "thermometer"],
)
def test_columns_that_together_spell_the_class_are_left_out(bits):
    columns = dict(zip("pqr", zip(*bits * 8, strict=True), strict=False))
    content = csv(**columns, wet=[0, 1] * 12)
    dataset = read(content, target="kind")
    assert list(dataset.features) == ["a", "b", "wet"]
    assert "together spell the class: “p”, “q”" in notes(dataset)
    assert "can be read off “p”, “q”" in notes(read(content, target="kind", features="a,p,q"))


def test_a_column_that_marks_one_class_stays_with_a_note():
    assert "No class has both values of “acorns”" in notes(read(csv(acorns=[1, 0, 0] * 8), target="kind"))


@pytest.mark.parametrize("values", ["uvwxyz", range(6)], ids=["words", "numbers"])
def test_subclasses_stay_with_a_note(values):
    dataset = read(csv(sort=list(values) * 4), target="kind")
    assert "sort" in dataset.features
    assert "can be read off “sort”" in notes(dataset)


def test_a_test_file_neither_makes_nor_clears_a_leak():
    twin = csv(b=FRAME["b"] + 0.5, code=CODE)
    noise = csv(code=[i % 2 for i in range(N)])
    assert "code" not in read(twin, test=noise, target="kind").features
    assert "code" in read(noise, test=twin, target="kind").features


def test_a_table_with_nothing_but_a_leak_is_refused():
    with pytest.raises(UserError, match="copies of the class"):
        read(FRAME[["kind"]].assign(code=CODE).to_csv(index=False))


def test_a_mistyped_class_does_not_hide_a_leak():
    assert "code" not in read(csv(code=CODE).replace("oak", "oka", 1), target="kind").features


def test_many_classes_of_one_row_are_no_slips():
    content = csv(kind=[*"uvwxyz", *KIND[6:]], code=CODE)
    assert "code" in read(content, target="kind").features


@pytest.mark.parametrize("slip", [1, 7], ids=["another class's value", "a typo"])
def test_a_column_that_gives_the_class_in_all_but_a_few_rows_is_left_out(slip):
    frame = pd.DataFrame(
        {"a": np.linspace(0, 1, 240), "code": [slip, *CODE[1:], *CODE * 9], "kind": KIND * 10}
    )
    dataset = read(frame.to_csv(index=False), target="kind")
    assert list(dataset.features) == ["a"] and "under another name: “code”" in notes(dataset)

    one_hot = pd.get_dummies(frame, columns=["code"], dtype=int).drop(columns="code_7", errors="ignore")
    assert list(read(one_hot.to_csv(index=False), target="kind").features) == ["a"]


def test_a_flag_that_finds_half_of_a_rare_class_stays():
    rows = np.arange(1000)
    frame = pd.DataFrame({"a": rows / 7, "flag": rows < 5, "kind": np.where(rows < 10, "ill", "well")})
    assert "flag" in read(frame.to_csv(index=False), target="kind").features
