"""A two-qubit fidelity kernel, tuned by hand or by gradient ascent on its alignment."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np

from course_lib import datasets, kernels, solvers
from course_lib.arrays import Array
from course_lib.labs._shared import charts
from course_lib.labs.controls import button, choice, slider
from course_lib.labs.lab import Lab, View
from course_lib.models import KernelSVM
from course_lib.plots import layers
from course_lib.plots.scene import Limits, Panel

TRAINING, TEST = 100, 1000
C = 10
NOTCH = 0.05
LIMITS = Limits((-2.5, 2.5), (-2.5, 2.5))
SETTINGS = ("scale1", "scale2", "coupling")
BLIND = "This circuit ignores its input, so every point gets the same answer."


def tune_a_circuit() -> Lab:
    """Set the circuit's scales and coupling. **Train** climbs the alignment from where they are."""
    examples = {
        name: (make(TRAINING, seed=0), make(TEST, seed=1))
        for name, make in (("stripes", _stripes), ("moons", datasets.moons))
    }

    @cache
    def rbf_error(data: str) -> str:
        training, test = examples[data]
        model = KernelSVM(kernels.RBF(gamma=1.0), C).fit(*training)
        return _error_rate(model.decision_function, *test)

    def draw(data: str, scale1: float, scale2: float, coupling: float) -> View:
        (X, y), test = examples[data]
        kernel = kernels.Fidelity((scale1, scale2), coupling)
        model, K = KernelSVM(kernel, C).fit(X, y), kernel(X, X)
        f = partial(_scores, model)
        plane = [*layers.decision(f, LIMITS, margin=None), *layers.classes(X, y, size=7)]
        readout = {
            "alignment": f"{solvers.alignment(K, y):.3f}",
            "training error": _error_rate(f, X, y),
            "test error": _error_rate(f, *test),
            "RBF test error": rbf_error(data),
        }
        order, sizes = np.argsort(y, kind="stable"), {"−1": sum(y < 0), "+1": sum(y > 0)}
        matrix = charts.gram(K[np.ix_(order, order)], 1, sizes)
        panels = [Panel(LIMITS, plane, "The SVM on this kernel"), matrix]
        return View(panels, readout, model, "" if scale1 or scale2 or coupling else BLIND)

    def train() -> None:
        start = lab.model.kernel_
        (X, y), _ = examples[controls["data"].value]
        theta = solvers.train_alignment(start, X, y).kernel.theta(2)
        for name, value in zip(SETTINGS, theta, strict=True):
            controls[name].value = round(round(value / NOTCH) * NOTCH, 2)  # as the browser would

    controls = {
        "data": choice("data", examples),
        "scale1": slider("scale s₁", 1, 0, 6, NOTCH),
        "scale2": slider("scale s₂", 1, 0, 6, NOTCH),
        "coupling": slider("coupling c", 0.5, 0, 3, NOTCH),
    }
    tip = "Take 100 steps up the alignment, each on 16 random examples"
    lab = Lab(draw, controls, buttons=[button("Train", tip, lambda: lab.refresh(train))])
    return lab


def _stripes(n: int, seed: int) -> tuple[Array, Array]:
    """Made to suit the circuit: the wave is one of its features when s₁ = 2 and c = 1."""
    X = np.random.RandomState(seed).uniform(-2.4, 2.4, (n, 2))
    return X, np.where(np.sin(2 * X[:, 0] + X[:, 0] * X[:, 1]) > 0, 1, -1)


def _scores(model: KernelSVM, points: Array) -> Array:
    """Σ α |⟨ψ(xᵢ)|ψ(x)⟩|² is ⟨ψ(x)|M|ψ(x)⟩ for one 4 × 4 matrix M, however many xᵢ there are."""
    support, psi = (model.kernel_.states(X) for X in (model.support_vectors_, points))
    M = (support.T * model.alpha_[model.support_]) @ support.conj()
    return np.einsum("ij,ij->i", psi.conj() @ M, psi).real + model.b_


def _error_rate(f: Callable[[Array], Array], X: Array, y: Array) -> str:
    """A score of 0 predicts −1, as in `predict`. The 0/1 loss would count it wrong for both."""
    return f"{np.mean((f(X) > 0) != (y > 0)):.1%}"
