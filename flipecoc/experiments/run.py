"""One run: split the data, train the ensemble, search, and score."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from flipecoc.core.codes import make_code
from flipecoc.core.decoders import Decoding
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
from flipecoc.experiments.settings import Settings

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


def accuracy(predicted: Array, y: Array) -> float:
    return float(np.mean(predicted == y))


def _confusion(y: Array, predicted: Array, n_classes: int) -> Array:
    """Counts of rows, as (true class, predicted class)."""
    pair_numbers = y * n_classes + predicted
    counts = np.bincount(pair_numbers, minlength=n_classes**2)
    return counts.reshape(n_classes, n_classes).astype(np.int32)


class Score(NamedTuple):
    """The accuracies of one code, as fractions."""

    validation: float
    test: float
    tied_test_rows: int


@dataclass(frozen=True, eq=False)
class Run:
    """A finished run. Step 0 is standard ECOC, and step n is the code after the n-th proposal."""

    settings: Settings
    trained: Trained
    trace: Trace

    @property
    def dataset(self) -> Dataset:
        return self.trained.dataset

    @property
    def actual_settings(self) -> Settings:
        """For a caption: with the columns that the code has. A forest may have fewer than were asked for."""
        return replace(self.settings, columns=self.trained.code.shape[1])

    def decoding(self, outputs: Array, step: int) -> Decoding:
        return Decoding(self.settings.decoder, self.trace.code_at(step), outputs, self.trained.validation)

    def replay(self, outputs: Array) -> Iterator[tuple[int, Decoding]]:
        """One `Decoding` of the outputs, yielded at step 0 and again after each accepted step."""
        decoding = self.decoding(outputs, 0)
        yield 0, decoding
        for number, step in self.trace.changes():
            decoding.follow(step)
            yield number, decoding

    def score(self, step: int) -> Score:
        validation = self.trained.validation
        on_validation = self.decoding(validation.outputs, step)
        on_test = self.decoding(self.trained.test_outputs, step)
        return Score(
            validation=accuracy(on_validation.predictions(), validation.y),
            test=accuracy(on_test.predictions(), self.trained.test_y),
            tied_test_rows=int(on_test.tied().sum()),
        )

    @cached_property
    def standard(self) -> Score:
        return self.score(0)

    @cached_property
    def flipped(self) -> Score:
        if self.trace.n_accepted == 0:
            return self.standard
        return self.score(len(self.trace))

    @cached_property
    def confusions(self) -> dict[int, Array]:
        """Test rows by true and predicted class, at step 0 and after each accepted step."""
        n_classes = len(self.dataset.classes)
        y = self.trained.test_y
        return {
            number: _confusion(y, decoding.predictions(), n_classes)
            for number, decoding in self.replay(self.trained.test_outputs)
        }

    @cached_property
    def validation_curve(self) -> Array:
        changes = {number: step.validation_after for number, step in self.trace.changes()}
        return self.at_every_step({0: self.standard.validation, **changes})

    @cached_property
    def test_curve(self) -> Array:
        changes = {
            number: counts.diagonal().sum() / counts.sum() for number, counts in self.confusions.items()
        }
        return self.at_every_step(changes)

    def at_every_step(self, changes: dict[int, float]) -> Array:
        """A figure at each step, from its values at the steps where it changes, in order from step 0."""
        values = np.array(list(changes.values()))
        steps = np.arange(len(self.trace) + 1)
        n_changes_so_far = np.searchsorted(list(changes), steps, side="right")
        return values[n_changes_so_far - 1]


def starting_code(settings: Settings, n_classes: int, X: Array, y: Array) -> Array:
    """X and y are the rows that the nets will train on."""
    if settings.has_own_code:
        return custom_code.from_text(settings.matrix, n_classes)
    return make_code(settings.code, n_classes, settings.columns, settings.random_seed, TrainingRows(X, y))


def fit_ensemble(settings: Settings, code: Array, X: Array, y: Array, progress: Progress) -> Ensemble:
    """A classifier for each column of the code."""
    learner = settings.learner_entry.build(settings.nodes, settings.epochs)
    return train_ensemble(learner, code, X, y, settings.random_seed, progress=progress)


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
