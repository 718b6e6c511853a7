"""One run: split the data, train the ensemble, search, and score."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from flipecoc.core.codes import make_code
from flipecoc.core.decoders import Decoding
from flipecoc.core.ensemble import Ensemble, train_ensemble
from flipecoc.core.nets.learners import LEARNERS
from flipecoc.core.search.searches import run_search
from flipecoc.core.support.blas import one_blas_thread
from flipecoc.core.support.progress import Progress, no_progress, part
from flipecoc.core.support.types import Array
from flipecoc.core.trace import Trace
from flipecoc.core.validation import Validation
from flipecoc.data.dataset import Dataset
from flipecoc.data.splits import Encoding, Split, split
from flipecoc.experiments import custom_code
from flipecoc.experiments.budget import check_feasible
from flipecoc.experiments.settings import Settings


@dataclass(frozen=True, eq=False)
class Trained:
    """An ensemble and its outputs: all that a run has before its search."""

    dataset: Dataset
    split: Split
    code: Array
    ensemble: Ensemble
    validation: Validation
    test_outputs: Array

    @classmethod
    def each(
        cls, dataset: Dataset, parts: Split, code: Array, ensembles: Iterable[Ensemble]
    ) -> Iterator["Trained"]:
        """One for each of the ensembles, from rows that are encoded only once."""
        held, test = map(Encoding(dataset, parts.train).rows, (parts.validation, parts.test))
        for ensemble in ensembles:
            validation = Validation(ensemble.outputs(held), dataset.y[parts.validation], len(code))
            yield cls(dataset, parts, code, ensemble, validation, ensemble.outputs(test))

    def first(self, n_columns: int) -> "Trained":
        """The same with only the first columns, for scoring. The ensemble is left as it is."""
        validation = replace(self.validation, outputs=self.validation.outputs[:, :n_columns])
        outputs = self.test_outputs[:, :n_columns]
        return replace(self, code=self.code[:, :n_columns], validation=validation, test_outputs=outputs)

    @property
    def test_y(self) -> Array:
        return self.dataset.y[self.split.test]


class Score(NamedTuple):
    validation: float
    test: float
    tied_test_rows: int


@dataclass(frozen=True, eq=False)
class Run:
    settings: Settings
    trained: Trained
    trace: Trace

    @property
    def dataset(self) -> Dataset:
        return self.trained.dataset

    def decoding(self, outputs: Array, step: int) -> Decoding:
        return Decoding(self.settings.decoder, self.trace.code_at(step), outputs, self.trained.validation)

    def replay(self, outputs: Array) -> Iterator[tuple[int, Decoding]]:
        """One `Decoding` of the outputs, yielded at step 0 and again after each accepted step."""
        decoding = self.decoding(outputs, 0)
        yield 0, decoding
        for number, step in self.trace.changes():
            decoding.change(step.row, step.column, step.new)
            yield number, decoding

    def score(self, step: int) -> Score:
        validation = self.trained.validation
        test = self.decoding(self.trained.test_outputs, step)
        return Score(
            float(np.mean(self.decoding(validation.outputs, step).predictions() == validation.y)),
            float(np.mean(test.predictions() == self.trained.test_y)),
            int(test.tied().sum()),
        )

    @cached_property
    def standard(self) -> Score:
        return self.score(0)

    @cached_property
    def flipped(self) -> Score:
        return self.score(len(self.trace)) if self.trace.n_accepted else self.standard

    @cached_property
    def confusions(self) -> dict[int, Array]:
        """Test rows by true and predicted class, at step 0 and after each accepted step."""
        k, y = len(self.dataset.classes), self.trained.test_y
        return {
            number: np.bincount(y * k + decoding.predictions(), minlength=k * k)
            .reshape(k, k)
            .astype(np.int32)
            for number, decoding in self.replay(self.trained.test_outputs)
        }

    @cached_property
    def validation_curve(self) -> Array:
        changes = {number: step.validation_after for number, step in self.trace.changes()}
        return self.at_every_step({0: self.standard.validation, **changes})

    @cached_property
    def test_curve(self) -> Array:
        return self.at_every_step(
            {n: np.trace(counts) / counts.sum() for n, counts in self.confusions.items()}
        )

    def at_every_step(self, changes: dict[int, float]) -> Array:
        """A figure at each step, from its values at the steps where it changes."""
        latest = np.searchsorted(list(changes), np.arange(len(self.trace) + 1), side="right") - 1
        return np.array(list(changes.values()))[latest]


def fit_ensemble(
    settings: Settings, X: Array, y: Array, n_classes: int, progress: Progress
) -> tuple[Array, Ensemble]:
    """The starting code, and the classifiers for its columns."""
    if settings.code == "custom":
        code = custom_code.from_text(settings.matrix, n_classes)
    else:
        code = make_code(settings.code, n_classes, settings.columns, settings.random_seed)
    learner = LEARNERS[settings.learner].build(settings.nodes, settings.epochs)
    return code, train_ensemble(learner, code, X, y, settings.random_seed, progress=progress)


def train(settings: Settings, dataset: Dataset, progress: Progress = no_progress) -> Trained:
    check_feasible(settings, dataset)
    parts = split(dataset, settings.seed, settings.repeat)
    X, y = Encoding(dataset, parts.train).rows(parts.train), dataset.y[parts.train]
    code, ensemble = fit_ensemble(settings, X, y, len(dataset.classes), progress)
    return next(Trained.each(dataset, parts, code, [ensemble]))


def search(settings: Settings, trained: Trained, progress: Progress = no_progress) -> Run:
    with one_blas_thread():
        trace = run_search(trained.code, trained.validation, settings.search_options, progress)
    return Run(settings, trained, trace)


def run(settings: Settings, dataset: Dataset, progress: Progress = no_progress) -> Run:
    settings = settings.effective()
    return search(settings, train(settings, dataset, part(progress, 0, 0.9)), part(progress, 0.9, 1))
