import pandas as pd
import pytest

from flipecoc.cli import predict
from flipecoc.data.bundled import bundled
from flipecoc.data.splits import split
from tests.data.reader.trees import CLEAN, csv


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "trees.csv").write_text(CLEAN)
    (tmp_path / "new.csv").write_text("a,b\n1,2\n")
    return tmp_path


@pytest.mark.parametrize(
    "flags",
    ["", "--decoder weighted", "--decoder learned", "--learner tree", "--learner svm --decoder euclidean"],
)
def test_the_runs_own_test_rows_give_its_test_accuracy(cli, run_json, folder, flags):
    settings = ["--seed", 29, *flags.split()]
    dataset = bundled("segmentation")
    rows = split(dataset, seed=29, repeat=0).test
    truth = [dataset.classes[each] for each in dataset.y[rows]]
    dataset.features.iloc[rows, ::-1].assign(truth=truth).to_csv("new.csv", index=False)
    status, out, _ = cli("predict", "segmentation", "new.csv", *settings, "--out", "out.csv")
    accuracy = run_json("segmentation", *settings)["flipped"]["test"]
    labelled = pd.read_csv("out.csv")
    assert status == 0 and (labelled["predicted class"] == labelled["truth"]).mean() == accuracy
    assert f"test accuracy is {accuracy:.1%}, on 2,100 test rows" in out


def test_the_rows_keep_their_text_and_a_spreadsheet_runs_none_of_it(cli, folder):
    header = "id;day;b;a;=note;Predicted kind;;id"
    (folder / "new.csv").write_text(f"May\n{header}\n007;01.02.24;-1,50;-2e-1;=1+1;-;-2+3;@é\n", "utf-8")
    assert cli("predict", "trees.csv", "new.csv", "--out", "out.csv")[0] == 0
    names, row = (folder / "out.csv").read_text("utf-8-sig").splitlines()
    assert names == "id,day,b,a,'=note,Predicted kind,,id,predicted kind (2)"
    assert row.rpartition(",")[0] == "007,01.02.24,\"-1,50\",-2e-1,'=1+1,-,'-2+3,'@é"


def test_the_encoding_is_for_the_new_rows_too(cli, folder):
    (folder / "new.csv").write_text("name,x,y\nДуб,1,2\n", "cp1251")
    status, _, err = cli("predict", "blobs", "new.csv", "--encoding", "cp1251", "--out", "out.csv")
    assert status == 0 and "no effect" not in err and "Дуб" in (folder / "out.csv").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("trees.csv new.csv --out ./trees.csv", "is an input"),
        ("trees.csv new.csv --out link.csv", "is an input"),
        ("trees.csv new.csv --test old.csv --out old.csv", "is an input"),
        ("trees.csv new.csv --out out.xlsx", "must end in .csv"),
        ("trees.csv new.csv --out nowhere/out.csv", "does not exist"),
        ("trees.csv lost.csv --out old.csv", "There is no file lost.csv."),
        ("blobs new.csv --out old.csv", "new.csv: The new rows lack “x”, “y”"),
    ],
)
def test_a_mistake_is_found_before_training_and_changes_no_file(cli, folder, monkeypatch, arguments, message):
    monkeypatch.setattr(predict, "run_planned", lambda planned: pytest.fail("It trained."))
    (folder / "old.csv").write_text(CLEAN)
    (folder / "link.csv").hardlink_to("new.csv")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    status, _, err = cli("predict", *arguments.split())
    assert status == 2 and message in err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_an_apostrophe_and_spaces_come_back_as_they_were(cli, folder):
    (folder / "new.csv").write_text("id,a,b\n't Hart ,1,2\n'=1,1,2\n =1,-1 ,2\n")
    assert cli("predict", "trees.csv", "new.csv", "--out", "out.csv")[0] == 0
    rows = [line.rpartition(",")[0] for line in (folder / "out.csv").read_text("utf-8-sig").splitlines()]
    assert rows == ["id,a,b", "'t Hart ,1,2", "'=1,1,2", "' =1,-1 ,2"]


@pytest.mark.parametrize(
    "new", ["a,b,soil\n1,2,clay\n", "a,b,kind,soil\n1,2,,clay\n"], ids=["absent", "empty"]
)
def test_the_one_column_that_the_rows_lack_is_the_class_unless_another_is_named(cli, folder, new):
    (folder / "trees.csv").write_text(csv(soil=["clay", "sand"] * 12))
    (folder / "new.csv").write_text(new)
    _, out, err = cli("predict", "trees.csv", "new.csv", "--out", "out.csv")
    assert "“predicted kind”" in out and "lack only that" in err
    _, out, _ = cli("predict", "trees.csv", "new.csv", "--target", "soil", "--out", "out.csv")
    assert "“predicted kind”" not in out
