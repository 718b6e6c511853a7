"""Tables as people save and type them."""

import io

import numpy as np
import pandas as pd
import pytest
import xlwt
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from flipecoc.data.reader.formats import read_raw_tables
from flipecoc.data.reader.table import find_table
from flipecoc.data.reader.to_dataset import join_names, to_dataset
from flipecoc.data.splits import Encoding
from flipecoc.errors import UserError

N = 24
A = [1.5 + i * 7 % 11 for i in range(N)]
B = [0.25 + i * 5 % 13 for i in range(N)]
KIND = ["oak", "elm", "fir"] * (N // 3)
FRAME = pd.DataFrame({"a": A, "b": B, "kind": KIND})


def table(content, **options):
    return find_table(
        read_raw_tables(content.encode() if isinstance(content, str) else content, "f"), **options
    )


def read(content, test=None, target="", features="", **options):
    return to_dataset("f", table(content, **options), test and table(test), target, features)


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
SAME = {  # the file, and what a note must say
    "decimal commas": (CLEAN.replace(",", ";").replace(".", ","), ""),
    "semicolons and a mark": (CLEAN.replace(",", ";").encode("utf-8-sig"), ""),
    "full-width digits": (CLEAN.replace("1.5", "１．５"), ""),
    "R row names": (text('"a";"b";"kind"', '"{i}";{a};{b};"{kind}"').replace("\n", "\r\n"), "one name short"),
    "short header under a banner": (";;; Trees\n;;;\n\n" + text("a,b", "{kind},{a},{b}"), "passed over"),
    "no header": (text(""), "no header"),
    "doubled tabs": (text("", "{a}\t{b}\t{kind}").replace("\telm", "\t\telm", 2), "no header"),
    "aligned with a text id": (text("", "T{i:<3} {a:6} {b:6}  {kind}"), "an id"),
    "units row": (text("a,b,kind\ncm,kg,"), "passed over"),
    "repeated header": (CLEAN + "a,b,kind\n", "repeats of the header"),
    "years as names": (text("2019,2020,kind"), "taken as the header"),
    "positions as names": (text("0,1,2"), "taken as the header"),
    "totals row": (text("kind,a,b", "{kind},{a},{b}") + "Total,156,150\n", "“Total”"),
    "footnote": (text("kind,a,b", "{kind},{a},{b}") + "\nSource: a wood\n", "“Source: a wood”"),
    "row number": (text("Id,a,b,kind", "{i},{a},{b},{kind}"), "row number or an id"),
    "pandas index": (FRAME.to_csv(), "row number or an id"),
    "constant": (csv(site="Kew"), "constant: “site”"),
    "dates": (csv(day=pd.date_range("2020-01-01", periods=N)), "dates: “day”"),
    "free text": (csv(seen=["It was by the, er,\nriver", "", "", "Not seen at all"] * 6), "text: “seen”"),
    "row with no class": (CLEAN + "1.5,2.5,\n", "no class were dropped: 1."),
    "class NA": (CLEAN + "1.5,2.5,NA\n", "counting “NA” as no class"),
    "short row": (CLEAN + "1.5,oak\n", "too few fields"),
    "label in capitals": (CLEAN.replace("oak", " OAK", 1), "merged"),
    "label with a stop": (CLEAN.replace("oak", "oak.", 1), "merged"),
    "label in full width": (CLEAN.replace("oak", "ｏａｋ", 1), "merged"),
    "label with a NUL": (CLEAN.replace("oak", "oak\0", 1), "merged"),
    "xlsx": (xlsx(startrow=2, startcol=1), "“Data”"),
    "xls": (xls(), "“Data”"),
    "ARFF": (text(ARFF, "{a}, {b}, {kind}"), ""),
    "Parquet": (FRAME.to_parquet(), ""),
}


@pytest.mark.parametrize("case", SAME)
def test_a_quirk_gives_the_clean_table_and_a_note(case):
    content, note = SAME[case]
    dataset = read(content)
    assert dataset.features.to_numpy().T.tolist() == [A, B]
    assert labels(dataset) == KIND
    assert note in notes(dataset) if note else not dataset.notes


@settings(phases=[Phase.generate])  # Shrinking a whole table takes minutes.
@given(
    values=st.lists(st.tuples(*[st.integers(-(10**7), 10**7)] * 2), min_size=12, max_size=12, unique=True),
    classes=st.permutations(["Adélie", "king crab", "a,b;c", 'say "x"', "None"]),
    marks=st.sampled_from([(",", "."), (",", ","), (";", "."), (";", ","), ("\t", "."), ("\t", ",")]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    newline=st.sampled_from(["\n", "\r\n", "\r"]),
    above=st.sampled_from(["", "\n\n", "Trees of 2020\n\n", "# by me\n# in May\n"]),
    quoting=st.sampled_from([0, 1]),
    header=st.booleans(),
    class_first=st.booleans(),
)
def test_any_way_of_saving_a_table_reads_back(
    values, classes, marks, encoding, newline, above, quoting, header, class_first
):
    numbers = np.array(values) + np.arange(12)[:, None] / 16 + 1 / 32
    frame = pd.DataFrame(numbers, columns=["größe", "b"]).map(lambda x: str(x).replace(".", marks[1]))
    frame.insert(0 if class_first else 2, "kind", classes[:3] * 4)
    saved = above + frame.to_csv(sep=marks[0], index=False, header=header, quoting=quoting)
    dataset = read(saved.replace("\n", newline).encode(encoding))
    np.testing.assert_array_equal(dataset.features, numbers)
    assert labels(dataset) == classes[:3] * 4
    assert (list(dataset.features) == ["größe", "b"]) == header


@pytest.mark.parametrize("stray", ["", "NA", "??", "###", "#DIV/0!", "inf", "1e999"])
@pytest.mark.parametrize("header", ["a,b,kind", ""])
def test_a_stray_cell_is_missing_and_its_column_stays_numeric(stray, header):
    dataset = read(text(header).replace("1.5", stray, 1))
    np.testing.assert_array_equal(dataset.features.iloc[:, 0], [np.nan, *A[1:]])
    assert "filled in from the training rows: 1" in notes(dataset)


@pytest.mark.parametrize("row", ["{a} mm,{b},{kind}", "{a}mm,{b} °C,{kind}"])
def test_a_unit_after_the_numbers_is_dropped(row):
    dataset = read(text(row=row))
    assert dataset.features.to_dict("list") == {"a": A, "b": B}
    assert "“a” was read as numbers, without the unit “mm”" in notes(dataset)


def test_other_units_are_not_mixed_in_and_a_few_doses_stay_classes():
    dataset = read(text(row="{a} mm,{b},{kind}").replace("1.5 mm", "1.5 cm", 1))
    np.testing.assert_array_equal(dataset.features["a"], [np.nan, *A[1:]])
    assert read(csv(kind=["0.5 mg", "1 mg"] * 12)).classes == ("0.5 mg", "1 mg")
    assert read(text(row="{a} mm,{b},{kind}"), "a,b,kind\n7 mm,1,oak\n8 mm,2,elm").features["a"].iloc[-1] == 8
    with pytest.raises(UserError, match=r"in “mm”.* in “cm”"):
        read(text(row="{a} mm,{b},{kind}"), text(row="{a} cm,{b},{kind}"))


@pytest.mark.parametrize("cells", ["??,err", "?,?"])
def test_a_first_row_without_numbers_is_not_the_header(cells):
    dataset = read(text(f"a,b,kind\n{cells},elm"))
    assert (list(dataset.features), labels(dataset)) == (["a", "b"], ["elm", *KIND])


@pytest.mark.parametrize(
    ("cell", "value"), [('"1,234.5"', 1234.5), ("1 234.5", 1234.5), ("$2.5", 2.5), ("−2.5", -2.5)]
)
def test_dressed_numbers_keep_their_value(cell, value):
    assert read(CLEAN.replace("1.5", cell, 1)).features["a"][0] == value


def test_a_comma_that_could_be_either_mark_gets_a_note():
    assert "thousands mark" in notes(read(text("a;kind", "1,{i:02}0;{kind}")))


@pytest.mark.parametrize(
    ("name", "values", "kept"),
    [
        ("age", [20 + i * 5 % N for i in range(N)], True),
        ("age", [20 + i + i // 4 for i in range(N)], True),
        ("atomic number", [i * 5 % 13 for i in range(N)], True),
        ("n", [1 + i * 5 % N for i in range(N)], False),
        ("n", range(501, 501 + N), False),
        ("Case #", [i * i for i in range(N)], False),
    ],
)
def test_whole_numbers_are_left_out_only_as_ids(name, values, kept):
    assert (name in read(csv(**{name: values}), target="kind").features) == kept


@pytest.mark.parametrize("classes", [("+", "-"), ("None", "Some"), ("False", "True"), ("# 1", "# 2")])
def test_labels_that_look_like_something_else_are_classes(classes):
    assert read(FRAME.assign(kind=classes * 12)[["kind", "a"]].to_csv(index=False)).classes == classes


@pytest.mark.parametrize("save", [xls, xlsx])
def test_a_workbooks_booleans_are_words(save):
    assert read(save(FRAME.assign(kind=[True, False] * 12))).classes == ("False", "True")


def test_arff_declares_categories_and_missing_cells():
    head = ARFF.replace("a real", "a {1, 2, NA}")
    dataset = read(text(head + "\n?, 1.5, oak\n1, 1.5, oak\nNA, 1.5, oak", "2, {b}, {kind}"))
    assert dataset.features["a"].cat.codes[:4].tolist() == [-1, 0, 2, 1]


def test_a_table_of_words_keeps_its_header_and_a_rare_first_row():
    rows = "sun,hot,yes\nrain,hot,no\nsun,cold,no\n" * 4
    dataset = read("sky,air,play\nsnow,icy,no\n" + rows)
    assert (dataset.target, len(dataset.y), len(read(rows).y)) == ("play", 13, 12)


@pytest.mark.parametrize(
    ("content", "target", "note"),
    [
        (FRAME.assign(sex=["f", "m"] * 12).rename(columns={"kind": "Species"}).to_csv(), "Species", ""),
        (csv(sex=["f", "m"] * 12), "sex", "could also be “kind”"),
        (csv(kind=[3, 5, 6] * 8).replace("kind", "quality"), "quality", ""),
        (
            FRAME.assign(kind=[1, 2, 3] * 8)[["kind", "a", "b"]].to_csv(index=False, header=False),
            "column 1",
            "",
        ),
        (text("a,kind,price", "{a},{kind},{b}"), "kind", "was guessed"),
    ],
    ids=["named", "rivals", "whole numbers", "first of unnamed", "in the middle"],
)
def test_the_class_is_guessed_and_doubt_is_noted(content, target, note):
    dataset = read(content)
    assert dataset.target == target
    assert note in notes(dataset) if note else "guessed" not in notes(dataset)


def test_guesses_can_be_overridden():
    content = text('id,"a, cm",b,kind,side', "{i},{a},{b},{kind},left")
    dataset = read(content, target="4", features=join_names(["ID", "a, cm"]))
    assert (dataset.target, list(dataset.features)) == ("kind", ["id", "a, cm"])
    assert len(table(CLEAN, header="none").cells) == N + 1
    assert list(table(CLEAN, header="2").cells) == ["1.5", "0.25", "oak"]
    assert table(xlsx(), sheet="1").sheet == "About"


def test_the_test_file_is_matched_by_column_name():
    dataset = read(CLEAN, test="KIND;extra;b;a\nElm;x;2,5;1,5\nash;y;0,5;0,5\noak.;z;4,5;3,5\n")
    assert (dataset.n_test, labels(dataset)[N:]) == (2, ["elm", "oak"])
    assert dataset.features[N:].to_numpy().tolist() == [[1.5, 2.5], [3.5, 4.5]]
    assert "first file lacks, were dropped: 1" in notes(dataset)
    with pytest.raises(UserError, match="test file lacks “b”"):
        read(CLEAN, test=text("a,c,kind"))


def test_imputation_and_categories_come_from_the_training_rows_alone():
    soil = ["clay", "sand", "sand", "", "peat", *["clay"] * 19]
    dataset = read(csv(a=[1.5, 2.5, 9.5, None, *[99.5] * 20], b=soil), target="kind")
    assert Encoding(dataset, np.arange(3)).rows(np.array([3, 4])).tolist() == [[2.5, 0, 1], [99.5, 0, 0]]


@pytest.mark.parametrize(
    ("content", "note"),
    [
        (CLEAN + "1e308,inf,oak\n-1e308,1.5,elm\n", "not finite"),
        (text("a,a,kind"), "now “a (2)”"),
        (CLEAN + "1.5,2.5,ash\n", "one row"),
    ],
    ids=["huge values", "duplicate names", "class of one row"],
)
def test_awkward_tables_run(run_json, tmp_path, content, note):
    (path := tmp_path / "f.csv").write_text(content)
    assert note in " ".join(run_json(path)["notes"])
