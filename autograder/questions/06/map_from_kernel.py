from typing import Any

import numpy as np
from numpy.random import RandomState
from sympy import Matrix, sqrt

from autograder.question import Part, Question, factor, floats, shuffled, tex, total
from course_lib import kernels

TITLE = "The features of a kernel"
SECTION = "06.2"
MINUTES = 5
HINT = r"""Write $\mathbf a\cdot\mathbf b$ as $a_1b_1 + a_2b_2$, and multiply out the square. Then
split each term into a part from $\mathbf a$ and a matching part from $\mathbf b$."""


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    """The four coefficients differ, and neither γ nor c is 2, whose square is its double."""
    gamma, c = shuffled(random, range(3, 8))[:2]
    a, b = random.choice([-3, -2, -1, 1, 2, 3], (2, 2)).tolist()
    dot = a[0] * b[0] + a[1] * b[1]
    fair = abs(dot) > 1 and 2 < abs(gamma * dot + c) <= 20 and {gamma, c} != {3, 6}
    return (gamma, c, Matrix(a), Matrix(b)) if fair else None


def question(gamma: int, c: int, a: Matrix, b: Matrix) -> Question:
    t = [c**2, 2 * gamma * c, gamma**2, 2 * gamma**2]
    s, dot = [sqrt(each) for each in t], a.dot(b)
    once, unsquared = [c**2, gamma * c, gamma**2, gamma**2], [*t[:2], gamma, 2 * gamma]
    value = (gamma * dot + c) ** 2
    u, v = a.multiply_elementwise(b)
    monomials = Matrix([1, u + v, u**2 + v**2, u * v])
    return Question(
        rf"""For points in the plane, the kernel
        $k(\mathbf a, \mathbf b) = ({gamma}\,\mathbf a\cdot\mathbf b + {c})^2$ has a feature map
        $\phi(\mathbf x)$ with the six entries

        $$s_1,\ s_2x_1,\ s_2x_2,\ s_3x_1^2,\ s_3x_2^2,\ s_4x_1x_2,$$

        where the numbers $s_1$ to $s_4$ are positive.""",
        {
            "terms": Part(
                """Multiply $k$ out. Give its constant term, then its coefficients of $a_1b_1$, of
                $a_1^2b_1^2$ and of $a_1a_2b_1b_2$.""",
                t,
                {
                    "The square of a sum holds each product of two different terms twice.": once,
                    r"The square of $a_1b_1 + a_2b_2$ has its mixed term twice.": [*t[:3], t[2]],
                    r"Square the factor in front of $\mathbf a\cdot\mathbf b$ too.": unsquared,
                },
            ),
            "map": Part(
                "Find $(s_1, s_2, s_3, s_4)$.",
                s,
                {
                    r"""Those are the kernel's coefficients. Each $s$ enters the inner product
                    twice, once with $\mathbf a$ and once with $\mathbf b$.""": t,
                    """That halves the coefficients. The parts from the two points are multiplied,
                    not added.""": Matrix(t) / 2,
                    "Check $s_4$: the mixed term has a 2 to share out as well.": [*s[:3], gamma],
                },
                follows=lambda terms: [sqrt(each) for each in terms],
            ),
            "inner": Part(
                rf"""Find $\phi(\mathbf a)\cdot\phi(\mathbf b)$ for $\mathbf a = {tex(a)}$ and
                $\mathbf b = {tex(b)}$.""",
                value,
                {
                    "That is the dot product of the points, not of their features.": dot,
                    "That is the inside of the kernel's bracket. Square it.": gamma * dot + c,
                    "That squares the bracket's two terms separately. Add them first.": (
                        (gamma * dot) ** 2 + c**2
                    ),
                },
                follows=lambda map: monomials.dot(map.multiply_elementwise(map)),
                unlike=[
                    *(*t, dot**2, (dot + c) ** 2, (gamma * dot) ** 2, gamma * dot**2 + c),
                    *(monomials.dot(once), monomials.dot(unsquared), (gamma * dot) ** 2 + c),
                ],
            ),
        },
        [
            rf"""With $u = \mathbf a\cdot\mathbf b$, the kernel is ${t[0]} + {t[1]}u + {t[2]}u^2$.
            Here $u = a_1b_1 + a_2b_2$, and $u^2 = a_1^2b_1^2 + a_2^2b_2^2 + 2a_1a_2b_1b_2$. So the
            four coefficients are ${tex(t)}$.""",
            rf"""In $\phi(\mathbf a)\cdot\phi(\mathbf b)$, the same four terms have the coefficients
            $s_1^2$, $s_2^2$, $s_3^2$ and $s_4^2$. Taking roots gives ${tex(s)}$.""",
            rf"""The inner product of the features is the kernel's value, so no feature is needed.
            With $\mathbf a\cdot\mathbf b = {total(a.multiply_elementwise(b))} = {dot}$, it is
            $({gamma}\cdot{factor(dot)} + {c})^2 = {value}$.""",
        ],
    )


def check(gamma: int, c: int, a: Matrix, b: Matrix) -> dict[str, Any]:
    """Fit each monomial's weight to the library's Gram matrix."""
    X = np.vstack([floats([a, b]), np.reshape(np.mgrid[-1:2, -1:2], (2, -1)).T])
    x1, x2 = X.T
    Phi = np.column_stack([x1**0, x1, x2, x1**2, x2**2, x1 * x2])
    products = np.column_stack([np.outer(column, column).ravel() for column in Phi.T])
    t = np.linalg.lstsq(products, kernels.Polynomial(2, gamma, c)(X, X).ravel())[0]
    Phi, asked = Phi * np.sqrt(t), t[[0, 1, 3, 5]]
    return {"terms": asked, "map": np.sqrt(asked), "inner": Phi[0] @ Phi[1]}
