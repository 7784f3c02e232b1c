import numpy as np
import pytest
from pytest import approx

from course_lib import KernelSVM, LinearSVM, Perceptron, features, kernels, losses, solvers
from tests.course_lib.solvers.worked_examples import EXAMPLES, KERNELS, examples

SVMS = EXAMPLES["svm"] | EXAMPLES["svm_rbf"]


def fit(model, case):
    C = np.inf if case["C"] == "hard" else case["C"]
    return model.set_params(C=C).fit(*examples(case), sample_weight=case.get("sample_weight"))


def assert_solves(model, case):
    X, y = examples(case)
    f = model.decision_function(X)
    slack = np.multiply(case.get("sample_weight", 1), losses.hinge(f, y)).sum()
    penalty = 0 if case["C"] == "hard" else case["C"] * slack
    assert model.alpha_ @ (f - model.b_) / 2 + penalty == approx(case["objective"])
    assert f == approx(case["f_train"], abs=1e-7)
    assert model.b_ == approx(case["b"], abs=1e-7)  # the midpoint, where b is an interval
    assert model.duality_gap_ < 1e-9
    if case["alpha_unique"]:
        assert model.alpha_ == approx(case["alpha"], abs=1e-7)
        assert model.support_.tolist() == np.flatnonzero(case["alpha"]).tolist()


@pytest.mark.parametrize("name", SVMS)
def test_kernel_svm(name):
    case = SVMS[name]
    kernel = kernels.RBF(case["gamma"]) if "gamma" in case else KERNELS[case["kernel"]]
    assert_solves(fit(KernelSVM(kernel), case), case)


@pytest.mark.parametrize("name", [name for name, case in SVMS.items() if case["kernel"] == "a.b"])
def test_linear_svm(name):
    model = fit(LinearSVM(), SVMS[name])
    assert_solves(model, SVMS[name])
    assert model.w_ == approx(SVMS[name]["w"], abs=1e-7)


def test_the_optimum_for_lifted_xor():
    X, y = examples(SVMS["xor_homog2_hard"])
    model = LinearSVM(np.inf).fit(features.quadratic(X), y)
    assert [*model.w_, model.b_] == approx([2, 2, -2 * np.sqrt(2), -1])


@pytest.mark.parametrize("case", EXAMPLES["perceptron"].values(), ids=EXAMPLES["perceptron"])
def test_perceptron(case):
    model = Perceptron().fit(*examples(case))
    assert (model.w_.tolist(), model.b_) == (case["w"], case["b"])
    assert (model.n_updates_, model.converged_) == (case["updates"], case["converged"])
    assert model.n_epochs_ == case["epochs_including_clean_pass"]


@pytest.mark.parametrize("points", EXAMPLES["matrices"].values(), ids=EXAMPLES["matrices"])
def test_gram_matrices(points):
    for name in points.keys() - {"X"}:
        assert KERNELS[name](points["X"], points["X"]) == approx(np.array(points[name]["gram"]))


@pytest.mark.parametrize(
    ("name", "kernel"),
    [
        ("sigmoid", kernels.Sigmoid()),
        ("sigmoid_one_point", kernels.Sigmoid(coef0=-1)),
        ("kmod", kernels.KMOD()),
        ("exponential", kernels.Exponential()),
    ],
)
def test_definiteness(name, kernel):
    case = EXAMPLES["psd"][name]
    K = kernel(case["X"], case["X"])
    assert approx(np.array(case["gram"])) == K
    assert (np.linalg.eigvalsh(K).min() >= 0) == case["psd"]


def test_kernel_gradient():
    case = EXAMPLES["gradients"]["kernel"]
    X, y = examples(case)
    at = np.array(case["alpha"]), case["b"], KERNELS[case["kernel"]](X, X), y, case["C"]
    grad_alpha, grad_b = solvers.kernel_subgradient(*at)
    assert [*grad_alpha, grad_b] == approx([*case["grad_alpha"], case["grad_b"]])
    assert solvers.kernel_objective(*at) == approx(case["objective"])


def test_linear_step():
    case = EXAMPLES["gradients"]["linear_step"]
    w, b = solvers.hinge_step(
        np.array(case["w"]), case["b"], np.array(case["x"]), case["y"], case["eta"], case["lam"]
    )
    assert [*w, b] == approx([*case["w_next"], case["b_next"]])
