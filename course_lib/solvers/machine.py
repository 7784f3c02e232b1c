"""A trained SVM: f(x) = Σ αᵢ k(xᵢ, x) + b."""

from typing import Any, NamedTuple

import numpy as np

from course_lib.arrays import Array, take


class Machine(NamedTuple):
    kernel: Any
    X: Any
    y: Array
    costs: Array
    """Each example's C, which is the bound on its |α|."""
    alpha: Array
    b: float
    gap: float
    steps: int
    w: Any = None
    """Σ αᵢxᵢ, under the linear kernel."""

    def __call__(self, points: Any) -> Array:
        """The score f(x) of each point."""
        if self.w is not None:
            return points @ self.w + self.b
        if self.kernel == "precomputed":  # a point is then its kernel value with each example
            return points @ self.alpha + self.b
        return self.kernel(points, take(self.X, self.support)) @ self.alpha[self.support] + self.b

    @property
    def support(self) -> Array:
        """The rows of the support vectors. No other example counts in f."""
        return np.flatnonzero(self.alpha)

    @property
    def squared_norm(self) -> float:
        """‖w‖² = αᵀKα = Σ αᵢ (f(xᵢ) − b)"""
        if self.w is not None:
            return float(self.w @ self.w)
        return float(self.alpha[self.support] @ (self(take(self.X, self.support)) - self.b))
