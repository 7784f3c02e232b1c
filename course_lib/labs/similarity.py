"""One kernel seen three ways: as a similarity, as a Gram matrix, and by its eigenvalues."""

from collections.abc import Callable

import numpy as np

from course_lib import datasets, kernels
from course_lib.arrays import Array
from course_lib.labs._shared import charts, readouts
from course_lib.labs.controls import choice, log_slider, set_visible
from course_lib.labs.lab import Lab, View
from course_lib.plots import layers
from course_lib.plots.scene import Layer, Limits, Lines, Markers, Panel
from course_lib.plots.style import GRAY, GREEN, RED, signed_colors

KERNELS: dict[str, Callable[[float], kernels.VectorKernel]] = {
    "RBF": kernels.RBF,
    "linear": lambda _: kernels.Linear(),
    "polynomial, degree 2": lambda gamma: kernels.Polynomial(2, gamma),
    "polynomial, degree 3": lambda gamma: kernels.Polynomial(3, gamma),
    "exponential": kernels.Exponential,
    "KMOD": kernels.KMOD,
    "sigmoid": kernels.Sigmoid,
}
PER_CLASS = 18
WINDOW = Limits((-3, 3), (-3, 3))
# An eigenvalue this many powers of ten below the largest counts as zero: rounding blurs the rest.
DECADES = 10
TICKS = {DECADES: "1", DECADES - 5: "10⁻⁵", 0.0: "0", 5 - DECADES: "−10⁻⁵", -DECADES: "−1"}


def similarity() -> Lab:
    """Drag the point a (handle 0), and choose a kernel and γ. `lab.model` is the kernel."""
    X, y = datasets.blobs(2 * PER_CLASS)
    order = np.lexsort((X.sum(axis=1), y))
    X, y = X[order], y[order]
    a = np.array([[1.5, 0.0]])
    controls = {"kernel": choice("kernel", KERNELS), "gamma": log_slider("γ", 0.5, 0.01, 100)}

    def draw(kernel: str, gamma: float) -> View:
        set_visible(controls["gamma"], kernel != "linear")
        k = KERNELS[kernel](gamma)
        points = np.vstack([X, a])
        K = k(points, points)
        # The largest entry would wash a polynomial out. Leaving out a keeps the scale in a drag.
        reach = float(np.median(np.diag(K)[:-1]))
        eigenvalues = np.linalg.eigvalsh(K)[::-1]
        eigenvalues[np.abs(eigenvalues) < eigenvalues[0] * 10.0**-DECADES] = 0
        values = layers.score_grid(lambda points: k(a, points), WINDOW)
        half = layers.contour(values, WINDOW, K[-1, -1] / 2)
        drawn = [
            layers.field(values, WINDOW, signed_colors, reach),
            Lines(half, width=1.2, dashed=True, label="half of k(a, a)"),
            *layers.classes(X, y, size=7),
            Markers(a.copy(), shape="D", size=10, label="a (drag it)", handles=[0]),
        ]
        matrix = charts.gram(K, reach, {"−1": PER_CLASS, "+1": PER_CLASS, "a": 1})
        panels = [Panel(WINDOW, drawn, "Similarity k(a, x)"), matrix, _spectrum(eigenvalues)]
        readout = {
            "k(a, a)": f"{K[-1, -1]:.3g}",
            "full color at": f"±{reach:.3g}",
            "positive eigenvalues": readouts.count(eigenvalues > 0),
            "negative eigenvalues": readouts.count(eigenvalues < 0),
            "smallest eigenvalue": f"{eigenvalues[-1]:.3g}",
        }
        return View(panels, readout, k)

    def move(_: int, x1: float, x2: float) -> None:
        a[0] = x1, x2

    return Lab(draw, controls, on_drag=move)


def _spectrum(eigenvalues: Array) -> Panel:
    """On a logarithmic axis that runs both ways from zero, so that a small negative one shows."""
    n = len(eigenvalues)
    sizes = np.maximum(np.abs(eigenvalues) / eigenvalues[0], 10.0**-DECADES)
    heights = np.sign(eigenvalues) * (np.log10(sizes) + DECADES)
    tips = np.column_stack([np.arange(1, n + 1), heights])
    drawn: list[Layer] = [
        Lines([[(0, 0), (n + 1, 0)]], GRAY, width=1),
        Lines(charts.stems(tips), GRAY, width=1),
        Markers(tips[eigenvalues > 0], GREEN, "^", 7, label="positive"),
        Markers(tips[eigenvalues == 0], GRAY, "o", 4, label="zero"),
        Markers(tips[eigenvalues < 0], RED, "x", 8, label="negative"),
    ]
    limits = Limits((0, n + 1), (-DECADES - 1, DECADES + 1))
    texts = "Eigenvalues of K", "from largest to smallest", "÷ largest (log scale)"
    return Panel(limits, drawn, *texts, equal=False, yticks=TICKS)
