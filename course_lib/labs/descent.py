"""Subgradient descent on the linear SVM, against the exact optimum."""

from functools import lru_cache

import numpy as np

from course_lib import datasets, kernels, solvers
from course_lib.arrays import Array
from course_lib.labs._shared import charts, estimators, readouts
from course_lib.labs.controls import int_slider, log_slider, player
from course_lib.labs.lab import Lab, View
from course_lib.plots import GREEN, PURPLE, layers
from course_lib.plots.scene import Limits, Lines, Markers, Panel
from course_lib.solvers.subgradient import DescentHistory

STEPS = 200
SMALLEST = 1e-4
"""The readout's last digit. A smaller excess, which rounding can make negative, is drawn here."""


def descent() -> Lab:
    """Choose C and η, then step or play through descent. `model` is descent's line at that step."""
    X, y = datasets.blobs(30, noise=0.9, seed=1)
    limits = layers.limits_around(X, pad=0.08)
    controls = {
        "C": log_slider("C", 1, 0.01, 100),
        "eta": log_slider("η", 0.1, 0.001, 1),
        "step": int_slider("step", 10, 0, STEPS),
    }

    @lru_cache(maxsize=1)  # moving through the steps needs no new run
    def run(C: float, eta: float) -> tuple[solvers.Machine, DescentHistory]:
        exact = solvers.train(kernels.Linear(), X, y, C)
        return exact, solvers.linear_descent(X, y, C, eta, STEPS).history

    def draw(C: float, eta: float, step: int) -> View:
        exact, history = run(C, eta)
        optimum = solvers.linear_objective(exact.w, exact.b, X, y, C)
        excess = history.objective - optimum
        w, b = history.weights[step], float(history.b[step])
        drawn = [
            Lines(layers.line(exact.w, exact.b, limits), GREEN, 6, opacity=0.5, label="exact"),
            Lines(layers.line(w, b, limits), label="descent: f = 0"),
            Lines(layers.edges(w, b, limits), width=1.2, dashed=True, label="descent: f = ±1"),
            *layers.classes(X, y),
        ]
        readout = {
            "objective": f"{history.objective[step]:.3f}",
            "optimum": f"{optimum:.3f}",
            "excess": f"{max(excess[step], 0):.4f}",
            "margin width": readouts.margin_width(float(w @ w)),
            "uphill steps": readouts.count(np.diff(excess[: step + 1]) > 0),
        }
        panels = [Panel(limits, drawn, "The line at this step"), _progress(excess, step)]
        message = "" if w.any() else "With w = 0 there is no line to draw."
        return View(panels, readout, estimators.line(w, b, C), message)

    return Lab(draw, controls, buttons=[player(controls["step"], milliseconds=120)])


def _progress(excess: Array, step: int) -> Panel:
    """The axis spans the decades of the whole run, so it holds still from step to step."""
    heights = np.log10(np.maximum(excess, SMALLEST))
    low, high = int(np.floor(heights.min())), int(np.floor(heights.max())) + 1
    pad = 0.04 * (high - low)
    curve = np.column_stack([np.arange(len(excess)), heights])
    drawn = Lines([curve], PURPLE, 1.5), Markers(curve[step], shape="D", label="this step")
    limits = Limits((-5, STEPS + 5), (low - pad, high + pad))
    texts = "Excess over the optimum", "step", "objective − optimum (log scale)"
    return Panel(limits, drawn, *texts, equal=False, yticks=charts.decades(range(low, high + 1)))
