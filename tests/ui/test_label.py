from unittest.mock import Mock

import pytest
import streamlit as st

from flipecoc.experiments import models
from flipecoc.experiments.predict import predict
from tests.data.reader.test_cases import CASES
from tests.data.reader.trees import CLEAN, csv
from tests.helpers import run_with
from tests.ui.dashboard import TABLE

NEW_ROWS = "New rows to label"


def preview(page):
    return page.app.dataframe[-1].value


def test_labels_follow_the_visitors_run_from_page_to_page(open_dashboard):
    page = open_dashboard(data="blobs")
    page.go_to("data")
    points = run_with("blobs").dataset.features[::40]
    page.upload(NEW_ROWS, "points.csv", points.to_csv(index=False).encode())
    page.choose("Label with", "The run on Climb")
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


def test_rows_that_lack_a_feature_do_not_change_the_class(open_dashboard):
    page = open_dashboard(data="iris")
    page.go_to("data")
    page.upload(TABLE, "trees.csv", csv(soil=["clay", "sand"] * 12).encode())
    page.upload(NEW_ROWS, "short.csv", b"a,b,soil\n1,2,clay\n")
    assert page.chosen("Class column") == "soil" and page.says("and lack “kind”")
    page.upload(NEW_ROWS, "whole.csv", b"a,b,kind\n1,2,oak\n")
    assert not page.said("error") and "predicted soil" in preview(page)


def test_a_refusal_ends_with_its_cause(open_dashboard):
    page = open_dashboard(data="iris")
    page.go_to("data")
    page.upload(TABLE, "trees.csv", csv(soil=["clay", "sand"] * 12).encode())
    page.upload(NEW_ROWS, "new.csv", b"a,b,soil\n1,2,clay\n")
    assert page.said("error")
    page.choose("Class column", "kind")
    assert not page.said("error") and list(preview(page))[:2] == ["predicted kind", "confidence"]


def test_the_accurate_model_is_fitted_once_for_each_visitors_upload(open_dashboard, monkeypatch):
    fit_accurate = Mock(wraps=models.fit_accurate)
    monkeypatch.setattr(models, "fit_accurate", fit_accurate)
    for n_visitors in (1, 2):
        page = open_dashboard(data="iris")
        page.go_to("data")
        page.upload(TABLE, "trees.csv", CLEAN.encode())
        page.upload(NEW_ROWS, "first.csv", b"a,b\n1,2\n")
        page.choose("Flips are judged on", "training")
        page.upload(NEW_ROWS, "second.csv", b"a,b\n3,4\n")
        assert page.says("Its cross-validated accuracy") and preview(page)["a"].tolist() == ["3"]
        assert fit_accurate.call_count == n_visitors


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


def test_a_fit_that_is_stopped_waits_for_the_train_button(open_dashboard, monkeypatch):
    page = open_dashboard(data="iris")
    page.go_to("data")
    page.upload(TABLE, "trees.csv", CLEAN.encode())
    with monkeypatch.context() as patch:
        patch.setattr(models, "fit_accurate", lambda *arguments: st.stop())  # as a click does, midway
        page.upload(NEW_ROWS, "new.csv", b"a,b\n1,2\n")
    page.press("Stop")
    page.go_to("climb")
    page.go_to("data")
    assert page.says("Training was stopped.") and not page.says("Its cross-validated accuracy")
    page.press("Train")
    assert page.says("Its cross-validated accuracy")
