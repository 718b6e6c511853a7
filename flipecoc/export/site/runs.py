"""The runs of a site, each made by the sweep engine and packed into a file."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from flipecoc.core.support.progress import Progress
from flipecoc.experiments.run import Run
from flipecoc.experiments.settings import Settings
from flipecoc.experiments.sweeps import engine
from flipecoc.experiments.sweeps.jobs import Job
from flipecoc.experiments.sweeps.records import Failure, PlannedRun
from flipecoc.export.site.anonymous import AnonymousRecord
from flipecoc.export.site.by_hand import hand_data
from flipecoc.export.site.data_files import DataFile, named_by_content
from flipecoc.views.browser.figures import to_json
from flipecoc.views.browser.player import payload


class PackedRun(NamedTuple):
    settings: Settings
    caption: str
    #: In points of test accuracy.
    gain: float
    file: DataFile


@dataclass(frozen=True, repr=False)
class _PackingJob(Job[PackedRun]):
    with_points: bool = False

    def kept_of(self, run: Run, seconds: float) -> PackedRun:
        record = AnonymousRecord(run, with_points=self.with_points) if run.dataset.private else run
        player = payload(record)
        contents = {"player": player, "hand": hand_data(record)}
        return PackedRun(
            settings=run.settings,
            caption=player["caption"],
            gain=100 * (run.flipped.test - run.standard.test),
            file=named_by_content("run", to_json(contents)),
        )


def pack_runs(
    runs: Sequence[PlannedRun], n_jobs: int, progress: Progress, *, with_points: bool = False
) -> tuple[list[PackedRun], list[Failure]]:
    """Return the runs that could be done, in the order given, and the failures.

    `with_points` publishes the points and regions of a user's table that has two features.
    """
    planned_jobs, failures = engine.plan(runs, _PackingJob)
    jobs = [_PackingJob(job.dataset, job.runs, with_points) for job in planned_jobs]
    # The longest first, so that no process is left to finish one alone.
    jobs.sort(key=lambda job: job.estimated_seconds, reverse=True)
    packed: list[PackedRun] = []
    failures += engine.finish(jobs, n_jobs, packed.extend, progress)

    places = {planned.settings: place for place, planned in enumerate(runs)}
    packed.sort(key=lambda run: places[run.settings])
    return packed, failures
