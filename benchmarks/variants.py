"""The comparison in docs/variants.md: each variant against Algorithm 1, on the same splits."""

import pandas as pd
from sklearn.datasets import make_classification

from benchmarks.measure import header, row
from flipecoc.data.bundled import PAPER_SETS, bundled
from flipecoc.data.dataset import Dataset
from flipecoc.experiments.sweeps import engine, variants
from flipecoc.experiments.sweeps.engine import PlannedRun, Result
from flipecoc.views.charts.compare import table

REPEATS = 50
WEAK, STRONG = {"nodes": [2], "columns": [10], "epochs": [2]}, {"nodes": [4], "columns": [25], "epochs": [10]}
TARGETS = [variants.PAPER, "search:margin", "decoder:learned"]
COMPARED = [
    *(variants.PAPER, "search:none", "search:repeated", "search:annealing", "search:beam", "search:margin"),
    *("search:ternary", "search:ternary~decoder:attenuated", "decoder:loss", "search:ternary~decoder:loss"),
    *("search:none~decoder:euclidean", "decoder:euclidean", "decoder:learned"),
    *("yardstick:all_rows", "yardstick:output_code", "yardstick:mlp"),
]


def made_up(seed: int) -> Dataset:
    """Sets of 4 to 11 classes, on which nothing was tuned."""
    k = 4 + seed
    X, y = make_classification(
        120 * k,
        8 + 3 * seed,
        n_informative=6,
        n_classes=k,
        n_clusters_per_class=1 + seed % 2,
        class_sep=1.6,
        random_state=100 + seed,
    )
    return Dataset(f"made-up-{seed}", pd.DataFrame(X), y, tuple(map(str, range(k))))


def compare(datasets: list[Dataset], chosen: list[str]) -> None:
    by_name, tables = {dataset.name: dataset for dataset in datasets}, []
    for size in (WEAK, STRONG):
        wanted = variants.apply(
            chosen, engine.expand({"data": list(by_name), **size, "repeat": range(REPEATS)})
        )
        jobs, _ = engine.plan(
            PlannedRun(settings, by_name[settings.data]) for runs in wanted.values() for settings in runs
        )
        results = [
            each for outcomes in engine.run_jobs(jobs, -1) for each in outcomes if isinstance(each, Result)
        ]
        tables.append(table(variants.frames(wanted, results), variants.PAPER).to_numpy())
    header(
        "Variant",
        *(f"{size}: {title}" for size in ("Weak", "Strong") for title in ("accuracy", "difference")),
    )
    for weak, strong in zip(*tables, strict=True):
        row(weak[0], *(cell for own in (weak, strong) for cell in (own[1].split()[0], own[2])))


def main() -> None:
    compare([bundled(name) for name in PAPER_SETS], COMPARED)
    print("\nOn eight made-up sets:\n")
    compare([made_up(seed) for seed in range(8)], TARGETS)
