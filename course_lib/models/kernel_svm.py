from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_is_fitted

from course_lib.arrays import Array
from course_lib.kernels.gram import Kernel, lazy_gram
from course_lib.models.kernel_machine import KernelMachine
from course_lib.models.svm import SVM, ClassWeight, Solver
from course_lib.solvers._engine.threads import one_thread


class KernelSVM(SVM, KernelMachine):
    """f(x) = Σ αᵢ k(xᵢ, x) + b, minimizing ½ αᵀKα + C Σ sᵢ max(0, 1 − yᵢ f(xᵢ)).

    `kernel` is one of `course_lib.kernels` (None means `RBF(gamma=1.0)`), a function from two
    collections to their Gram matrix, or "precomputed". Then X is a Gram matrix itself: a row for
    each example and a column for each training example. `C=float("inf")` is the hard margin.

    `class_weight` multiplies the weights s: "balanced", or a dictionary by label.

    `solver` is "dense", which holds the Gram matrix and solves exactly, "working_set", which does
    neither, or "auto": dense up to 1,000 rows. `tol` is the duality gap to reach, by default 1e-6
    and 1e-3 for the two. The working-set solver gives up after `max_rounds`, and with `progress`
    shows a bar once it has run for two seconds.

    Fitted: the signed `alpha_`, `b_`, the row numbers `support_`, their rows `support_vectors_`,
    `duality_gap_`, `solver_`, `n_iter_`, and `kernel_`, the kernel as it was when fitted.
    """

    def __init__(
        self,
        kernel: Kernel | Literal["precomputed"] | None = None,
        C: float = 1.0,
        *,
        class_weight: ClassWeight = None,
        tol: float | None = None,
        solver: Solver = "auto",
        max_rounds: int | None = None,
        progress: bool = True,
    ) -> None:
        self.kernel = kernel
        self.C = C
        self.class_weight = class_weight
        self.tol = tol
        self.solver = solver
        self.max_rounds = max_rounds
        self.progress = progress

    def fit(
        self,
        X: Any,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        *,
        near: SVM | None = None,
    ) -> Self:
        """`near` is a model fitted to nearly the same problem. Starting from it saves time."""
        X = self._examples(X, fitting=True)
        self._fit(self.kernel_, X, y, sample_weight, near)
        return self

    def decision_function(self, X: Any) -> Array:
        check_is_fitted(self)
        X, alpha = self._examples(X, fitting=False), self.alpha_[self.support_]
        if self.kernel_ == "precomputed":
            return X @ self.alpha_ + self.b_
        if self._w is not None:
            return X @ self._w + self.b_
        K = lazy_gram(self.kernel_, X, self.support_vectors_)
        # Single precision is three times as fast. Use it if it blurs far less than training did.
        blur = K.rough_error * np.linalg.norm(alpha)
        rough = self.solver_ == "working_set" and bool(blur < self._tol() / 10)
        with one_thread(when=not self._is_wide()):
            return K.times(np.arange(len(X)), np.arange(len(alpha)), alpha, rough) + self.b_
