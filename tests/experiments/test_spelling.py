import pickle
from dataclasses import replace
from pathlib import Path

import pytest

from flipecoc.errors import UserError
from flipecoc.experiments.settings import Settings
from flipecoc.experiments.spelling import linked_data, typed_data, typed_matrix


@pytest.mark.parametrize(
    ("read", "text", "expected", "is_file"),
    [
        (typed_data, "Glass", "glass", False),
        (typed_data, "Glass.csv", "Glass.csv", True),
        (typed_data, "./glass", "./glass", True),
        (typed_data, "Mine", "./Mine", True),
        (linked_data, " Rings ", "rings", False),
        (linked_data, "Mine.csv", "Mine.csv", True),
        (typed_matrix, "pn.zp", "pn.zp", False),
        (typed_matrix, "pn.csv", "pn.csv", True),
        (typed_matrix, "mine", "mine", True),
    ],
)
def test_text_is_told_from_a_file_where_it_comes_in(read, text, expected, is_file):
    value = read(text)
    assert str(value) == expected
    assert (isinstance(value, Path) if read is typed_matrix else Settings(value).is_file) == is_file


@pytest.mark.parametrize("text", ["mine", "", "x" * 252 + ".csv"])
def test_a_link_must_name_a_built_in_set_or_a_file(text):
    with pytest.raises(UserError, match="data cannot be"):
        linked_data(text)


def test_a_file_stays_a_file_through_plain_text_and_through_a_worker_process():
    settings = Settings(typed_data("mine"))
    from_plain_text = replace(Settings(), data=str(settings.data))
    assert from_plain_text == settings
    assert from_plain_text.is_file
    assert pickle.loads(pickle.dumps(settings)).is_file
    assert not replace(settings, data="glass").is_file
