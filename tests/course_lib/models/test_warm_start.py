"""`fit(near=...)` may change the time that a fit takes, and nothing else."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from course_lib import KernelSVM, LinearSVM, datasets, kernels, solvers
from tests.course_lib.solvers.certificate import gap_from_scratch

powers = st.floats(-2, 2)


@given(seed=st.integers(0, 99), C=powers, gamma=powers, step=st.floats(-1, 1))
def test_a_fit_from_a_nearby_model_is_optimal(seed, C, gamma, step):
    X, y = datasets.moons(60, 0.3, seed=seed)
    near = KernelSVM(kernels.RBF(10 ** (gamma + step / 3)), 10 ** (C + step)).fit(X, y)
    X[0] += step
    model = KernelSVM(kernels.RBF(10**gamma), 10**C).fit(X, y, near=near)
    assert gap_from_scratch(model, model.kernel(X, X), y) < 1e-6


def test_a_model_of_other_data_does_no_harm():
    X, y = datasets.blobs(40, 0.9)
    exact = LinearSVM().fit(X, y).w_
    for other in (X[:30], y[:30]), (X, -y), (X[::-1], y):
        assert LinearSVM().fit(X, y, near=LinearSVM(50).fit(*other)).w_ == approx(exact, abs=1e-6)


def test_from_the_optimum_refining_takes_one_step():
    X, y = datasets.moons()
    dual = solvers.svm_dual(kernels.RBF()(X, X), y, 1)
    exact = solvers.solve_dual(dual)
    refined = solvers.refine(dual, exact.alpha)
    assert refined.steps == 1
    assert refined.alpha == approx(exact.alpha, abs=1e-6)
    assert np.array_equal(refined.alpha != 0, exact.alpha != 0)
