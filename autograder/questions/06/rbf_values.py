from typing import Any

import numpy as np
from numpy.random import RandomState
from scipy.optimize import brentq
from sympy import Matrix, Rational, sqrt

from autograder.question import Part, Question, factor, floats, pick, shuffled, tex
from course_lib import kernels

TITLE = "An RBF kernel from one value"
SECTION = "06.8"
MINUTES = 6
HINT = r"""With $\gamma = s\ln 2$, the kernel is $2^{-sr^2}$, where $r$ is the distance between the
points. Write the given value as a power of 2, and compare the exponents."""
STEPS = [(2, 1), (3, 1), (4, 2), (3, 2), (5, 1), (4, 1), (5, 3)]
"""Not (1, 1) or along an axis, where never squaring, or adding before squaring, would work."""


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    """Both kernel values are whole powers of a half."""
    power, other = pick(random, [(4, 2), (6, 3), (2, 4)])
    pairs = [(u, v) for u in STEPS for v in STEPS if power * np.dot(v, v) == other * np.dot(u, u)]
    near, far = pick(random, pairs)
    a = random.choice([-2, -1, 1, 2, 3], 2)
    b, c = (a + random.permutation(step) * random.choice([-1, 1], 2) for step in (near, far))
    stretch = Rational(*shuffled(random, pick(random, [(3, 1), (4, 1), (5, 1), (3, 2), (5, 2)])))
    return *(Matrix(each.tolist()) for each in (a, b, c)), power, stretch


def question(a: Matrix, b: Matrix, c: Matrix, power: int, stretch: Any) -> Question:
    half, to_b, to_c = Rational(1, 2), (a - b).dot(a - b), (a - c).dot(a - c)
    given, s = half**power, power / to_b
    k = half ** (s * to_c)

    def misread(move: Matrix) -> list[Any]:
        """Wrong squared lengths."""
        u, v = map(int, move)
        return [abs(u) + abs(v), abs(u + v), (u + v) ** 2, abs(u**2 - v**2)]

    def squares(move: Matrix) -> str:
        return f"{factor(move[0])}^2 + {factor(move[1])}^2 = {move.dot(move)}"

    return Question(
        rf"""An RBF kernel $\exp(-\gamma\lVert\mathbf a - \mathbf b\rVert^2)$ has the value
        ${tex(given)}$ for $\mathbf a = {tex(a)}$ and $\mathbf b = {tex(b)}$. Write
        $\gamma = s\ln 2$, so that the kernel is 2 to the power
        $-s\lVert\mathbf a - \mathbf b\rVert^2$.""",
        {
            "s": Part(
                "Find $s$.",
                s,
                {
                    "That uses the distance. The RBF uses its square.": power / sqrt(to_b),
                    "The exponent already has its minus sign, so $s$ is positive.": -s,
                    "That is upside down. Divide the exponent by the squared distance.": 1 / s,
                },
                unlike=[
                    *(given, given * to_b, 1 / to_b, 1 / (given * to_b)),
                    *(Rational(power, each) for each in misread(b - a)),
                ],
            ),
            "value": Part(
                rf"Find $k(\mathbf a, \mathbf c)$ for $\mathbf c = {tex(c)}$.",
                k,
                {
                    "That loses the exponent's minus sign. An RBF is never above 1.": 1 / k,
                    "That scales the exponent by the distance. Scale it by the square.": (
                        given ** sqrt(to_c / to_b)
                    ),
                },
                follows=lambda s: 2 ** (-s * to_c),
                unlike=[
                    *(s, given * to_b / to_c, 0.5 ** float(s * (b - c).dot(b - c))),
                    *(0.5 ** float(s * each) for each in misread(c - a)),
                ],
            ),
            "distance": Part(
                r"""Find the squared distance $\delta^2$ between $\mathbf a$ and $\mathbf c$ in
                feature space.""",
                2 - 2 * k,
                {
                    "That is measured between the points, not their features.": to_c,
                    r"The expanded square has $k(\mathbf a, \mathbf c)$ twice.": 2 - k,
                    r"An RBF has $k(\mathbf x, \mathbf x) = 1$, not 0.": -2 * k,
                },
                follows=lambda value: 2 - 2 * value,
            ),
            "stretched": Part(
                rf"""The kernel's width $\sigma$ is now multiplied by ${tex(stretch)}$. Find the
                new $s$.""",
                s / stretch**2,
                {
                    r"$\gamma$ depends on the square of $\sigma$.": s / stretch,
                    r"That is the wrong way: a wider kernel has a smaller $\gamma$.": s
                    * stretch**2,
                    r"$\gamma$ is not the width. Use $\gamma = 1/(2\sigma^2)$.": s * stretch,
                },
                follows=lambda s: s / stretch**2,
                unlike=[given, k, stretch, 1 / stretch],
            ),
        },
        [
            rf"""The squared distance from $\mathbf a$ to $\mathbf b$ is ${squares(b - a)}$. The
            value ${tex(given)}$ is $2^{{-{power}}}$, so ${to_b}s = {power}$ and $s = {tex(s)}$.""",
            rf"""The squared distance from $\mathbf a$ to $\mathbf c$ is ${squares(c - a)}$. Times
            $s$, that is {s * to_c}, so $k = 2^{{-{s * to_c}}} = {tex(k)}$.""",
            rf"""An RBF has $k(\mathbf x, \mathbf x) = 1$ at every point, so
            $\delta^2 = 1 - 2\cdot{tex(k)} + 1 = {tex(2 - 2 * k)}$.""",
            rf"""Since $\gamma = 1/(2\sigma^2)$, both $\gamma$ and $s$ are divided by
            ${factor(stretch)}^2$. The new $s$ is ${tex(s / stretch**2)}$.""",
        ],
    )


def check(a: Matrix, b: Matrix, c: Matrix, power: int, stretch: Any) -> dict[str, Any]:
    """Search for γ. A stretched kernel has the same value on points stretched alike."""

    def gamma(pair: Any) -> float:
        return brentq(lambda g: kernels.RBF(g)(pair, pair)[0, 1] - 0.5**power, 1e-4, 20)

    X = floats([a, b, c])
    found = gamma(X[:2])
    K = kernels.RBF(found)(X, X)
    Phi = np.linalg.cholesky(K)
    return {
        "s": found / np.log(2),
        "value": K[0, 2],
        "distance": np.sum((Phi[0] - Phi[2]) ** 2),
        "stretched": gamma(X[:2] * float(stretch)) / np.log(2),
    }
