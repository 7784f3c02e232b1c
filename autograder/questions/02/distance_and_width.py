from typing import Any

import numpy as np
from numpy.random import RandomState
from sympy import Matrix, Rational

from autograder.question import Part, Question, factor, floats, integers, pick, tex, total

TITLE = "Distance and margin width"
SECTION = "02.3"
MINUTES = 4
HINT = r"""Along $\mathbf w$, the score rises by $\lVert\mathbf w\rVert$ for each unit of distance.
How far must you walk to bring the score to 0? And to take it from $-1$ to $+1$?"""


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    a, c = pick(random, [(3, 4), (4, 3), (6, 8), (8, 6), (5, 12), (12, 5)])
    w = Matrix([a * pick(random, [-1, 1]), c * pick(random, [-1, 1])])
    b, x = random.randint(-6, 7), integers(random, -3, 3, 2)
    # A negative score, so that its sign must be dropped, and not -1 or -2, which give the margin.
    return (w, b, x) if b and 0 not in x and w.dot(x) + b < -2 else None


def question(w: Matrix, b: int, x: Matrix) -> Question:
    norm, f = w.norm(), w.dot(x) + b
    return Question(
        rf"A linear classifier has $\mathbf w = {tex(w)}$ and $b = {b}$.",
        {
            "norm": Part(
                r"Find $\lVert\mathbf w\rVert$.",
                norm,
                {
                    r"That is $\lVert\mathbf w\rVert^2$. Take its square root.": norm**2,
                    "That adds the weights' sizes. Add their squares; take the root.": w.norm(1),
                },
            ),
            "distance": Part(
                rf"How far is the point $\mathbf x = {tex(x)}$ from the boundary?",
                abs(f) / norm,
                {
                    r"That is the size of the score. Divide it by $\lVert\mathbf w\rVert$.": abs(f),
                    "That leaves $b$ out of the score.": abs(w.dot(x)) / norm,
                    "A distance is never negative. The sign only tells the side.": -abs(f) / norm,
                },
                follows=lambda norm: abs(f) / norm,
                unlike=[abs(b) / norm, abs(w.dot(x[::-1]) + b) / norm, x.norm(), norm],
            ),
            "width": Part(
                "How wide is the margin, from $f = -1$ to $f = +1$?",
                2 / norm,
                {
                    "That reaches from the boundary to one edge. There are two.": 1 / norm,
                    "That is upside down: longer weights make a narrower margin.": norm / 2,
                    r"That divides by $\lVert\mathbf w\rVert^2$.": Rational(2) / norm**2,
                },
                follows=lambda norm: 2 / norm,
            ),
        },
        [
            rf"The length is $\sqrt{{{factor(w[0])}^2 + {factor(w[1])}^2}} = {norm}$.",
            rf"The score is $f = {total([*w.multiply_elementwise(x), b])} = {f}$.",
            rf"The distance is $\lvert f\rvert/\lVert\mathbf w\rVert = {tex(abs(f) / norm)}$.",
            rf"""Across the margin the score rises by 2, so the width is
            $2/\lVert\mathbf w\rVert = {tex(2 / norm)}$.""",
        ],
    )


def check(w: Matrix, b: int, x: Matrix) -> dict[str, Any]:
    """By least squares: the shortest move that changes the score by a given amount."""

    def move(change: float) -> float:
        return float(np.linalg.norm(np.linalg.lstsq([floats(w)], [change])[0]))

    return {"norm": 1 / move(1), "distance": move(floats(w) @ floats(x) + b), "width": move(2)}
