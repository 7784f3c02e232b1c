from typing import Any

import numpy as np
from numpy.random import RandomState
from scipy.optimize import brentq
from sympy import Matrix, Rational, sqrt

from autograder.question import Choice, Part, Question, pick, tex, total
from course_lib import features
from course_lib.arrays import Array

TITLE = "A plane, seen from the input space"
SECTION = "05.4"
MINUTES = 6
HINT = "Write out $f = 0$ in terms of $x_1$ and $x_2$, divide by $w_3$, and complete both squares."
SIDES = ["Those inside the circle", "Those outside the circle"]


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    """The origin is outside the circle, so that its score cannot pass for the center's."""
    center, w3 = random.choice([-4, -3, -2, -1, 1, 2, 3, 4], 2), pick(random, [-4, -3, 3, 4])
    radius, other = pick(random, [2, 3, 3, 4, 4, 4]), random.randint(2, 6)
    b = int(w3 * (center @ center - radius**2))
    usable = len({*abs(center)}) == 2 and b * w3 > 0 and radius not in (other, abs(w3))
    usable &= other != radius**2
    return (np.array([*(-2 * w3 * center), w3]), b, other) if usable else None


def question(w: Array, b: int, other: int) -> Question:
    w3 = int(w[2])
    center, ratio = -Matrix(w[:2]) / (2 * w3), Rational(b, w3)
    offset = center.dot(center)
    radius, bias = sqrt(offset - ratio), w3 * (offset - other**2)
    slips = {
        "That is the root of $b/w_3$ alone. Move it to the right, and complete the squares.": ratio,
        "Check the sign of $b/w_3$ as it moves to the right side.": offset + ratio,
        "That does not divide $b$ by $w_3$. Divide the whole equation.": offset - b,
    }
    squares = [f"(x_{i + 1} {'-' if c > 0 else '+'} {abs(c)})^2" for i, c in enumerate(center)]
    linear = [
        f"x_{i + 1}^2 {'-' if c > 0 else '+'} {2 * abs(c)}x_{i + 1}" for i, c in enumerate(center)
    ]
    return Question(
        rf"""A classifier has the score $f(\mathbf x) = \mathbf w\cdot\phi(\mathbf x) + b$, with the
        map $\phi(\mathbf x) = (x_1, x_2, x_1^2 + x_2^2)$, $\mathbf w = {tex(w)}$ and $b = {b}$. In
        the input space, its boundary is a circle.""",
        {
            "center": Part(
                "Find the circle's center $(c_1, c_2)$.",
                center,
                {
                    "Check the signs: $(x_1 - c_1)^2$ has the middle term $-2c_1x_1$.": -center,
                    "That leaves out the 2 in the middle term of a square.": 2 * center,
                    "That does not divide by $w_3$ before completing the squares.": w3 * center,
                },
            ),
            "radius": Part(
                "Find its radius.",
                radius,
                {"That is the squared radius. Take its root.": radius**2}
                | {advice: sqrt(square) for advice, square in slips.items() if square > 0},
                follows=lambda center: sqrt(center.dot(center) - ratio),
                unlike=[sqrt(abs(b)), sqrt(abs(offset - b)), ratio],
            ),
            "side": Choice(
                "Which inputs are predicted $+1$?",
                SIDES[w3 > 0],
                {"Find the sign of the score at the center, or very far from it.": SIDES[w3 < 0]},
                options=SIDES,
            ),
            "bias": Part(
                rf"Keeping $\mathbf w$, which bias would give the circle the radius {other}?",
                bias,
                {
                    "That uses the radius where the equation has its square.": w3
                    * (offset - other),
                    "That is $b/w_3$. Multiply by $w_3$.": bias / w3,
                    "Check the sign: the right side holds $-b/w_3$.": -bias,
                    "That would suit a circle around the origin. Allow for the center.": -w3
                    * other**2,
                },
                follows=lambda center: w3 * (center.dot(center) - other**2),
                unlike=[-b, b * other / radius, b * (other / radius) ** 2, other**2, -(other**2)],
            ),
        },
        [
            f"""Set $f = 0$, divide by $w_3 = {w3}$, and move the constant to the right:
            $${" + ".join(linear)} = {-ratio}.$$""",
            f"""Add ${total(c**2 for c in center)} = {offset}$ to both sides to complete the
            squares: $${" + ".join(squares)} = {radius**2}.$$ The center is ${tex(center)}$, and the
            radius is {radius}.""",
            f"""The center scores ${-w3 * radius**2}$, and the sign changes only on the circle. So
            the positive inputs are {"outside" if w3 > 0 else "inside"} it.""",
            f"""The bias does not move the center, and the squared radius is ${offset} - b/w_3$.
            That equals {other**2} if $b/w_3 = {offset - other**2}$, so $b = {bias}$.""",
        ],
    )


def check(w: Array, b: int, other: int) -> dict[str, Any]:
    """The center is where the score is level along each axis. Walk from it to the boundary."""

    def f(x: Any) -> float:
        return float(features.paraboloid([x])[0] @ w + b)

    center = np.array(
        [brentq(lambda t, e=e: f((t + 1) * e) - f((t - 1) * e), -9, 9) for e in np.eye(2)]
    )
    way = np.array([0.6, 0.8])
    return {
        "center": center,
        "radius": brentq(lambda t: f(center + t * way), 0, 9),
        "side": SIDES[f(center) < 0],
        "bias": b - f(center + other * way),
    }
