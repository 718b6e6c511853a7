"""A small table of trees, ways to save it, and ways to read it back."""

import io

import pandas as pd
import xlwt

from flipecoc.data.reader.formats import read_raw_tables
from flipecoc.data.reader.second.held_out import with_test_file
from flipecoc.data.reader.table import find_table
from flipecoc.data.reader.to_dataset import to_dataset

N = 24
A = [1.5 + i * 7 % 11 for i in range(N)]
B = [0.25 + i * 5 % 13 for i in range(N)]
KIND = ["oak", "elm", "fir"] * (N // 3)
FRAME = pd.DataFrame({"a": A, "b": B, "kind": KIND})


def raw_tables(content):
    return read_raw_tables(content.encode() if isinstance(content, str) else content, "f")


def table(content, **options):
    return find_table(raw_tables(content), **options)


def read(content, test=None, target="", features="", group="", **options):
    dataset = to_dataset("f", table(content, **options), target, features, group)
    return with_test_file(dataset, raw_tables(test)) if test else dataset


def text(header="a,b,kind", row="{a},{b},{kind}"):
    rows = [row.format(i=i, a=A[i], b=B[i], kind=KIND[i]) for i in range(N)]
    return "\n".join([header, *rows] if header else rows) + "\n"


def csv(**columns):
    return FRAME.assign(**columns).to_csv(index=False)


def labels(dataset):
    return [dataset.classes[i] for i in dataset.y]


def notes(dataset):
    return " ".join(dataset.notes)


def xlsx(frame=FRAME, **options):
    with pd.ExcelWriter(file := io.BytesIO()) as book:
        pd.DataFrame({"About": ["Trees"]}).to_excel(book, sheet_name="About", index=False)
        frame.to_excel(book, sheet_name="Data", index=False, **options)
    return file.getvalue()


def xls(frame=FRAME):
    book = xlwt.Workbook()
    book.add_sheet("About").write(0, 0, "Trees")
    sheet = book.add_sheet("Data")
    for i, row in enumerate([list(frame), *frame.to_numpy().tolist()]):
        for j, value in enumerate(row):
            sheet.write(i, j, value)
    book.save(file := io.BytesIO())
    return file.getvalue()


ARFF = "% Trees\n@relation t\n@attribute a real\n@attribute b real\n@attribute kind {oak, elm, fir}\n@data"
CLEAN = text()
