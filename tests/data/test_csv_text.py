import pytest

from flipecoc.data.csv_text import as_text, from_text


@pytest.mark.parametrize(
    ("text", "saved"),
    [
        ("oak", "oak"),
        ("=1+1", "'=1+1"),
        ("-1", "'-1"),
        ("@home", "'@home"),
        ("'=1", "''=1"),
        ("'t", "'t"),
        ("''", "'''"),
    ],
)
def test_text_is_saved_so_that_it_is_no_formula_and_reads_back(text, saved):
    assert as_text(text) == saved
    assert from_text(saved) == text


def test_an_apostrophe_that_an_earlier_release_doubled_reads_back():
    assert from_text("''t Hart") == "'t Hart"
