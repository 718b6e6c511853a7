"""Formats that are not read. Each is refused by its name, with the way to get a table that is read."""

import re

from flipecoc.data.reader.formats.user_file import UserFile
from flipecoc.errors import UserError

_START_BYTES = 1000
_FROM_PANDAS = "and save the table with to_csv"

#: Binary formats, by their suffixes.
_BY_SUFFIX = {
    ".mat": 'a MATLAB file: load it there, and save it with writetable(array2table([X y]), "data.csv")',
    ".rdata .rda .rds": 'an R data file: open it there, and save it with write.csv(table, "data.csv")',
    ".sav .zsav .dta .sas7bdat .xpt": "an SPSS, Stata or SAS file: save it there as CSV",
    ".npy .npz": 'a NumPy file: load it, and save it with numpy.savetxt("data.csv", table)',
    ".pkl .pickle .joblib": f"a Python pickle: if you trust it, open it with pandas, {_FROM_PANDAS}",
    ".h5 .hdf5 .feather .arrow": f"an HDF5 or Feather file: open it with pandas, {_FROM_PANDAS}",
    ".db .sqlite .sqlite3 .mdb .accdb": "an SQLite or Access database: export one of its tables as CSV",
    ".ods .numbers .xlsb": "an OpenDocument, Numbers or .xlsb workbook: save it as .xlsx or CSV",
    ".doc .docx .odt": "a Word document or the like: copy its table into a spreadsheet, and save that",
    ".tar .tgz .bz2 .xz .zst .z .7z .rar": "an archive other than gzip or zip: unpack it, and give the table",
    ".png .jpg .jpeg .gif .tif .tiff": "a picture: give a CSV, Excel, ARFF or Parquet file",
}
#: Formats that pass for text, by how they start. A download called data.csv is often one of these.
_BY_START = {
    rb'(\[\s*)?\{\s*"[^"\n]*"\s*:|\[\s*\[\s*["\d-]': f"JSON: open it with pandas.read_json, {_FROM_PANDAS}",
    rb"(?i)<\?xml\s|<!doctype html|<(html|table)\b[^<>]*>\s*<": (
        "a web page or XML: save its table as CSV from a spreadsheet, or download the data file itself"
    ),
    rb"%PDF-\d": "a PDF document: copy its table into a spreadsheet, and save that",
}


def refuse_foreign(file: UserFile) -> None:
    start = file.content[:_START_BYTES].lstrip(b"\xef\xbb\xbf \t\r\n")
    for pattern, description in _BY_START.items():
        if re.match(pattern, start):
            raise _refusal(description)
    for suffixes, description in _BY_SUFFIX.items():
        if file.suffix in suffixes.split() and not file.is_text:  # MATLAB also saves text as .mat.
            raise _refusal(description)


def _refusal(description: str) -> UserError:
    name, _, cure = description.partition(": ")
    return UserError(f"The file is {name}, which is not read: {cure}.")
