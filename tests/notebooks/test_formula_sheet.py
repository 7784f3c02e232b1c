"""The formula sheet's claims, typed from the sheet and checked by another route.

tests/course_lib already covers the losses, the mistake bound and the named kernels.
"""

import numpy as np
import pytest
from numpy.linalg import norm
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime, minimize

from course_lib import (
    KernelSVR,
    LinearSVM,
    RandomFourierFeatures,
    datasets,
    features,
    kernels,
    solvers,
)

X, y = datasets.blobs(30, noise=1.2, seed=1)
N, C = len(X), 0.7
PHI, GRAM = features.quadratic(X), (X @ X.T) ** 2


def slack(f):
    return np.maximum(0, 1 - y * f)


def J(w, b, X=X):
    return w @ w / 2 + C * slack(X @ w + b).sum()


def D(alpha):
    return y @ alpha - alpha @ (X @ X.T) @ alpha / 2


@pytest.fixture(scope="module")
def svm():
    return LinearSVM(C).fit(X, y)


@pytest.fixture
def random():
    return np.random.RandomState(0)


def test_the_hard_margin_is_half_the_distance_between_the_nearest_of_the_four_points():
    X, y = datasets.four_points()
    model = LinearSVM(np.inf).fit(X, y)
    rho = (y * (X @ model.w_ + model.b_)).min() / norm(model.w_)
    assert_allclose([2 * rho, 2 / norm(model.w_)], norm(np.subtract([2, 3], [0, 1])))


def test_the_perceptrons_update():
    w, b, eta = np.zeros(2), 0.0, 0.3
    for x, label in zip(X, y, strict=True):
        if label * (w @ x + b) <= 0:
            w, b = w + eta * label * x, b + eta * label
    run = solvers.perceptron(X, y, eta=eta, max_epochs=1)
    assert_allclose([*w, b], [*run.w, run.b])


@pytest.mark.parametrize(("total", "lam"), [(np.mean, 1 / (N * C)), (np.sum, 1 / C)])
def test_lambda_converts_to_c(svm, total, lam):
    def objective(p):  # p holds w, b and the slacks
        return lam / 2 * p[:2] @ p[:2] + total(p[3:])

    def room(p):
        return np.append(y * (X @ p[:2] + p[2]) - 1 + p[3:], p[3:])

    constraints = {"type": "ineq", "fun": room}
    found = minimize(objective, np.zeros(3 + N), constraints=constraints, tol=1e-10).x
    assert_allclose(found[:2], svm.w_, atol=1e-3)


def test_the_subgradient_is_the_slope_and_the_mean_step_follows_it():
    w, b, eta, lam = np.array([0.7, -0.2]), 0.3, 0.1, 1 / (N * C)
    v = y * (X @ w + b) < 1
    assert 0 < v.sum() < N
    slope = approx_fprime([*w, b], lambda p: J(p[:2], p[2]))
    assert_allclose([*(w - C * (v * y) @ X), -C * (v * y).sum()], slope, atol=1e-5)
    steps = np.column_stack([(1 - eta * lam) * w + eta * (v * y)[:, None] * X, b + eta * v * y])
    assert_allclose(steps.mean(axis=0), [*w, b] - eta * lam * slope, atol=1e-6)


def test_the_optimum_is_feasible_meets_kkt_and_gives_w_and_b(svm):
    alpha, yf = svm.alpha_, y * svm.decision_function(X)
    assert_allclose(alpha.sum(), 0, atol=1e-9)
    assert np.all((y * alpha >= 0) & (y * alpha <= C))
    clear, violators, free = yf > 1 + 1e-6, yf < 1 - 1e-6, (y * alpha > 0) & (y * alpha < C)
    assert clear.any() and violators.any() and free.any()
    assert_allclose(alpha[clear], 0)
    assert_allclose((y * alpha)[violators], C)
    assert_allclose(alpha @ X, svm.w_)
    assert_allclose((y - X @ X.T @ alpha)[free], svm.b_)


def test_the_gap_closes_only_at_the_optimum(svm):
    assert_allclose(J(svm.w_, svm.b_), D(svm.alpha_))
    for alpha in 0 * y, C * y, 0.9 * svm.alpha_:  # feasible, since the classes are equally large
        assert D(alpha) < J(svm.w_, svm.b_) < J(alpha @ X, svm.b_)


def test_the_kernel_distance_is_the_distance_between_features():
    delta2 = np.diag(GRAM)[:, None] - 2 * GRAM + np.diag(GRAM)
    assert_allclose(delta2, norm(PHI[:, None] - PHI, axis=2) ** 2, atol=1e-9)


def test_the_kernel_primal_and_its_subgradient_are_those_of_the_features(random):
    alpha, b = random.normal(0, 0.1, N), 0.2
    f = GRAM @ alpha + b
    v = y * f < 1
    assert 0 < v.sum() < N
    assert_allclose(alpha @ GRAM @ alpha / 2 + C * slack(f).sum(), J(alpha @ PHI, b, PHI))
    slope = approx_fprime(alpha, lambda alpha: J(alpha @ PHI, b, PHI))
    assert_allclose(GRAM @ (alpha - C * v * y), slope, atol=1e-3)


def test_random_features_approach_the_rbf_kernel(random):
    gamma, D, rows = 1.5, 20_000, X[:8] / 2
    omega, theta = random.normal(0, np.sqrt(2 * gamma), (D, 2)), random.uniform(0, 2 * np.pi, D)
    Z = np.sqrt(2 / D) * np.cos(rows @ omega.T + theta)
    for z in Z, RandomFourierFeatures(gamma, D).fit_transform(rows):
        assert_allclose(z @ z.T, kernels.RBF(gamma)(rows, rows), atol=4 / np.sqrt(D))


def test_kernel_ridge_solves_ridges_objective(random):
    targets = random.normal(3, 1, N)
    system = np.block([[GRAM + np.eye(N) / (2 * C), np.ones((N, 1))], [np.ones(N), 0]])
    *alpha, b = np.linalg.solve(system, [*targets, 0])

    def objective(p):
        return p[:3] @ p[:3] / 2 + C * ((targets - PHI @ p[:3] - p[3]) ** 2).sum()

    assert_allclose([*(alpha @ PHI), b], minimize(objective, np.zeros(4)).x, atol=1e-4)


def test_svr_minimizes_the_epsilon_insensitive_loss(random):
    x, targets, epsilon = X[:, 0], 2 * X[:, 0] + random.normal(size=N), 0.4
    model = KernelSVR(kernels.Linear(), C, epsilon=epsilon).fit(x[:, None], targets)

    def objective(p):
        return p[0] ** 2 / 2 + C * np.maximum(0, abs(targets - p[0] * x - p[1]) - epsilon).sum()

    least = minimize(objective, [1, 0], method="Nelder-Mead", tol=1e-8).fun
    assert_allclose(objective([model.alpha_ @ x, model.b_]), least, rtol=1e-5)


def test_mmd_is_the_distance_between_the_mean_features():
    P, Q = slice(10), slice(10, None)
    squared = GRAM[P, P].mean() - 2 * GRAM[P, Q].mean() + GRAM[Q, Q].mean()
    assert_allclose(squared, norm(PHI[P].mean(axis=0) - PHI[Q].mean(axis=0)) ** 2)


def test_alignment_is_the_cosine_with_the_ideal_matrix():
    K, ideal = GRAM.ravel(), np.outer(y, y).ravel()
    alignment = y @ GRAM @ y / (N * np.sqrt((GRAM**2).sum()))
    assert_allclose([K @ ideal / (norm(K) * norm(ideal)), solvers.alignment(GRAM, y)], alignment)
