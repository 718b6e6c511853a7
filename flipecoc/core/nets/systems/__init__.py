"""Three ways to find the same Levenberg-Marquardt step, each the cheapest for some shape of data.

The step solves (JᵀJ + μI)·step = Jᵀe. The Jacobian J has a row for each data row n, and a column for each
weight. In the letters of `net.py`, with a for a node and k for an input, its entries are

    ∂f[n] / ∂W[a, k] = G[a, n]·x̃[k, n]        ∂f[n] / ∂v[a] = H[a, n]        ∂f[n] / ∂c = 1

So J[n] = [G[:, n] ⊗ x̃[:, n], H̃[:, n]], where H̃ is H with a row of ones below it.

- `jacobian` builds J and multiplies, as a textbook does. Read it first.
- `kernel` solves a smaller system when there are fewer rows than weights.
- `pairs` gets JᵀJ in half the arithmetic, without J.

Training magnifies rounding. To reorder a sum, to change the shape of a matrix product or to move one of
the limits that choose between ways of computing changes the results behind users' links.
"""

from flipecoc.core.nets.net import count_weights
from flipecoc.core.nets.systems.base import BATCH_FLOATS, LARGE, System, blocks
from flipecoc.core.nets.systems.jacobian import Jacobian
from flipecoc.core.nets.systems.kernel import Kernel
from flipecoc.core.nets.systems.pairs import Pairs, count_pairs
from flipecoc.core.support.types import Array

__all__ = ["BATCH_FLOATS", "LARGE", "PAIR_FLOATS", "System", "blocks", "choose_system"]

#: The most memory spent on keeping the products of pairs of inputs.
PAIR_FLOATS = 20_000_000


def choose_system(
    inputs: Array, n_nodes: int, sample_weights: Array | None = None, *, stacked: bool
) -> System:
    """Choose the cheapest way for these inputs. `stacked` says that many nets will be trained on them."""
    n_inputs, n_rows = inputs.shape
    n_weights = count_weights(inputs, n_nodes)
    if n_rows < n_weights:
        return Kernel(inputs, n_nodes, sample_weights)
    if n_weights <= LARGE and n_rows * count_pairs(n_inputs) <= PAIR_FLOATS:
        return Pairs(inputs, n_nodes, sample_weights, stacked=stacked)
    return Jacobian(inputs, n_nodes, sample_weights)
