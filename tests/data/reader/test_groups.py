"""Rows that belong together stay together, so that a test score counts only new rows."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from flipecoc import run_experiment, run_sweep
from flipecoc.data.splits import split
from flipecoc.errors import UserError
from flipecoc.experiments.models import fit_accurate, make_folds
from flipecoc.views.text.labelled import model_used
from tests.data.reader.trees import CLEAN, notes, read

SCORES = Path(__file__).parent / "cases" / "scores"
TREES = pd.read_csv(SCORES / "five-per-tree.csv")
COPIES = pd.read_csv(SCORES / "copies.csv")
TREE_NUMBERS = pd.factorize(TREES["tree"])[0]

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def of(frame, **options):
    return read(frame.to_csv(index=False), **options)


def assert_grouped_as(dataset, ids):
    assert pd.factorize(dataset.groups)[0].tolist() == pd.factorize(np.asarray(ids))[0].tolist()


@pytest.mark.parametrize("frame", [TREES, COPIES], ids=["subjects", "copies"])
def test_random_labels_score_as_chance_unless_grouping_is_turned_off(frame):
    runs = run_sweep(frame, nodes=16, epochs=15, repeats=10, progress=False)
    assert runs["flipped_test"].mean() < 0.4
    assert run_experiment(frame, nodes=16, epochs=15, group="none")["flipped"]["test"] > 0.85


@pytest.mark.parametrize("frame", [TREES, COPIES], ids=["subjects", "copies"])
def test_the_accurate_model_claims_no_more_than_chance(frame):
    dataset = of(frame)
    model = fit_accurate(dataset)
    assert model.score.accuracy < 0.4
    assert f"on {len(frame)} held-out rows in 60 groups" in model_used(model)
    new_rows = np.random.default_rng(0).normal(size=(200, dataset.features.shape[1]))
    assert model.probabilities(new_rows).max(axis=1).mean() < 0.6


@pytest.mark.parametrize("validation", ["half", "training", "folds"])
@pytest.mark.parametrize("n_groups", [3, 7, 60])
def test_no_split_or_fold_parts_a_group_even_of_mixed_classes(validation, n_groups):
    ids = np.random.default_rng(0).integers(n_groups, size=len(TREES))
    dataset = of(TREES.assign(tree=ids), group="tree")
    n_tested = np.zeros(len(ids))
    for repeat in range(min(n_groups, 10)):
        parts = split(dataset, 29, repeat, validation)
        assert len(parts.train) and len(parts.validation) and len(parts.test)
        n_tested[parts.test] += 1
        for pieces in (parts.disjoint_parts().values(), *parts.folds, *make_folds(dataset)):
            in_each = [set(ids[rows]) for rows in pieces]
            assert sum(map(len, in_each)) == len(set.union(*in_each))
    assert (n_tested == 1).all()


def test_each_part_has_its_share_of_every_classs_groups():
    dataset = of(TREES)
    train, validation, _, _ = split(dataset, 29, 0)
    assert np.abs(np.bincount(dataset.y[train]) - np.bincount(dataset.y[validation])).max() <= 5


SHUFFLED = np.random.default_rng(0).permutation(60)[TREE_NUMBERS]
IN_CLASS_ORDER = pd.factorize(TREES["class"] + TREES["tree"], sort=True)[0]


@pytest.mark.parametrize(
    "ids",
    [TREES["tree"], SHUFFLED, IN_CLASS_ORDER, [f"{tree}_{row % 5}" for row, tree in enumerate(TREE_NUMBERS)]],
    ids=["words", "numbers", "numbered by class", "with a counter"],
)
def test_a_column_of_ids_is_found_and_is_no_feature(ids):
    dataset = of(TREES.assign(tree=ids))
    assert dataset.group == "tree" and list(dataset.features) == list("abcdef")
    assert_grouped_as(dataset, TREE_NUMBERS)
    assert "“tree” names 60 groups" in notes(dataset) and "without it" not in notes(dataset)


def test_pairs_a_slip_and_a_gap_do_not_hide_the_ids():
    assert of(TREES.groupby("tree").head(2)).group == "tree"
    flawed = TREES.copy()
    flawed.loc[0, "class"] = "birch"
    flawed.loc[[5, 10], "tree"] = None
    dataset = of(flawed)
    assert dataset.group == "tree" and len(set(dataset.groups)) == 62


@pytest.mark.parametrize(("name", "is_found"), [("Patient_ID", True), ("subject", True), ("town", False)])
def test_ids_of_mixed_classes_are_found_only_by_their_name(name, is_found):
    dataset = of(TREES.drop(columns="tree").assign(**{name: np.arange(len(TREES)) % 20}))
    assert (dataset.group == name) == is_found != (name in dataset.features)


def test_a_mark_that_decides_the_grade_is_no_id():
    rng = np.random.default_rng(0)
    marks = rng.integers(100, size=400)
    grades = np.array(list("DCBA"))[marks // 25]
    dataset = of(pd.DataFrame({"mark": marks, "hours": rng.normal(size=400), "class": grades}))
    assert dataset.groups is None and "mark" in dataset.features


def test_copies_are_found_under_ids_of_their_own_and_no_column_is_blamed():
    whole = (COPIES.drop(columns="class") * 100).round().astype(int)
    dataset = of(whole.assign(id=range(len(COPIES)), **{"class": COPIES["class"]}))
    assert_grouped_as(dataset, COPIES.astype(str).agg(" ".join, axis=1))
    assert list(dataset.features) == list(whole) and not dataset.group
    assert "a copy is no test: 300" in notes(dataset) and "read off" not in notes(dataset)


def test_a_copy_joins_two_subjects():
    twin = TREES.iloc[[0]].assign(tree=TREES.query("`class` == 'alder'")["tree"].iloc[-1])
    assert len(set(of(pd.concat([TREES, twin])).groups)) == 59


def test_rows_that_are_equal_by_chance_stand_alone():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.integers(3, size=(1000, 6))).add_prefix("x")
    frame["class"] = np.where(frame["x0"] + rng.normal(size=1000) > 1, "high", "low")
    assert frame.duplicated().sum() > 200 and of(frame).groups is None


def test_a_table_with_no_such_fault_keeps_its_fingerprint_and_others_get_a_new_one():
    assert read(CLEAN).fingerprint == "h878f1dcd130"
    assert of(COPIES).fingerprint != of(COPIES, group="none").fingerprint


def test_a_stored_sweep_keeps_its_rows_and_is_not_mixed_with_grouped_ones(tmp_path):
    file = tmp_path / "runs.csv"
    ungrouped = run_sweep(COPIES, group="none", repeats=2, out=file, progress=False)
    ungrouped.drop(columns="group").assign(format=4).to_csv(file, index=False)
    stored = file.read_bytes()
    with pytest.raises(UserError, match="earlier flipecoc read and split it"):
        run_sweep(COPIES, repeats=2, out=file, progress=False)
    assert file.read_bytes() == stored


def test_too_few_groups_are_said():
    one_tree = TREES["tree"].mask(TREES["class"] == "elm", "old elm")
    assert "under 3 groups, too few to train, judge and test on: “elm”" in notes(
        of(TREES.assign(tree=one_tree))
    )
    with pytest.raises(UserError, match="form 4 groups, too few"):
        of(TREES.assign(tree=TREES["class"] + " wood"), group="tree")
    with pytest.raises(UserError, match="is the class, so choose another group"):
        of(TREES, group="class")


def test_a_test_file_with_the_same_subjects_gets_a_note():
    test = TREES.iloc[:7].assign(a=9).to_csv(index=False)
    assert "so the score is not for new groups: 7." in notes(of(TREES, test=test))
    assert "not for new groups" not in notes(of(TREES, test=test.replace("T0", "U0")))


def test_the_flag_names_the_column(run_json):
    result = run_json(SCORES / "five-per-tree.csv", "--group", "1")
    assert result["settings"]["group"] == "1" and result["dataset"]["n_features"] == 6
