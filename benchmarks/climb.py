"""The climb on letter with 150 columns, against one that decodes every row again for each proposal."""

from benchmarks.measure import best_seconds
from flipecoc import hill_climb
from flipecoc.data.bundled import bundled
from flipecoc.experiments.run import train
from flipecoc.experiments.settings import Settings
from tests.oracles import algorithm_1


def main() -> None:
    trained = train(Settings("letter", columns=150), bundled("letter"))
    code = trained.code
    outputs = trained.validation.outputs
    y = trained.validation.y
    literal, ours = best_seconds(
        lambda: algorithm_1(code, outputs, y),
        lambda: hill_climb(code, outputs, y),
        rounds=1,
    )
    proposals = len(hill_climb(code, outputs, y))
    print(f"{proposals} proposals: literal {literal:.2f} s, ours {ours:.3f} s, {literal / ours:.0f}×.")
