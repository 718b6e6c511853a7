"""Thirty visitors at once, with and without one who trains letter at 150 columns, 16 nodes and 15 epochs."""

import numpy as np
import psutil

from benchmarks.measure import header, row
from flipecoc.data.bundled import PAPER_SETS
from tests.live import serve
from tests.visitor import Visitor, arrive_together


def main() -> None:
    with serve() as server:
        process = psutil.Process(server.pid)

        def arrive(title: str, queries: list[str]) -> None:
            visitors, seconds = zip(*arrive_together(server.url, queries), strict=True)
            errors = sum(bool(visitor.errors) or not visitor.run for visitor in visitors)
            row(
                title,
                f"{np.median(seconds):.2f}",
                f"{max(seconds):.2f}",
                errors,
                f"{process.memory_info().rss / 1e6:.0f}",
            )

        header("Visitors", "Median wait (s)", "Longest (s)", "Errors", "Server MB")
        own = [f"data={PAPER_SETS[i % 5]}&columns={10 + 3 * i}&seed={i}" for i in range(15)]
        arrive("15 on the default link, 15 on their own, cold server", [""] * 15 + own)
        with Visitor(server.url, "data=letter&columns=150&nodes=16&epochs=15") as heavy:
            heavy.start_training()
            arrive("29 on the default link, beside the long run", [""] * 29)
            arrive("29 on a new link, beside the long run", ["seed=1"] * 29)
        arrive(
            "30 on their own letter runs of 150 columns",
            [f"data=letter&columns=150&seed={i}" for i in range(30)],
        )
