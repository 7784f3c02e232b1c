"""The six kernels on vectors."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from course_lib.arrays import Array, as_rows, require_positive
from course_lib.kernels.base import Tunable


class VectorKernel(Tunable, ABC):
    """A kernel on rows of numbers. A subclass needs only `gram`."""

    def __call__(self, A: ArrayLike, B: ArrayLike) -> Array:
        A, B = as_rows(A, "A"), as_rows(B, "B")
        if A.shape[1] != B.shape[1]:
            raise ValueError(f"A has {A.shape[1]} features and B has {B.shape[1]}.")
        return self.gram(A, B)

    @abstractmethod
    def gram(self, A: Array, B: Array) -> Array:
        """k(a, b) for each row a of A and each row b of B."""


def squared_distances(A: Array, B: Array) -> Array:
    """‖a − b‖² = ‖a‖² + ‖b‖² − 2 a·b, for each row a of A and each row b of B."""
    origin = B[0].astype(float) if len(B) else 0.0  # any will do, and a near one keeps digits
    a = A - origin
    b = a if B is A else B - origin
    lengths = (a * a).sum(axis=1)[:, None] + (b * b).sum(axis=1)
    squared = lengths - 2 * (a @ b.T)
    # For points close together the terms cancel and leave rounding error, so subtract those.
    i, j = np.nonzero(squared < 0.01 * lengths)
    squared[i, j] = sum((1.0 * u[i] - v[j]) ** 2 for u, v in zip(A.T, B.T, strict=True))
    return squared


@dataclass
class Linear(VectorKernel):
    """k(a, b) = a·b"""

    def gram(self, A: Array, B: Array) -> Array:
        return A @ B.T


@dataclass
class Polynomial(VectorKernel):
    """k(a, b) = (γ a·b + coef0)^degree"""

    degree: int = 2
    gamma: float = 1.0
    coef0: float = 1.0

    def gram(self, A: Array, B: Array) -> Array:
        require_positive(degree=self.degree, gamma=self.gamma)
        if self.degree % 1:
            raise ValueError(f"degree must be a whole number, not {self.degree!r}.")
        return (self.gamma * (A @ B.T) + self.coef0) ** self.degree


@dataclass
class RBF(VectorKernel):
    """k(a, b) = exp(−γ ‖a − b‖²)"""

    gamma: float = 1.0

    def gram(self, A: Array, B: Array) -> Array:
        require_positive(gamma=self.gamma)
        return np.exp(-self.gamma * squared_distances(A, B))


@dataclass
class Exponential(VectorKernel):
    """k(a, b) = exp(−γ ‖a − b‖)"""

    gamma: float = 1.0

    def gram(self, A: Array, B: Array) -> Array:
        require_positive(gamma=self.gamma)
        return np.exp(-self.gamma * np.sqrt(squared_distances(A, B)))


@dataclass
class KMOD(VectorKernel):
    """k(a, b) = amplitude · [exp(γ / (‖a − b‖² + σ²)) − 1], a kernel with moderate decrease."""

    gamma: float = 1.0
    sigma: float = 1.0
    amplitude: float = 1.0

    def gram(self, A: Array, B: Array) -> Array:
        require_positive(gamma=self.gamma, sigma=self.sigma, amplitude=self.amplitude)
        return self.amplitude * np.expm1(self.gamma / (squared_distances(A, B) + self.sigma**2))


@dataclass
class Sigmoid(VectorKernel):
    """k(a, b) = tanh(γ a·b + coef0). Not positive semidefinite, so a kernel in name only."""

    gamma: float = 1.0
    coef0: float = 0.0

    def gram(self, A: Array, B: Array) -> Array:
        require_positive(gamma=self.gamma)
        return np.tanh(self.gamma * (A @ B.T) + self.coef0)
