"""One run: split the data, train the ensemble, search, and score."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from flipecoc.core.codes import make_code
from flipecoc.core.ensemble import Ensemble, train_ensemble
from flipecoc.core.search.searches import run_search
from flipecoc.core.stratify import Fold, out_of_fold
from flipecoc.core.support.blas import one_blas_thread
from flipecoc.core.support.progress import Progress, no_progress, part
from flipecoc.core.support.types import Array
from flipecoc.core.trace import Trace
from flipecoc.core.trees.information import TrainingRows
from flipecoc.core.validation import Validation
from flipecoc.data.dataset import Dataset
from flipecoc.data.splits import Encoding, Split, split
from flipecoc.experiments import custom_code
from flipecoc.experiments.budget import check_feasible
from flipecoc.experiments.record import Record, TwoFeatures
from flipecoc.experiments.record import Score as Score  # Released pickles look for it here.
from flipecoc.experiments.settings import ModelSettings, Settings

#: The part of a run's progress bar that training fills. The search has the rest.
TRAINING_SHARE = 0.9


@dataclass(frozen=True, eq=False)
class Trained:
    """An ensemble and its outputs: all that a run has before its search."""

    dataset: Dataset
    split: Split
    code: Array
    ensemble: Ensemble
    validation: Validation
    test_outputs: Array

    def first(self, n_columns: int) -> "Trained":
        """What training only the first columns would have given."""
        return replace(
            self,
            code=self.code[:, :n_columns],
            ensemble=self.ensemble.first(n_columns),
            validation=replace(self.validation, outputs=self.validation.outputs[:, :n_columns]),
            test_outputs=self.test_outputs[:, :n_columns],
        )

    @property
    def test_y(self) -> Array:
        return self.dataset.y[self.split.test]

    @property
    def largest_class(self) -> int:
        # A `ClimbDisplay` that an earlier release pickled has no training rows.
        rows = self.split.train if len(self.split.train) else self.split.validation
        return int(np.bincount(self.dataset.y[rows]).argmax())

    @property
    def two_features(self) -> TwoFeatures | None:
        if not self.dataset.is_planar:
            return None
        points = Encoding(self.dataset, self.split.train).rows(self.split.validation)
        return TwoFeatures(list(self.dataset.features), points, self.ensemble.outputs)


class _FoldNets(NamedTuple):
    """The ensemble of one fold, and the rows that the fold holds out, encoded as its training rows say."""

    ensemble: Ensemble
    held_out_X: Array


@dataclass(frozen=True, eq=False)
class Training:
    """All that a run trains. The folds' nets serve only for their outputs, and no `Trained` keeps them."""

    dataset: Dataset
    split: Split
    code: Array
    ensemble: Ensemble
    fold_nets: list[_FoldNets]

    def after(self, n_epochs: int) -> Trained:
        """What a training that stopped after so many epochs would have given."""
        ensemble = self._stopped(self.ensemble, n_epochs)
        if self.split.folds:
            outputs = self._out_of_fold_outputs(n_epochs)
        else:
            outputs = ensemble.outputs(self._validation_X)
        validation = Validation(outputs, self.dataset.y[self.split.validation], len(self.code))
        test_outputs = ensemble.outputs(self._test_X)
        return Trained(self.dataset, self.split, self.code, ensemble, validation, test_outputs)

    def _stopped(self, ensemble: Ensemble, n_epochs: int) -> Ensemble:
        return ensemble.first(self.code.shape[1], n_epochs)

    def _out_of_fold_outputs(self, n_epochs: int) -> Array:
        outputs = [self._stopped(ensemble, n_epochs).outputs(X) for ensemble, X in self.fold_nets]
        return out_of_fold(self.split.folds, outputs)

    @cached_property
    def _validation_X(self) -> Array:
        return Encoding(self.dataset, self.split.train).rows(self.split.validation)

    @cached_property
    def _test_X(self) -> Array:
        return Encoding(self.dataset, self.split.train).rows(self.split.test)


def _read(getter: Callable[["Run"], Any]) -> Any:
    """Make a property, so that nothing is added to what a pickle stores."""
    return property(getter)


@dataclass(frozen=True, eq=False)
class Run(Record):
    """A finished run: the record of its climb, with the settings, the data and the nets behind it."""

    settings: Settings
    trained: Trained
    trace: Trace

    trained_code = _read(lambda run: run.trained.code)
    options = _read(lambda run: run.settings.search_options)
    classes = _read(lambda run: run.dataset.classes)
    validation = _read(lambda run: run.trained.validation)
    judged_on = _read(lambda run: run.settings.judged_on)
    test_outputs = _read(lambda run: run.trained.test_outputs)
    test_y = _read(lambda run: run.trained.test_y)
    largest_class = _read(lambda run: run.trained.largest_class)
    data_name = _read(lambda run: run.settings.data)
    data_notes = _read(lambda run: run.dataset.changes)
    two_features = _read(lambda run: run.trained.two_features)
    choices = _read(lambda run: run.settings.in_effect())
    is_of_a_model = _read(lambda run: isinstance(run.settings, ModelSettings))

    @property
    def dataset(self) -> Dataset:
        return self.trained.dataset


def starting_code(settings: Settings, n_classes: int, X: Array, y: Array) -> Array:
    """X and y are the rows that the nets will train on."""
    if settings.has_own_code:
        return custom_code.from_text(settings.matrix, n_classes)
    return make_code(settings.code, n_classes, settings.columns, settings.random_seed, TrainingRows(X, y))


def fit_ensemble(settings: Settings, code: Array, X: Array, y: Array, progress: Progress) -> Ensemble:
    """A classifier for each column of the code."""
    return train_ensemble(settings.built_learner, code, X, y, settings.random_seed, progress=progress)


def _fit_fold(settings: Settings, dataset: Dataset, code: Array, fold: Fold, progress: Progress) -> _FoldNets:
    encoding = Encoding(dataset, fold.train)
    ensemble = fit_ensemble(settings, code, encoding.rows(fold.train), dataset.y[fold.train], progress)
    return _FoldNets(ensemble, encoding.rows(fold.held_out))


def train_all(
    settings: Settings, dataset: Dataset, progress: Progress = no_progress, *, is_played: bool = True
) -> Training:
    """The run's ensemble, and one for each of its folds. All are trained on the one code."""
    check_feasible(settings, dataset, is_played=is_played)
    parts = split(dataset, settings.seed, settings.repeat, settings.validation)
    X = Encoding(dataset, parts.train).rows(parts.train)
    y = dataset.y[parts.train]
    code = starting_code(settings, len(dataset.classes), X, y)

    share = 1 / (1 + len(parts.folds))
    ensemble = fit_ensemble(settings, code, X, y, part(progress, 0, share))
    fold_nets = []
    for number, fold in enumerate(parts.folds, start=1):
        own_progress = part(progress, number * share, (number + 1) * share)
        fold_nets.append(_fit_fold(settings, dataset, code, fold, own_progress))
    return Training(dataset, parts, code, ensemble, fold_nets)


def train(settings: Settings, dataset: Dataset, progress: Progress = no_progress) -> Trained:
    return train_all(settings, dataset, progress).after(settings.epochs)


def search(settings: Settings, trained: Trained, progress: Progress = no_progress) -> Run:
    with one_blas_thread():
        trace = run_search(trained.code, trained.validation, settings.search_options, progress)
    return Run(settings, trained, trace)


def run(settings: Settings, dataset: Dataset, progress: Progress = no_progress) -> Run:
    settings = settings.effective()
    trained = train(settings, dataset, part(progress, 0, TRAINING_SHARE))
    return search(settings, trained, part(progress, TRAINING_SHARE, 1))
