"""The exact solver: interior-point steps, then a finish that puts α exactly on its bounds."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import LinAlgError, cho_factor, lstsq

from course_lib.arrays import Array, as_examples, require_positive
from course_lib.solvers._engine.interior_point import Iterate, interior_point, rounding_error
from course_lib.solvers.dual import Dual, NotSeparableError, duality_gap, recover_b, svm_dual
from course_lib.solvers.smo import smo

MAX_STEPS = 100
EXACT = 1e-10
"""A gap below this ends the search."""
CUTOFFS = (1e-15, 1e-8)
"""Singular values to treat as 0 in the finish. The second is for a K that is all but singular."""


class Solution(NamedTuple):
    alpha: Array
    b: float
    gap: float
    """The relative duality gap; NaN if K is not positive semidefinite."""
    steps: int


def solve_svm(K: ArrayLike, y: ArrayLike, C: float = 1.0) -> Solution:
    """The signed α and the b that minimize ½ αᵀKα + C Σ max(0, 1 − y f), with f = Kα + b."""
    K, y = as_examples(K, y)
    require_positive(C=C)
    if K.shape != (len(y), len(y)) or abs(y.sum()) == len(y):
        raise ValueError(f"K must be {len(y)} × {len(y)}, and y must hold both −1 and +1.")
    return solve_dual(svm_dual(K, y, C))


def solve_dual(dual: Dual) -> Solution:
    """Minimize ½ αᵀKα − pᵀα subject to Σα = 0 and lo ≤ α ≤ hi."""
    K = _conditioned(dual.K)
    alpha, steps = _local_optimum(dual) if K is None else _optimum(dual._replace(K=K))
    b = recover_b(dual, alpha)
    gap = np.nan if K is None else duality_gap(dual, alpha, b)
    if np.isinf(dual.hi).any() and (dual.p * (dual.K @ alpha + b)).min() <= 0:
        raise NotSeparableError
    return Solution(alpha, b, gap, steps)


def is_convex(K: Array) -> bool:
    """Whether αᵀKα ≥ 0 whenever Σα = 0, up to rounding."""
    return _conditioned(K) is not None


def _optimum(dual: Dual) -> tuple[Array, int]:
    K, p, _, hi = dual
    best, best_gap, stale = np.zeros(len(p)), np.inf, 0
    for steps, iterate in enumerate(interior_point(dual, MAX_STEPS), 1):
        norm = iterate.alpha @ K @ iterate.alpha
        if np.isinf(hi).any() and hulls_touch(K, iterate.alpha, norm):
            raise NotSeparableError
        remaining = iterate.complementarity / (abs(p @ iterate.alpha - norm / 2) or 1)
        if remaining > 1e-6 and steps < MAX_STEPS:
            continue
        stale += 1
        for cutoff in CUTOFFS:
            alpha = _finish(dual, iterate, cutoff)
            if (gap := duality_gap(dual, alpha, recover_b(dual, alpha))) < best_gap:
                best, best_gap, stale = alpha, gap, 0
            if gap < EXACT:
                return best, steps
        if stale >= 3 and (best_gap < 1e-7 or remaining < 1e-18):  # down to rounding noise
            break
    return best, steps


def _local_optimum(dual: Dual) -> tuple[Array, int]:
    """Newton's method needs a convex problem. SMO only needs to go downhill inside a box."""
    if np.isinf(dual.hi).any():
        raise ValueError(
            "A Gram matrix with negative eigenvalues has no hard margin. Use a finite C."
        )
    alpha, steps = np.zeros(len(dual.p)), 0
    for step in smo(dual):
        alpha, steps = step.alpha, steps + 1
    return alpha, steps


def _conditioned(K: Array) -> Array | None:
    """A positive semidefinite K with the same optimal α, or None if the problem is not convex.

    Since Σα = 0, neither centering the points nor adding a constant changes αᵀKα.
    """
    noise = 4 * len(K) * np.finfo(float).eps * np.abs(K).max()
    means = K.mean(axis=0)
    K = K - means - means[:, None] + means.mean()
    if np.abs(K).max() <= noise:  # the points all coincide
        return np.ones_like(K)
    K += np.abs(K.diagonal()).mean()
    try:
        cho_factor(K + np.diag(rounding_error(K) / 2), check_finite=False)
    except LinAlgError:
        eigenvalues, vectors = np.linalg.eigh(K)
        # The second term forgives a Gram matrix that was computed in single precision.
        if eigenvalues[0] < -noise - 1e-6 * eigenvalues[-1]:
            return None
        root = vectors * np.sqrt(np.maximum(eigenvalues, 0))
        return root @ root.T
    return K


def hulls_touch(K: Any, alpha: Array, norm: float) -> bool:
    """α averages each class into a point, and no margin is wider than those two are apart."""
    squared_distance = norm / (np.abs(alpha).sum() / 2) ** 2
    return bool(squared_distance < 1e-14 * K.diagonal().mean())


def _finish(dual: Dual, iterate: Iterate, cutoff: float) -> Array:
    """Put α on the bounds it is heading for, then solve for the free α and b: f = p and Σα = 0."""
    K, p, lo, hi = dual
    alpha = np.where(iterate.at_lo, lo, np.where(iterate.at_hi, hi, iterate.alpha))
    free = ~(iterate.at_lo | iterate.at_hi)
    while free.any():
        scale = K.diagonal().mean()
        border = np.full((free.sum(), 1), scale)
        system = np.block([[K[np.ix_(free, free)], border], [border.T, np.zeros((1, 1))]])
        wanted_b = p[free] - K[free] @ alpha
        missing = np.append(wanted_b - wanted_b.mean(), -scale * alpha.sum())
        # Least squares, because duplicate points make the system singular.
        alpha[free] += lstsq(system, missing, lapack_driver="gelsy", cond=cutoff)[0][:-1]
        dust = 1e-12 * np.abs(alpha).max()
        at_lo, at_hi = free & (alpha < lo + dust), free & (alpha > hi - dust)
        if not (at_lo | at_hi).any():
            break
        alpha = np.where(at_lo, lo, np.where(at_hi, hi, alpha))
        free &= ~(at_lo | at_hi)
    balanced = abs(alpha.sum()) <= 1e-10 * np.abs(alpha).sum()
    return alpha if balanced else np.clip(iterate.alpha, lo, hi)
