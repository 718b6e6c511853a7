"""Many runs, sharing as much training as leaves each of them exactly what it would be alone."""

import math
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, product
from typing import Any, NamedTuple

from flipecoc.core.codes import CODES
from flipecoc.core.distances import merged_rows, minimum, row_distances
from flipecoc.core.support.blas import one_blas_thread
from flipecoc.core.support.progress import Progress, no_progress
from flipecoc.data.dataset import Dataset
from flipecoc.errors import UserError
from flipecoc.experiments import budget
from flipecoc.experiments.run import Run, Trained, search, train
from flipecoc.experiments.settings import Settings

MAX_RUNS = 100_000


class PlannedRun(NamedTuple):
    """One run to do."""

    settings: Settings
    dataset: Dataset

    @property
    def key(self) -> tuple[Settings, str]:
        return self.settings, self.dataset.fingerprint


class Result(NamedTuple):
    """One run done. After the first two, the fields are columns of the CSV; NaN means "does not apply"."""

    settings: Settings
    fingerprint: str
    standard_test: float
    flipped_test: float
    standard_validation: float = math.nan
    flipped_validation: float = math.nan
    proposed: float = 0
    accepted: float = 0
    standard_min_distance: float = math.nan
    flipped_min_distance: float = math.nan
    lost_classes: float = 0
    #: Of training, in seconds, by a model that is the same on every machine.
    estimated_cost: float = math.nan
    #: Measured: the search, and the run's share by columns and epochs of the training.
    seconds: float = math.nan

    @property
    def key(self) -> tuple[Settings, str]:
        return self.settings, self.fingerprint


class Failure(NamedTuple):
    settings: Settings
    cause: str


def check_size(n_runs: int) -> None:
    if n_runs > MAX_RUNS:
        raise UserError(
            f"This grid has {n_runs:,} runs, and the limit is {MAX_RUNS:,}: give fewer values or repeats."
        )


def expand(grid: Mapping[str, Sequence[Any]]) -> list[Settings]:
    """Every combination of the values, less those that differ only in settings that have no effect."""
    check_size(math.prod(map(len, grid.values())))
    combinations = (Settings(**dict(zip(grid, values, strict=True))) for values in product(*grid.values()))
    return list(dict.fromkeys(settings.effective() for settings in combinations))


def _reads_off_columns(settings: Settings) -> bool:
    return settings.yardstick == "none" and settings.code in CODES and CODES[settings.code].nested


def _reads_off_epochs(settings: Settings) -> bool:
    return settings.yardstick == "none" and settings.learner == "lm"


@dataclass(frozen=True, repr=False)
class Job:
    """The runs that can be read off one training."""

    dataset: Dataset
    runs: Sequence[Settings]

    @property
    def largest(self) -> Settings:
        columns, epochs = max(s.columns for s in self.runs), max(s.epochs for s in self.runs)
        return replace(self.runs[0], columns=columns, epochs=epochs)

    @property
    def estimated_seconds(self) -> float:
        searching = sum(budget.search_seconds(settings, self.dataset) for settings in self.runs)
        return budget.training_seconds(self.largest, self.dataset) + searching


def plan(cells: Iterable[PlannedRun]) -> tuple[list[Job], list[Failure]]:
    """The jobs, a repeat at a time so that early results cover the grid; and the runs that cannot be done."""
    groups, failures = defaultdict(list), []
    for settings, dataset in cells:
        try:
            budget.check_feasible(settings, dataset)
        except UserError as error:
            failures.append(Failure(settings, str(error)))
            continue
        columns = 0 if _reads_off_columns(settings) else settings.columns
        epochs = 0 if _reads_off_epochs(settings) else settings.epochs
        groups[dataset, replace(settings.training(), columns=columns, epochs=epochs)].append(settings)
    jobs = [Job(dataset, runs) for (dataset, _), runs in groups.items()]
    return sorted(jobs, key=lambda job: job.runs[0].repeat), failures


def summarise(run: Run, seconds: float) -> Result:
    trace = run.trace
    return Result(
        run.settings,
        run.dataset.fingerprint,
        run.standard.test,
        run.flipped.test,
        run.standard.validation,
        run.flipped.validation,
        len(trace),
        trace.n_accepted,
        minimum(row_distances(trace.initial_code)),
        minimum(row_distances(final := trace.final_code)),
        len(merged_rows(final)),
        float(f"{budget.training_seconds(run.settings, run.dataset):.3g}"),
        round(seconds, 4),
    )


def _read_off(job: Job, progress: Progress) -> Iterator[Result]:
    largest, start = job.largest, time.perf_counter()
    if largest.yardstick != "none":
        from flipecoc.experiments.sweeps.yardsticks import test_accuracy

        accuracy = test_accuracy(largest, job.dataset, progress)
        yield Result(
            largest,
            job.dataset.fingerprint,
            accuracy,
            accuracy,
            seconds=round(time.perf_counter() - start, 4),
        )
        return
    whole = train(largest, job.dataset, progress)
    unit_seconds = (time.perf_counter() - start) / (largest.columns * largest.epochs)
    counts = sorted({settings.epochs for settings in job.runs})
    earlier = (whole.ensemble.first(whole.code.shape[1], epochs) for epochs in counts[:-1])
    stages = chain(Trained.each(job.dataset, whole.split, whole.code, earlier), [whole])
    for epochs, trained in zip(counts, stages, strict=True):
        for settings in (each for each in job.runs if each.epochs == epochs):
            progress(1)
            start = time.perf_counter()
            run = search(
                settings,
                trained.first(settings.columns) if _reads_off_columns(settings) else trained,
                progress,
            )
            yield summarise(run, time.perf_counter() - start + unit_seconds * settings.columns * epochs)


def do_job(job: Job, progress: Progress = no_progress) -> list[Result | Failure]:
    done: list[Any] = []
    try:
        with one_blas_thread():
            done.extend(_read_off(job, progress))
    except ValueError as error:  # A `UserError`, or scikit-learn's refusal of the data.
        finished = {result.settings for result in done}
        done += [Failure(settings, str(error)) for settings in job.runs if settings not in finished]
    return done


def run_jobs(
    jobs: Sequence[Job], n_jobs: int, work: Callable[[Job], list[Result | Failure]] = do_job, **options: Any
) -> Iterator[list[Result | Failure]]:
    """Each job's outcomes, as it finishes, on joblib's current backend. `options` go to `Parallel`."""
    from joblib import Parallel, delayed

    # No memory mapping: it would put users' data in temporary files.
    parallel = Parallel(n_jobs, return_as="generator_unordered", batch_size=1, max_nbytes=None, **options)
    return parallel(delayed(work)(job) for job in jobs)
