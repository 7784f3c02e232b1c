from typing import Any, Literal, Self

from numpy.typing import ArrayLike
from sklearn.utils.validation import check_is_fitted

from course_lib.arrays import Array
from course_lib.kernels.gram import Kernel
from course_lib.models.base import all_or_nothing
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
    `costs_`, which holds each row's C sᵢ, `duality_gap_`, `solver_`, `n_iter_`, and `kernel_`,
    the kernel as it was when fitted.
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

    @all_or_nothing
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
        # Single precision is three times as fast. Use it if it blurs far less than training did.
        blur = self.tol_ / 10 if self.solver_ == "working_set" else 0
        with one_thread(when=not self._is_wide()):
            return self._scores(X, blur)
