import gzip
import math

import numpy as np
import pandas as pd
import pytest

from flipecoc.data.bundled import bundled
from flipecoc.experiments.loading import load_runs
from flipecoc.experiments.sweeps import csv_file, engine, ranks, shipped, variants
from flipecoc.experiments.sweeps.reading import read_runs
from flipecoc.experiments.sweeps.records import summarise
from tests.helpers import run_with


def stored(settings):
    return shipped.results()[settings, bundled(settings.data).fingerprint]


def test_the_file_has_every_run_of_both_pages_with_every_metric_and_no_time():
    results = [stored(settings) for settings in shipped.runs()]
    assert len(results) == len(shipped.results()) == 3 * 2 * 4 * 10 + 9 * 3 * 20 - 10  # Ten are on both.
    frame = csv_file.to_frame(results)
    assert frame.filter(like="_test").notna().all(axis=None)
    assert frame["seconds"].isna().all()


def test_a_sample_of_explores_runs_is_what_climb_shows():
    # Long training magnifies the last bits in which BLAS libraries differ, so the sample has few epochs.
    brief = [settings for settings in shipped.runs() if settings.epochs <= 3 and settings.nodes == 2]
    brief = [settings for settings in brief if settings.data == "segmentation"]
    for index in np.random.default_rng(0).choice(len(brief), 12, replace=False):
        settings = brief[index]
        recomputed = summarise(run_with(**settings.in_effect()), seconds=math.nan)
        assert csv_file.to_csv([recomputed]) == csv_file.to_csv([stored(settings)])


@pytest.mark.parametrize("variant", shipped.COMPARE_VARIANTS)
def test_a_sample_of_each_of_compares_variants_recomputes(variant):
    bases = engine.expand({**shipped.COMPARE_GRID, "data": ("glass", "iris", "wine"), "repeat": range(2)})
    jobs, _ = engine.plan(load_runs(variants.apply([variant], bases)[variant]))
    recomputed = [result for job in jobs for result in engine.do_job(job)]
    gaps = [abs(result.flipped_test - stored(result.settings).flipped_test) for result in recomputed]
    assert gaps == [0] * 6


def test_the_command_writes_the_rows_that_are_shipped(tmp_path):
    shipped.make(shipped.runs()[:2], tmp_path / "again.csv.gz", n_jobs=1)
    lines = gzip.decompress((tmp_path / "again.csv.gz").read_bytes())
    again = read_runs(lines).results
    assert csv_file.to_csv(again) == csv_file.to_csv(map(stored, shipped.runs()[:2]))


def test_a_winner_on_compares_opening_could_lose_a_set_and_still_be_found():
    n_sets = len(shipped.COMPARE_GRID["data"])
    leads = pd.Series([1, -2, *range(3, n_sets + 1)])
    assert ranks.wilcoxon(leads) * math.comb(len(shipped.COMPARE_VARIANTS), 2) < ranks.LEVEL
