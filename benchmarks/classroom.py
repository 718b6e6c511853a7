"""Thirty visitors at once, with and without one who trains letter at 150 columns, 16 nodes and 15 epochs."""

from typing import Any

import numpy as np
import psutil

from benchmarks.measure import header, row
from flipecoc.data.bundled import PAPER_SETS
from tests import visitor
from tests.live import serve
from tests.visitor import Visitor, arrive_together

DEFAULT_LINK = ""
LONG_RUN = "data=letter&columns=150&nodes=16&epochs=15"


def _own_link(number: int) -> str:
    """A run that no other visitor asks for."""
    data = PAPER_SETS[number % len(PAPER_SETS)]
    return f"data={data}&columns={10 + 3 * number}&seed={number}"


def _measure(server: Any, title: str, queries: list[str]) -> None:
    visitors = arrive_together(server.url, queries)
    waits = [visitor.seconds_waited for visitor in visitors]
    let_down = [visitor for visitor in visitors if visitor.errors or not visitor.run]
    megabytes = psutil.Process(server.pid).memory_info().rss / 1e6
    row(title, f"{np.median(waits):.2f}", f"{max(waits):.2f}", len(let_down), f"{megabytes:.0f}")


def main() -> None:
    visitor.PATIENCE_SECONDS = 600  # The last case takes minutes on two cores.
    own_links = [_own_link(number) for number in range(15)]
    letter_links = [f"data=letter&columns=150&seed={seed}" for seed in range(30)]
    with serve() as server:
        header("Visitors", "Median wait (s)", "Longest (s)", "Errors", "Server MB")
        _measure(
            server, "15 on the default link, 15 on their own, cold server", [DEFAULT_LINK] * 15 + own_links
        )
        with Visitor(server.url, LONG_RUN) as heavy:
            heavy.start_training()
            _measure(server, "29 on the default link, beside the long run", [DEFAULT_LINK] * 29)
            _measure(server, "29 on a new link, beside the long run", ["seed=1"] * 29)
        _measure(server, "30 on their own letter runs of 150 columns", letter_links)
