"""A sweep's CSV opens and resumes after another program has saved it."""

import csv
import io

import numpy as np
import pandas as pd
import pytest

from flipecoc import run_sweep
from flipecoc.errors import UserError
from flipecoc.experiments.settings import Settings
from flipecoc.experiments.sweeps import csv_file
from flipecoc.experiments.sweeps.journal import open_journal
from flipecoc.experiments.sweeps.reading import read_runs
from flipecoc.experiments.sweeps.records import Result
from tests.helpers import RELEASED, SECOND_RELEASE

ANOTHER = Result(Settings("wine"), "h0", 0.5, 0.75)
FORMAT_3 = (SECOND_RELEASE / "sweep.csv").read_bytes()


def table_of(content):
    return pd.read_csv(io.BytesIO(content))


def by_pandas(**options):
    return lambda content: table_of(content).to_csv(**options).encode()


def by_excel(content):
    saved = table_of(content).to_csv(
        sep=";", decimal=",", float_format="%.9G", index=False, lineterminator="\r\n"
    )
    return (saved + ";;;;\r\n" * 3).encode("utf-8-sig")


def backwards(content):
    return table_of(content).iloc[:, ::-1].to_csv(index=False).encode()


#: Its runs differ in which settings are blank, so pandas reads their whole numbers as floats.
VARIANTS = (RELEASED / "sweep-of-variants.csv").read_bytes()
FILES = {"format 1": VARIANTS, "format 3": FORMAT_3}
SAVERS = {
    "pandas": by_pandas(index=False),
    "index": by_pandas(),
    "index twice": lambda content: by_pandas()(by_pandas()(content)),
    "NaN": by_pandas(na_rep="NaN"),
    "R": by_pandas(na_rep="NA", quoting=csv.QUOTE_NONNUMERIC),
    "quotes": by_pandas(quoting=csv.QUOTE_ALL),
    "tabs": by_pandas(sep="\t"),
    "floats": lambda content: (
        table_of(content).astype({"format": float, "seed": float}).to_csv(float_format="%.9f").encode()
    ),
    "backwards": backwards,
    "Excel": by_excel,
    "BOM": lambda content: content.decode().encode("utf-8-sig"),
    "CRLF": lambda content: content.replace(b"\n", b"\r\n"),
    "CR": lambda content: content.replace(b"\n", b"\r"),
    "no last newline": bytes.rstrip,
    "blank lines": lambda content: b"\n" + content + b"\n \n",
}


def assert_same(found, expected):
    assert [result.key for result in found] == [result.key for result in expected]
    np.testing.assert_allclose([each[2:] for each in found], [each[2:] for each in expected], atol=1e-8)


def as_explore_opens(content):
    return read_runs(content, "sweep.csv").results


def after_adding(path, content):
    path.write_bytes(content)
    with open_journal(path) as journal:
        journal.add([ANOTHER])
    return read_runs(path.read_bytes()).results


@pytest.fixture
def path(tmp_path):
    return tmp_path / "sweep.csv"


@pytest.mark.parametrize("saver", SAVERS)
@pytest.mark.parametrize("file", FILES)
def test_it_opens_and_keeps_every_run_when_it_is_added_to(path, file, saver):
    expected = read_runs(FILES[file]).results
    assert len(expected) == len(table_of(FILES[file]))
    saved = SAVERS[saver](FILES[file])
    assert_same(as_explore_opens(saved), expected)
    assert_same(after_adding(path, saved), [*expected, ANOTHER])
    assert len(pd.read_csv(path)) == len(expected) + 1


@pytest.mark.parametrize("saver", ["pandas", "NaN", "Excel"])
@pytest.mark.parametrize("target", ["3", "true"])
def test_a_run_is_not_done_again_because_a_setting_of_its_data_was_respelled(path, saver, target):
    own = path.with_name("größe.csv")
    rows = np.arange(60)
    pd.DataFrame({"a": rows % 7, "b": rows % 5, "true": rows % 3}).to_csv(own, index=False)
    grid = {"data": [own, "blobs"], "noise": 0.1 + 0.2, "target": target, "out": path, "progress": False}
    run_sweep(**grid, repeats=1)
    written = path.read_bytes()
    path.write_bytes(SAVERS[saver](written))
    assert len(run_sweep(**grid, repeats=2)) == 4
    resumed = read_runs(path.read_bytes()).results
    assert len(resumed) == 4
    assert_same(resumed[:2], read_runs(written).results)


@pytest.mark.statistical
def test_a_row_is_dropped_wherever_it_is_cut_and_kept_if_only_its_newline_is(path):
    first = Result(Settings("glass"), "h1", 0.25, 0.5)
    last = Result(Settings("größe, 2.csv", features="a,b"), "h123", 0.125, 0.375)
    whole = csv_file.to_csv([first, last])
    for length in range(len(csv_file.to_csv([first])), len(whole) - 1):
        assert_same(after_adding(path, whole[:length]), [first, ANOTHER])
    assert_same(after_adding(path, whole[:-1]), [first, last, ANOTHER])


@pytest.mark.parametrize("saver", ["pandas", "Excel", "CRLF"])
@pytest.mark.parametrize("n_lost", [2, 9, 120])
def test_a_row_that_was_cut_short_is_no_result_after_another_program_has_saved_it(path, saver, n_lost):
    saved = SAVERS[saver](FORMAT_3[:-n_lost] + b"\n")
    expected = read_runs(FORMAT_3).results[:-1]
    assert_same(as_explore_opens(saved), expected)
    assert_same(after_adding(path, saved), [*expected, ANOTHER])


def with_column(position, name, value):
    table = table_of(FORMAT_3)
    table.insert(position, name, value, allow_duplicates=True)
    return table.to_csv(index=False).encode()


REFUSED = {
    "text above its header": b"My sweep\n" + FORMAT_3,
    "the column 'Rank'": with_column(0, "Rank", 1),
    "the column 'nodes'": with_column(9, "nodes", 7),
    "values in column 1": with_column(0, "", "good"),
    "values in column 43": FORMAT_3[:-1] + b",7\n",
    "Line 18 .* not a whole run": FORMAT_3 + b"Checked on Monday\n",
    "Line 2 .* not a whole run": FORMAT_3.replace(b",3\n", b"\n", 1),
    "Row 3 has a quotation mark that is never closed": FORMAT_3.replace(
        b",training,", b',"training,', 1
    ).rstrip(),
    "nodes cannot be '2.5'": FORMAT_3.replace(b"glass,10,2,", b"glass,10,2.5,"),
    "seed cannot be '29,000'": FORMAT_3.replace(b",29,", b',"29,000",'),
    "standard_test cannot be '45%'": FORMAT_3.replace(b"0.45454545454545453", b"45%"),
    "seconds is infinite": FORMAT_3.replace(b"0.1356", b"inf"),
    "save it as CSV UTF-8": FORMAT_3.replace(b"glass", "größe.csv".encode("cp1252")),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_that_would_lose_something_or_be_misread_is_refused_and_left_alone(path, cause):
    with pytest.raises(UserError, match=cause):
        after_adding(path, REFUSED[cause])
    assert path.read_bytes() == REFUSED[cause]
