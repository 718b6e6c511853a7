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


def test_a_surveys_questions_are_no_data_even_if_they_share_a_word_with_it():
    json = '"{""ImportId"":""QID1""}"'
    head = f"Q1,Q2,kind,done\nHow tall?,How wide?,Which?,yes\n{json},{json},{json},yes"
    dataset = read(text(head, "{a},{b},{kind},yes"))
    assert (list(dataset.features), labels(dataset)) == (["Q1", "Q2"], KIND)
