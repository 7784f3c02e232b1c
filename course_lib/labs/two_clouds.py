"""Two sets of points, the distance between their means in feature space, and what chance gives."""

import numpy as np

from course_lib import kernels
from course_lib.arrays import Array
from course_lib.labs._shared import charts, readouts
from course_lib.labs.controls import choice, log_slider, set_visible, slider
from course_lib.labs.lab import Lab, View
from course_lib.plots import GRAY, GREEN, layers
from course_lib.plots.scene import Layer, Limits, Lines, Panel, Polygons

POINTS = 80
SHUFFLES = 200
POLYNOMIALS = {"linear": kernels.Linear, "quadratic": kernels.Polynomial}
LIMITS = Limits((-4, 5), (-4, 4))


def two_clouds() -> Lab:
    """Reshape, move and stretch the cloud Q beside a fixed P. `lab.model` is the point kernel."""
    random = np.random.RandomState(0)
    P, shapes = random.normal(size=(POINTS, 2)), _shapes(random)
    y = np.repeat([1, -1], POINTS)
    # μ(P) − μ(Q) is the sum of φ with these weights. Row 0 is the true split, the rest are random.
    weights = np.array([y, *(random.permutation(y) for _ in range(SHUFFLES))]) / POINTS
    controls = {
        "shape": choice("shape of Q", shapes),
        "shift": slider("shift", 0, 0, 2, 0.05),
        "spread": slider("spread", 1, 0.25, 1.75, 0.05),
        "kernel": choice("kernel", ["RBF", *POLYNOMIALS]),
        "gamma": log_slider("γ", 1, 0.01, 1000),
    }

    def draw(shape: str, shift: float, spread: float, kernel: str, gamma: float) -> View:
        set_visible(controls["gamma"], kernel == "RBF")
        k = kernels.RBF(gamma) if kernel == "RBF" else POLYNOMIALS[kernel]()
        X = np.vstack([P, spread * shapes[shape] + [shift, 0]])
        distances = np.sqrt((weights @ k(X, X) * weights).sum(axis=1).clip(min=0))
        mmd, by_chance = distances[0], distances[1:]
        witness = layers.kernel_grid(k, X, weights[0], LIMITS)
        # A polynomial is largest in the empty corners, which would wash out the middle.
        reach = np.abs(witness).max() if kernel == "RBF" else np.median(np.abs(witness))
        wash = layers.field(witness, LIMITS, reach=reach / 2)
        plane = [wash, *layers.classes(X, y, ("Q", "P"), size=6)]
        readout = {
            "MMD": f"{mmd:.3f}",
            "typical of a shuffle": f"{np.median(by_chance):.3f}",
            "shuffles that reach it": readouts.count(by_chance >= mmd),
            "distance between the plain means": f"{np.linalg.norm(weights[0] @ X):.3f}",
        }
        panels = [Panel(LIMITS, plane, "The clouds and their witness"), _chance(mmd, by_chance)]
        return View(panels, readout, k)

    return Lab(draw, controls)


def _shapes(random: np.random.RandomState) -> dict[str, Array]:
    """Samples from distributions that have the mean and the covariance of P's."""
    angle, noise = random.uniform(0, 2 * np.pi, POINTS), random.normal(size=(POINTS, 2))
    circle = np.column_stack([np.cos(angle), np.sin(angle)])
    blur = 0.15
    rest = np.sqrt(1 - blur**2)
    return {
        "ring": rest * np.sqrt(2) * circle + blur * noise,
        "four clumps": rest * np.sign(circle) + blur * noise,
        "same as P": noise,
    }


def _chance(mmd: float, by_chance: Array) -> Panel:
    counts, edges = np.histogram(by_chance, 12)
    top = 1.1 * counts.max()
    drawn: list[Layer] = [
        Polygons(charts.rectangles(edges[:-1], edges[1:], 0, counts), GRAY, 0.6, "shuffled"),
        Lines([[(mmd, 0), (mmd, top)]], GREEN, 3, label="P against Q"),
    ]
    limits = Limits((0, 1.1 * max(mmd, edges[-1])), (0, top))
    return Panel(limits, drawn, "Could it be chance?", "MMD", "shuffles", equal=False)
