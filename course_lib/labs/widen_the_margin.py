"""Turn and slide a line, and widen its band until it touches the points."""

import numpy as np
from numpy.typing import ArrayLike

from course_lib import datasets, kernels, solvers
from course_lib.arrays import Array
from course_lib.labs._shared import estimators
from course_lib.labs.controls import choice, slider
from course_lib.labs.lab import Lab, View
from course_lib.plots import GREEN, RED, layers
from course_lib.plots.scene import Layer, Limits, Lines, Panel

SIDE_VIEW = Limits((-4, 4), (-2, 2))
SIDE_TEXTS = "The same points, seen along the line", "signed distance from the line", "class"


def widen_the_margin() -> Lab:
    """Look for the widest empty band by hand, then compare it with the optimum.

    "angle" is the direction of w in degrees, "offset" moves the line along w, and "margin" is the
    distance from the line to each edge of its band.
    """
    X, y = datasets.blobs(30, seed=3)
    limits = layers.limits_around(X)
    widest = solvers.train(kernels.Linear(), X, y, C=np.inf)
    best_width = 2 / np.linalg.norm(widest.w)
    heights = y + np.linspace(-0.5, 0.5, len(y))  # spread out, so that no point hides another
    controls = {
        "angle": slider("angle of w (°)", 20, 0, 180, 0.5),
        "offset": slider("offset", 0, -1, 1, 0.01),
        "margin": slider("margin ρ", 0.6, 0.05, 1.5, 0.01),
        "optimum": choice("optimum", ["hidden", "shown"]),
    }

    def draw(angle: float, offset: float, margin: float, optimum: str) -> View:
        u = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
        w, b = u / margin, -offset / margin
        f = X @ w + b
        offending = y * f < 1

        def picture(points: Array, w: ArrayLike, b: float, window: Limits) -> list[Layer]:
            band = layers.band(w, b, window, "band")  # in this lab, "margin" is a distance
            rings = layers.rings(points[offending], "swallowed or wrong", RED)
            return [*band, *layers.classes(points, y), rings]

        plane = picture(X, w, b, limits)
        side = picture(np.column_stack([f * margin, heights]), [1 / margin, 0], 0, SIDE_VIEW)
        readout = {
            "band width": f"{2 * margin:.2f}",
            "‖w‖": f"{1 / margin:.2f}",
            "swallowed": str(np.sum(np.abs(f) < 1)),
            "on the wrong side": str(np.sum(y * f <= 0)),
        }
        if optimum == "shown":
            edges = layers.edges(widest.w, widest.b, limits)
            plane.append(Lines(edges, GREEN, width=2.5, label="edges of the widest band"))
            readout["widest width"] = f"{best_width:.2f}"
        panels = [
            Panel(limits, plane, "Your line and its band"),
            Panel(SIDE_VIEW, side, *SIDE_TEXTS, equal=False, yticks={-1: "−1", 1: "+1"}),
        ]
        clear = f"The band is empty, and {2 * margin / best_width:.0%} as wide as the widest."
        return View(panels, readout, estimators.line(w, b), "" if offending.any() else clear)

    return Lab(draw, controls)
