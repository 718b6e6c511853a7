"""What a search says about itself. Each search has a `Wording` beside its function."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from flipecoc.core.trace import Reason, Trace


@dataclass(frozen=True, kw_only=True)
class Wording:
    """Each text is a template, whose gaps are listed and filled in `views/text/search_words.py`.

    No field has a default, so that no search is described in another's words by oversight.
    """

    #: What one of its steps is called.
    noun: str
    #: What it does, in one line of about 105 characters at most.
    opening: str
    #: The same at more length.
    method: str
    #: What it has to work on. This ends the sentence about the starting code, after "and".
    start: str
    #: When it keeps a change, in about 62 characters at most.
    rule: str
    #: What follows "because", for each reason that it gives.
    reasons: Mapping[Reason, str]
    #: Chooses what to say of how a trace ended, which is "" if the steps have said it all.
    ending: Callable[[Trace], str]
    #: Whether weaker nets would give it something to do, when it has nothing.
    needs_weak_nets: bool


#: Any search can be stopped by the distance floor.
FLOOR_REASON = {Reason.TOO_CLOSE: "two codewords would come nearer than the floor allows"}
#: The judge gives these to a search that has no reason of its own for a verdict.
JUDGE_REASONS = {
    Reason.BETTER: "{objective} rose",
    Reason.EQUAL: "{objective} did not fall",
    Reason.WORSE: "{objective} would fall",
    **FLOOR_REASON,
}
