from typing import Any

import numpy as np
from numpy.random import RandomState
from sympy import Matrix, Rational, sqrt

from autograder.question import Part, Question, floats, tex
from course_lib import features

TITLE = "Two points in feature space"
SECTION = "06.3"
MINUTES = 5
HINT = r"""You do not need the features. Each kernel value is an inner product of two feature
vectors, so expand $\lVert\phi(\mathbf a) - \phi(\mathbf b)\rVert^2$ into inner products."""


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    a, b = random.randint(-2, 4, (2, 2))
    c = random.randint(1, 4)
    unequal = len({a @ a, b @ b, abs(a @ b)}) == 3 and a @ b
    unequal = unequal and abs(a @ b + c) not in (0, 1, a @ a + c, b @ b + c)
    fair = unequal and max(a @ a, b @ b) + c <= 12 and [*a, *b].count(0) <= 1
    return (Matrix(a.tolist()), Matrix(b.tolist()), c) if fair else None


def question(a: Matrix, b: Matrix, c: int) -> Question:
    dots = [a.dot(a), a.dot(b), b.dot(b)]
    aa, ab, bb = values = [(dot + c) ** 2 for dot in dots]
    squared, cosine = aa - 2 * ab + bb, ab / sqrt(aa * bb)
    inside, apart = [dot + c for dot in dots], (a - b).dot(a - b)
    return Question(
        rf"""The kernel $k(\mathbf a, \mathbf b) = (\mathbf a\cdot\mathbf b + {c})^2$ has a feature
        map $\phi$. Take $\mathbf a = {tex(a)}$ and $\mathbf b = {tex(b)}$.""",
        {
            "values": Part(
                r"""Find $k(\mathbf a, \mathbf a)$, $k(\mathbf a, \mathbf b)$ and
                $k(\mathbf b, \mathbf b)$, in that order.""",
                values,
                {
                    "Those are the insides of the bracket. Square each.": inside,
                    "Add the constant before you square.": [dot**2 + c for dot in dots],
                    "That leaves out the kernel's constant.": [dot**2 for dot in dots],
                },
            ),
            "distance": Part(
                r"""Find the squared distance $\delta^2$ between $\phi(\mathbf a)$ and
                $\phi(\mathbf b)$.""",
                squared,
                {
                    "That is measured between the points, not their features.": apart,
                    r"The expanded square has $k(\mathbf a, \mathbf b)$ twice.": aa - ab + bb,
                    "That is for the sum of the feature vectors. Expand their difference.": (
                        aa + 2 * ab + bb
                    ),
                    r"That is $\delta$. Give its square.": sqrt(squared),
                },
                follows=lambda values: values[0] - 2 * values[1] + values[2],
                unlike=[
                    *(*values, abs(aa - bb), apart**2, (apart + c) ** 2),
                    dots[0] ** 2 - 2 * dots[1] ** 2 + dots[2] ** 2,
                ],
            ),
            "cosine": Part(
                r"Find the cosine of the angle between $\phi(\mathbf a)$ and $\phi(\mathbf b)$.",
                cosine,
                {
                    r"""That divides by the squared lengths. A length is the root of
                    $k(\mathbf x, \mathbf x)$.""": Rational(ab, aa * bb),
                    "That is the inner product. Divide it by the two lengths.": ab,
                    "That is the angle between the points, not their features.": (
                        dots[1] / sqrt(dots[0] * dots[2])
                    ),
                },
                follows=lambda values: values[1] / sqrt(values[0] * values[2]),
                unlike=[ab / squared, dots[1] ** 2 / (dots[0] * dots[2])],
            ),
        },
        [
            rf"""The dot products are $\mathbf a\cdot\mathbf a = {dots[0]}$,
            $\mathbf a\cdot\mathbf b = {dots[1]}$ and $\mathbf b\cdot\mathbf b = {dots[2]}$.
            Adding {c} to each and squaring gives ${tex(values)}$.""",
            rf"""These are the inner products of the feature vectors. So expanding the square of
            their difference gives $\delta^2 = {aa} - 2\cdot{ab} + {bb} = {squared}$.""",
            rf"""The feature vectors have the lengths $\sqrt{{{aa}}} = {inside[0]}$ and
            $\sqrt{{{bb}}} = {inside[2]}$. The cosine is their inner product over their lengths,
            ${ab}/({inside[0]}\cdot{inside[2]}) = {tex(cosine)}$.""",
        ],
    )


def check(a: Matrix, b: Matrix, c: int) -> dict[str, Any]:
    """With the six features written out."""
    X = floats([a, b])
    u, v = np.column_stack([[c, c], np.sqrt(2 * c) * X, features.quadratic(X)])
    return {
        "values": [u @ u, u @ v, v @ v],
        "distance": np.sum((u - v) ** 2),
        "cosine": (u / np.linalg.norm(u)) @ (v / np.linalg.norm(v)),
    }
