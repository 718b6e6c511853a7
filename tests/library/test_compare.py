"""`compare` and `flipecoc compare`. The figures are held to SciPy and to the textbook's formulas."""

import io
import zipfile
from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from flipecoc import compare, run_sweep
from flipecoc.errors import UserError
from flipecoc.experiments.sweeps import csv_file, engine, finished, variants
from flipecoc.experiments.sweeps.reading import read_runs
from flipecoc.experiments.sweeps.records import Result
from flipecoc.views.compare_report import tabs

METHODS = ["mine", "theirs", "NA", "weak"]


def scores(seed=0, methods=METHODS, n_sets=11, n_repeats=6):
    """In whole percent, of which many tie."""
    rng = np.random.default_rng(seed)
    rows = []
    for data, method in product(range(n_sets), methods):
        level = 50 + 3 * data + rng.integers(2) - 4 * (method == "weak")
        noise = rng.permutation(np.arange(n_repeats) % 3)
        rows += [(f"set {data}", method, repeat, level + noise[repeat]) for repeat in range(n_repeats)]
    table = pd.DataFrame(rows, columns=["data", "method", "repeat", "score"])
    return table.assign(score=table["score"] / 100)


def exact_wilcoxon(differences):
    """Try every way to sign the ranks."""
    untied = differences[differences != 0]
    ranks = stats.rankdata(abs(untied))
    signs = np.array(list(product([-1, 1], repeat=len(ranks))))
    return np.mean(abs(signs @ ranks) >= abs(np.sign(untied) @ ranks))


def interval(values):
    spread = np.sqrt((1 / len(values) + 1 / 9) * values.var(ddof=1))
    return stats.t.interval(0.95, len(values) - 1, values.mean(), spread)


@pytest.mark.parametrize("seed", range(4))
def test_the_figures_are_those_of_the_textbook_with_ties_and_missing_runs(seed):
    table = scores(seed)
    table.loc[[9, 40], "score"] = np.nan
    lacks_a_set = (table["data"] == "set 7") & (table["method"] == "theirs")
    table = table[~lacks_a_set].drop(index=100)
    with pytest.warns(UserWarning, match="Left out.*including all with data set 7"):
        found = compare(table)

    wide = (100 * table.pivot(index=["data", "repeat"], columns="method", values="score")).round()
    wide = wide.dropna()[METHODS]
    # Sixty times a mean of four to six whole numbers is whole, so these ties are exact.
    whole = (60 * wide.groupby("data").mean()).round()
    assert (whole.nunique(axis="columns") < len(METHODS)).any()
    pd.testing.assert_frame_equal(
        found.by_data_set, whole / 60, check_index_type=False, check_column_type=False
    )
    ranks = stats.rankdata(-whole, axis=1)
    assert found.ranking.loc[METHODS, "mean_rank"].tolist() == pytest.approx(ranks.mean(axis=0))

    n, k = ranks.shape
    middle = (k + 1) / 2
    chi_square = (k - 1) * ((ranks.sum(axis=0) - n * middle) ** 2).sum() / ((ranks - middle) ** 2).sum()
    assert f"chi-square {chi_square:.1f} with 3" in repr(found)
    assert stats.chi2.sf(chi_square, k - 1) < 0.05

    raw = {pair: exact_wilcoxon((whole[pair[0]] - whole[pair[1]]).to_numpy()) for pair in found.pairs.index}
    assert {frozenset(pair) for pair in raw} == {frozenset(pair) for pair in combinations(METHODS, 2)}
    corrected = 0
    for place, pair in enumerate(sorted(raw, key=raw.get)):
        corrected = min(1, max(corrected, (len(raw) - place) * raw[pair]))
        lead = whole[pair[0]] - whole[pair[1]]
        expected = [sum(lead > 0), sum(lead == 0), sum(lead < 0), pytest.approx(corrected), corrected < 0.05]
        assert found.pairs.loc[pair].tolist() == expected
    assert found.ranking["differs"].to_dict() == {method: method == "weak" for method in METHODS}

    by_repeat = wide.groupby("repeat").mean()
    for method in METHODS[1:]:
        own, lead = by_repeat[method], by_repeat[method] - by_repeat["mine"]
        expected = [own.mean(), *interval(own), lead.mean(), *interval(lead)]
        assert found.averages.loc[method].tolist() == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("n_sets", [12, 60])
def test_two_methods_get_the_p_of_scipy(n_sets):
    table = scores(methods=["a", "b"], n_sets=n_sets, n_repeats=1)
    table["score"] = np.random.default_rng(0).random(len(table))
    wide = table.pivot(index="data", columns="method", values="score")
    assert compare(table).pairs["p"].item() == pytest.approx(stats.wilcoxon(wide["a"], wide["b"]).pvalue)


SAVED = {
    "with an index": lambda table: table.to_csv().encode(),
    "decimal commas": lambda table: table.to_csv(sep=";", decimal=",", index=False).encode("utf-8-sig"),
    "Unicode text": lambda table: table.rename(columns=str.title).to_csv(sep="\t").encode("utf-16"),
    "R": lambda table: table.rename(columns={"repeat": "repeat."}).to_csv(quoting=2).encode(),
    "percent": lambda table: table.assign(score=table["score"].map("{:.0%}".format)).to_csv().encode(),
    "a title": lambda table: b"My results\r\n\r\n" + table.to_csv(index=False).encode(),
    "appended": lambda table: (table[:9].to_csv() + table[9:].astype({"repeat": float}).to_csv()).encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_gives_what_its_frame_gives(how, tmp_path):
    table = scores(n_sets=2)
    (tmp_path / "runs.csv").write_bytes(SAVED[how](table))
    expected = compare(table.set_index(["data", "method"])).averages
    pd.testing.assert_frame_equal(compare(tmp_path / "runs.csv").averages, expected)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("d,a,0,.5\nd,b,0,.5\nd,a,0.0,.6", "Line 2 and line 4 are the same run, with different scores"),
        ("d,a,0,.5\nd,b,0,failed", "Line 3 has the score 'failed'"),
        ("d,a,0,.5\nd,b,0,inf", "Line 3 has the score 'inf'"),
        ("d,a,0,-1\nd,b,0,.5", "'a' has the score -1 on 'd'"),
        ("d,a,0,.5\nd,b,0,85", "Some scores are above 1, but those of 'a' look like fractions"),
        ("d,a,0,.5\nd,,0,.5", "Line 3 has no method"),
        ("d,a,0,0,5\nd,b,0,0,6", "Line 2 has more cells"),
        ("d,a,0,.5\nd,b,1,.5", "Nothing can be compared: a and another"),
        ("d,a,0,\nd,b,0,", "Nothing can be compared"),
        ("", "no results"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(rows, message, cli, tmp_path):
    (tmp_path / "runs.csv").write_text(f"data,method,repeat,score\n{rows}")
    status, out, err = cli("compare", tmp_path / "runs.csv")
    assert (status, out) == (2, "")
    assert message in err


def test_wrong_arguments_are_named():
    with pytest.raises(UserError, match="choose from accuracy"):
        compare(scores(), metric="f1")
    with pytest.raises(UserError, match="Only a sweep has macro-F1"):
        compare(scores(), metric="macro_f1")
    with pytest.raises(UserError, match="cannot be a list"):
        compare([])


def do_nothing(judge):
    pass


def sweep(**settings):
    return run_sweep("iris", repeats=2, progress=False, **settings)


ONE_VS_ALL = 2 * np.eye(3, dtype=int) - 1


@pytest.mark.parametrize(
    ("settings", "methods"),
    [
        ({"search": [do_nothing, "hill_climb"], "nodes": [1, 2]}, ["do_nothing", "Algorithm 1"]),
        ({"nodes": [2, 1], "search": "margin"}, ["2 nodes", "1 node"]),
        ({"search": "margin", "decoder": ["hamming", "loss"]}, ["hamming decoder", "loss decoder"]),
        ({"code": ["one_vs_all", "random"], "columns": [5, 10]}, ["one vs all code", "Algorithm 1"]),
        ({"code": [ONE_VS_ALL, -ONE_VS_ALL]}, ["custom code (1)", "custom code (2)"]),
    ],
)
def test_the_methods_of_a_sweep_are_what_varies(settings, methods, tmp_path):
    runs = sweep(out=tmp_path / "runs.csv", **settings)
    found = compare(runs)
    assert found.averages.index.tolist() == methods
    pd.testing.assert_frame_equal(compare(tmp_path / "runs.csv").averages, found.averages)


def test_a_sweep_is_scored_by_the_metric_and_can_be_joined_by_outside_results():
    runs = sweep(search=["hill_climb", "none"])
    expected = 100 * runs.groupby("search")["flipped_test_macro_f1"].mean()
    assert compare(runs, metric="macro_f1").averages["score"].tolist() == pytest.approx(expected.tolist())
    theirs = pd.DataFrame({"data": "iris", "method": "theirs", "repeat": [0, 1], "score": 0.5})
    joined = pd.concat([runs.assign(method=runs["search"], score=runs["flipped_test"]), theirs])
    assert compare(joined).averages.index.tolist() == ["hill_climb", "none", "theirs"]


def test_a_sweep_that_cannot_be_compared_says_why():
    runs = sweep(search=["hill_climb", "none"])
    with pytest.raises(UserError, match="only one method"):
        compare(runs[runs["search"] == "none"])
    with pytest.raises(UserError, match="Row 0 and row 4 are the same run"):
        compare(pd.concat([runs, runs.assign(flipped_test=0.1)]))
    with pytest.raises(UserError, match="accuracy only"):
        compare(runs.drop(columns="flipped_test_macro_f1"), "macro_f1")


def test_the_csv_of_the_page_gives_the_tables_of_the_page():
    chosen = ["paper", "search:none", "decoder:learned", "code:one_vs_all", "yardstick:mlp"]
    bases = engine.expand({"data": ["glass", "iris"], "columns": [5, 10], "repeat": range(5)})
    wanted = variants.apply(chosen, bases)
    rng = np.random.default_rng(0)
    results = [Result(run, run.data, 0.5, rng.random()) for runs in wanted.values() for run in runs]
    on_page = tabs(variants.compare(wanted, results))
    loaded = tabs(finished.compare(read_runs(csv_file.to_csv(results), "runs.csv")))
    for title, tab in on_page.items():
        pd.testing.assert_frame_equal(loaded[title].table(), tab.table())


@pytest.mark.parametrize("n_sets", [1, 7])
def test_names_stay_text_in_every_format(n_sets, tmp_path):
    found = compare(scores(methods=["=1+1", "<i>$a_b$|&", "paper"], n_sets=n_sets))
    assert found.averages.index.tolist() == ["=1+1", "<i>$a_b$|&", "paper"]
    expected = {
        "tex": r"\textless{}i\textgreater{}\$a\_b\$\textbar{}\&",
        "md": r"\<i\>\$a\_b\$\|\&",
        "html": "&lt;i&gt;$a_b$|&amp;",
        "csv": "'=1+1",
    }
    for suffix, text in expected.items():
        found.save(tmp_path / f"found.{suffix}")
        assert text in (tmp_path / f"found.{suffix}").read_text(encoding="utf-8")
    assert "<i>" not in found._repr_html_()
    assert any(
        "$a_b$" in text.get_text() for text in found.plot().findobj(lambda part: hasattr(part, "get_text"))
    )


def test_the_command_prints_and_saves_what_the_function_does(cli, tmp_path):
    runs = tmp_path / "runs.csv"
    scores().to_csv(runs)
    found = compare(runs)
    assert cli("compare", runs) == (0, f"{found!r}\n", "")
    assert cli("compare", runs, "--out", tmp_path / "all.zip")[0] == 0
    archive = zipfile.ZipFile(io.BytesIO((tmp_path / "all.zip").read_bytes()))
    found.save(tmp_path / "tables.tex")
    for table in ("by-data-set", "pairs", "summary"):
        assert archive.read(f"flipecoc-compare-{table}.tex") in (tmp_path / "tables.tex").read_bytes()


def test_the_runs_are_never_written_over(cli, tmp_path, monkeypatch):
    runs = tmp_path / "runs.csv"
    scores().to_csv(runs)
    before = runs.read_bytes()
    monkeypatch.chdir(tmp_path)
    found = compare("runs.csv")
    monkeypatch.chdir(tmp_path.parent)
    with pytest.raises(UserError, match="is an input"):
        found.save(runs)
    status, _, err = cli("compare", runs, "--out", runs)
    assert status == 2
    assert "is an input" in err
    assert runs.read_bytes() == before
