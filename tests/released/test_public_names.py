"""The names, arguments and flags that docs/library.md calls public. CHANGELOG.md must tell of any change."""

import inspect

import pandas as pd
import pytest
from sklearn import config_context

import flipecoc
from flipecoc.experiments.settings import SPECS
from tests.helpers import SECOND_RELEASE

REQUIRED = inspect.Parameter.empty
# For each name: the arguments that may be given by position, in order, and those given by keyword.
SIGNATURES = {
    "FlipECOCClassifier": (
        {"estimator": None},
        {
            "n_columns": None,
            "code": "random",
            "search": None,
            "decoder": None,
            "criterion": "accuracy",
            "min_distance": None,
            "thresholds": (0.4, 0.6),
            "validation_size": None,
            "cv": None,
            "class_weight": None,
            "n_jobs": None,
            "random_state": None,
        },
    ),
    "LMNetClassifier": (
        {"n_nodes": 4, "n_epochs": 10},
        {"solver": "lm", "alpha": 0.4, "n_components": 48, "random_state": None},
    ),
    "choose": ({"runs": REQUIRED, "metric": "accuracy"}, {}),
    "compare": ({"runs": REQUIRED, "metric": "accuracy"}, {"lower_is_better": None}),
    "hill_climb": ({"code": REQUIRED, "outputs": REQUIRED, "y": REQUIRED}, {}),
    "load_dataset": ({"name": REQUIRED}, {"return_X_y": False, "classes": None, "noise": None}),
    "run_experiment": ({"data": REQUIRED}, {}),
    "run_sweep": ({"data": REQUIRED}, {"repeats": None, "out": None, "n_jobs": None, "progress": True}),
}
LOOK = {"step": None, "size": "page", "greyscale": False, "caption": True}
ROWS = ({"X": REQUIRED}, {})
LABELLED_ROWS = ({"X": REQUIRED, "y": REQUIRED, "sample_weight": None}, {})
CLIMB_METHODS = {"plot": ({"panel": "overview"}, LOOK), "save": ({"path": REQUIRED, "panel": None}, LOOK)}
CLASSIFIER_METHODS = {
    "fit": LABELLED_ROWS,
    "score": LABELLED_ROWS,
    "predict": ROWS,
    "predict_proba": ROWS,
    "decision_function": ROWS,
}
METHODS = {
    "ClimbDisplay": {
        **CLIMB_METHODS,
        "from_estimator": ({"estimator": REQUIRED, "X": REQUIRED, "y": REQUIRED}, {"name": "your data"}),
    },
    "FlipECOCClassifier": {
        **CLASSIFIER_METHODS,
        "transform": ROWS,
        "fit_transform": ({"X": REQUIRED, "y": None}, {}),
        "get_feature_names_out": ({"input_features": None}, {}),
        "set_output": ({}, {"transform": None}),
    },
    "LMNetClassifier": CLASSIFIER_METHODS,
}
# Default, lowest and highest.
NUMBERS = {
    "columns": (10, 1, 200),
    "nodes": (2, 1, 32),
    "epochs": (2, 1, 50),
    "seed": (29, 0, 2**32 - 1),
    "repeat": (0, 0, 999),
    "classes": (4, 2, 10),
    "noise": (0.3, 0.0, 1.0),
    "lower": (0.4, 0.0, 1.0),
    "upper": (0.6, 0.0, 1.0),
    "min_distance": (0, 0, 256),
}
TEXTS = ["matrix", "target", "header", "sheet", "features", "test", "encoding", "group"]
# The default comes first.
CHOICES = {
    "code": "random dense sparse one_vs_all one_vs_one exhaustive hadamard discriminant forest custom",
    "learner": "lm mlp logistic tree svm",
    "decoder": "hamming attenuated euclidean loss loss_exponential weighted inverse_hamming least_squares "
    "centroid learned",
    "search": "hill_climb repeated ternary annealing beam margin recode gradient prune none",
    "validation": "half training folds",
    "criterion": "accuracy balanced",
    "yardstick": "none all_rows output_code mlp",
}
SETTING_FLAGS = (
    "--columns --nodes --epochs --seed --repeat --classes --noise --code --matrix --learner --decoder "
    "--search --lower --upper --criterion --min-distance --target --header --sheet --features --test "
    "--validation --encoding --group"
)
FLAGS = {
    "run": f"{SETTING_FLAGS} --json",
    "export": f"{SETTING_FLAGS} --out --panel --step --size --greyscale --no-caption",
    "sweep": f"{SETTING_FLAGS} --yardstick --repeats --jobs --scheduler --out",
    "predict": f"{SETTING_FLAGS} --out",
    "site": f"{SETTING_FLAGS} --repeats --jobs --points --out",
    "compare": "--metric --out --no-lower-is-better",
    "paper": "--quick --jobs --scheduler --out",
}
TRACE_COLUMNS = (
    "step row column old new cell_accuracy accepted reason validation_before validation_after fixed broken "
    "objective_before objective_after"
)


def assert_takes(function, positional, keywords):
    parameters = dict(inspect.signature(function).parameters)
    parameters.pop("self", None)
    by_position = [each.name for each in parameters.values() if each.kind is each.POSITIONAL_OR_KEYWORD]
    assert by_position[: len(positional)] == list(positional)
    pinned = positional | keywords
    for argument, default in pinned.items():
        assert parameters.pop(argument).default == default
    for added in parameters.values():
        assert added.default is not REQUIRED or added.kind is added.VAR_KEYWORD


@pytest.mark.parametrize("name", SIGNATURES)
def test_arguments_keep_their_names_places_and_defaults(name):
    assert name in flipecoc.__all__
    assert_takes(getattr(flipecoc, name), *SIGNATURES[name])


@pytest.mark.parametrize("name", METHODS)
def test_a_class_keeps_its_methods(name):
    assert name in flipecoc.__all__
    for method, arguments in METHODS[name].items():
        assert_takes(getattr(getattr(flipecoc, name), method), *arguments)


def test_a_result_keeps_its_methods():
    result = flipecoc.run_experiment("glass")
    for method, arguments in {**CLIMB_METHODS, "predict": ({"new": REQUIRED}, {})}.items():
        assert_takes(getattr(result, method), *arguments)


def test_a_comparison_keeps_its_tables_and_its_methods():
    found = flipecoc.compare(pd.DataFrame({"data": "d", "method": ["a", "b"], "repeat": 0, "score": 0.5}))
    against = {"wins", "ties", "losses", "p", "differs"}
    assert {"mean_rank", *against} <= set(found.ranking)
    assert against <= set(found.pairs.loc["a", "b"].index)
    assert found.by_data_set.loc["d", "b"] == 50
    for figure in ("score", "difference"):
        assert {figure, f"{figure}_low", f"{figure}_high"} <= set(found.averages)
    assert_takes(found.plot, {}, {})
    assert_takes(found.save, {"path": REQUIRED}, {})


def test_a_sweep_keeps_its_columns():
    runs = flipecoc.run_sweep("iris", repeats=1, progress=False)
    assert set(pd.read_csv(SECOND_RELEASE / "sweep.csv")) <= set(runs)


def test_the_version_is_text_and_has_a_flag(cli, capsys):
    with pytest.raises(SystemExit):
        cli("--version")
    assert flipecoc.__version__ in capsys.readouterr().out


@pytest.mark.parametrize("name", TEXTS)
def test_a_text_is_empty_unless_it_is_given(name):
    assert SPECS[name].default == ""


@pytest.mark.parametrize("name", NUMBERS)
def test_a_number_keeps_its_default_and_its_range(name):
    default, lowest, highest = NUMBERS[name]
    assert SPECS[name].default == default
    assert SPECS[name].parse(name, str(lowest)) == lowest
    assert SPECS[name].parse(name, str(highest)) == highest


@pytest.mark.parametrize("name", CHOICES)
def test_a_choice_keeps_its_default_and_its_values(name):
    values = CHOICES[name].split()
    assert SPECS[name].default == values[0]
    assert [SPECS[name].parse(name, value) for value in values] == values


@pytest.mark.parametrize("command", FLAGS)
def test_a_command_keeps_its_flags(cli, capsys, command):
    with pytest.raises(SystemExit):
        cli(command, "--help")
    assert set(FLAGS[command].split()) <= set(capsys.readouterr().out.split())


def test_a_result_keeps_its_keys():
    result = flipecoc.run_experiment("glass")
    assert isinstance(result, dict)
    assert {"dataset", "settings", "standard", "flipped", "proposed", "accepted", "notes"} <= set(result)
    assert {"name", "n_rows", "n_features", "classes", "target"} <= set(result["dataset"])
    assert {"validation", "test"} <= set(result["standard"]) & set(result["flipped"])
    assert result["settings"]["data"] == "glass"
    trace = result["trace"]
    assert set(TRACE_COLUMNS.split()) <= set(trace.to_frame())
    assert trace.code_at(0).tolist() == trace.initial_code.tolist()
    assert trace.code_at(result["proposed"]).tolist() == trace.final_code.tolist()


def test_a_data_set_and_a_fitted_classifier_keep_their_attributes():
    glass = flipecoc.load_dataset("glass")
    assert {"data", "target", "feature_names", "target_names", "is_test", "DESCR"} <= set(glass)
    model = flipecoc.FlipECOCClassifier(n_columns=5, random_state=0).fit(glass.data, glass.target)
    assert model.classes_.tolist() == glass.target_names
    assert model.feature_names_in_.tolist() == glass.feature_names
    assert model.n_features_in_ == len(glass.feature_names)
    assert model.initial_code_book_.shape == model.code_book_.shape == (6, 5)
    assert model.trace_.final_code.tolist() == model.code_book_.tolist()
    assert model.decision_function(glass.data).shape == (len(glass.data), 6)
    assert len(model.estimators_) == 5
    assert model.transform(glass.data).shape == (len(glass.data), 5)
    with config_context(enable_metadata_routing=True):
        assert model.set_fit_request(sample_weight=True) is model
