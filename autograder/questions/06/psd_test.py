from itertools import combinations
from typing import Any

import numpy as np
from numpy.random import RandomState
from sympy import Matrix, Piecewise

from autograder.question import Choice, Part, Question, floats, shuffled, tex, total
from course_lib import kernels

TITLE = "Testing a function"
SECTION = "06.5"
MINUTES = 7
HINT = r"""$K_{ij}$ is $k(x_i, x_j)$, and $K$ is symmetric. Find the vector $K\mathbf q$, then its
dot product with $\mathbf q$. For how many $\mathbf q$, and how many lists of points, must a kernel
pass this test?"""
NOT, OPEN = "$k$ is not a kernel.", "Nothing: $K$ may or may not be PSD."
KERNEL, PSD = "$k$ is a kernel.", "$K$ is PSD, but $k$ may or may not be a kernel."
PAIRS = list(combinations(range(3), 2))


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    negative, c = random.rand() < 0.5, random.randint(1, 4)
    for _ in range(50):
        x = random.permutation([-2, -1, 1, 2])[:3]
        q = random.permutation([1, 1, 2]) * random.choice([-1, 1], 3)
        value = q @ (np.outer(x, x) - c) ** 2 @ q
        if abs(q.sum()) < 4 and 0 < abs(value) < 100 and (value < 0) == negative:
            return x.tolist(), Matrix(q.tolist()), c, shuffled(random, [NOT, OPEN, KERNEL, PSD])
    return None


def question(x: list[int], q: Matrix, c: int, options: list[str]) -> Question:
    K = Matrix([[(a * b - c) ** 2 for b in x] for a in x])
    squares, products = [a * a for a in x], [x[i] * x[j] for i, j in PAIRS]
    diagonal, above = list(K.diagonal()), [K[pair] for pair in PAIRS]

    def form(diagonal: Any, above: Any, times: int = 2) -> Any:
        mixed = sum(q[i] * q[j] * entry for (i, j), entry in zip(PAIRS, above, strict=True))
        return sum(q[i] ** 2 * diagonal[i] for i in range(3)) + times * mixed

    def entries(prompt: str, dots: list[int]) -> Part:
        slips = {
            "Those are the insides of the bracket. Square each.": [u - c for u in dots],
            "Subtract before you square.": [u**2 - c for u in dots],
        }
        return Part(prompt, [(u - c) ** 2 for u in dots], slips, unlike=[dots])

    value = form(diagonal, above)
    if value < 0:
        verdict, end = NOT, "It is negative, so $K$ is not PSD, and $k$ is not a kernel."
        advice = {
            OPEN: r"PSD is a claim about every $\mathbf q$. How many exceptions can it survive?",
            PSD: "Compare the sign of your value with the definition of PSD.",
            KERNEL: "Entries that are never negative do not make a kernel. Look at the sign again.",
        }
    else:
        verdict = OPEN
        end = rf"""It is positive, which proves nothing: another $\mathbf q$ may fail. (In fact $k$
        is not a kernel, since the points 0 and 1 have $\delta^2 = {1 - 2 * c}$.)"""
        advice = {
            NOT: "A squared length could have this value, so the value alone does not refute $k$.",
            PSD: r"You have tried one $\mathbf q$. How many does the definition of PSD ask for?",
            KERNEL: r"A kernel must pass for every $\mathbf q$, on every list of points.",
        }
    return Question(
        rf"""For numbers $a$ and $b$, let $k(a, b) = (ab - {c})^2$. Let $K$ be its Gram matrix on
        the points $x_1 = {x[0]}$, $x_2 = {x[1]}$ and $x_3 = {x[2]}$.""",
        {
            "diagonal": entries("Find $(K_{11}, K_{22}, K_{33})$.", squares),
            "above": entries("Find $(K_{12}, K_{13}, K_{23})$.", products),
            "value": Part(
                rf"Find $\mathbf q^\top K\mathbf q$ for $\mathbf q = {tex(q)}$.",
                value,
                {
                    "Count the entries below the diagonal too.": form(diagonal, above, 1),
                    "That uses only the diagonal of $K$. Use it all.": form(diagonal, above, 0),
                    r"That adds up $K\mathbf q$. Weight its entries by $\mathbf q$.": sum(K * q),
                },
                follows=lambda diagonal, above: form(diagonal, above),
                unlike=[
                    *(abs(q).dot(K * abs(q)), abs(q).dot(K * q), (K * q).dot(K * q), sum(K)),
                    *(form([0] * 3, above), form(diagonal, above, -2), q.dot(diagonal)),
                    form([0] * 3, above) + q.dot(diagonal),
                    form([u - c for u in squares], [u - c for u in products]),
                ],
            ),
            "verdict": Choice(
                "What does the sign of that one value prove, taken alone?",
                verdict,
                {words: option for option, words in advice.items()},
                options=options,
                follows=lambda value: Piecewise(
                    (options.index(NOT), value < 0), (options.index(OPEN), True)
                ),
            ),
        },
        [
            rf"""The products $x_ix_j$ are ${tex(squares)}$ on the diagonal, and ${tex(products)}$
            above it. Subtract {c} from each, and square:

            $$K = {tex(K)}.$$""",
            rf"""Row by row, $K\mathbf q = {tex(K * q)}$. Its dot product with $\mathbf q$ is
            ${total(q.multiply_elementwise(K * q))} = {value}$.""",
            f"For a kernel, this value would be the squared length of a vector. {end}",
        ],
    )


def check(x: list[int], q: Matrix, c: int, options: list[str]) -> dict[str, Any]:
    """By eigenvalues. A value proves nothing if a PSD matrix and another one both give it."""
    K, u = kernels.Polynomial(2, 1, -c)(np.c_[x], np.c_[x]), floats(q)
    mu, U = np.linalg.eigh(K)
    value, across = mu @ (u @ U) ** 2, np.cross(u, [1, 0, 0])
    even = np.eye(3) * value / (u @ u)
    rivals = K, even, even - 100 * np.outer(across, across)
    passes = {bool(np.linalg.eigvalsh(each)[0] > -1e-9) for each in rivals}
    return {
        "diagonal": K.diagonal(),
        "above": K[np.triu_indices(3, 1)],
        "value": value,
        "verdict": OPEN if len(passes) == 2 else PSD if True in passes else NOT,
    }
