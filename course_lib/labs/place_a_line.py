"""Set a linear classifier by hand, and see what each loss makes of it."""

import numpy as np

from course_lib import datasets, losses
from course_lib.arrays import Array
from course_lib.labs._shared import estimators, readouts
from course_lib.labs.controls import int_slider, slider
from course_lib.labs.lab import Lab, View
from course_lib.plots import GREEN, INK, PURPLE, RED, layers
from course_lib.plots.scene import Limits, Lines, Markers, Panel

PLANE = Limits((-4.5, 4.5), (-3.6, 3.6))
LOSS_AXES = Limits((-4, 6), (-0.7, 4))
LOSSES = {"0/1": losses.zero_one, "perceptron": losses.perceptron, "hinge": losses.hinge}


def place_a_line() -> Lab:
    """Turn the line, slide it along w, and scale w and b together, which leaves it in place."""
    X, y = datasets.blobs(noise=0.7)
    controls = {
        "angle": int_slider("angle of w (°)", 110, 0, 360),
        "offset": slider("offset", 0.5, -2, 2, 0.05),
        "scale": slider("scale ‖w‖", 1, 0, 4, 0.1),
    }

    def draw(angle: int, offset: float, scale: float) -> View:
        direction = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
        w, b = scale * direction, -scale * offset
        f = X @ w + b
        drawn = [
            *layers.decision(lambda points: points @ w + b, PLANE),
            *layers.classes(X, y),
            layers.rings(X[y * f <= 0], "mistake", RED),
            *(layers.arrow(offset * direction, w, "w", gap=0.3) if scale else []),
        ]
        readout = {
            "w": readouts.rounded(w, ".2f"),
            "b": readouts.rounded(b, ".2f"),
            "mistakes": readouts.count(y * f <= 0),
            **{f"mean {name} loss": f"{loss(f, y).mean():.3f}" for name, loss in LOSSES.items()},
        }
        panels = [Panel(PLANE, drawn, "The line"), _loss_panel(f, y)]
        message = "" if scale else "w = 0 and b = 0: every score is 0, and there is no line."
        return View(panels, readout, estimators.perceptron(w, b, {}), message)

    return Lab(draw, controls)


def _loss_panel(f: Array, y: Array) -> Panel:
    left, right = LOSS_AXES.x
    corners = np.array([left, 0, 1e-9, 1, right])
    paths = {name: [np.column_stack([corners, loss(corners, 1)])] for name, loss in LOSSES.items()}
    # Examples beyond the axis wait at its ends, so that none goes missing.
    strip = np.column_stack([np.clip(y * f, left + 0.1, right - 0.1), -0.38 + 0.12 * y])
    drawn = [
        Lines(paths["hinge"], GREEN, width=4, label="hinge loss"),
        Lines(paths["perceptron"], PURPLE, width=3, dashed=True, label="perceptron loss"),
        Lines(paths["0/1"], INK, width=1, label="0/1 loss"),
        *layers.classes(strip, y, ("", ""), size=6),
        Markers(strip[y * f <= 0], RED, size=11, hollow=True),
    ]
    return Panel(LOSS_AXES, drawn, "What each example costs", "y·f", "loss", equal=False)
