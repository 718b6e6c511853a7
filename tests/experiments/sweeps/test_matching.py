"""Whatever runs are dropped, doubled or shuffled, each figure shown is a mean over matching runs.

The reference here follows the definition in docs/sweeps.md, in exact fractions and without pandas.
"""

import math
import random
import re
import statistics
from collections import defaultdict
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import cache

import pytest
from scipy.stats import t as student

from flipecoc.experiments.settings import SPECS
from flipecoc.experiments.sweeps import engine, stats, variants
from flipecoc.experiments.sweeps.records import Result
from flipecoc.views.charts import compare, sweep
from flipecoc.views.text.words import left_out

SEEDS = range(25)
N_TEST_ROWS = 40
#: Some of these have no effect on some runs: the noise on glass, the columns on an exhaustive code.
AXES = {
    "data": ["glass", "blobs"],
    "noise": [0.1, 0.3],
    "columns": [5, 10],
    "nodes": [2, 4],
    "code": ["random", "exhaustive"],
    "learner": ["lm", "tree"],
}
VARIANTS = ["paper", "search:none", "code:exhaustive", "learner:tree", "yardstick:mlp"]


def random_grid(rng, names):
    grid = {name: AXES[name] for name in rng.sample(names, 3)}
    return engine.expand({"data": ["blobs"], **grid, "repeat": range(rng.choice([2, 6, 7]))})


def made_up_results(rng, runs):
    results = []
    for settings in runs:
        standard = Fraction(rng.randint(10, 20), N_TEST_ROWS)
        flipped = Fraction(rng.randint(15, 30), N_TEST_ROWS)
        fingerprint = f"{settings.data} {settings.noise}"
        cost = settings.nodes * settings.columns
        results.append(Result(settings, fingerprint, standard, flipped, estimated_cost=cost, seconds=1))
    return results


def with_some_dropped(rng, results):
    share = rng.choice([0, 0.05, 0.2, 0.6])
    return [results[0], *(result for result in results[1:] if rng.random() >= share)]


def doubled_and_shuffled(rng, results):
    given = results + rng.choices(results, k=5)
    rng.shuffle(given)
    return [
        r._replace(standard_test=float(r.standard_test), flipped_test=float(r.flipped_test)) for r in given
    ]


@cache
def in_effect(settings):
    return {name: getattr(settings, name) for name in SPECS if settings.applies(name)}


def level(result, name):
    return in_effect(result.settings).get(name, "–")


def agree(one, other, free):
    first = in_effect(one.settings)
    second = in_effect(other.settings)
    return all(first[name] == second[name] for name in first if name in second and name not in free)


def brute_force_matches(groups, free, including=None):
    """Every way to take a run, or none, from each group; then those that span the most groups."""
    matches = [{}]
    for group, results in groups.items():
        for match in list(matches):
            for result in results:
                if all(agree(result, other, free) for other in match.values()):
                    matches.append({**match, group: result})
    by_span = defaultdict(list)
    for match in matches:
        if including is None or including in match:
            by_span[frozenset(match)].append(match)
    widest = min(by_span, key=lambda span: (-len(span), -len(by_span[span]), sorted(map(str, span))))
    return by_span[widest]


def matches_by(results, names):
    groups = defaultdict(list)
    for result in results:
        groups[tuple(level(result, name) for name in names)].append(result)
    return brute_force_matches(groups, free=names)


def text(number, sign=""):
    exact = Fraction(number)
    rounded = (Decimal(exact.numerator) / exact.denominator).quantize(Decimal("0.1"), ROUND_HALF_UP)
    return f"{rounded + 0:{sign}}".replace("-", "−")


def figure(values, sign=""):
    """Such as "+1.2 ± 3.4", from (a run, its value as a share) for each match."""
    by_repeat = defaultdict(list)
    for result, value in values:
        by_repeat[result.settings.repeat].append(100 * value)
    means = [statistics.mean(own) for own in by_repeat.values()]
    mean = text(statistics.mean(means), sign)
    if len(means) < 5 or len(set(means)) == 1:
        return mean
    deviation = math.sqrt((1 / len(means) + 1 / 9) * statistics.variance(means))
    return f"{mean} ± {text(student.ppf(0.975, len(means) - 1) * deviation)}"


def gain_figure(matches, group, sign=""):
    results = [match[group] for match in matches]
    return figure([(result, result.flipped_test - result.standard_test) for result in results], sign)


def accuracy_figure(matches, group):
    return figure([(match[group], match[group].flipped_test) for match in matches])


def n_unmatched(n_runs, matches):
    counted = set()
    for match in matches:
        counted.update((group, result.settings) for group, result in match.items())
    return n_runs - len(counted)


def n_said_left_out(note):
    said = re.search(r"Left out\D*(\d+) of", note)
    return int(said[1]) if said else 0


def labels_shown(chart):
    """The heatmap's figures, by the names on its axes."""
    shown = {}
    for down, labels in zip(chart.y.names, chart.heatmap.labels, strict=True):
        for across, label in zip(chart.x.names, labels, strict=True):
            if label:
                shown[down, across] = re.sub(r"[()]", "", label).replace("\n", " ")
    return shown


@pytest.fixture(scope="module", params=SEEDS)
def explored(request):
    """The distinct results, the frame that Explore makes of them, and two settings to draw them over."""
    rng = random.Random(request.param)
    results = with_some_dropped(rng, made_up_results(rng, random_grid(rng, list(AXES))))
    runs = stats.frame(doubled_and_shuffled(rng, results))
    names = list(dict.fromkeys([*sweep.varying(runs), "epochs", "columns"]))
    return results, runs, rng.sample(names, 2)


def test_explores_heatmap(explored):
    results, runs, (down, across) = explored
    chart = sweep.gain_heatmap(runs, across, down)
    matches = matches_by(results, [down, across])
    expected = {tuple(map(str, group)): gain_figure(matches, group, "+") for group in matches[0]}
    assert labels_shown(chart) == expected
    assert n_said_left_out(chart.note) == n_unmatched(len(results), matches)


def test_explores_curves(explored):
    results, runs, (name, _) = explored
    chart = sweep.score_curves(runs, name)
    _, flipped = chart.layers
    matches = matches_by(results, [name])
    expected = {str(group[0]): f"flipped: {accuracy_figure(matches, group)}" for group in matches[0]}
    assert dict(zip(chart.x.names, flipped.hover, strict=True)) == expected
    assert n_said_left_out(chart.note) == n_unmatched(len(results), matches)


def test_explores_gain_curves(explored):
    results, runs, (name, _) = explored
    chart = sweep.gain_curves(runs, name)
    line_by = "epochs" if name == "nodes" else "nodes"
    matches = matches_by(results, [line_by, name])
    expected = {
        (str(group[1]), f"{line_by} {group[0]}: {gain_figure(matches, group)}") for group in matches[0]
    }
    *lines, _zero = chart.layers
    points = [point for line in lines for point in zip(line.x, line.hover, strict=True)]
    assert {(chart.x.names[round(x)], hover) for x, hover in points} == expected
    assert n_said_left_out(chart.note) == n_unmatched(len(results), matches)


def test_explores_tables(explored):
    results, runs, _ = explored
    assert len(sweep.runs_table(runs)) == len(results)

    names = list(dict.fromkeys(["data", *sweep.varying(runs)]))
    expected = {}
    n_left_out = 0
    for fingerprint in {result.fingerprint for result in results}:
        own = [result for result in results if result.fingerprint == fingerprint]
        matches = matches_by(own, names)
        expected |= {group: gain_figure(matches, group) for group in matches[0]}
        n_left_out += n_unmatched(len(own), matches)

    rows = sweep.means_table(runs).to_dict("records")
    shown = {}
    for row in rows:
        figures = [str(row[title]) for title in ("gain", "gain ±") if not math.isnan(row[title])]
        if figures:
            shown[tuple(row[name] for name in names)] = " ± ".join(figures).replace("-", "−")
    assert shown == expected
    assert sum(row.get("runs left out", 0) for row in rows) == n_left_out


def differences(matches, variant, reference):
    return [
        (match[variant], match[variant].flipped_test - match[reference].flipped_test) for match in matches
    ]


def wins_ties_losses(pairs):
    """By data set, on the mean of its repeats' means. On a single data set, by run."""
    by_data = defaultdict(lambda: defaultdict(list))
    for result, value in pairs:
        by_data[result.settings.data][result.settings.repeat].append(value)
    values = [value for _, value in pairs]
    if len(by_data) > 1:
        values = [sum(map(statistics.mean, by_repeat.values())) for by_repeat in by_data.values()]
    wins = sum(value > 0 for value in values)
    losses = sum(value < 0 for value in values)
    return f"{wins} / {len(values) - wins - losses} / {losses}"


@pytest.mark.parametrize("seed", SEEDS)
def test_compares_table_and_heatmap(seed):
    rng = random.Random(seed)
    reference, *others = rng.sample(VARIANTS, 3)
    wanted = variants.apply([reference, *others], random_grid(rng, ["data", "noise", "columns", "nodes"]))
    every_run = [settings for runs in wanted.values() for settings in runs]
    results = with_some_dropped(rng, made_up_results(rng, every_run))
    comparison = variants.compare(wanted, doubled_and_shuffled(rng, results))

    groups = {}
    for variant, runs in wanted.items():
        groups[(variant,)] = [result for result in results if result.settings in runs]
    matches = brute_force_matches(groups, variants.CHANGEABLE, including=(reference,))
    assert n_said_left_out(left_out(comparison.groups)) == n_unmatched(len(results), matches)

    by_data_set = {}
    for variant, row in zip(wanted, compare.table(comparison).to_numpy(), strict=True):
        label, accuracy, difference, tally, verdict, _ = row
        if (variant,) not in matches[0]:
            assert (accuracy, verdict) == ("–", "no matching runs")
            continue
        assert accuracy == accuracy_figure(matches, (variant,))
        if variant == reference:
            continue
        pairs = differences(matches, (variant,), (reference,))
        assert difference == figure(pairs, "+")
        assert tally == wins_ties_losses(pairs)
        for data in {result.settings.data for result, _ in pairs}:
            by_data_set[label, data] = figure([pair for pair in pairs if pair[0].settings.data == data], "+")
    if by_data_set:
        heatmap = compare.charts(comparison)[1]
        if heatmap.y.title == "Data set":  # The longer side runs down.
            by_data_set = {(data, label): text for (label, data), text in by_data_set.items()}
        assert labels_shown(heatmap) == by_data_set
