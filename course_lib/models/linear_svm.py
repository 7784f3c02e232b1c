from typing import Self

from numpy.typing import ArrayLike

from course_lib.kernels import Linear
from course_lib.models.base import LinearClassifier, all_or_nothing
from course_lib.models.svm import SVM, ClassWeight, Solver


class LinearSVM(SVM, LinearClassifier):
    """Minimizes ½‖w‖² + C Σ sᵢ max(0, 1 − yᵢ f(xᵢ)). `C=float("inf")` is the hard margin.

    `class_weight`, `tol`, `solver`, `max_rounds`, `progress` and `near` are as in `KernelSVM`.

    Fitted: `w_`, `b_`, the signed `alpha_` with w = Σ αᵢxᵢ, the row numbers `support_`, their
    rows `support_vectors_`, `costs_`, `duality_gap_`, `solver_` and `n_iter_`.
    """

    def __init__(
        self,
        C: float = 1.0,
        *,
        class_weight: ClassWeight = None,
        tol: float | None = None,
        solver: Solver = "auto",
        max_rounds: int | None = None,
        progress: bool = True,
    ) -> None:
        self.C = C
        self.class_weight = class_weight
        self.tol = tol
        self.solver = solver
        self.max_rounds = max_rounds
        self.progress = progress

    @all_or_nothing
    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        *,
        near: SVM | None = None,
    ) -> Self:
        self._fit(Linear(), self._rows(X, fitting=True), y, sample_weight, near)
        return self
