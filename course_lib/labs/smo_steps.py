"""Sequential minimal optimization, one pair of α at a time."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from course_lib import datasets, kernels, solvers
from course_lib.arrays import Array
from course_lib.labs._shared import charts, estimators
from course_lib.labs.controls import end_at, int_slider, log_slider, player
from course_lib.labs.lab import Lab, View
from course_lib.plots import COLOR, GRAY, GREEN, PURPLE, RED, layers
from course_lib.plots.scene import Layer, Limits, Lines, Markers, Panel, Polygons

TICKS = {-2.0: "−2", 0.0: "0", 2.0: "2"}
PAIR = ("o", "i, whose α rose"), ("D", "j, whose α fell")


class Run(NamedTuple):
    """Row k of each field belongs to the state after step k."""

    pairs: list[list[int]]
    alpha: Array
    b: Array
    primal: Array
    dual: Array


def smo_steps() -> Lab:
    """Step or play through SMO. At the last step, it stays at the last step as C changes.

    `model` is the line at this step, with its `alpha_`.
    """
    X, y = datasets.blobs(30, noise=1.2, seed=1)
    order = np.argsort(y, kind="stable")  # so that each class has one box in the middle panel
    X, y = X[order], y[order]
    limits = layers.limits_around(X, pad=0.08, aspect=1)
    # Step 8 is far enough to show free and bound α, with the gap still open.
    controls = {"C": log_slider("C", 1, 0.01, 30), "step": int_slider("step", 8, 0, 100)}
    run_at = lru_cache(maxsize=1)(lambda C: _run(X, y, C))  # a new step needs no new run

    def draw(C: float, step: int) -> View:
        run = run_at(C)
        last = len(run.pairs) - 1
        step = end_at(controls["step"], last)
        pair, alpha, b = run.pairs[step], run.alpha[step], run.b[step]
        primal, dual = run.primal[step], run.dual[step]
        w, before, gap = alpha @ X, run.alpha[max(step - 1, 0)], max(primal - dual, 0) / primal
        drawn = [*layers.band(w, b, limits), *layers.classes(X, y), *_outlines(X, pair)]
        title = f"The line after step {step}" if step else "Step 0: w = 0, so no line"
        bound = np.sum(np.abs(alpha) == C)
        readout = {
            "steps": f"{step} of {last}",
            "t": f"{(alpha - before)[pair[0]]:.3g}" if pair else "none",
            "primal J": f"{primal:.3f}",
            "dual D": f"{dual:.3f}",
            "gap": f"{gap:.2%}",
            "free": str(np.count_nonzero(alpha) - bound),
            "bound": str(bound),
        }
        plane = Panel(limits, drawn, title, xticks=TICKS, yticks=TICKS)
        panels = [plane, _box(alpha / C, before / C, y, pair), _progress(run, step)]
        f = solvers.Machine(kernels.Linear(), X, y, np.full(len(y), C), alpha, b, gap, step, w)
        return View(panels, readout, estimators.svm(f))

    return Lab(draw, controls, buttons=[player(controls["step"], milliseconds=500)])


def _run(X: Array, y: Array, C: float) -> Run:
    # A step leaves its pair's votes tied, and rounding picks the next i. X @ X.T rounds differently
    # on different processors, which would change the number of steps that the lecture quotes.
    problem = solvers.svm_dual((X[:, None] * X).sum(axis=2), y, C)
    steps = list(solvers.smo(problem))
    alpha = np.array([np.zeros(len(y)), *(step.alpha for step in steps)])
    w, b = alpha @ X, np.array([solvers.recover_b(problem, row) for row in alpha])
    half_norm = (w**2).sum(axis=1) / 2
    slack = np.maximum(0, 1 - y * (w @ X.T + b[:, None])).sum(axis=1)
    pairs = [[], *([step.i, step.j] for step in steps)]
    return Run(pairs, alpha, b, half_norm + C * slack, alpha @ y - half_norm)


def _outlines(points: Array, pair: list[int]) -> list[Markers]:
    """Around the chosen pair. Step 0 has none, and keeps their place in the legend."""
    return [
        Markers(points[pair[k : k + 1]], RED, shape, 15, hollow=True, label=label)
        for k, (shape, label) in enumerate(PAIR)
    ]


def _box(now: Array, before: Array, y: Array, pair: list[int]) -> Panel:
    """`now` and `before` are α/C."""
    places = np.arange(1, len(y) + 1)
    tips = np.column_stack([places, now])
    drawn: list[Layer] = []
    for sign in (-1, 1):
        left, right = places[y == sign][[0, -1]] + [-0.5, 0.5]
        drawn.append(Polygons(charts.rectangles(left, right, 0, sign), COLOR[sign]))
        drawn.append(Lines(charts.stems(tips[y == sign]), COLOR[sign], 1))
    moves = [[(places[row], before[row]), tips[row]] for row in pair]
    drawn += [Lines(moves, RED, 3), *layers.classes(tips, y, size=7), *_outlines(tips, pair)]
    limits = Limits((-0.5, len(y) + 1.5), (-1.15, 1.15))
    ticks = {-1.0: "−C", 0.0: "0", 1.0: "C"}
    return Panel(limits, drawn, "Each α in its box", "example", "α", equal=False, yticks=ticks)


def _progress(run: Run, step: int) -> Panel:
    last, final = len(run.pairs) - 1, run.dual[-1]
    drawn = [
        Lines([[(0, 1), (last, 1)]], GRAY, 1, opacity=0.6),
        *charts.so_far(run.primal / final, step, PURPLE, "D", "primal J"),
        *charts.so_far(run.dual / final, step, GREEN, "^", "dual D"),
    ]
    return charts.run(last, (-0.08, 2.5), drawn, "The gap closes", "step", "value / final D")
