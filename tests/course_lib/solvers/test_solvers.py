from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.optimize import approx_fprime

from course_lib import LinearSVM, datasets, features, kernels, solvers

seeds = st.integers(0, 2**31)
any_kernel = st.sampled_from(
    [kernels.Linear(), kernels.Polynomial(), kernels.RBF(0.1), kernels.RBF(10), kernels.KMOD()]
)


def awkward_problem(seed):
    """Whole-number points, so that duplicates, conflicts and singular Gram matrices are common."""
    random = np.random.default_rng(seed)
    X = random.integers(-2, 3, (random.integers(2, 50), random.integers(1, 4)))
    return X, random.permutation(np.resize([-1.0, 1.0, 1.0], len(X)))


@given(seeds, any_kernel, st.floats(-3, 3))
def test_the_exact_solver_meets_the_optimality_conditions(seed, kernel, exponent):
    X, y = awkward_problem(seed)
    K, C = kernel(X, X), 10**exponent
    alpha, b, gap, _ = solvers.solve_svm(K, y, C)
    agreement = y * (K @ alpha + b)
    assert alpha.sum() == approx(0, abs=1e-9 * C)
    assert ((y * alpha >= 0) & (y * alpha <= C)).all()
    assert (agreement[y * alpha < C] > 1 - 1e-5).all()
    assert (agreement[alpha != 0] < 1 + 1e-5).all()
    assert gap < 1e-6


def test_the_gap_is_primal_minus_dual_over_primal():
    X, y = datasets.moons(20)
    K, alpha = kernels.RBF()(X, X), 0.3 * y
    primal = solvers.kernel_objective(alpha, 0.2, K, y, 2)
    dual = y @ alpha - alpha @ K @ alpha / 2
    assert solvers.duality_gap(solvers.svm_dual(K, y, 2), alpha, 0.2) == approx(1 - dual / primal)


def test_smo_reaches_the_same_optimum():
    X, y = datasets.moons(60)
    K = kernels.RBF()(X, X)
    *_, last = solvers.smo(solvers.svm_dual(K, y, 3), tol=1e-9)
    assert last.alpha == approx(solvers.solve_svm(K, y, 3).alpha, abs=1e-5)


@given(seeds)
def test_subgradients_match_finite_differences(seed):
    X, y = datasets.moons(12, seed=seed)
    for objective, subgradient, table in [
        (solvers.linear_objective, solvers.linear_subgradient, X),
        (solvers.kernel_objective, solvers.kernel_subgradient, kernels.RBF()(X, X)),
    ]:
        at = np.random.default_rng(seed).normal(size=table.shape[1] + 1)
        measured = approx_fprime(
            at, lambda v, f, T: f(v[:-1], v[-1], T, y, 3), 1e-8, objective, table
        )
        assert np.append(*subgradient(at[:-1], at[-1], table, y, 3)) == approx(measured, abs=1e-4)


def test_linear_descent_approaches_the_optimum_from_above():
    X, y = datasets.blobs(noise=1)
    exact, run = LinearSVM(2).fit(X, y), solvers.linear_descent(X, y, C=2, steps=3000)
    optimum = solvers.linear_objective(exact.w_, exact.b_, X, y, 2)
    assert optimum <= run.objective < 1.001 * optimum
    assert run.objective == run.history.objective.min()
    assert run.history.weights.shape == (3001, 2)
    assert run.history.objective[0] == 2 * len(y)


def test_kernel_descent_approaches_the_optimum_from_above():
    X, y = datasets.moons(30)
    K = kernels.RBF(2)(X, X)
    exact, run = solvers.solve_svm(K, y), solvers.kernel_descent(K, y, eta=0.1, steps=5000)
    optimum = solvers.kernel_objective(exact.alpha, exact.b, K, y, 1)
    assert optimum <= run.objective < 1.01 * optimum


def test_descent_says_when_its_step_is_too_long():
    with pytest.raises(ValueError, match="smaller eta"):
        solvers.linear_descent(*datasets.blobs(), eta=50, decay=0)


@given(seeds, st.floats(0, 3))
def test_the_perceptron_clears_its_margin_within_the_mistake_bound(seed, margin):
    X, y = datasets.blobs(20, noise=0.2, seed=seed)
    run = solvers.perceptron(X, y, margin=margin)
    assert run.converged
    assert (y * (X @ run.w + run.b) > margin).all()
    R_squared = (features.absorb_bias(X) ** 2).sum(axis=1).max()
    rho = (y * X.sum(axis=1)).min() / np.sqrt(2)  # of the separator x₁ + x₂ = 0
    assert len(run.history) == run.updates <= (R_squared + 2 * margin) / rho**2


def test_the_regularized_perceptron_shrinks_w_once_an_epoch_and_never_b():
    run = solvers.perceptron(*datasets.four_points(), margin=1, lam=0.1, max_epochs=30)
    shrinks = [(before, step) for before, step in pairwise(run.history) if step.row is None]
    assert len(shrinks) == run.epochs == 30
    for before, after in shrinks:
        assert [*after.w, after.b] == approx([*(0.9 * before.w), before.b])


@pytest.mark.parametrize("solver", [solvers.perceptron, solvers.linear_descent])
def test_solvers_refuse_zero_one_labels(solver):
    with pytest.raises(ValueError, match=r"2 \* y - 1"):
        solver([[0], [1]], [0, 1])


@pytest.mark.parametrize("setting", [{"eta": 0}, {"margin": -1}, {"lam": 1}, {"max_epochs": 0}])
def test_bad_perceptron_settings(setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        solvers.perceptron(*datasets.or_gate(), **setting)
