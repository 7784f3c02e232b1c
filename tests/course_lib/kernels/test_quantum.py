"""The fidelity kernel and its alignment."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from course_lib import kernels, solvers

A, B = np.random.RandomState(0).randn(2, 6, 3)
SIGNS = np.array([1, -1, 1, 1, -1, -1])


def differences(a, b):
    return a[:, None] - b


def test_one_qubit_gives_a_squared_cosine():
    expected = np.cos(1.7 * differences(A[:, 0], B[:, 0]) / 2) ** 2
    assert_allclose(kernels.Fidelity(1.7)(A[:, :1], B[:, :1]), expected)


@pytest.mark.parametrize("coupling", [0, 0.8])
def test_two_qubits_have_a_closed_form(coupling):
    angles = [np.array([1.5 * x1, 0.5 * x2, coupling * x1 * x2]) for x1, x2, _ in (A.T, B.T)]
    halves = np.array(list(map(differences, *angles))) / 2
    expected = np.prod(np.cos(halves) ** 2, axis=0) + np.prod(np.sin(halves) ** 2, axis=0)
    assert_allclose(kernels.Fidelity((1.5, 0.5), coupling)(A[:, :2], B[:, :2]), expected)


def test_two_layers_equal_the_circuit_built_gate_by_gate():
    x1, x2 = x = A[0, :2]
    H, Z, one = np.array([[1, 1], [1, -1]]) / np.sqrt(2), np.array([1, -1]), np.ones(2)
    gates = [(1.5 * x1, Z, one), (0.5 * x2, one, Z), (0.8 * x1 * x2, Z, Z)]
    psi = np.array([1, 0, 0, 0])
    for _ in range(2):
        psi = np.kron(H, H) @ psi
        for angle, first, second in gates:
            psi = np.diag(np.exp(-0.5j * angle * np.kron(first, second))) @ psi
    assert_allclose(kernels.Fidelity((1.5, 0.5), 0.8, layers=2).states([x]), [psi])


def test_alignment_is_a_cosine():
    assert solvers.alignment(3 * np.outer(SIGNS, SIGNS), SIGNS) == pytest.approx(1)
    assert solvers.alignment(np.eye(6), SIGNS) == pytest.approx(6**-0.5)


@pytest.mark.parametrize("layers", [1, 2, 3])
def test_the_gradient_agrees_with_finite_differences(layers):
    kernel = kernels.Fidelity((0.9, 1.4, -0.3), 0.6, layers)

    def moved(step):
        return solvers.alignment(kernel.with_theta(kernel.theta(3) + step)(A, A), SIGNS)

    expected = [(moved(step) - moved(-step)) / 2e-6 for step in 1e-6 * np.eye(4)]
    assert_allclose(solvers.alignment_gradient(kernel, A, SIGNS), expected, atol=1e-8)


def test_training_on_subsamples_finds_the_frequency_and_nearly_matches_all_the_data():
    X = np.random.RandomState(0).uniform(-2, 2, (300, 2))
    y = np.sign(np.sin(2 * X[:, 0]))
    start = kernels.Fidelity((1.3, 0.7))
    few, full = (solvers.train_alignment(start, X[:150], y[:150], n, 150).kernel for n in (16, 150))
    before, after, best = (
        solvers.alignment(k(X, X)[150:, 150:], y[150:]) for k in (start, few, full)
    )
    assert 2 * before < 0.9 * best < after
    assert few.scales[0] == pytest.approx(2, abs=0.2)
