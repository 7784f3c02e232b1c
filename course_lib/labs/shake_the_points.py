"""Move the points at random, and count how many cross a narrow separator and the widest one."""

import numpy as np

from course_lib import datasets, kernels, solvers
from course_lib.labs._shared import estimators, readouts
from course_lib.labs.controls import int_slider, slider
from course_lib.labs.lab import Lab, View
from course_lib.plots import RED, layers
from course_lib.plots.scene import Lines, Markers, Panel

COPIES = 40


def shake_the_points() -> Lab:
    """Each copy of a point lands anywhere within the distance "noise" of it. No line is refitted.

    `lab.model` is the widest separator.
    """
    X, y = datasets.blobs(30, seed=3)
    limits = layers.limits_around(X, pad=0.22, aspect=1.1)
    narrow, widest = solvers.perceptron(X, y), solvers.train(kernels.Linear(), X, y, C=np.inf)
    originals, labels = np.repeat(X, COPIES, axis=0), np.repeat(y, COPIES)

    def draw(noise: float, seed: int) -> View:
        turn, area = np.random.RandomState(seed).uniform(size=(2, len(labels)))
        angle, radius = 2 * np.pi * turn, noise * np.sqrt(area)  # the root fills a disk evenly
        shaken = originals + np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])
        panels, readout = [], {}
        for name, w, b in ("perceptron", narrow.w, narrow.b), ("widest", widest.w, widest.b):
            flipped = labels * (shaken @ w + b) <= 0
            rho = np.min(y * (X @ w + b)) / np.linalg.norm(w)
            drawn = [
                *layers.classes(shaken, labels, ("", ""), size=4, opacity=0.4),
                *layers.classes(X, y),
                Lines(layers.line(w, b, limits), label="f = 0"),
                Markers(shaken[flipped], RED, "x", size=7, label="flipped copy"),
            ]
            panels.append(Panel(limits, drawn, f"{name.capitalize()}: ρ = {rho:.2f}"))
            readout[f"flips, {name}"] = readouts.count(flipped)
        return View(panels, readout, estimators.svm(widest))

    controls = {"noise": slider("noise", 0.6, 0, 1.2, 0.01), "seed": int_slider("seed", 0, 0, 20)}
    return Lab(draw, controls)
