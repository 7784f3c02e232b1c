import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from pytest import approx
from scipy.spatial.distance import cdist
from sklearn.metrics import pairwise

from course_lib import kernels

points = arrays(float, st.tuples(st.integers(1, 8), st.just(2)), elements=st.floats(-3, 3))


@given(points, points)
def test_kernels_match_scikit_learn(A, B):
    assert kernels.RBF(0.3)(A, B) == approx(pairwise.rbf_kernel(A, B, 0.3))
    assert kernels.Sigmoid(0.3, 2)(A, B) == approx(pairwise.sigmoid_kernel(A, B, 0.3, 2))
    assert kernels.Polynomial(3, 0.3, 2)(A, B) == approx(
        pairwise.polynomial_kernel(A, B, 3, 0.3, 2)
    )


def test_kernels_that_scikit_learn_lacks():
    a, b = [[0, 0]], [[3, 4]]
    assert kernels.Exponential(0.3)(a, b).item() == approx(np.exp(-1.5))
    assert kernels.KMOD(3, sigma=2, amplitude=5)(a, b).item() == approx(5 * (np.exp(3 / 29) - 1))


@given(points)
def test_true_kernels_are_positive_semidefinite(X):
    for kernel in (
        kernels.Linear,
        kernels.Polynomial,
        kernels.RBF,
        kernels.KMOD,
        kernels.Exponential,
    ):
        assert np.linalg.eigvalsh(kernel()(X, X)).min() > -1e-9


@pytest.mark.parametrize(
    ("kernel", "A", "message"),
    [
        (kernels.RBF(-1), [[1]], "gamma must be"),
        (kernels.RBF("scale"), [[1]], "gamma must be a number"),
        (kernels.Polynomial(1.5), [[1]], "whole number"),
        (kernels.RBF(), [1], "one row per example"),
        (kernels.RBF(), [[1, 2]], "A has 2 features and B has 1"),
    ],
)
def test_bad_kernel_input(kernel, A, message):
    with pytest.raises(ValueError, match=message):
        kernel(A, [[1]])


@pytest.mark.parametrize("shift", [0, 10, 1e9])
@pytest.mark.parametrize("d", [1, 2, 40])
def test_distances_keep_their_digits_far_from_the_origin(shift, d):
    X = shift + np.random.default_rng(0).normal(size=(30, d))
    X = np.vstack([X, X[:5], X[:5] + 1e-6])
    squared = kernels.squared_distances(X, X)
    assert squared == approx(cdist(X, X, "sqeuclidean"), rel=1e-12, abs=0)
    assert np.array_equal(squared, squared.T)
