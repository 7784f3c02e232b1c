from itertools import combinations
from typing import Any

import numpy as np
from numpy.random import RandomState
from sympy import Add, Matrix, Mul, Rational, sqrt

from autograder.drawing import plane
from autograder.question import Part, Question, Selection, factor, pick, shuffled, tex
from course_lib import LinearSVM
from course_lib.arrays import Array

TITLE = "The widest empty band"
SECTION = "02.3"
MINUTES = 7
HINT = r"""Sketch the band, and turn it until it can grow no wider. If two points lie on one edge,
they give its direction, and $\mathbf w$ is at right angles to that."""
NAMES = "ABCDE"
GRID = np.mgrid[-2:5, -2:5].reshape(2, -1).T


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    """Two points on one edge, one that faces the segment between them, and two well outside."""
    normal = np.array(pick(random, [(1, 2), (2, 1)])) * random.choice([-1, 1], 2)
    along, gap = np.array([normal[1], -normal[0]]), pick(random, [4, 6, 8])
    first = GRID[random.randint(len(GRID))]
    second, (levels, places) = first + 2 * along, np.array([normal, along]) @ (GRID - first).T
    facing = (levels == gap) & (places > 1) & (places < 9) & (places != 5)
    groups = [GRID[each] for each in (facing, levels <= -2, levels >= gap + 2)]
    if not all(map(len, groups)) or second.min() < -2 or second.max() > 4:
        return None
    X = np.array([first, second, *(pick(random, list(each)) for each in groups)])
    y, order = pick(random, [-1, 1]) * np.array([-1, -1, 1, -1, 1]), shuffled(random, range(5))
    return (X, y, order) if 2 * normal @ first + gap else None


def through(X: Array, y: Array) -> Array | None:
    """The (w, b) with the shortest w that gives two or three points yf = 1, if they fix one."""
    steps, rises = X[1:] - X[0], y[1:] - y[0]
    (p, q), (r, s) = steps[0], steps[1] if len(X) == 3 else (-steps[0, 1], steps[0, 0])
    if p * s == q * r or not rises.any():
        return None
    w = np.array([[s, -q], [-r, p]]) @ [*rises, 0][:2] * Rational(1, p * s - q * r)
    return np.array([*w, y[0] - w @ X[0]])


def question(X: Array, y: Array, order: list[int]) -> Question:
    name = [NAMES[order.index(i)] for i in range(5)]
    step = X[1] - X[0]
    normal = y[2] * np.array([-step[1], step[0]]) // 2
    levels, side = X @ normal, y[2]
    high, low = max(levels[:3]), min(levels[:3])
    scale = Rational(2, high - low)
    w, b, norm = scale * normal, 1 - scale * high, scale * sqrt(5)
    line = np.array([*w, b])
    near = int(np.argmin(((X[:2] - X[2]) ** 2).sum(axis=1)))
    across = side * (X[2] - X[near])
    bisector = across * Rational(2, across @ across)

    def from_ticked(touching: Matrix) -> list[Any]:
        """A product of ticks switches on each set's term. A triple's undoes those of its pairs."""
        terms: dict[tuple[int, ...], Array] = {}
        for chosen in [*combinations(range(5), 2), *combinations(range(5), 3)]:
            if (found := through(X[[*chosen]], y[[*chosen]])) is not None:
                terms[chosen] = found - line - sum(terms.get(c, 0) for c in combinations(chosen, 2))
        ticks = [Mul(*(touching[order.index(i)] for i in chosen)) for chosen in terms]
        return [Add(line[i], *np.array([*terms.values()])[:, i] * ticks) for i in range(3)]

    return Question(
        r"""Of all the lines that separate the five points in the drawing, take the one with the
        widest empty band. Write its score as $f(\mathbf x) = \mathbf w\cdot\mathbf x + b$, scaled
        so that the smallest $yf$ is 1. The five points lie on crossings of the grid.""",
        {
            "touching": Selection(
                "Which points lie on the edges of the band?",
                name[:3],
                {
                    """A band at right angles to the step between those two leaves another point
                    inside or on the wrong side. Turn it.""": [name[near], name[2]],
                    "Those are of one class. The band grows until both edges touch.": name[:2],
                },
                options=list(NAMES),
            ),
            "line": Part(
                "Find $(w_1, w_2, b)$.",
                line,
                {
                    r"That swaps the sides. $\mathbf w$ points toward the positive class.": -line,
                    "That is the right line on the wrong scale: its nearest points score "
                    f"$\\pm{(high - low) // 2}$.": line / scale,
                    "That line is halfway between two of the points, but another then has "
                    "$yf < 1$. Find $yf$ for all five.": [*bisector, side - bisector @ X[2]],
                    "Check the sign of $b$: a point on an edge must have $yf = 1$.": [*w, -b],
                },
                follows=from_ticked,
            ),
            "width": Part(
                "How wide is the band?",
                2 / norm,
                {
                    "That reaches from the line to one edge. There are two.": 1 / norm,
                    r"That divides by $\lVert\mathbf w\rVert^2$. Take its root first.": 2 / norm**2,
                    "That is the distance between two points, which crosses the band at a slant. "
                    r"Measure along $\mathbf w$.": sqrt(across @ across),
                },
                follows=lambda line: 2 / sqrt(line[0] ** 2 + line[1] ** 2),
            ),
        },
        [
            f"""A band must pass between {name[2]} at ${tex(X[2])}$ and the whole segment from
            {name[0]} at ${tex(X[0])}$ to {name[1]} at ${tex(X[1])}$. The point of that segment
            nearest to {name[2]} lies between its ends, so no band is wider than the one with an
            edge along the segment and the other through {name[2]}.""",
            rf"""The segment runs along ${tex(step)}$. At right angles to it, and toward the
            positive class, $\mathbf w = s\,{tex(normal)}$ for some $s > 0$.""",
            f"""The positive edge needs ${high} \\cdot s + b = 1$, and the negative edge
            ${low} \\cdot s + b = -1$. Subtract to get $s = {tex(scale)}$. Then
            $\\mathbf w = {tex(w)}$ and $b = {tex(b)}$.""",
            f"""The band is empty, since A to E have $yf = {tex((y * (X @ w + b))[order])}$.""",
            rf"""$\lVert\mathbf w\rVert^2 = {factor(w[0])}^2 + {factor(w[1])}^2 = {tex(norm**2)}$,
            so the width is $2/\lVert\mathbf w\rVert = {tex(2 / norm)}$.""",
        ],
        plane(X[order], y[order], NAMES),
    )


def check(X: Array, y: Array, order: list[int]) -> dict[str, Any]:
    X, y = X[order], y[order]
    svm = LinearSVM(C=np.inf).fit(X, y)
    along = X @ svm.w_ / np.linalg.norm(svm.w_)
    return {
        "touching": [NAMES[i] for i in np.flatnonzero(y * svm.decision_function(X) < 1.01)],
        "line": [*svm.w_, svm.b_],
        "width": along[y > 0].min() - along[y < 0].max(),
    }
