"""The dual at sizes where K does not fit in memory.

The solver keeps α and g = p − Kα for all the points. α is optimal when no α that can rise has a
higher g than an α that can fall, and the largest such difference is the *violation*. A round
improves the α of a small working set, then updates g with the columns of K whose α changed.
"""

from collections.abc import Callable

import numpy as np

from course_lib.arrays import Array
from course_lib.kernels.gram import Gram, LinearGram, is_valid
from course_lib.solvers._engine import low_rank
from course_lib.solvers._engine.active_set import refine
from course_lib.solvers._engine.convexity import is_convex
from course_lib.solvers._engine.fast_smo import fast_smo
from course_lib.solvers._engine.interior_finish import by_interior_point
from course_lib.solvers._engine.row_cache import RowCache
from course_lib.solvers._engine.subproblem import best_alpha
from course_lib.solvers.dual import Dual, Solution, duality_gap, recover_b
from course_lib.solvers.exact import solve_dual

SIZE = 384
"""Of a working set. Larger ones save rounds, and cost more for each."""
SMO_STEPS = 600
"""A round that needs more has met an ill-conditioned problem, where Newton's method is faster."""
NEWTON_MAX_FREE = 1500
"""Newton's method pays only if all the free α fit in one working set."""


def solve_working_set(
    dual: Dual,
    tol: float = 1e-3,
    max_rounds: int | None = None,
    on_progress: Callable[[float], None] = lambda gap: None,
) -> Solution:
    """Solve to a duality gap of tol, or as far as max_rounds and rounding allow. K is a `Gram`.

    It also brings the violation under 5 tol, because a small gap alone can leave single scores
    far from the optimum's. `on_progress` is called now and then with the gap so far.
    """
    state = _State(dual, on_progress)
    max_rounds = max_rounds or 5000 + len(dual.p) // 10
    goal = 5 * tol
    while state.rounds < max_rounds and not state.stalled:
        violation = state.violation()
        if violation > goal:
            state.descend(max(goal, 0.05 * violation), max_rounds)
        elif goal > tol / 50 and state.worth_polishing():
            goal = tol / 50
        elif (gap := state.gap()) > tol:
            goal = violation * max(0.01, 0.7 * tol / gap)
            state.stalled = violation <= 0
        elif state.checked:
            break
        else:
            state.recheck()
    if not state.checked:
        state.recheck()
    b = recover_b(dual, state.alpha, state.g)
    return Solution(state.alpha, b, state.gap() if state.looks_convex() else np.nan, state.rounds)


class _State:
    def __init__(self, dual: Dual, on_progress: Callable[[float], None]) -> None:
        self.dual, self.on_progress = dual, on_progress
        self.K: Gram = dual.K
        self.alpha, self.g = np.zeros(len(dual.p)), dual.p.astype(float)
        self.recent = np.empty(0, dtype=int)  # the last working set, newest members first
        self.hard = bool(np.isinf(dual.hi).any())
        self.rough = self.K.rough_error > 0 and not self.hard
        self.cache = RowCache(self.K, np.arange(len(self.alpha)), self.rough)
        self.last_checked = self.alpha.copy()
        self.rounds, self.smo_is_slow, self.checked, self.stalled = 0, False, False, False
        if isinstance(self.K, LinearGram) and self.K.A.shape[1] <= low_rank.MAX_FEATURES:
            self.alpha, self.smo_is_slow = low_rank.linear_start(self.K.A, dual, on_progress), True
            everything = np.arange(len(self.alpha))
            self.g -= self.K.times(everything, everything, self.alpha)

    def extremes(self, rows: Array | slice = slice(None)) -> tuple[float, float]:
        """The highest g among the α that can rise, and the lowest among those that can fall."""
        alpha, g = self.alpha[rows], self.g[rows]
        rising, falling = g[alpha < self.dual.hi[rows]], g[alpha > self.dual.lo[rows]]
        return rising.max(initial=-np.inf), falling.min(initial=np.inf)

    def violation(self, rows: Array | slice = slice(None)) -> float:
        highest, lowest = self.extremes(rows)
        return highest - lowest

    def free(self) -> Array:
        return np.flatnonzero((self.dual.lo < self.alpha) & (self.alpha < self.dual.hi))

    def worth_polishing(self) -> bool:
        """Where SMO crawls, scores are sensitive. A few Newton rounds add little to a long fit."""
        return self.smo_is_slow and self.rounds >= 40 and len(self.free()) <= SIZE

    def gap(self) -> float:
        return duality_gap(self.dual, self.alpha, recover_b(self.dual, self.alpha, self.g), self.g)

    def descend(self, goal: float, max_rounds: int) -> None:
        """Work on the active points until they meet the goal, then bring the rest up to date."""
        self._shrink()
        active, before = self.cache.points, self.alpha.copy()
        self.checked = blurred = False
        while (violation := self.violation(active)) > goal and self.rounds < max_rounds:
            if self.stalled or (blurred := self._blur(self.alpha - self.last_checked) > violation):
                break
            self.g[active] -= self.cache.times(*self._round(active, max(0.3 * violation, goal / 2)))
            if self.rounds % 10 == 0:
                self.on_progress(self.gap())
        rest = np.delete(np.arange(len(before)), active)
        changed = np.flatnonzero(self.alpha != before)
        self.g[rest] -= self.K.times(rest, changed, (self.alpha - before)[changed], self.rough)
        if blurred:
            self.recheck()

    def recheck(self) -> None:
        """Recompute g in double precision, for the points near the margin.

        One that is far from it, with α on the right bound, adds exactly 0 to the gap.
        """
        highest, lowest = self.extremes()
        blur = self._blur(self.alpha)
        reach = 0.01 + abs(highest - lowest) + 100 * blur
        near = np.flatnonzero(np.abs(self.g - (highest + lowest) / 2) < reach)
        support = np.flatnonzero(self.alpha)
        self.g[near] = self.dual.p[near] - self.K.times(near, support, self.alpha[support])
        self.last_checked, self.checked = self.alpha.copy(), True
        self.rough &= blur < 0.02

    def _blur(self, change: Array) -> float:
        """About how much error single precision has put into g, over this change in α."""
        return self.rough * self.K.rough_error * float(np.linalg.norm(change))

    def _shrink(self) -> None:
        """Keep the active points and their cache while that serves. Then take the violators."""
        _, _, lo, hi = self.dual
        highest, lowest = self.extremes()
        violates = (self.alpha < hi) & (self.g >= lowest)
        violates |= (self.alpha > lo) & (self.g <= highest)
        covered = violates[self.cache.points].sum() == violates.sum()
        roomy = self.cache.capacity >= 0.7 * np.count_nonzero(self.alpha)
        if not (covered and roomy and self.cache.rough == self.rough):
            del self.cache  # before the next one is allocated
            self.cache = RowCache(self.K, np.flatnonzero(violates), self.rough)
            self.recent = self.recent[violates[self.recent]]

    def looks_convex(self) -> bool:
        """Certain for a kernel known to be valid. For others, judged on some support vectors."""
        support = np.flatnonzero(self.alpha)
        sample = support[:: len(support) // 1000 + 1]
        return is_valid(self.K.kernel) or is_convex(self.K.block(sample, sample))

    def _round(self, active: Array, tol: float) -> tuple[Array, Array]:
        """Improve one working set. Returns the rows whose α changed, and by how much."""
        _, p, lo, hi = self.dual
        free = self.free()
        newton = self._newton_pays(len(free))
        rows = self._choose(active, free if newton else self.recent[: SIZE // 2])
        precise = newton or self.last_checked.any()  # after a recheck, only fine work is left
        K, old = self.K.block(rows, rows, self.rough and not precise), self.alpha[rows]
        problem = K, self.g[rows], old, lo[rows], hi[rows]
        if newton:
            new = best_alpha(_from_near_zero if is_valid(self.K.kernel) else solve_dual, *problem)
        else:
            new, steps = fast_smo(*problem, tol, SMO_STEPS)
            self.smo_is_slow |= steps == SMO_STEPS
        if self.hard and np.abs(new).max() > 2 * np.abs(self.alpha).max():
            # α is growing fast. If these points cannot be separated, this says so.
            solve_dual(Dual(K, p[rows], lo[rows], hi[rows]))
        change = new - old
        gain = change @ self.g[rows] - change @ (K @ change) / 2
        self.stalled = gain <= 0 or np.allclose(new, old, rtol=1e-15, atol=0)
        self.alpha[rows], self.recent = new, rows
        self.rounds += max(1, round((len(rows) / SIZE) ** 3))  # a large set counts for its cost
        return rows[change != 0], change[change != 0]

    def _newton_pays(self, free: int) -> bool:
        """Its cost grows as free³. With many free α, wait until SMO has spent about as much."""
        if free <= SIZE:
            return self.smo_is_slow or self.rounds > 1000
        return free <= NEWTON_MAX_FREE and self.rounds > 100 + 3 * (free / 200) ** 3

    def _choose(self, active: Array, kept: Array) -> Array:
        """The worst violators on each side, then the points kept from before.

        Without the kept ones, each round would undo much of the last.
        """
        taken = np.zeros(len(self.alpha), dtype=bool)
        taken[kept] = True
        chosen, wanted = [], max(SIZE, len(kept)) // 4
        for sign, bound in (1, self.dual.hi), (-1, self.dual.lo):
            movable = active[(self.alpha[active] != bound[active]) & ~taken[active]]
            if len(movable) > wanted:
                movable = movable[np.argpartition(-sign * self.g[movable], wanted)[:wanted]]
            taken[movable] = True
            chosen.append(movable)
        return np.concatenate([*chosen, kept])


def _from_near_zero(dual: Dual) -> Solution:
    """For a round's change in α, which is small once most α have found their place."""
    return refine(dual, np.zeros(len(dual.p)), patience=150) or by_interior_point(dual)
