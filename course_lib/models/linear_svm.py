from dataclasses import dataclass

from numpy.typing import ArrayLike

from course_lib.arrays import Array
from course_lib.kernels import Linear
from course_lib.kernels.gram import Kernel
from course_lib.models.base import LinearClassifier
from course_lib.models.svm import SVM


@dataclass(repr=False, eq=False)
class LinearSVM(SVM, LinearClassifier):
    """Minimizes ½‖w‖² + C Σ sᵢ max(0, 1 − yᵢ f(xᵢ)). `C=float("inf")` is the hard margin.

    The other options are those of `KernelSVM`. So is what is fitted, and also `w_` = Σ αᵢxᵢ.
    """

    C: float = 1.0

    def _kernel_and_examples(self, X: ArrayLike) -> tuple[Kernel, Array]:
        return Linear(), self._rows(X, fitting=True)
