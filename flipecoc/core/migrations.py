"""Brings an earlier release's pickled estimator up to date, so that it predicts and clones as it did."""

from typing import Any

#: The key under which a pickled estimator has its format. Those from before 0.2.0 have none.
FORMAT_KEY = "_flipecoc_format"
FORMAT = 2

#: What the first releases lacked, with the value that they behaved as.
_OF_BOTH: dict[str, Any] = {"_weightless": (), "_temperature": 1.0}
_OF_A_NET = {"solver": "lm", "alpha": 0.4, "n_components": 48}
_OF_A_CODE: dict[str, Any] = {
    "class_weight": None,
    "cv": None,
    "_judged_on": "half",
    "_keeps_container": False,
}


def migrate_net(state: dict[str, Any]) -> dict[str, Any]:
    return _OF_BOTH | _OF_A_NET | state


def migrate_classifier(state: dict[str, Any]) -> dict[str, Any]:
    from flipecoc.core.own import as_choice

    state = _OF_BOTH | _OF_A_CODE | state
    params = {name: value for name, value in state.items() if name.strip("_") == name}
    if "trace_" in state:
        state["_fitted_params"] = _with_old_meanings(state.get("_fitted_params", params))
        if hasattr(state["_decoder"], "function"):  # A user's decoder was a kind of text.
            state["_decoder"] = as_choice("decoder", state["_decoder"].function)
    return state | _with_old_meanings(params)


def _with_old_meanings(params: dict[str, Any]) -> dict[str, Any]:
    from flipecoc.core.given import is_frozen
    from flipecoc.core.net_classifier import LMNetClassifier

    if params["estimator"] is None:
        return params | {"estimator": LMNetClassifier()}
    if is_frozen(params["estimator"]):
        return params | {"validation_size": 0}
    return params
