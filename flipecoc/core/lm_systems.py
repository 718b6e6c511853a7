"""Three ways to set up the same Levenberg-Marquardt step, each the cheapest for some shape of data.

With H the hidden outputs, H̃ those plus a 1, and slopes G = (1 − H²)·v, row n of the Jacobian is
J[n] = [G[:, n] ⊗ x̃[n], H̃[:, n]]. That structure lets the first two ways do without J.
"""

from abc import ABC, abstractmethod

import numpy as np

from flipecoc.core.common import Array

BATCH_FLOATS = 1_000_000  # the working set of a batch of nets, which should stay in cache
BLOCK_FLOATS = 50_000  # the same for a block of rows
PAIR_FLOATS = 20_000_000  # the most memory spent on keeping the inputs' pair products
LARGE = 2500  # matrices of more rows than this are never copied


class System(ABC):
    """The linear system of one epoch, for any batch of nets on these inputs (x̃ as columns)."""

    #: Batches start at multiples of this many nets.
    stack = 1

    def __init__(self, inputs: Array, n_nodes: int) -> None:
        self.inputs, self.n_nodes = inputs, n_nodes
        self.rows = np.ascontiguousarray(inputs.T)
        self.n_weights = n_nodes * (len(inputs) + 1) + 1

    @property
    def batch_size(self) -> int:
        n_rows = len(self.rows)
        per_net = min(n_rows, self.n_weights) ** 2 + 4 * self.n_nodes * n_rows
        return self.stack * max(1, BATCH_FLOATS // (per_net * self.stack))

    @abstractmethod
    def matrices(self, slopes: Array, hidden: Array) -> Array:
        """The symmetric matrix of each net, before damping."""

    def build(self, slopes: Array, hidden: Array, errors: Array) -> tuple[Array, Array]:
        """JᵀJ and Jᵀe."""
        return self.matrices(slopes, hidden), self.jacobian_t_times(slopes, hidden, errors)

    def steps(self, solutions: Array, slopes: Array, hidden: Array, nets: Array) -> Array:
        return solutions

    def jacobian_t_times(self, slopes: Array, hidden: Array, vectors: Array) -> Array:
        first = ((slopes * vectors[:, None]) @ self.rows).reshape(len(vectors), -1)
        second = (hidden @ vectors[:, :, None])[:, :, 0]
        return np.concatenate([first, second, vectors.sum(axis=1, keepdims=True)], axis=1)


class Kernel(System):
    """For fewer rows than weights: solve (JJᵀ + μI)α = e and step Jᵀα.

    JJᵀ = (GᵀG) ∘ (X̃X̃ᵀ) + H̃ᵀH̃, and X̃X̃ᵀ is the same for every net and epoch.
    """

    def __init__(self, inputs: Array, n_nodes: int) -> None:
        super().__init__(inputs, n_nodes)
        self.shared = self.rows @ inputs if len(self.rows) <= LARGE else None

    def matrices(self, slopes: Array, hidden: Array) -> Array:
        n_nets, _, n_rows = slopes.shape
        kernels = np.empty((n_nets, n_rows, n_rows))
        for kernel, g, h in zip(kernels, slopes, _with_ones(hidden), strict=True):
            for rows in _blocks(n_rows, 512):
                np.matmul(g.T[rows].copy(), g, out=kernel[rows])
                kernel[rows] *= self.rows[rows] @ self.inputs if self.shared is None else self.shared[rows]
                kernel[rows] += h.T[rows].copy() @ h
        return kernels

    def build(self, slopes: Array, hidden: Array, errors: Array) -> tuple[Array, Array]:
        return self.matrices(slopes, hidden), errors

    def steps(self, solutions: Array, slopes: Array, hidden: Array, nets: Array) -> Array:
        return self.jacobian_t_times(slopes[nets], hidden[nets], solutions)


class Pairs(System):
    """JᵀJ from pair products, in half the arithmetic.

    The entry for hidden weights (a, k) and (b, l) is Σₙ G[a]G[b] · x̃[k]x̃[l], symmetric in (a, b) and in
    (k, l). So only pairs a ≤ b and k ≤ l are summed, and the inputs' pairs serve every net and epoch.
    """

    def __init__(self, inputs: Array, n_nodes: int, stacked: bool) -> None:
        super().__init__(inputs, n_nodes)
        self.input_pairs = np.ascontiguousarray(_pair_products(inputs[None])[0].T)
        # A net of few nodes has too few pairs to keep BLAS busy, so several share one product.
        if stacked and n_nodes <= 4:
            self.stack = 25 if n_nodes <= 2 else 5
        self.layout = self._layout()

    def matrices(self, slopes: Array, hidden: Array) -> Array:
        n_nets, n_nodes, n_rows = slopes.shape
        with_ones = _with_ones(hidden)
        sums = []
        for nets in _blocks(n_nets, self.stack):
            total = sum(
                self._sums(slopes[nets, :, rows], with_ones[nets, :, rows], rows)
                for rows in _blocks(n_rows, max(64, BLOCK_FLOATS // (self.stack * n_nodes * (n_nodes + 1))))
            )
            sums.append(total)
        return np.concatenate(sums).take(self.layout, axis=1)

    def _sums(self, g: Array, h: Array, rows: slice) -> Array:
        """Every distinct entry of JᵀJ over some rows: the hidden, the mixed and the output block."""
        n_nets, _, n_rows = g.shape
        pairs = _pair_products(g, padded_to=self.stack).reshape(-1, n_rows)
        first = (pairs @ self.input_pairs[rows]).reshape(self.stack, -1)[:n_nets]
        if len(self.inputs) < self.n_nodes:  # The same sums Σₙ G[a]·H̃[b]·x̃[k], by the smaller outer product.
            mixed = g @ (h[:, :, None] * self.inputs[:, rows]).reshape(n_nets, -1, n_rows).mT
        else:
            mixed = (g[:, :, None] * h[:, None]).reshape(n_nets, -1, n_rows) @ self.rows[rows]
        return np.hstack([first, mixed.reshape(n_nets, -1), (h @ h.mT).reshape(n_nets, -1)])

    def _layout(self) -> Array:
        """For each entry of JᵀJ, its place in the result of `_sums`."""
        h, d = self.n_nodes, len(self.inputs)
        first = _pair_numbers(h)[:, None, :, None] * (d * (d + 1) // 2) + _pair_numbers(d)[None, :, None, :]
        mixed = first.max() + 1 + np.arange(h * (h + 1) * d).reshape(h, h + 1, d).mT.reshape(h * d, h + 1)
        last = mixed.max() + 1 + np.arange((h + 1) ** 2).reshape(h + 1, h + 1)
        return np.block([[first.reshape(h * d, h * d), mixed], [mixed.T, last]])


class Jacobian(System):
    """JᵀJ summed over blocks of J's rows, for data whose pair products would not fit in memory."""

    def matrices(self, slopes: Array, hidden: Array) -> Array:
        from scipy.linalg.blas import dsyrk

        grams = np.zeros((len(slopes), self.n_weights, self.n_weights))
        for gram, g, h in zip(grams, slopes, _with_ones(hidden), strict=True):
            for rows in _blocks(len(self.rows), 512):
                outer = g[:, None, rows] * self.inputs[:, rows]
                block = np.vstack([outer.reshape(-1, outer.shape[-1]), h[:, rows]])
                dsyrk(1.0, block.T, beta=1.0, c=gram.T, trans=1, overwrite_c=True)
            _mirror(gram)
        return grams


def choose_system(inputs: Array, n_nodes: int, *, stacked: bool) -> System:
    d, n_rows = inputs.shape
    n_weights = n_nodes * (d + 1) + 1
    if n_rows < n_weights:
        return Kernel(inputs, n_nodes)
    if n_weights <= LARGE and n_rows * d * (d + 1) // 2 <= PAIR_FLOATS:
        return Pairs(inputs, n_nodes, stacked)
    return Jacobian(inputs, n_nodes)


def solve_damped(matrices: Array, right_sides: Array, mu: Array, nets: Array) -> Array:
    """Solve (M + μI)x = b by Cholesky for the given nets; NaN where that fails."""
    from scipy.linalg.lapack import dposv

    size = matrices.shape[1]
    solutions = right_sides[nets]
    in_place = size > LARGE
    damped = matrices if in_place else matrices[nets]
    diagonals = damped.reshape(len(damped), -1)[:, :: size + 1]
    undamped = diagonals.copy() if in_place else None
    diagonals += (mu if in_place else mu[nets])[:, None]
    for place, solution in zip(nets if in_place else range(len(nets)), solutions, strict=True):
        # The transpose is in Fortran order, so LAPACK works where the numbers lie, on one triangle.
        if dposv(damped[place].T, solution, 1, 1, 1)[2]:
            solution[:] = np.nan
        if in_place:
            _mirror(damped[place])
    if in_place:
        diagonals[:] = undamped
    return solutions


def _mirror(matrix: Array) -> None:
    """Copy the lower triangle to the upper, with no temporary of the matrix's size."""
    for i in range(len(matrix) - 1):
        matrix[i, i + 1 :] = matrix[i + 1 :, i]


def _blocks(length: int, size: int) -> list[slice]:
    return [slice(start, start + size) for start in range(0, length, size)]


def _with_ones(hidden: Array) -> Array:
    return np.concatenate([hidden, np.ones_like(hidden[:, :1])], axis=1)


def _pair_products(values: Array, padded_to: int = 1) -> Array:
    """values[:, a] * values[:, b] for a ≤ b, in the order of `_pair_numbers`; padding nets are zero."""
    n_nets, size, n_rows = values.shape
    products = np.empty((padded_to, size * (size + 1) // 2, n_rows))
    products[n_nets:] = 0
    start = 0
    for a in range(size):
        np.multiply(values[:, a, None], values[:, a:], out=products[:n_nets, start : start + size - a])
        start += size - a
    return products


def _pair_numbers(size: int) -> Array:
    numbers = np.zeros((size, size), dtype=np.intp)
    a, b = np.triu_indices(size)
    numbers[a, b] = numbers[b, a] = np.arange(len(a))
    return numbers
