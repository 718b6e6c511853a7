"""Flips made by hand, as a link spells them: "none", or each flip as class.net, both counted from 1."""

import re

from flipecoc.ui.session.links import Link
from flipecoc.views.browser.player import MOST_FLIPS

_CELL = re.compile(r"([1-9]\d{0,3})\.([1-9]\d{0,3})")


def parse(link: Link) -> list[tuple[int, int]] | None:
    """None if the link leaves the algorithm in charge."""
    text = link.unread.pop("flips", None)
    if text is None:
        return None
    if text == "none":
        return []
    matches = [_CELL.fullmatch(cell) for cell in text.split(",")]
    if not all(matches) or len(matches) > MOST_FLIPS:
        link.problems.append(f"flips cannot be {text[:40]!r}: give up to {MOST_FLIPS} cells, like 2.7,1.3.")
        return []
    return [(int(match[1]) - 1, int(match[2]) - 1) for match in matches if match]


def spell(flips: list[tuple[int, int]]) -> str:
    cells = [f"{row + 1}.{column + 1}" for row, column in flips]
    return ",".join(cells) or "none"
