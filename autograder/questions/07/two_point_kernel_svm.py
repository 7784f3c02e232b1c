from typing import Any

import numpy as np
from numpy.random import RandomState
from sympy import Matrix, sqrt

from autograder.question import Part, Question, factor, floats, pick, signed, tex, total
from course_lib import solvers

TITLE = "A kernel SVM on two examples"
SECTION = "07.5"
MINUTES = 6
HINT = r"""The $\alpha_i$ sum to zero, so write them with one unknown. Both examples lie on the
margin: write $f_1 = y_1$ and $f_2 = y_2$, and subtract one from the other."""


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    """The distance in feature space is a whole number. At 4, 1/‖w‖² would be the width."""
    squared, mixed = pick(random, [9, 25, 36, 49]), pick(random, [-4, -3, -2, -1, 1, 2, 3, 4, 5])
    first = random.randint(1, 31)
    second = squared + 2 * mixed - first
    if not 0 < second <= 30 or first == second or first * second <= mixed**2:
        return None
    return Matrix([[first, mixed], [mixed, second]]), pick(random, [-1, 1])


def question(K: Matrix, y1: int) -> Question:
    y, squared = Matrix([y1, -y1]), K[0, 0] - 2 * K[0, 1] + K[1, 1]
    alpha, slopes = 2 * y / squared, K * Matrix([1, -1])
    b, norm2 = y1 - (K * alpha)[0], alpha.dot(K * alpha)
    width = 2 / sqrt(norm2)
    return Question(
        rf"""Two examples have the labels $y_1 = {signed(y1)}$ and $y_2 = {signed(-y1)}$, and the
        Gram matrix

        $$K = {tex(K)}.$$

        A kernel SVM is trained on them, with $C$ so large that the margin is hard.""",
        {
            "alpha": Part(
                r"Find the signed $(\alpha_1, \alpha_2)$.",
                alpha,
                {
                    r"A signed $\alpha_i$ has the sign of its label.": alpha.applyfunc(abs),
                    "The signs are swapped. Check which example is the positive one.": -alpha,
                    "From one edge of the margin to the other, the score changes by 2.": alpha / 2,
                    "That leaves out $K_{12}$. Each score has a term from both examples.": (
                        2 * y / K.trace()
                    ),
                },
                unlike=[y / K[0, 0], y / K[1, 1], 2 * y / abs(K[0, 0] - K[1, 1])],
            ),
            "b": Part(
                "Find $b$, using the first example.",
                b,
                {
                    r"Check the sign: $b$ is $y_i$ minus the rest of the score.": -b,
                    "The boundary need not pass through the origin. Solve $f_1 = y_1$.": 0,
                    r"That leaves $\alpha_2K_{12}$ out of $f_1$.": y1 - K[0, 0] * alpha[0],
                },
                follows=lambda alpha: y1 - (K * alpha)[0],
                unlike=[
                    *(*alpha, *y, *(K * alpha), y1 - alpha[0], y1 - (K * alpha)[1]),
                    y1 - (K * abs(alpha))[0],
                ],
            ),
            "width": Part(
                "How wide is the margin in feature space, from $f = -1$ to $f = +1$?",
                width,
                {
                    "That reaches from the boundary to one edge. There are two.": width / 2,
                    r"That divides by $\lVert\mathbf w\rVert^2$. Take its root first.": 2 / norm2,
                    r"That uses the length of $\boldsymbol\alpha$ for that of $\mathbf w$.": (
                        2 / alpha.norm()
                    ),
                },
                follows=lambda alpha: 2 / sqrt(alpha.dot(K * alpha)),
                unlike=[K[0, 0], abs(K[0, 1]), K[1, 1], abs(K[0, 0] - K[1, 1])],
            ),
        },
        [
            rf"""The $\alpha_i$ sum to zero, so $\boldsymbol\alpha = (a, -a)$. Both examples lie on
            the margin, so $f_1 = ({total([K[0, 0], -K[0, 1]])})\,a + b = {y1}$ and
            $f_2 = ({total([K[0, 1], -K[1, 1]])})\,a + b = {-y1}$.""",
            rf"""Subtracting the second from the first gives ${squared}a = {2 * y1}$. So
            $\boldsymbol\alpha = {tex(alpha)}$, and each sign matches its label.""",
            rf"""The first equation then gives
            $b = {y1} - {factor(slopes[0])}\cdot{factor(alpha[0])} = {tex(b)}$.""",
            rf"""Now $\lVert\mathbf w\rVert^2 = \boldsymbol\alpha^\top K\boldsymbol\alpha$, which is
            ${squared}a^2 = {tex(norm2)}$. The width is $2/\lVert\mathbf w\rVert = {width}$. As it
            should be, that is the examples' distance in feature space,
            $\sqrt{{{total([K[0, 0], -2 * K[0, 1], K[1, 1]])}}}$.""",
        ],
    )


def check(K: Matrix, y1: int) -> dict[str, Any]:
    """By the exact solver, and the distance between explicit features."""
    solution = solvers.solve_svm(floats(K), [y1, -y1], C=100)
    first, second = np.linalg.cholesky(floats(K))
    return {"alpha": solution.alpha, "b": solution.b, "width": np.linalg.norm(first - second)}
