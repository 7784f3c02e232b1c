from typing import Any

import numpy as np
from numpy.random import RandomState
from sympy import Matrix, Max, Min, Rational, sqrt

from autograder.question import Part, Question, pick, signed, table, tex
from course_lib import LinearSVM
from course_lib.arrays import Array

TITLE = "Four points on a line"
SECTION = "05.3"
MINUTES = 6
HINT = """Mark the four points on an axis for $z$. The nearest point of each class there has
$yf = 1$. Only at the end, turn the boundary back into values of $x$."""


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    """Two inner points and two outer ones, all at different distances from the crease."""
    inner, outer = pick(random, [(1, 3), (2, 4), (1, 5), (3, 5), (2, 6)])
    crease, side = pick(random, [-3, -2, -1, 1, 2, 3]), random.choice([-1, 1], 3)
    offsets = [random.randint(inner), inner, outer, -outer - random.randint(1, 3)]
    x = crease + np.sort(offsets * side[[0, 1, 2, 2]])
    return crease, x, pick(random, [-1, 1]) * np.array([1, -1, -1, 1])


def question(crease: int, x: Array, y: Array) -> Question:
    z, outside = (x - crease) ** 2, int(y[0])
    low, high = Rational(z[1:3].max()), Rational(z[[0, 3]].min())
    middle, shifted = (low + high) / 2, f"x {'-' if crease > 0 else '+'} {abs(crease)}"

    def through(inner: Any, outer: Any) -> Matrix:
        return outside * Matrix([2, -inner - outer]) / (outer - inner)

    def around(reach: Any) -> list[Any]:
        return [crease - reach, crease + reach]

    line = through(low, high)
    return Question(
        rf"""No threshold on $x$ separates these four examples. Map each to the single feature
        $z = ({shifted})^2$, and train a hard-margin SVM with the score $f = wz + b$."""
        + table({"Example": "ABCD", "$x$": x, "$y$": [f"${signed(s)}$" for s in y]}),
        {
            "lifted": Part(
                "Find $z$ for A, B, C and D, in that order.",
                z,
                {
                    "That shifts $x$ the wrong way. Check the sign in the map.": (x + crease) ** 2,
                    "That squares before shifting. Work out the bracket first.": x**2 - crease,
                },
            ),
            "line": Part(
                "Find $(w, b)$.",
                line,
                {
                    "That swaps the classes. The positive examples need $f > 0$.": -line,
                    "That is the right threshold on the wrong scale. The nearest examples must "
                    "have $yf = 1$.": line / abs(line[0]),
                    "That puts the smallest $z$ on the margin, and leaves another example with "
                    "$yf < 1$. Use the two that face each other.": through(z.min(), high),
                    "That puts the largest $z$ on the margin, and leaves another example with "
                    "$yf < 1$. Use the two that face each other.": through(low, z.max()),
                },
                follows=lambda lifted: through(
                    Max(lifted[1], lifted[2]), Min(lifted[0], lifted[3])
                ),
            ),
            "boundary": Part(
                "At which two values of $x$ is the score 0? Give the smaller first.",
                around(sqrt(middle)),
                {
                    rf"""That centers the boundary between the classes in $\lvert {shifted}\rvert$.
                    The SVM centers it in $z$.""": around((sqrt(low) + sqrt(high)) / 2),
                    "Those are midpoints in $x$. The SVM's threshold is a midpoint in $z$.": [
                        Rational(each.sum(), 2) for each in (x[:2], x[2:])
                    ],
                    f"Those are the values of ${shifted}$. Solve for $x$.": [
                        -sqrt(middle),
                        sqrt(middle),
                    ],
                    "That leaves out the square root on the way back from $z$.": around(middle),
                },
                follows=lambda line: around(sqrt(-line[1] / line[0])),
                unlike=[
                    around(sqrt(Rational(each, 4))) for each in (z.sum(), 2 * (z.min() + z.max()))
                ],
            ),
        },
        [
            f"""The values of ${shifted}$ are ${tex(x - crease)}$, and their squares are
            ${tex(z)}$. Now B and C lie below A and D, so a threshold on $z$ separates them.""",
            rf"""The classes face each other at $z = {low}$ and $z = {high}$, which must score
            ${signed(-outside)}$ and ${signed(outside)}$. The score changes by ${2 * outside}$ over
            a step of {high - low}, so $w = {tex(line[0])}$. At $z = {low}$ the product $wz$ is
            ${tex(line[0] * low)}$, so $b = {tex(line[1])}$.""",
            rf"""The score is 0 at $z = -b/w = {middle}$. So $({shifted})^2 = {middle}$, and
            $x = {crease} \pm {tex(sqrt(middle))}$.""",
        ],
    )


def check(crease: int, x: Array, y: Array) -> dict[str, Any]:
    phi = np.polynomial.Polynomial.fromroots([crease, crease])
    svm = LinearSVM(C=np.inf).fit(phi(x)[:, None], y)
    zeros = (phi * svm.w_[0] + svm.b_).roots()
    return {"lifted": phi(x), "line": [*svm.w_, svm.b_], "boundary": np.sort(zeros)}
