"""The choices that shape a search, and the rules for which of them go together."""

from dataclasses import dataclass

from flipecoc.core.decoders import DECODERS
from flipecoc.core.search.judge import CRITERIA
from flipecoc.core.support.lookup import Choice, lookup
from flipecoc.core.support.streams import Seed
from flipecoc.errors import UserError


@dataclass(frozen=True)
class SearchOptions:
    search: Choice = "hill_climb"
    decoder: Choice = "hamming"
    criterion: str = "accuracy"
    #: No change may bring two codewords nearer than this.
    min_distance: int = 0
    #: The ternary search's two thresholds on A.
    lower: float = 0.4
    upper: float = 0.6
    seed: Seed = (0,)

    def __post_init__(self) -> None:
        lookup(CRITERIA, self.criterion, "criterion")
        decoder = lookup(DECODERS, self.decoder, "decoder")
        # The default search is let through, and does nothing, so that naming the decoder is enough.
        asks_for_flips = self.search not in ("none", "hill_climb")
        if asks_for_flips and not decoder.uses_code:
            raise UserError(
                f"The {self.decoder} decoder ignores the code matrix, so the {self.search} search has "
                "nothing to flip: leave the search out, or choose another decoder."
            )
        if self.search == "prune" and decoder.reads_zero_columns:
            raise UserError(
                f"The {self.decoder} decoder still reads the net of a column that is all 0, so the prune "
                "search cannot drop one: choose another search, or another decoder."
            )
        if not 0 <= self.lower <= self.upper <= 1:
            raise UserError(
                f"The ternary thresholds are {self.lower:g} and {self.upper:g}: they must lie from 0 to 1, "
                "and the lower must not be above the upper."
            )

    @property
    def needs_validation(self) -> bool:
        return self.search != "none" or DECODERS[self.decoder].uses_validation
