"""What the two SVMs share: from examples, a kernel and weights to α and b."""

import warnings
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.class_weight import compute_class_weight

from course_lib.arrays import Array, require_positive, take
from course_lib.kernels import RBF, Linear, VectorKernel
from course_lib.kernels.gram import (
    Gram,
    StoredGram,
    as_gram,
    lazy_gram,
    require_symmetric,
    whole_gram,
)
from course_lib.models.base import BinaryClassifier
from course_lib.models.progress import gap_bar
from course_lib.solvers import refine, solve_dual, solve_working_set, svm_dual
from course_lib.solvers._engine.threads import one_thread
from course_lib.solvers.exact import Solution, is_convex

Solver = Literal["auto", "dense", "working_set"]
ClassWeight = dict[Any, float] | Literal["balanced"] | None

AUTO_DENSE_ROWS = 1000
"""The dense solver's time grows as N³, and at this size is still a fraction of a second."""
MAX_DENSE_ROWS = 10_000
"""It holds a few N × N matrices, of 800 MB each at this size."""
DEFAULT_TOL = {"dense": 1e-6, "working_set": 1e-3}


class SVM(BinaryClassifier):
    C: float
    class_weight: ClassWeight
    tol: float | None
    solver: Solver
    max_rounds: int | None
    progress: bool

    def _fit(
        self, kernel: Any, X: Any, y: ArrayLike, sample_weight: ArrayLike | None, near: "SVM | None"
    ) -> None:
        y = self._signs(y, len(X))
        costs = self._costs(y, sample_weight)
        used = np.flatnonzero(costs)  # a row of weight 0 is as good as absent
        self.solver_ = self._choose_solver(len(used))
        if kernel == "precomputed":
            K = as_gram(X, len(X), len(X))
            examples = K if len(used) == len(X) else K[np.ix_(used, used)]
        else:
            examples = take(X, used)
        if linear := type(kernel) is Linear:
            # Moving the origin changes only b, and keeps the digits of data that lie far from it.
            center = examples.mean(axis=0)
            examples -= center
        # Threads pay only for large factorizations, and for kernels over many features.
        large = len(used) > AUTO_DENSE_ROWS and (self.solver_ == "dense" or self._is_wide())
        with one_thread(when=not large):
            problem = kernel, examples, y[used], costs[used]
            guess = self._guess(near, y, costs)
            solution = None if guess is None else _refined(*problem, guess[used])
            solution = solution or self._solve(*problem)
        self.alpha_ = np.zeros(len(y))
        self.alpha_[used] = solution.alpha
        self._w: Any = solution.alpha @ examples if linear else None
        self.b_ = solution.b - (float(self._w @ center) if linear else 0)
        self.duality_gap_, self.n_iter_ = solution.gap, solution.steps
        self.support_ = np.flatnonzero(self.alpha_)
        self.support_vectors_ = take(X, self.support_)
        self._warn_if_short()

    def _costs(self, y: Array, sample_weight: ArrayLike | None) -> Array:
        """C sᵢ for each row."""
        require_positive(C=self.C)
        s = np.ones(len(y)) if sample_weight is None else np.asarray(sample_weight, dtype=float)
        if s.shape != y.shape:
            raise ValueError(f"sample_weight must have shape {y.shape}, not {s.shape}.")
        _check_weights(s, y, "sample_weight")
        if self.class_weight is not None:
            second = (y > 0).astype(int)
            per_class = compute_class_weight(
                self.class_weight, classes=self.classes_, y=self.classes_[second], sample_weight=s
            )
            s = s * per_class[second]
            _check_weights(s, y, "class_weight")
        return np.where(s > 0, self.C, 0.0) * s

    def _guess(self, near: "SVM | None", y: Array, costs: Array) -> Array | None:
        """near's α, stretched to this C, if that is feasible here."""
        if near is None or near.alpha_.shape != y.shape:
            return None
        stretch = 1 if np.isinf([self.C, near.C]).any() else self.C / near.C
        size = (stretch * y * near.alpha_).clip(min=0)
        alpha = y * np.where(size > costs * (1 - 1e-12), costs, size)
        return alpha if abs(alpha.sum()) < 1e-10 * size.sum() else None

    def _choose_solver(self, n: int) -> str:
        if self.solver not in get_args(Solver):
            raise ValueError(f"solver must be one of {get_args(Solver)}, not {self.solver!r}.")
        if self.solver == "dense" and n > MAX_DENSE_ROWS:
            raise ValueError(f"The dense solver takes at most {MAX_DENSE_ROWS:,} rows, not {n:,}.")
        limits = {"tol": self.tol, "max_rounds": self.max_rounds}
        require_positive(**{name: value for name, value in limits.items() if value is not None})
        if self.tol is not None and self.tol >= 1:
            raise ValueError(f"tol is a share of the objective, so below 1, not {self.tol!r}.")
        if self.solver == "auto":
            return "dense" if n <= AUTO_DENSE_ROWS else "working_set"
        return self.solver

    def _is_wide(self) -> bool:
        return getattr(self, "n_features_in_", 0) >= 32

    def _tol(self) -> float:
        return self.tol or DEFAULT_TOL[self.solver_]

    def _solve(self, kernel: Any, examples: Any, y: Array, costs: Array) -> Solution:
        if self.solver_ == "dense":
            return solve_dual(svm_dual(whole_gram(kernel, examples), y, costs))
        if kernel == "precomputed":
            gram: Gram = StoredGram(require_symmetric(examples))
        else:
            gram = lazy_gram(kernel, examples, examples)
            if not isinstance(kernel, VectorKernel):
                sample = np.arange(0, len(y), len(y) // 500 + 1)
                require_symmetric(gram.block(sample, sample), sample)
        with gap_bar(self._tol(), self.progress) as on_progress:
            return solve_working_set(
                svm_dual(gram, y, costs), self._tol(), self.max_rounds, on_progress
            )

    def _warn_if_short(self) -> None:
        if np.isnan(self.duality_gap_):
            message = (
                "The Gram matrix has negative eigenvalues, so the problem is not convex and no "
                "optimum is promised. The model is where SMO came to rest."
            )
        elif self.duality_gap_ > self._tol():
            message = (
                f"The solver stopped at a duality gap of {self.duality_gap_:.1e}, short of "
                f"tol={self._tol():g}. Standardize the features, or lower C."
            )
            if self.solver_ == "working_set":
                message += f" It ran {self.n_iter_} rounds."
                message += ' A larger max_rounds or solver="dense" may help.'
        else:
            return
        warnings.warn(message, ConvergenceWarning, stacklevel=4)


def _refined(kernel: Any, examples: Any, y: Array, costs: Array, guess: Array) -> Solution | None:
    """Only for a Gram matrix known to be valid: with another, a gap of 0 would prove nothing."""
    valid, K = type(kernel) in (RBF, Linear), None
    if isinstance(kernel, VectorKernel) and len(y) <= AUTO_DENSE_ROWS:
        K = as_gram(kernel(examples, examples), len(y), len(y))
        valid = valid or is_convex(K)
    if not valid:
        return None
    gram = lazy_gram(kernel, examples, examples) if K is None else K
    return refine(svm_dual(gram, y, costs), guess)


def _check_weights(s: Array, y: Array, name: str) -> None:
    if not (np.isfinite(s) & (s >= 0)).all():
        raise ValueError(f"{name} must be finite and not negative.")
    if len(np.unique(y[s > 0])) < 2:
        raise ValueError(f"Rows of zero weight are left out, and {name} leaves one class or none.")
