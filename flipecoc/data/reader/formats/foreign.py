"""Formats that are not read. Each is refused by its name, with the way to make a CSV file of it."""

import re
from pathlib import PurePath
from typing import NamedTuple, NoReturn

from flipecoc.data.reader.formats.user_file import UserFile
from flipecoc.errors import UserError

_START_BYTES = 1000
_GIVE_A_TABLE = "give a CSV, Excel, ARFF or Parquet file"
_UNPACK = "unpack it, and give the table"
_TO_CSV = "save the table with to_csv"
_COPY_OUT = "copy its table into a spreadsheet, and save that as CSV"


class Foreign(NamedTuple):
    name: str
    #: How to get a table that is read.
    cure: str
    #: A pattern for the start of such a file.
    start: bytes | None = None
    #: For a zip archive, a pattern for the name of a file that it always holds.
    zipped_name: str | None = None
    #: For the versions that have no telling start. They count only if the file is not text.
    suffixes: tuple[str, ...] = ()


#: The first that fits names a file.
FOREIGN_FORMATS = (
    Foreign(
        "a MATLAB file",
        'in MATLAB, load it and save features and class with writetable(array2table([X y]), "data.csv")',
        start=rb"MATLAB \d\.\d MAT-file|Octave-1-[LB]",
        suffixes=(".mat",),
    ),
    Foreign(
        "an R data file",
        'in R, open it with load or readRDS, and save the table with write.csv(table, "data.csv")',
        start=rb"RD[ABX][23]\n|X\n\0\0\0[\x02\x03]",
        suffixes=(".rdata", ".rda", ".rds"),
    ),
    Foreign("an SPSS file", "in SPSS, save it as CSV", start=rb"\$FL[23]@\(#\)", suffixes=(".sav", ".zsav")),
    Foreign(
        "a Stata file", "in Stata, save it with export delimited", start=b"<stata_dta>", suffixes=(".dta",)
    ),
    Foreign(
        "a SAS file",
        "in SAS, save it as CSV with PROC EXPORT",
        start=rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}LIB",
        suffixes=(".sas7bdat", ".xpt"),
    ),
    Foreign(
        "a NumPy file",
        'in Python, open it with numpy.load, and save the table with numpy.savetxt("data.csv", table)',
        start=rb"\x93NUMPY",
        zipped_name=r".*\.npy",
    ),
    Foreign(
        "a Python pickle",
        f"if you trust it, open it with pandas.read_pickle, and {_TO_CSV}",
        start=rb"\x80[\x02-\x05]",
        suffixes=(".pkl", ".pickle", ".joblib"),
    ),
    Foreign(
        "an HDF5 file",
        f"in Python, open it with h5py or pandas.read_hdf, and {_TO_CSV}",
        start=rb"\x89HDF\r\n",
    ),
    Foreign(
        "a Feather file",
        f"in Python, open it with pandas.read_feather, and {_TO_CSV}",
        start=rb"ARROW1\0|FEA1\0",
    ),
    Foreign("an SQLite database", "export one of its tables as CSV", start=rb"SQLite format 3\0"),
    Foreign(
        "an Access database", "export one of its tables as CSV", start=rb"\0\x01\0\0Standard (Jet|ACE) DB"
    ),
    Foreign(
        "a binary Excel workbook (.xlsb)",
        "in Excel, save it as .xlsx or CSV",
        zipped_name=r"xl/workbook\.bin",
    ),
    Foreign(
        "an OpenDocument file", "in LibreOffice, save its table as .xlsx or CSV", zipped_name=r"content\.xml"
    ),
    Foreign(
        "an Apple Numbers file", "in Numbers, export it to Excel or CSV", zipped_name=r"Index/Document\.iwa"
    ),
    Foreign("a Word document", _COPY_OUT, zipped_name=r"word/document\.xml", suffixes=(".doc",)),
    Foreign("a PDF document", _COPY_OUT, start=rb"%PDF-\d"),
    Foreign(
        "JSON",
        f"in Python, open it with pandas.read_json, and {_TO_CSV}",
        start=rb'(\xef\xbb\xbf)?\s*((\[\s*)?\{\s*"[^"\n]*"\s*:|\[\s*\[\s*["\d-])',
    ),
    Foreign(
        "a web page or XML",
        "open it in a spreadsheet and save its table as CSV, or download the data file itself",
        start=rb"(?i)(\xef\xbb\xbf)?\s*(<\?xml\s|<!doctype html|<(html|table)\b[^<>]*>\s*<)",
    ),
    Foreign("a tar archive", _UNPACK, start=rb"(?s).{257}ustar(\0|  \0)"),
    Foreign("a bzip2 archive", _UNPACK, start=rb"BZh\d1AY&SY"),
    Foreign("an xz archive", _UNPACK, start=rb"\xfd7zXZ\0"),
    Foreign("a Zstandard archive", _UNPACK, start=rb"\x28\xb5\x2f\xfd"),
    Foreign("a Unix .Z archive", "unpack it with gunzip, and give the table", start=rb"\x1f\x9d"),
    Foreign("a 7-Zip archive", _UNPACK, start=rb"7z\xbc\xaf\x27\x1c"),
    Foreign("a RAR archive", _UNPACK, start=rb"Rar!\x1a\x07"),
    Foreign("a picture", _GIVE_A_TABLE, start=rb"\x89PNG\r\n|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*"),
)


def is_foreign(file: UserFile) -> bool:
    """Whether its content shows it to be in one of these formats."""
    return _by_content(file) is not None


def has_foreign_suffix(file: UserFile) -> bool:
    """Whether its name says so, and it is not text. MATLAB, for one, also saves text as .mat."""
    return _by_suffix(file) is not None and not file.is_text


def refuse_foreign(file: UserFile) -> NoReturn:
    foreign = _by_content(file) or _by_suffix(file)
    assert foreign is not None
    raise UserError(f"The file is {foreign.name}, which is not read: {foreign.cure}.")


def _by_content(file: UserFile) -> Foreign | None:
    start = file.content[:_START_BYTES]
    for foreign in FOREIGN_FORMATS:
        if foreign.start and re.match(foreign.start, start):
            return foreign
        if foreign.zipped_name and any(re.fullmatch(foreign.zipped_name, name) for name in file.zipped_names):
            return foreign
    return None


def _by_suffix(file: UserFile) -> Foreign | None:
    suffix = PurePath(file.name).suffix.lower()
    return next((foreign for foreign in FOREIGN_FORMATS if suffix in foreign.suffixes), None)
