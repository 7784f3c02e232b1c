"""The dual from a good guess, such as the α of a moment ago, when a slider stood a little apart.

If we knew which α are free, the optimum would be one linear system: f = p on those, and Σα = 0.
So solve it for the guess's free α, and mend that set wherever the answer shows it to be wrong.
"""

from itertools import count

import numpy as np

from course_lib.arrays import Array
from course_lib.solvers._engine.fast_smo import fast_smo
from course_lib.solvers._engine.interior_finish import by_interior_point
from course_lib.solvers._engine.subproblem import best_alpha
from course_lib.solvers.dual import Dual, Solution, duality_gap, recover_b

MANY_FREE = 250
"""A step's cost grows as the cube of the number of free α, and has doubled by this many."""


def smo_then_refine(dual: Dual, alpha: Array) -> Solution | None:
    """The optimum from any feasible α, or None if this way does not find it."""
    K, p, lo, hi = dual
    if alpha.any() and (found := refine(dual, alpha, patience=25)):  # a slider moved a little
        return found
    alpha, steps = fast_smo(K, p - K @ alpha, alpha, lo, hi, 0.03, limit := 3 * len(p))
    # Each α that is free by mistake costs `refine` a step, so first settle most of them.
    free = np.flatnonzero((lo < alpha) & (alpha < hi))
    if steps == limit and 40 < len(free) < len(p) / 2:  # SMO crawls, as it does at a large C
        problem = K[np.ix_(free, free)], (p - K @ alpha)[free], alpha[free], lo[free], hi[free]
        alpha[free] = best_alpha(by_interior_point, *problem)
    elif len(free) > MANY_FREE / 2:
        alpha, more = fast_smo(K, p - K @ alpha, alpha, lo, hi, 1e-3, limit)
        steps += more
    found = refine(dual, alpha)
    return found and found._replace(steps=steps + found.steps)


def refine(dual: Dual, guess: Array, patience: float = 0) -> Solution | None:
    """The optimum, or None if it is not near. The guess must be feasible, and the dual convex."""
    K, p, lo, hi = dual
    alpha, g = guess.copy(), p - K @ guess
    free = (lo < alpha) & (alpha < hi)
    stored = isinstance(K, np.ndarray)
    # In cheap steps. By then, another solver would have been as quick.
    patience = patience or 30 + len(p) / (2 if stored else 12)
    for steps in count(1):
        rows = np.flatnonzero(free)
        patience -= 1 + (len(rows) / MANY_FREE) ** 3
        if patience < 0 or (len(rows) > MANY_FREE and not stored):
            break
        if len(rows):
            K_free, now = K[rows], alpha[rows]
            change, b = _newton(K_free[:, rows], g[rows])
            # Go as far as the box allows. An α that reaches its wall is no longer free.
            wall = np.where(change > 0, hi[rows], lo[rows])
            with np.errstate(divide="ignore", invalid="ignore"):
                room = np.where(change == 0, np.inf, (wall - now) / change)
            t = min(room.min(), 1)
            stopped = room <= t * (1 + 1e-9)
            alpha[rows] = np.where(stopped, wall, now + t * change)
            g -= (alpha[rows] - now) @ K_free
            free[rows[stopped]] = False
            if t < 1:
                continue
        else:
            b = recover_b(dual, alpha, g)
        # Free the α that most want to leave their walls.
        pull = np.where(free, 0, np.where(alpha == lo, g - b, b - g))
        if not pull.max() > 1e-9:
            return _certified(dual, alpha, steps)
        worst = np.argsort(-pull)[: 1 + len(rows) // 6]
        free[worst[pull[worst] > 1e-9]] = True
    return None


def _newton(K: Array, g: Array) -> tuple[Array, float]:
    """The change and the b with K change + b = g and Σ change = 0."""
    if len(g) == 1:
        return np.zeros(1), g[0]
    # Since Σ change = 0, a constant added to K does no harm. The ridge is for a singular K.
    K = K + (K[0, 0] or 1)
    K.flat[:: len(g) + 1] *= 1 + 1e-13
    at_zero_b, per_unit_b = np.linalg.solve(K, np.column_stack([g - g[0], np.ones(len(g))])).T
    b = at_zero_b.sum() / per_unit_b.sum()
    change = at_zero_b - b * per_unit_b
    return change - change.mean(), b + g[0]


def _certified(dual: Dual, alpha: Array, steps: int) -> Solution | None:
    dust = 1e-11 * np.abs(alpha).max()  # an α that rounding keeps off its wall would look free
    alpha = np.select([alpha < dual.lo + dust, alpha > dual.hi - dust], [dual.lo, dual.hi], alpha)
    g = dual.p - dual.K @ alpha  # afresh, so that the proof does not rest on the steps
    b = recover_b(dual, alpha, g)
    gap = duality_gap(dual, alpha, b, g)
    balanced = abs(alpha.sum()) <= 1e-10 * np.abs(alpha).sum()
    return Solution(alpha, b, gap, steps) if balanced and gap < 1e-9 else None
