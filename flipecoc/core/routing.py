"""How weights and other arguments of `fit` reach the classifier of a column, with or without routing."""

from collections.abc import Mapping
from typing import Any

from sklearn import clone, get_config
from sklearn.pipeline import Pipeline
from sklearn.utils import indexable
from sklearn.utils.metadata_routing import (
    MetadataRequest,
    MethodMapping,
    get_routing_for_object,
    process_routing,
)
from sklearn.utils.validation import has_fit_parameter

from flipecoc.core.rows import count_rows, take_rows
from flipecoc.core.support.types import Array


def routed_params(router: Any, params: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return the `params` that the router's `estimator` has requested, and those that its `cv` has."""
    if not params:
        return {}, {}
    if not _is_routing_on():
        raise TypeError(
            f"fit got unexpected arguments: {', '.join(params)}. To pass them to the estimator, call "
            "sklearn.set_config(enable_metadata_routing=True), and request them with its set_fit_request. "
            "With routing on, groups reach a cv that takes them."
        )
    routed = process_routing(router, "fit", **params)
    to_estimator = routed.get("estimator", {}).get("fit", {})
    to_splitter = routed.get("splitter", {}).get("split", {})
    return dict(to_estimator), dict(to_splitter)


def params_for_rows(params: Mapping[str, Any], rows: Array, n_rows: int) -> dict[str, Any]:
    """Cut the arguments of `fit` to some of `n_rows` rows. One that has no entry for each row stays whole."""
    taken = dict(params)
    for name, value in params.items():
        is_sequence = isinstance(value, list | tuple | range) or len(getattr(value, "shape", ())) > 0
        if is_sequence and count_rows(value) == n_rows:
            (values,) = indexable(value)
            taken[name] = take_rows(values, rows)
    return taken


def from_fit_to(callee: str) -> MethodMapping:
    """Map both ways of fitting a router to this method of what it holds."""
    return MethodMapping().add(caller="fit", callee=callee).add(caller="fit_transform", callee=callee)


def with_weights(learner: Any, weights: Array) -> tuple[Any, dict[str, Array]]:
    """Return a copy of `learner`, and the argument of its `fit` that takes the weights to its classifier."""
    learner = clone(learner)
    path, classifier = last_step(learner)
    if _is_routing_on():
        _request_weights(classifier)
        return learner, {"sample_weight": weights}

    if not has_fit_parameter(classifier, "sample_weight"):
        raise _no_weights_error(classifier)
    return learner, {"__".join([*path, "sample_weight"]): weights}


def _is_routing_on() -> bool:
    return get_config()["enable_metadata_routing"]


def last_step(learner: Any) -> tuple[list[str], Any]:
    """Return the names of any pipeline steps that lead to the classifier, and the classifier."""
    path = []
    while isinstance(learner, Pipeline):
        name, learner = learner.steps[-1]
        path.append(name)
    return path, learner


def _request_weights(classifier: Any) -> None:
    """Make the request for a classifier that takes weights, unless it has declined or renamed them."""
    routing = get_routing_for_object(classifier)
    if routing.consumes("fit", ["sample_weight"]):
        return
    requests = routing.fit.requests if isinstance(routing, MetadataRequest) else {}
    is_undecided = "sample_weight" in requests and requests["sample_weight"] is None
    if not is_undecided:
        raise _no_weights_error(classifier)
    classifier.set_fit_request(sample_weight=True)


def _no_weights_error(classifier: Any) -> ValueError:
    return ValueError(
        f"{type(classifier).__name__} does not support sample_weight, or has not requested it. Choose a "
        "classifier that takes weights, or leave out sample_weight and class_weight. If it wraps one that "
        "takes them, enable metadata routing and call set_fit_request(sample_weight=True) on that one."
    )
