"""Improve some of the α while all the others stay fixed."""

from collections.abc import Callable

import numpy as np

from course_lib.arrays import Array
from course_lib.solvers.dual import Dual, Solution


def best_alpha(
    solve: Callable[[Dual], Solution], K: Array, g: Array, alpha: Array, lo: Array, hi: Array
) -> Array:
    """Their change solves a problem of the same form as the dual, with g = p − Kα in place of p."""
    reach = 1000 * (np.abs(alpha).max() + 1 / (K.diagonal().mean() or 1))  # for no bound
    down = np.where(np.isinf(lo), -reach, lo - alpha)
    up = np.where(np.isinf(hi), reach, hi - alpha)
    change = solve(Dual((K + K.T) / 2, g - np.median(g), down, up)).alpha
    return np.select([change == lo - alpha, change == hi - alpha], [lo, hi], alpha + change)
