from typing import Any

import numpy as np
from numpy.random import RandomState
from scipy.linalg import null_space
from sympy import Rational, sqrt

from autograder.question import Part, Question, factor, signed, table, tex
from course_lib import features, solvers
from course_lib.arrays import Array

TITLE = "How long can the perceptron run?"
SECTION = "01.7"
MINUTES = 6
HINT = r"""Append a 1 to each example, and $b$ to the weights. Both lengths are measured with these
vectors of three entries."""


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    line = np.array([*random.choice([-3, -2, -1, 1, 2, 3], 2), random.choice([-3, -2, 2, 3])])
    X = random.choice([-3, -2, -1, 1, 2, 3, 4], (3, 2))
    f, squares = X @ line[:2] + line[2], (X**2).sum(axis=1)
    nearest, farthest = np.argmin(abs(f)), np.argmax(squares)
    distinct = len({*abs(f)}) == len({*squares}) == 3 and nearest != farthest
    small = abs(f[nearest]) in (2, 3, 4) and (squares.max() + 1) * (line @ line) <= 400
    if not (distinct and small and f.min() < 0 < f.max()):
        return None
    # The smallest yf must not be found without the labels, or with 0, 1 or -b for the bias.
    y, unbiased = np.sign(f), f - line[2]
    others = [f, y * unbiased, *(abs(unbiased + bias) for bias in (0, 1, -line[2]))]
    return None if any(abs(each.min()) == abs(f[nearest]) for each in others) else (line, X, y)


def question(line: Array, X: Array, y: Array) -> Question:
    w, b, lifted = line[:2], line[2], np.column_stack([X, [1] * 3])
    squares, yf = (lifted**2).sum(axis=1), y * (lifted @ line)
    R2, least, length2 = Rational(squares.max()), Rational(yf.min()), line @ line
    rho2 = least**2 / length2
    return Question(
        rf"""The line with $\mathbf w = {tex(w)}$ and $b = {b}$ separates these examples. Use it to
        bound the updates of a perceptron that starts from zero. Measure the radius $R$ and the
        margin distance $\rho$ with the bias absorbed, as the weight of a feature that is always
        1."""
        + table({"Example": "ABC", r"$\mathbf x$": X, "$y$": [f"${signed(s)}$" for s in y]}),
        {
            "radius2": Part(
                "Find $R^2$.",
                R2,
                {
                    "That leaves out the constant feature, which adds to the length.": R2 - 1,
                    "That is $R$. Give its square.": sqrt(R2),
                    "That is the shortest example. The radius must cover them all.": squares.min(),
                },
                unlike=[length2, abs(X).sum(1).max() ** 2, abs(lifted).sum(1).max()],
            ),
            "rho2": Part(
                r"Find $\rho^2$ for this separator.",
                rho2,
                {
                    "That squares the smallest $yf$, which is a score. Make it a distance.": least
                    ** 2,
                    r"""That is measured in the original plane. With the bias absorbed, $b$
                    counts toward the length of the weights.""": least**2 / (w @ w),
                    "That takes the smallest $yf$ to be 1. Work it out.": rho2 / least**2,
                    "That squares the length of the weights, but not the smallest $yf$.": rho2
                    / least,
                    "That appends 1 to the weights. They get $b$, and the examples get 1.": least**2
                    / (w @ w + 1),
                },
                unlike=[sqrt(rho2)],
            ),
            "bound": Part(
                "What bound on the number of updates follows? Do not round it.",
                R2 / rho2,
                {
                    r"That is $R/\rho$. The bound is its square.": sqrt(R2 / rho2),
                    r"That multiplies by $\rho^2$. A wider margin means fewer updates.": R2 * rho2,
                    "That squares the two squares again.": (R2 / rho2) ** 2,
                },
                follows=lambda radius2, rho2: radius2 / rho2,
                unlike=[(R2 - 1) * (w @ w) / least**2, R2],
            ),
        },
        [
            rf"Absorb the bias: append 1 to each example, and take the weights ${tex(line)}$."
            + table(
                {
                    "Example": "ABC",
                    r"$\tilde{\mathbf x}$": lifted,
                    "Squared length": squares,
                    "$yf$": yf,
                }
            ),
            f"The radius is the length of the longest example, so $R^2 = {R2}$.",
            rf"""The weights have the squared length
            ${" + ".join(f"{factor(each)}^2" for each in line)} = {length2}$. The smallest
            $yf$ is {least}, so $\rho = {least}/\sqrt{{{length2}}}$ and $\rho^2 = {tex(rho2)}$.""",
            rf"""In any order of the examples, the number of updates is at most
            $R^2/\rho^2 = {R2} \cdot {tex(1 / rho2)} = {tex(R2 / rho2)}$.""",
        ],
    )


def check(line: Array, X: Array, y: Array) -> dict[str, Any]:
    """Project the lifted points on the boundary, and hold a real run to the bound."""
    lifted, boundary = features.absorb_bias(X), null_space([line])
    rho = np.linalg.norm(lifted - lifted @ boundary @ boundary.T, axis=1).min()
    squared = np.diag(lifted @ lifted.T).max()
    bound = squared / rho**2
    held = solvers.perceptron(X, y, max_epochs=1000).updates <= bound
    return {"radius2": squared, "rho2": rho**2, "bound": bound if held else np.nan}
