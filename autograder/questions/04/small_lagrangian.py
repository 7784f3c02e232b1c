from typing import Any

import numpy as np
from numpy.random import RandomState
from scipy.optimize import minimize
from sympy import Matrix, Rational, latex, symbols

from autograder.question import Part, Question, pick, tex

TITLE = "A problem with one constraint"
SECTION = "04.1"
MINUTES = 6
HINT = r"""Add $\lambda$ times the constraint's shortfall to the objective. Set the derivatives in
$w_1$ and $w_2$ to zero, and put the result back in. What remains depends only on $\lambda$."""


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    a, c = [pick(random, [-4, -3, -2, -1, 1, 2, 3, 4]) for _ in "12"], int(random.randint(3, 21))
    square = a[0] ** 2 + a[1] ** 2
    suits = max(a) > 0 and abs(a[0]) != abs(a[1]) and c != square and 10 * c % square == 0
    return (a, c) if suits else None


def question(a: list[int], c: int) -> Question:
    square = a[0] ** 2 + a[1] ** 2
    half, lam = Rational(square, 2), Rational(c, square)
    w, least = lam * Matrix(a), c * lam / 2
    w1, w2, multiplier = symbols("w_1 w_2 lambda")
    side = latex(a[0] * w1 + a[1] * w2)
    return Question(
        rf"""We minimize $\tfrac12(w_1^2 + w_2^2)$ subject to ${side} \ge {c}$. Write the constraint
        as ${c} - ({side}) \le 0$, and give it the Lagrange multiplier $\lambda \ge 0$.""",
        {
            "dual": Part(
                r"The dual function is $D(\lambda) = p\lambda + q\lambda^2$. Find $(p, q)$.",
                [c, -half],
                {
                    r"That drops the objective. It adds to the term in $\lambda^2$ too.": [
                        c,
                        -square,
                    ],
                    r"Check the sign of $q$. Both parts of the Lagrangian affect it.": [c, half],
                    r"That subtracts $\lambda$ times the shortfall. Add it.": [-c, -half],
                },
            ),
            "best": Part(
                r"Which $\lambda$ solves the dual problem?",
                lam,
                {
                    "There $D$ is back at 0. Find where its derivative is 0.": 2 * lam,
                    r"That is upside down. Solve $D'(\lambda) = 0$ again.": 1 / lam,
                    "The multiplier of an inequality is never negative.": -lam,
                },
                follows=lambda dual: -dual[0] / (2 * dual[1]),
                unlike=[half, half / c],
            ),
            "weights": Part(
                "Find the $(w_1, w_2)$ that solves the original problem.",
                w,
                {
                    "That point breaks the constraint. Check the signs of your derivatives.": -w,
                    r"That minimizes the Lagrangian at $\lambda = 1$. Use the best $\lambda$.": a,
                    "That minimizes the objective, but ignores the constraint.": [0, 0],
                },
                follows=lambda best: best * Matrix(a),
            ),
            "value": Part(
                "Find the highest value of $D$.",
                least,
                {
                    r"That is $p\lambda$ alone, or twice the objective. Add $q\lambda^2$.": 2
                    * least,
                    r"That takes $q\lambda^2$ with the wrong sign.": 3 * least,
                },
                follows=lambda dual, best: dual[0] * best + dual[1] * best**2,
                unlike=[c, lam, half],
            ),
        },
        [
            rf"""The Lagrangian is the objective plus $\lambda\,({c} - ({side}))$. Its derivatives
            in $w_1$ and $w_2$ are zero at $w_1 = {latex(a[0] * multiplier)}$ and
            $w_2 = {latex(a[1] * multiplier)}$.""",
            rf"""There the objective is ${tex(half)}\lambda^2$, and the added term is
            ${c}\lambda - {square}\lambda^2$. So $D = {c}\lambda - {tex(half)}\lambda^2$, and
            $(p, q) = {tex([c, -half])}$.""",
            rf"""Its derivative, ${c} - {square}\lambda$, is zero at $\lambda = {tex(lam)}$, which
            is allowed since it is positive. Then $(w_1, w_2) = {tex(w)}$, which meets the
            constraint exactly.""",
            rf"""There $D = {tex(2 * least)} - {tex(least)} = {tex(least)}$. The objective at that
            point is also ${tex(least)}$, so the lower bound proves it optimal.""",
        ],
    )


def check(a: list[int], c: int) -> dict[str, Any]:
    """Minimize the Lagrangian numerically. The best λ is the rate at which the minimum grows."""

    def D(lam: float) -> float:
        return float(minimize(lambda w: w @ w / 2 + lam * (c - w @ a), [0, 0]).fun)

    def shortest(level: float) -> Any:
        return np.linalg.lstsq([a], [level])[0]

    w, above, below = (shortest(c + change) for change in (0, 1, -1))
    return {
        "dual": np.linalg.solve([[1, 1], [2, 4]], [D(1), D(2)]),
        "best": (above @ above - below @ below) / 4,
        "weights": w,
        "value": w @ w / 2,
    }
