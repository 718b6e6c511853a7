import io

import numpy as np
import pandas as pd
import pytest

from flipecoc.errors import UserError
from flipecoc.experiments.settings import Settings
from flipecoc.experiments.sweeps import csv_file
from flipecoc.experiments.sweeps.reading import read_runs
from flipecoc.experiments.sweeps.records import Result
from tests.helpers import RELEASED

CONTENT = (RELEASED / "sweep-of-variants.csv").read_bytes()
LATER_FIGURES = [
    "standard_test_balanced",
    "flipped_test_balanced",
    "standard_test_macro_f1",
    "flipped_test_macro_f1",
]


def test_format_1_opens_with_the_figures_that_it_holds():
    results = read_runs(CONTENT).results
    assert len(results) == 4
    assert Settings("glass", code="one_vs_all", seed=1) in {result.settings for result in results}
    expected = pd.read_csv(io.BytesIO(CONTENT), dtype=str)
    assert [result.fingerprint for result in results] == list(expected["fingerprint"])
    expected[LATER_FIGURES] = "nan"
    for name in csv_file.FIGURES:
        found = [getattr(result, name) for result in results]
        np.testing.assert_array_equal(found, [float(text) for text in expected[name]])


def assert_released_text(results):
    """Written in the current format, they have the text of each column of format 1, in the same order."""
    released = pd.read_csv(io.BytesIO(CONTENT), dtype=str, keep_default_na=False)
    written = pd.read_csv(io.BytesIO(csv_file.to_csv(results)), dtype=str, keep_default_na=False)
    assert set(written["format"]) == {str(csv_file.FORMAT)}
    for name in ("encoding", "test_sheet", "group", "identity"):
        assert set(written.pop(name)) == {""}
    is_yardstick = written["yardstick"] != "none"
    assert written.pop("validation").tolist() == ["" if each else "half" for each in is_yardstick]
    for name in LATER_FIGURES:
        assert set(written.pop(name)) == {""}
    assert written.drop(columns="format").equals(released.drop(columns="format"))


def test_format_1_is_written_back_as_it_was_released():
    assert_released_text(read_runs(CONTENT).results)


def test_format_1_opens_as_a_spreadsheet_saves_it():
    table = pd.read_csv(io.BytesIO(CONTENT), dtype=str).rename(columns=str.upper)
    with_decimal_commas = table.to_csv(sep=";", index=False).replace(".", ",")
    saved = f"My sweep\r\n\r\n{with_decimal_commas}".encode("utf-16")
    results = read_runs(saved, "s.csv").results
    assert_released_text(results)


def test_a_bad_line_is_named_by_its_number():
    content = csv_file.to_csv([Result(Settings(), "h0", 0.5, 0.5), Result(Settings(), "h0", 0.5, 50)])
    with pytest.raises(UserError, match=r"Line 3 .* not between 0 and 1"):
        _ = read_runs(content).results


def test_a_metric_that_was_turned_into_percent_is_refused():
    content = csv_file.to_csv([Result(Settings(), "h0", 0.5, 0.5, flipped_test_macro_f1=50)])
    with pytest.raises(UserError, match="its macro-F1 is not between 0 and 1"):
        _ = read_runs(content).results


def test_a_file_name_is_never_a_formula():
    content = csv_file.to_csv([Result(Settings("=1+1.csv"), "h0", 0.5, 0.5)])
    assert b"\n'=1+1.csv," in content
    [result] = read_runs(content).results
    assert result.settings.data == "=1+1.csv"
    assert result.settings.is_file
