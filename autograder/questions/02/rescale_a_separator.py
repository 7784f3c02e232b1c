from typing import Any

import numpy as np
from numpy.random import RandomState
from sympy import Matrix, Min, Rational

from autograder.question import Part, Question, pick, signed, table, tex, total
from course_lib import LinearSVM
from course_lib.arrays import Array

TITLE = "The margin of a given separator"
SECTION = "02.3"
MINUTES = 6
HINT = r"""The example with the smallest $yf$ is the nearest to the line. Multiplying $\mathbf w$
and $b$ by a positive number changes the scores, but no distance."""
GRID = np.mgrid[-3:4, -3:4].reshape(2, -1).T


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    """The two nearest examples are of one class, so that sliding needs the labels."""
    w = np.array(pick(random, [(3, 4), (4, 3)])) * random.choice([-1, 1], 2)
    b, side = random.randint(-6, 7), pick(random, [-1, 1])
    sizes = [pick(random, [3, 4, 6]), *np.sort(random.permutation(14)[:3] + 7)]
    y = side * np.array([1, 1, -1, -1])
    places = [GRID[GRID @ w + b == each] for each in y * sizes]
    if abs(b) in (0, sizes[0]) or not all(map(len, places)):
        return None
    X, order = np.array([pick(random, list(each)) for each in places]), random.permutation(4)
    return w, b, X[order], y[order]


def question(w: Array, b: int, X: Array, y: Array) -> Question:
    yf = y * (X @ w + b)
    least, line = Rational(yf.min()), Matrix([*w, b])
    above, below = (Rational(yf[y == side].min()) for side in (1, -1))
    rho, best = least / 5, (above + below) / 10

    def nearest(products: Matrix, side: int) -> Any:
        return Min(*(products[int(i)] for i in np.flatnonzero(y == side)), evaluate=False)

    return Question(
        rf"The line with $\mathbf w = {tex(w)}$ and $b = {b}$ separates these examples."
        + table({"Example": "ABCD", r"$\mathbf x$": X, "$y$": [f"${signed(s)}$" for s in y]}),
        {
            "products": Part(
                "Find $yf$ for A, B, C and D, in that order.",
                yf,
                {
                    "Those are the scores. Multiply each by its label.": y * yf,
                    "That leaves $b$ out of the scores.": y * (X @ w),
                    "That adds $b$ last. The label multiplies the whole score.": y * (X @ w) + b,
                },
            ),
            "rho": Part(
                r"Find the margin distance $\rho$, from the line to its nearest example.",
                rho,
                {
                    r"That is a score. Divide it by $\lVert\mathbf w\rVert$.": least,
                    r"$\rho = 1/\lVert\mathbf w\rVert$ only if the smallest $yf$ is 1.": rho
                    / least,
                    r"That is the width $2\rho$. Measure to one side only.": 2 * rho,
                },
                follows=lambda products: Min(*products, evaluate=False) / 5,
                unlike=[
                    Rational(abs(each), 5)
                    for each in (min(abs(X @ w)), min(y * (X @ w)), min(y * (X @ w) + b))
                ],
            ),
            "scaled": Part(
                r"Without moving the line, rescale $\mathbf w$ and $b$ so that the smallest $yf$ "
                "is 1. Give the new $(w_1, w_2, b)$.",
                line / least,
                {
                    "That leaves $b$ as it was, which moves the line. Scale it too.": [
                        *w / least,
                        b,
                    ],
                    r"That makes $\lVert\mathbf w\rVert$ equal 1, not the smallest $yf$.": line / 5,
                    "That multiplies by the smallest $yf$. Divide by it.": line * least,
                },
                follows=lambda products: line / Min(*products, evaluate=False),
            ),
            "best": Part(
                r"""Now slide the line without turning it, so that it still separates the examples.
                What is the largest $\rho$ that it can reach?""",
                best,
                {
                    r"That is the whole gap between the classes. $\rho$ is to one side.": 2 * best,
                    r"That is a score. Divide it by $\lVert\mathbf w\rVert$.": 5 * best,
                    "That is the present distance of the farther class. Sliding away from one "
                    "class brings the other closer.": max(above, below) / 5,
                },
                follows=lambda products: (nearest(products, 1) + nearest(products, -1)) / 10,
                unlike=[2 * rho, Rational(yf.sum(), 20), *(Rational(each, 5) for each in [*yf, b])],
            ),
        },
        [
            "Find each score, and multiply by the label."
            + table(
                {
                    "Example": "ABCD",
                    "$f$": [f"${total([*w * x, b])} = {w @ x + b}$" for x in X],
                    "$yf$": yf,
                }
            ),
            rf"""The smallest $yf$ is {least}, at {"ABCD"[yf.argmin()]}. The weights have the length
            $\sqrt{{{total(w**2)}}} = 5$, so $\rho = {tex(rho)}$.""",
            rf"""Dividing $\mathbf w$ and $b$ by {least} divides every score by {least}, and leaves
            the line in place. That gives ${tex(line / least)}$.""",
            rf"""The nearest positive example is ${tex(above / 5)}$ from the line, and the nearest
            negative one ${tex(below / 5)}$. Sliding keeps their sum, ${tex(2 * best)}$. The best
            line is in the middle, where $\rho = {tex(best)}$.""",
        ],
    )


def check(w: Array, b: int, X: Array, y: Array) -> dict[str, Any]:
    """Shortest moves by least squares, and an SVM that sees only the position along w."""
    scores = np.column_stack([X, np.ones(4)]) @ [*w, b]
    rho = np.linalg.norm(np.linalg.lstsq([w], [scores])[0], axis=0).min()
    norm = np.linalg.norm(w)
    svm = LinearSVM(C=np.inf).fit((X @ w / norm)[:, None], y)
    scaled = np.array([*w, b]) / norm / rho
    return {"products": abs(scores), "rho": rho, "scaled": scaled, "best": 1 / svm.w_[0]}
