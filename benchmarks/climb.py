"""The climb on letter with 150 columns, against one that decodes every row again for each proposal."""

from benchmarks.measure import best_seconds
from flipecoc import hill_climb
from flipecoc.data.bundled import bundled
from flipecoc.experiments.run import train
from flipecoc.experiments.settings import Settings
from tests.oracles import algorithm_1


def main() -> None:
    trained = train(Settings("letter", 150), bundled("letter"))
    arguments = trained.code, trained.validation.outputs, trained.validation.y
    literal, ours = best_seconds(lambda: algorithm_1(*arguments), lambda: hill_climb(*arguments), rounds=1)
    proposals = len(hill_climb(*arguments))
    print(f"{proposals} proposals: literal {literal:.2f} s, ours {ours:.3f} s, {literal / ours:.0f}×.")
