import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from pytest import approx
from sklearn.metrics import pairwise

from course_lib import KernelSVM, LinearSVM, datasets, features, kernels, losses

points = arrays(float, st.tuples(st.integers(1, 8), st.just(2)), elements=st.floats(-3, 3))
RANDOM_SETS = [
    datasets.blobs,
    datasets.xor_clouds,
    datasets.rings,
    datasets.moons,
    datasets.spirals,
]


def test_losses():
    scores, y = [-1, 0, -0.5, 2], [1, 1, -1, 1]
    assert losses.zero_one(scores, y).tolist() == [1, 1, 0, 0]
    assert losses.perceptron(scores, y).tolist() == [1, 0, 0, 0]
    assert losses.hinge(scores, y).tolist() == [2, 1, 0.5, 0]
    assert losses.hinge(scores, -1).tolist() == [0, 1, 0.5, 3]


def test_a_column_of_scores_is_refused_instead_of_broadcast():
    with pytest.raises(ValueError, match="one number per example"):
        losses.hinge([[1], [2]], [1, -1])


def test_feature_maps():
    assert features.absorb_bias([[2, 3]]).tolist() == [[2, 3, 1]]
    assert features.paraboloid([[2, 3]]).tolist() == [[2, 3, 13]]
    assert features.diagonal_fold([[2, 3]]).tolist() == [[16]]
    with pytest.raises(ValueError, match="2 features"):
        features.quadratic([[1, 2, 3]])


@given(points, points)
def test_the_quadratic_map_has_the_squared_dot_product_as_its_kernel(A, B):
    explicit = features.quadratic(A) @ features.quadratic(B).T
    assert explicit == approx(kernels.Polynomial(coef0=0)(A, B), abs=1e-9)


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


@pytest.mark.parametrize("make", RANDOM_SETS)
def test_toy_sets_are_seeded_balanced_and_learnable(make):
    X, y = make(200)
    assert (X.shape, y.sum()) == ((200, 2), 0)
    assert np.array_equal(X, make(200)[0])
    assert not np.array_equal(X, make(200, seed=1)[0])
    assert KernelSVM(kernels.RBF(3), 10).fit(X, y).score(*make(200, seed=1)) > 0.9
    assert (LinearSVM().fit(X, y).score(X, y) > 0.95) == (make is datasets.blobs)


def test_penguins():
    X, y = datasets.penguins("Adelie", "Gentoo", ["body_mass_g"])
    assert ((y < 0).sum(), (y > 0).sum(), X[0, 0]) == (151, 123, 3750)
    with pytest.raises(ValueError, match="Chinstrap"):
        datasets.penguins("Emperor", "Gentoo")


def test_checking_an_answer_loads_no_heavy_library():
    script = """
import sys
from course_lib import check
check("linear_scores", lambda w, b, X: X @ w + b)
assert not {"sklearn", "matplotlib", "pandas", "scipy"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
