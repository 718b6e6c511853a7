"""Three ways to find the same Levenberg-Marquardt step, each the cheapest for some shape of data.

With H the hidden outputs, H̃ those plus a 1, and slopes G = (1 − H²)·v, row n of the Jacobian is
J[n] = [G[:, n] ⊗ x̃[n], H̃[:, n]]. That structure lets `Kernel` and `Pairs` do without J.
"""

import math
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from scipy.linalg.blas import dgemm, dsyrk

from flipecoc.core.nets.cholesky import solve_damped
from flipecoc.core.support.types import Array

BATCH_FLOATS = 800_000  # the working set of a batch of nets
BLOCK_FLOATS = 130_000  # the matrices that are solved together, which should stay in cache
BLOCK_ROWS = 1200
PAIR_FLOATS = 20_000_000  # the most memory spent on keeping the inputs' pair products
LARGE = 2500  # matrices of more rows than this are never copied

#: From some nets of the batch, and their μ, to their steps.
Steps: TypeAlias = Callable[[Array, Array], Array]


class System(ABC):
    """The linear algebra of an epoch, for any batch of nets on these inputs (x̃ as columns)."""

    #: Batches start at multiples of this many nets.
    stack = 1

    def __init__(self, inputs: Array, n_nodes: int) -> None:
        self.inputs, self.n_nodes = inputs, n_nodes
        self.rows = np.ascontiguousarray(inputs.T)
        self.n_weights = n_nodes * (len(inputs) + 1) + 1
        self._memory = threading.local()

    @property
    def batch_size(self) -> int:
        n_rows = len(self.rows)
        per_net = min(n_rows, self.n_weights) ** 2 + 4 * self.n_nodes * n_rows
        return self.stack * max(1, BATCH_FLOATS // (per_net * self.stack))

    @abstractmethod
    def linearise(self, slopes: Array, hidden: Array, errors: Array) -> Steps:
        """Do the part that μ does not change. The result holds until the next call on this thread."""

    def scratch(self, name: str, *shape: int) -> Array:
        """An array that this thread reuses, because fresh memory costs as much as the arithmetic on it."""
        memory, size = self._memory.__dict__, math.prod(shape)
        if name not in memory or len(memory[name]) < size:
            memory[name] = np.zeros(size)
        return memory[name][:size].reshape(shape)

    def jacobian_t_times(self, slopes: Array, hidden: Array, vectors: Array) -> Array:
        first = ((slopes * vectors[:, None]) @ self.rows).reshape(len(vectors), -1)
        second = (hidden @ vectors[:, :, None])[:, :, 0]
        return np.concatenate([first, second, vectors.sum(axis=1, keepdims=True)], axis=1)

    def solve(self, fill: Callable[[Array, Array], object], vectors: Array, nets: Array, mu: Array) -> Array:
        """Solve for each net, a few at a time; `fill(nets, out)` writes their matrices."""
        size = vectors.shape[1]
        room = self.scratch("work", min(len(nets), max(1, BLOCK_FLOATS // size**2)), size, size)
        for few in _blocks(len(nets), len(room)):
            fill(some := nets[few], work := room[: len(some)])
            solve_damped(work, vectors[few], mu[few])
        return vectors

    def solve_stored(self, matrices: Array, vectors: Array, nets: Array, mu: Array) -> Array:
        if matrices.shape[1] <= LARGE:
            return self.solve(lambda few, out: matrices.take(few, 0, out, "clip"), vectors, nets, mu)
        for i, net in enumerate(nets):
            diagonal = matrices[net].diagonal().copy()
            solve_damped(matrices[net : net + 1], vectors[i : i + 1], mu[i : i + 1])
            _mirror(matrices[net])
            np.fill_diagonal(matrices[net], diagonal)
        return vectors


class Kernel(System):
    """For fewer rows than weights: solve (JJᵀ + μI)α = e and step Jᵀα.

    JJᵀ = (GᵀG) ∘ (X̃X̃ᵀ) + H̃ᵀH̃, and X̃X̃ᵀ is the same for every net and epoch.
    """

    def __init__(self, inputs: Array, n_nodes: int) -> None:
        super().__init__(inputs, n_nodes)
        self.shared = self.rows @ inputs if len(self.rows) <= LARGE else None

    def linearise(self, slopes: Array, hidden: Array, errors: Array) -> Steps:
        n_nets, _, n_rows = slopes.shape
        kernels, blocks = self.scratch("kernels", n_nets, n_rows, n_rows), _blocks(n_rows, 512)
        for kernel, g, h in zip(kernels, slopes, _with_ones(hidden), strict=True):
            for rows in blocks:
                np.matmul(g.T[rows].copy(), g, out=kernel[rows])
                kernel[rows] *= self.rows[rows] @ self.inputs if self.shared is None else self.shared[rows]
                dgemm(1.0, h.T, h.T[rows], 1.0, kernel[rows].T, trans_b=1, overwrite_c=1)  # += H̃ᵀH̃

        def steps(nets: Array, mu: Array) -> Array:
            alpha = self.solve_stored(kernels, errors.take(nets, 0), nets, mu)
            chosen = slice(None) if len(nets) == n_nets else nets  # All of them need no copy.
            return self.jacobian_t_times(slopes[chosen], hidden[chosen], alpha)

        return steps


class Pairs(System):
    """JᵀJ from pair products, in half the arithmetic.

    The entry for hidden weights (a, k) and (b, l) is Σₙ G[a]G[b] · x̃[k]x̃[l], symmetric in (a, b) and in
    (k, l). So only pairs a ≤ b and k ≤ l are summed, and the inputs' pairs serve every net and epoch.
    Jᵀe comes from the same products as the output weights' entries, with e as one more row of H̃.
    """

    def __init__(self, inputs: Array, n_nodes: int, stacked: bool) -> None:
        super().__init__(inputs, n_nodes)
        self.input_pairs = _pair_products(inputs, np.empty((_n_pairs(len(inputs)), len(self.rows))))
        # A net of few nodes has too few pairs to keep BLAS busy, so a fixed number share one product.
        if stacked and n_nodes <= 4:
            self.stack = 25 if n_nodes <= 2 else 5
        layout = self._layout()
        self.n_sums = layout.max() + 1
        # Cholesky reads only the upper triangle, so the lower is filled from one place, which is quicker.
        self.matrix_layout, self.vector_layout = np.triu(layout[:-1, :-1]), layout[-1, :-1].copy()

    def linearise(self, slopes: Array, hidden: Array, errors: Array) -> Steps:
        n_nets, h, n_rows = slopes.shape
        sums = self.scratch("sums", n_nets, self.n_sums)
        for nets in _blocks(n_nets, self.stack):
            # Nodes come first here, so that products of two nodes run over unbroken memory.
            # Places in the stack that have no net hold old numbers, whose sums are dropped.
            for i, rows in enumerate(_blocks(n_rows, BLOCK_ROWS)):
                n_real, n = errors[nets, rows].shape
                g, others = self.scratch("g", h, self.stack, n), self.scratch("others", h + 2, self.stack, n)
                g[:, :n_real] = slopes[nets, :, rows].swapaxes(0, 1)
                others[:h, :n_real] = hidden[nets, :, rows].swapaxes(0, 1)
                others[h], others[h + 1, :n_real] = 1, errors[nets, rows]
                parts = [part[:n_real].reshape(n_real, -1) for part in self._sums(g, others, rows)]
                if i == 0:
                    np.concatenate(parts, axis=1, out=sums[nets])
                else:
                    sums[nets] += np.concatenate(parts, axis=1, out=self.scratch("more", n_real, self.n_sums))

        def fill(nets: Array, out: Array) -> None:
            chosen = sums[nets[0], None] if len(nets) == 1 else sums.take(nets, 0)  # One needs no copy.
            chosen.take(self.matrix_layout, 1, out, "wrap")

        gradients = sums.take(self.vector_layout, axis=1)
        return lambda nets, mu: self.solve(fill, gradients.take(nets, 0), nets, mu)

    def _sums(self, g: Array, others: Array, rows: slice) -> list[Array]:
        """Over some rows, for each net: Σ G[a]G[b]·x̃[k]x̃[l], Σ G[a]·H̃[b]·x̃[k], and Σ H̃[a]H̃[b]."""
        (h, stack, n), d = g.shape, len(self.inputs)
        pairs = _pair_products(g, self.scratch("products", _n_pairs(h), stack, n))
        first = (pairs.reshape(-1, n) @ self.input_pairs[:, rows].T).reshape(len(pairs), stack, -1)
        if stack == 1 and d < h:  # The same sums, by the smaller outer product.
            outer = np.multiply(others, self.inputs[:, rows], out=self.scratch("products", h + 2, d, n))
            mixed = (outer.reshape(-1, n) @ g[:, 0].T).T
        else:
            outer = np.multiply(g[:, None], others, out=self.scratch("products", h, h + 2, stack, n))
            mixed = (self.inputs[:, rows] @ outer.reshape(-1, n).T).T
        last = others.swapaxes(0, 1)[:, :-1] @ others.transpose(1, 2, 0)
        return [first.swapaxes(0, 1), mixed.reshape(-1, stack, d).swapaxes(0, 1), last]

    def _layout(self) -> Array:
        """For each entry of [J e]ᵀ[J e], its place among a net's sums. The last, eᵀe, is not used."""
        h, d = self.n_nodes, len(self.inputs)
        first = _pair_numbers(h)[:, None, :, None] * _n_pairs(d) + _pair_numbers(d)[None, :, None, :]
        mixed = first.max() + 1 + np.arange(h * (h + 2) * d).reshape(h, h + 2, d).mT.reshape(h * d, h + 2)
        last = mixed.max() + 1 + np.arange((h + 1) * (h + 2)).reshape(h + 1, h + 2)
        last = np.vstack([last, [*last[:, -1], 0]])
        return np.block([[first.reshape(h * d, h * d), mixed], [mixed.T, last]])


class Jacobian(System):
    """JᵀJ summed over blocks of J's rows, for data whose pair products would not fit in memory."""

    def linearise(self, slopes: Array, hidden: Array, errors: Array) -> Steps:
        grams = self.scratch("grams", len(slopes), self.n_weights, self.n_weights)
        for gram, g, h in zip(grams, slopes, _with_ones(hidden), strict=True):
            for i, rows in enumerate(_blocks(len(self.rows), 256)):
                outer = g[:, None, rows] * self.inputs[:, rows]
                block = np.vstack([outer.reshape(-1, outer.shape[-1]), h[:, rows]])
                dsyrk(1.0, block.T, beta=float(i > 0), c=gram.T, trans=1, overwrite_c=True)  # += blockᵀblock
            _mirror(gram)
        gradients = self.jacobian_t_times(slopes, hidden, errors)
        return lambda nets, mu: self.solve_stored(grams, gradients[nets], nets, mu)


def choose_system(inputs: Array, n_nodes: int, *, stacked: bool) -> System:
    d, n_rows = inputs.shape
    n_weights = n_nodes * (d + 1) + 1
    if n_rows < n_weights:
        return Kernel(inputs, n_nodes)
    if n_weights <= LARGE and n_rows * _n_pairs(d) <= PAIR_FLOATS:
        return Pairs(inputs, n_nodes, stacked)
    return Jacobian(inputs, n_nodes)


def _mirror(matrix: Array) -> None:
    """Copy the lower triangle to the upper, with no temporary of the matrix's size."""
    for i in range(len(matrix) - 1):
        matrix[i, i + 1 :] = matrix[i + 1 :, i]


def _blocks(length: int, size: int) -> list[slice]:
    return [slice(start, start + size) for start in range(0, length, size)]


def _with_ones(hidden: Array) -> Array:
    return np.concatenate([hidden, np.ones_like(hidden[:, :1])], axis=1)


def _n_pairs(size: int) -> int:
    return size * (size + 1) // 2


def _pair_products(values: Array, out: Array) -> Array:
    """values[a] * values[b] for a ≤ b, in the order of `_pair_numbers`."""
    start = 0
    for a in range(len(values)):
        np.multiply(values[a], values[a:], out=out[start : (start := start + len(values) - a)])
    return out


def _pair_numbers(size: int) -> Array:
    numbers = np.zeros((size, size), dtype=np.intp)
    a, b = np.triu_indices(size)
    numbers[a, b] = numbers[b, a] = np.arange(len(a))
    return numbers
