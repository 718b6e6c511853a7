"""Run independent pieces of training on threads; BLAS and LAPACK do the work outside the GIL."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from flipecoc.core.support.progress import Progress, part
from flipecoc.core.support.types import T

Piece = TypeVar("Piece")


def map_threads(
    work: Callable[[Piece, Progress], T], pieces: Sequence[Piece], n_jobs: int | None, progress: Progress
) -> list[T]:
    """Return `work(piece, its progress)` for each piece, in order. `n_jobs` is as in scikit-learn."""
    calls = []
    for i, piece in enumerate(pieces):
        own_progress = part(progress, i / len(pieces), (i + 1) / len(pieces))
        calls.append((piece, own_progress))
    if n_jobs in (None, 1):
        return [work(*call) for call in calls]

    from joblib import Parallel, delayed

    on_threads = Parallel(n_jobs=n_jobs, require="sharedmem")
    return on_threads(delayed(work)(*call) for call in calls)
