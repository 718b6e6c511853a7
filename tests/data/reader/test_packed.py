"""A gzip or a zip of one table."""

import gzip
import io
import tracemalloc
import zipfile
from pathlib import Path

import pytest

from flipecoc.data.reader import limits
from flipecoc.data.reader.formats import read_raw_tables
from flipecoc.errors import UserError
from tests.data.reader.trees import ARFF, CLEAN, FRAME, KIND, labels, read, text, xls, xlsx

FILES = Path(__file__).parent / "files"


def zipped(files, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def zip_of_one(content):
    return zipped({"trees": content})


def gzip_of_one(content):
    return gzip.compress(content, compresslevel=1)


both_kinds = pytest.mark.parametrize("pack", [gzip_of_one, zip_of_one])


@pytest.mark.parametrize("name", ["trees.csv.gz", "trees.zip"])
def test_a_saved_archive_has_its_rows_and_classes(name):
    dataset = read((FILES / name).read_bytes())
    assert (dataset.target, dataset.features.shape) == ("kind", (18, 2))
    assert dataset.classes == ("birch", "oak", "pine")


@both_kinds
def test_a_table_of_any_format_may_be_packed(pack):
    for content in (CLEAN.encode("utf-16"), text(ARFF).encode(), xlsx(), xls(), FRAME.to_parquet()):
        assert labels(read(pack(content))) == KIND


def test_folders_and_the_files_that_macos_adds_do_not_count():
    files = {"data/": "", "data/trees.csv": CLEAN, "data/.DS_Store": "x", "__MACOSX/data/._trees.csv": "x"}
    assert labels(read(zipped(files))) == KIND


def test_the_encoding_reaches_the_table_inside():
    content = gzip_of_one(text("a,b,порода").encode("koi8-r"))
    assert read_raw_tables(content, "trees.csv.gz", "koi8-r")[""].rows[0] == ["a", "b", "порода"]


def locked():
    content = bytearray(zip_of_one(CLEAN))
    flags = content.index(b"PK\x01\x02") + 8
    content[flags] |= 1
    return bytes(content)


REFUSED = {
    "two.zip": (zipped({"train.csv": CLEAN, "test.csv": CLEAN}), "2 files .“train.csv”, “test.csv”.: unpack"),
    "none.zip": (zipped({}), "archive is empty"),
    "blank.gz": (gzip_of_one(b"\n"), "file is empty"),
    "nested.zip": (zip_of_one(gzip_of_one(CLEAN.encode())), "another archive"),
    "bzip2.zip": (zipped({"trees.csv": CLEAN}, zipfile.ZIP_BZIP2), "method that is not read"),
    "cut.gz": (gzip_of_one(CLEAN.encode())[:-20], "damaged, locked or not really a gzip file"),
    "cut.zip": (zip_of_one(CLEAN)[:-20], "damaged, locked or not really a zip archive"),
    "locked.zip": (locked(), "locked"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_an_archive_that_is_not_one_table_is_refused_with_the_cause(name):
    content, cause = REFUSED[name]
    with pytest.raises(UserError, match=cause):
        read_raw_tables(content, name)


@both_kinds
def test_unpacking_stops_at_the_limit(pack):
    content = pack(bytes(4 * limits.MAX_FILE_BYTES))
    tracemalloc.start()
    try:
        with pytest.raises(UserError, match="unpacks to more than 50 MB"):
            read_raw_tables(content, "swollen")
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 3 * limits.MAX_FILE_BYTES
