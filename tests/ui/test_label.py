import pytest

from flipecoc.experiments.predict import predict
from tests.data.reader.test_cases import CASES
from tests.data.reader.trees import csv
from tests.helpers import run_with
from tests.ui.dashboard import TABLE

NEW_ROWS = "New rows, to be labelled by the run that you have on Climb"


def preview(page):
    return page.app.dataframe[-1].value


def test_labels_follow_the_visitors_run_from_page_to_page(open_dashboard):
    page = open_dashboard(data="blobs")
    page.go_to("data")
    points = run_with("blobs").dataset.features[::40]
    page.upload(NEW_ROWS, "points.csv", points.to_csv(index=False).encode())
    first = preview(page)["predicted class"].tolist()
    with pytest.warns(UserWarning, match="repeat the training rows"):
        assert first == predict(run_with("blobs"), points).tolist()

    page.go_to("climb")
    page.choose("Data set", "iris")
    page.go_to("data")
    assert page.says("points.csv: The new rows lack “sepal length (cm)”") and not page.says("The run:")

    page.choose("Data set", "rings")
    rings = run_with("rings")
    assert preview(page)["predicted class"].tolist() == predict(rings, points).tolist() != first
    assert page.after("The run: rings").endswith(f"{rings.flipped.test:.1%}, on 60 test rows.")

    other = open_dashboard(data="rings")
    other.go_to("data")
    assert not other.says("points.csv")

    page.press("Remove the new rows")
    assert not page.says("points.csv")


def test_a_file_whose_encoding_is_in_doubt_can_be_given_one(open_dashboard):
    page = open_dashboard(data="blobs")
    page.go_to("data")
    page.upload(NEW_ROWS, "points.csv", "name,x,y\nДуб,1,2\n".encode("cp1251"))
    page.choose("Encoding of the new rows", "cp1251")
    assert preview(page)["name"].tolist() == ["Дуб"]


def test_a_refused_file_changes_nothing(open_dashboard):
    page = open_dashboard(data="blobs")
    page.go_to("data")
    page.upload(NEW_ROWS, "points.csv", b"x,y\n1,2\n")
    page.upload(NEW_ROWS, "other.csv", b"u,v\n1,2\n")
    assert page.says("other.csv: The new rows lack")
    assert page.after("New rows: ") == "points.csv" and preview(page)["x"].tolist() == ["1"]


def test_the_one_column_that_the_rows_lack_becomes_the_class(open_dashboard):
    page = open_dashboard(data="iris")
    page.go_to("data")
    page.upload(TABLE, "trees.csv", csv(soil=["clay", "sand"] * 12).encode())
    assert page.chosen("Class column") == "soil"
    page.upload(NEW_ROWS, "new.csv", b"a,b,soil\n1,2,clay\n")
    assert page.chosen("Class column") == page.link["target"] == "kind"
    assert page.says("lack only that") and "predicted kind" in preview(page)


def test_the_test_rows_and_the_new_rows_each_have_a_sheet_of_their_own(open_dashboard):
    book = (CASES / "test-sheet/trees.xlsx").read_bytes()
    page = open_dashboard(data="iris")
    page.go_to("data")
    page.upload(TABLE, "trees.xlsx", book)
    page.choose("Test sheet", "Test")
    assert page.says("81 rows") and page.link["test_sheet"] == "Test"
    page.upload(NEW_ROWS, "trees.xlsx", book)
    assert page.says("repeat the training rows")
    page.choose("Sheet of the new rows", "Test")
    assert not page.says("repeat the training rows")
