"""Run independent pieces of training on threads; BLAS and LAPACK do the work outside the GIL."""

from collections.abc import Callable, Sequence

from flipecoc.core.support.progress import Progress, part
from flipecoc.core.support.types import T


def map_threads(
    work: Callable[[int, Progress], T], pieces: Sequence[int], n_jobs: int | None, progress: Progress
) -> list[T]:
    """`work(piece, its progress)` for each piece, in order. `n_jobs` is as in scikit-learn."""
    calls = [
        (piece, part(progress, i / len(pieces), (i + 1) / len(pieces))) for i, piece in enumerate(pieces)
    ]
    if n_jobs in (None, 1):
        return [work(*call) for call in calls]
    from joblib import Parallel, delayed

    return Parallel(n_jobs=n_jobs, require="sharedmem")(delayed(work)(*call) for call in calls)
