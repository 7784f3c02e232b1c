from itertools import product
from typing import Any

import numpy as np
from numpy.random import RandomState
from sympy import Matrix, sqrt

from autograder.question import Part, Question, factor, tex, total
from course_lib import features
from course_lib.arrays import Array

TITLE = "Two points under the quadratic map"
SECTION = "05.7"
MINUTES = 5
HINT = r"""Map both points, and keep $\sqrt2$ as a symbol. It disappears when you multiply two third
features, or square their difference."""
ROOT = sqrt(2)


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    """One entry of a is negative, so that both a square and the product need care with signs."""
    a = (random.permutation(4)[:2] + 1) * random.permutation([1, -1])
    b = random.choice([-4, -3, -2, -1, 1, 2, 3, 4], 2)
    squared, third = (a @ a) ** 2 + (b @ b) ** 2 - 2 * (a @ b) ** 2, (a.prod() - b.prod()) ** 2
    plain = (abs(a) == abs(b)).any() or abs(a @ b) < 3
    return None if plain or squared > min(400, 40 * third) else (a, b)


def phi(x: Array, cross: Any = ROOT) -> Matrix:
    return Matrix([x[0] ** 2, x[1] ** 2, cross * x[0] * x[1]])


def question(a: Array, b: Array) -> Question:
    A, B, dot = phi(a), phi(b), a @ b
    step, before = A - B, (a - b) @ (a - b)
    squared = step.dot(step)
    return Question(
        rf"""Take the map $\phi(\mathbf x) = (x_1^2, x_2^2, \sqrt2\,x_1x_2)$, and the points
        $\mathbf a = {tex(a)}$ and $\mathbf b = {tex(b)}$.""",
        {
            "lifted": Part(
                r"Find $\phi(\mathbf a)$.",
                A,
                {
                    r"That leaves the $\sqrt2$ out of the third feature.": phi(a, 1),
                    r"The third feature has the factor $\sqrt2$, not 2.": phi(a, 2),
                    "Check the sign of the product $x_1x_2$.": phi(a, -ROOT),
                },
            ),
            "inner": Part(
                r"Find the inner product $\phi(\mathbf a)\cdot\phi(\mathbf b)$.",
                dot**2,
                {
                    "That is the dot product before the map.": dot,
                    r"That loses the 2 that $\sqrt2\cdot\sqrt2$ gives the third term.": phi(
                        a, 1
                    ).dot(phi(b, 1)),
                    "That leaves out the third features' product.": a**2 @ b**2,
                },
                follows=lambda lifted: lifted.dot(B),
                unlike=[2 * abs(dot), A.dot(A), B.dot(B), a @ a + b @ b],
            ),
            "squared": Part(
                r"Find the squared distance between $\phi(\mathbf a)$ and $\phi(\mathbf b)$.",
                squared,
                {
                    "That is the squared distance before the map.": before,
                    "That squares the old squared distance. Inner products follow such a rule, but "
                    "distances do not: subtract the mapped points.": before**2,
                    "That is the distance. Give its square.": sqrt(squared),
                    r"That loses the 2 from squaring $\sqrt2$.": squared - step[2] ** 2 / 2,
                },
                follows=lambda lifted: (lifted - B).dot(lifted - B),
                unlike=[dot**2, abs(A.dot(A) - B.dot(B)), (a @ a - b @ b) ** 2, 2 * before],
            ),
            "twin": Part(
                r"Which other input $(x_1, x_2)$ has the same features as $\mathbf a$?",
                -a,
                {
                    "Swapping the entries swaps the first two features.": a[::-1],
                    "Changing only the first sign changes the third feature.": a * [-1, 1],
                    "Changing only the second sign changes the third feature.": a * [1, -1],
                },
            ),
        },
        [
            rf"The map gives $\phi(\mathbf a) = {tex(A)}$ and $\phi(\mathbf b) = {tex(B)}$.",
            rf"""Their inner product is ${total(A.multiply_elementwise(B))} = {dot**2}$. The
            shortcut agrees: $(\mathbf a\cdot\mathbf b)^2 = {factor(dot)}^2 = {dot**2}$.""",
            f"""Their difference is ${tex(step)}$, whose squared length is
            ${total(each**2 for each in step)} = {squared}$. Before the map it was {before}.""",
            rf"""The squares fix each entry up to its sign, and the third feature stays only if both
            signs change. So the other input is $-\mathbf a = {tex(-a)}$.""",
        ],
    )


def check(a: Array, b: Array) -> dict[str, Any]:
    A, B = features.quadratic([a, b])
    others = np.array([x for x in product(range(-4, 5), repeat=2) if x != tuple(a)])
    twin = others[np.isclose(features.quadratic(others), A).all(axis=1)]
    return {"lifted": A, "inner": A @ B, "squared": A @ A - 2 * A @ B + B @ B, "twin": twin}
