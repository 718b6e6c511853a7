"""The choices of the `validation` setting, and what the examples that judge flips are called under each."""

from typing import NamedTuple


class JudgedOn(NamedTuple):
    """Text for users takes its words from here, so that training accuracy is never called anything else."""

    label: str
    about: str
    #: What stands before "examples" or "accuracy", or alone in a legend.
    word: str
    #: Whether the nets that are judged have trained on these very examples.
    flatters: bool = False

    @property
    def example(self) -> str:
        return f"{self.word} example"

    @property
    def examples(self) -> str:
        return f"{self.word} examples"

    @property
    def accuracy(self) -> str:
        return f"{self.word} accuracy"


JUDGED_ON = {
    "half": JudgedOn(
        "Half (the paper's)",
        "The nets train on half of the examples, and the other half judges the flips.",
        word="validation",
    ),
    "training": JudgedOn(
        "The training examples",
        "The nets train on all the examples, and the same ones judge the flips. Their accuracy flatters.",
        word="training",
        flatters=True,
    ),
    "folds": JudgedOn(
        "Out-of-fold outputs",
        "The nets train on all the examples, and flips are judged on the answers of five more sets that "
        "each left a fifth out. Slower, and only worth it for a learner that memorises.",
        word="out-of-fold",
    ),
}
#: For a model whose classifiers came trained. No run has those, so this is no choice of the setting.
GIVEN = JudgedOn("The examples given", "Nothing is trained, and every example judges the flips.", "judging")
