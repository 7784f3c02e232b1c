"""Regression: ½‖w‖² + C Σ loss(y − f), with real y, and b unpenalized as everywhere."""

import numpy as np

from course_lib.arrays import Array
from course_lib.solvers.dual import Dual, Solution
from course_lib.solvers.exact import solve_dual


def ridge(X: Array, y: Array, C: float) -> tuple[Array, float]:
    """The w and b for the squared loss. From the means, (XᵀX + I / 2C) w = Xᵀy."""
    center = X.mean(axis=0)
    X = X - center
    w = np.linalg.solve(X.T @ X + np.eye(X.shape[1]) / (2 * C), X.T @ y)
    return w, float(y.mean() - center @ w)


def kernel_ridge(K: Array, y: Array, C: float) -> tuple[Array, float]:
    """The α and b for the squared loss: (K + I / 2C) α + b = y, and Σα = 0."""
    system = K + np.eye(len(y)) / (2 * C)
    u, v = np.linalg.solve(system, np.column_stack([y, np.ones(len(y))])).T
    b = u.sum() / v.sum()
    return u - b * v, float(b)


def svr_dual(K: Array, y: Array, C: float, epsilon: float) -> Dual:
    """The loss max(0, |y − f| − ε) is two hinges, so each example appears twice.

    Its first α pulls f up to y − ε, and its second pulls f down to y + ε.
    """
    zero, cost = np.zeros(len(y)), np.full(len(y), C)
    p = np.append(y - epsilon, y + epsilon)
    return Dual(np.tile(K, (2, 2)), p, lo=np.append(zero, -cost), hi=np.append(cost, zero))


def solve_svr(K: Array, y: Array, C: float, epsilon: float) -> Solution:
    """The α and b for the ε-insensitive loss. An example's α is the sum of its two."""
    middle, reach = (y.max() + y.min()) / 2, np.ptp(y) / 2
    if reach <= epsilon:  # a flat tube holds every point
        return Solution(np.zeros(len(y)), float(middle), 0.0, 0)
    # The solver is made for targets between −1 and 1.
    both, b, gap, steps = solve_dual(svr_dual(K, (y - middle) / reach, C / reach, epsilon / reach))
    return Solution(reach * both.reshape(2, -1).sum(axis=0), float(middle + reach * b), gap, steps)
