"""Tables as people save and type them."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from flipecoc.data.reader.features import join_names
from tests.data.reader.trees import (
    ARFF,
    CLEAN,
    FRAME,
    KIND,
    A,
    B,
    N,
    csv,
    labels,
    notes,
    read,
    table,
    text,
    xls,
    xlsx,
)

SAME = {  # the file, and what a note must say
    "decimal commas": (CLEAN.replace(",", ";").replace(".", ","), ""),
    "semicolons and a mark": (CLEAN.replace(",", ";").encode("utf-8-sig"), ""),
    "full-width digits": (CLEAN.replace("1.5", "１．５"), ""),
    "R row names": (text('"a";"b";"kind"', '"{i}";{a};{b};"{kind}"').replace("\n", "\r\n"), "one name short"),
    "short header under a banner": (
        ";;; Trees\n;;;\n\n" + text("a,b", "{kind},{a},{b}"),
        "title or comments: 2.",
    ),
    "no header": (text(""), "no header"),
    "doubled tabs": (text("", "{a}\t{b}\t{kind}").replace("\telm", "\t\telm", 2), "no header"),
    "aligned with a text id": (text("", "T{i:<3} {a:6} {b:6}  {kind}"), "an id"),
    "units row": (text("a,b,kind\ncm,kg,"), "title or comments: 1."),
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
    if note:
        assert note in notes(dataset)
    else:
        assert not dataset.notes


@pytest.mark.statistical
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


def test_guesses_can_be_overridden():
    content = text('id,"a, cm",b,kind,side', "{i},{a},{b},{kind},left")
    dataset = read(content, target="4", features=join_names(["ID", "a, cm"]))
    assert (dataset.target, list(dataset.features)) == ("kind", ["id", "a, cm"])
    assert len(table(CLEAN, header="none").cells) == N + 1
    assert list(table(CLEAN, header="2").cells) == ["1.5", "0.25", "oak"]
    assert table(xlsx(), sheet="1").sheet == "About"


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
    path = tmp_path / "f.csv"
    path.write_text(content)
    assert note in " ".join(run_json(path)["notes"])


def test_a_users_table_is_kept_out_of_shared_caches():
    assert read(CLEAN).private
