"""Which row is the header."""

import pytest

from tests.data.reader.trees import KIND, labels, read, text


@pytest.mark.parametrize("cells", ["??,err", "?,?"])
def test_a_first_row_without_numbers_is_not_the_header(cells):
    dataset = read(text(f"a,b,kind\n{cells},elm"))
    assert (list(dataset.features), labels(dataset)) == (["a", "b"], ["elm", *KIND])


def test_a_table_of_words_keeps_its_header_and_a_rare_first_row():
    rows = "sun,hot,yes\nrain,hot,no\nsun,cold,no\n" * 4
    dataset = read("sky,air,play\nsnow,icy,no\n" + rows)
    assert (dataset.target, len(dataset.y), len(read(rows).y)) == ("play", 13, 12)
