"""Formats that are not read are refused by their names."""

import bz2
import gzip
import io
import lzma
import pickle
import sqlite3
import tarfile
import zipfile

import numpy as np
import pytest
import scipy.io

from flipecoc.data.reader.formats import read_raw_tables
from flipecoc.errors import UserError
from tests.data.reader.trees import CLEAN, FRAME, text

NUMBERS = FRAME[["a", "b"]].to_numpy()


def saved(write):
    file = io.BytesIO()
    write(file)
    return file.getvalue()


def zip_holding(*names):
    def write(file):
        with zipfile.ZipFile(file, "w") as archive:
            for name in names:
                archive.writestr(name, "")

    return saved(write)


def write_tar(file):
    with tarfile.open(fileobj=file, mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("trees.csv"))


def database():
    connection = sqlite3.connect(":memory:")
    FRAME.to_sql("trees", connection)
    content = connection.serialize()
    connection.close()
    return content


BINARY = {
    "trees.mat": (
        "MATLAB file.*writetable",
        lambda: saved(lambda file: scipy.io.savemat(file, {"X": NUMBERS})),
    ),
    "trees.RData": ("R data file.*write.csv", lambda: gzip.compress(b"RDX3\nX\n\0\0\0\3")),
    "trees.dta": ("Stata", lambda: saved(lambda file: FRAME.to_stata(file, version=118))),
    "trees.npy": ("NumPy file.*savetxt", lambda: saved(lambda file: np.save(file, NUMBERS))),
    "trees.npz": ("NumPy file", lambda: saved(lambda file: np.savez(file, X=NUMBERS))),
    "trees.pkl": ("pickle", lambda: pickle.dumps(FRAME)),
    "trees.feather": ("Feather", lambda: saved(FRAME.to_feather)),
    "trees.db": ("SQLite", database),
    "trees.xlsb": ("xlsb", lambda: zip_holding("[Content_Types].xml", "xl/workbook.bin")),
    "trees.ods": ("OpenDocument", lambda: zip_holding("mimetype", "content.xml")),
    "trees.docx": ("Word", lambda: zip_holding("[Content_Types].xml", "word/document.xml")),
    "trees.tar.gz": ("archive other than", lambda: saved(write_tar)),
    "trees.csv.bz2": ("archive other than", lambda: bz2.compress(CLEAN.encode())),
    "trees.csv.xz": ("archive other than", lambda: lzma.compress(CLEAN.encode())),
}
TEXT = {
    "PDF": lambda: b"%PDF-1.7\n",
    "JSON, which": lambda: FRAME.to_json(orient="records", indent=2).encode(),
    "JSON.*read_json": lambda: FRAME.to_json(orient="values").encode(),
    "web page": lambda: FRAME.to_html().encode(),
    "XML": lambda: FRAME.to_xml(parser="etree").encode(),
}


@pytest.mark.parametrize("name", BINARY)
def test_the_suffix_names_a_binary_format(name):
    message, make = BINARY[name]
    with pytest.raises(UserError, match=message):
        read_raw_tables(make(), name)


@pytest.mark.parametrize("message", TEXT)
def test_the_content_names_a_format_that_passes_for_text(message):
    with pytest.raises(UserError, match=message):
        read_raw_tables(TEXT[message](), "trees.csv")


def test_a_binary_file_without_its_suffix_is_only_called_binary():
    matlab_4 = saved(lambda file: scipy.io.savemat(file, {"X": NUMBERS}, format="4"))
    with pytest.raises(UserError, match="MATLAB"):
        read_raw_tables(matlab_4, "trees.MAT")
    with pytest.raises(UserError, match="binary data"):
        read_raw_tables(matlab_4, "trees")


@pytest.mark.parametrize("first_name", ["a", "MATLAB", "[a]", "{a}", "<table>", "BZh", "X"])
def test_a_text_table_is_read_whatever_its_suffix_and_first_word(first_name):
    content = text(f"{first_name},b,kind").encode()
    assert read_raw_tables(content, "trees.mat")[""].rows[0] == [first_name, "b", "kind"]
