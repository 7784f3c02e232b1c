"""A quantum fidelity kernel, simulated exactly, with one qubit for each feature."""

from dataclasses import dataclass, replace
from functools import reduce
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from course_lib.arrays import Array, as_rows, require_whole
from course_lib.kernels.vectors import VectorKernel

MAX_QUBITS = 10
"""A state has 2^qubits amplitudes."""


@dataclass
class Fidelity(VectorKernel):
    """k(a, b) = |⟨ψ(a)|ψ(b)⟩|²

    ψ starts as |0…0⟩. Each layer puts every qubit through a Hadamard gate, and then turns the
    amplitude of each basis state z ∈ {+1, −1}^d by exp(−i × angle / 2), where

        angle = Σ scales[q] x[q] z[q] + coupling × Σ x[q] x[q+1] z[q] z[q+1].

    `scales` is one number, or one for each qubit. With `coupling=0` no qubits are entangled.
    """

    scales: ArrayLike = 1.0
    coupling: float = 0.0
    layers: int = 1

    def gram(self, A: Array, B: Array) -> Array:
        return np.abs(self.states(A).conj() @ self.states(B).T) ** 2

    def states(self, X: ArrayLike) -> Array:
        """ψ(x) for each row of X: its 2^d complex amplitudes."""
        turn = self._turns(*_terms(as_rows(X)))
        psi = turn / np.sqrt(turn.shape[1])  # the first Hadamard gates make all amplitudes equal
        for _ in range(self.layers - 1):
            psi = psi @ _hadamards(turn.shape[1]) * turn
        return psi

    def gradient(self, X: ArrayLike) -> Array:
        """∂K/∂θ for the Gram matrix of X: one matrix for each entry of `theta`."""
        inputs, signs = _terms(as_rows(X))
        turn, H = self._turns(inputs, signs), _hadamards(signs.shape[1])
        each, d = inputs.T[:, :, None] * signs[:, None, :], (len(signs) + 1) // 2
        terms = np.concatenate([each[:d], [each[d:].sum(axis=0)]])  # what each θ multiplies
        psi, change = np.eye(len(H))[0], np.zeros_like(terms)
        for _ in range(self.layers):
            psi = psi @ H * turn
            change = change @ H * turn - 0.5j * terms * psi  # the product rule
        half = 2 * np.real((psi @ psi.conj().T) * (change.conj() @ psi.T))
        return half + half.mT

    def theta(self, qubits: int) -> Array:
        """The settings that can be trained: each qubit's scale, and then the coupling."""
        if np.shape(self.scales) not in [(), (qubits,)]:
            raise ValueError(f"scales must be one number, or {qubits}: one for each feature.")
        theta = np.append(np.broadcast_to(self.scales, qubits), self.coupling).astype(float)
        if not np.isfinite(theta).all():
            raise ValueError("scales and coupling must be finite numbers.")
        return theta

    def with_theta(self, theta: Array) -> Self:
        return replace(self, scales=tuple(theta[:-1].tolist()), coupling=float(theta[-1]))

    def _turns(self, inputs: Array, signs: Array) -> Array:
        """exp(−i × angle / 2), with a row for each example and a column for each basis state."""
        require_whole(layers=self.layers)
        d = (len(signs) + 1) // 2
        theta = self.theta(d)
        rates = np.append(theta[:d], np.full(d - 1, theta[d]))
        return np.exp(-0.5j * ((inputs * rates) @ signs))


def _terms(X: Array) -> tuple[Array, Array]:
    """The angle's 2d − 1 terms, x[q] z[q] and then x[q] x[q+1] z[q] z[q+1], as their x and z parts.

    The x parts have a column for each term, and the z parts a row.
    """
    if (d := X.shape[1]) > MAX_QUBITS:
        raise ValueError(f"At most {MAX_QUBITS} qubits are simulated, and X has {d} features.")
    bits = np.arange(2**d) >> np.arange(d)[::-1, None] & 1
    z = 1.0 - 2 * bits
    return np.hstack([X, X[:, :-1] * X[:, 1:]]), np.vstack([z, z[:-1] * z[1:]])


def _hadamards(amplitudes: int) -> Array:
    """A Hadamard gate on every qubit, as one matrix."""
    gate = np.array([[1, 1], [1, -1]])
    return reduce(np.kron, [gate] * (amplitudes.bit_length() - 1)) / np.sqrt(amplitudes)
