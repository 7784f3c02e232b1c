"""Kernels. kernel(A, B) is the Gram matrix: entry (i, j) is k(A[i], B[j])."""

from course_lib.kernels.objects import CountingKernel, ObjectKernel
from course_lib.kernels.pairs import Pairwise
from course_lib.kernels.quantum import Fidelity
from course_lib.kernels.sets import MMD, mmd
from course_lib.kernels.strings import Positional, Spectrum
from course_lib.kernels.trees import Subtree
from course_lib.kernels.vectors import (
    KMOD,
    RBF,
    Exponential,
    Linear,
    Polynomial,
    Sigmoid,
    VectorKernel,
    squared_distances,
)
