from itertools import count, product
from typing import Any

import numpy as np
from numpy.random import RandomState
from sympy import Rational, log, sqrt

from autograder.question import Part, Question, pick, tex

TITLE = "Choosing among many models"
SECTION = "13.2"
MINUTES = 6
HINT = r"""The chance that any of several promises fails is at most the sum of their chances. Write
$M$ and $1/p$ as powers of 2, and $\ln 2$ will cancel."""


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    """There are 2ᵃ × 2ᶜ models, p is 2⁻ᵏ, and a unit of examples pays for each doubling."""
    a, c, k = random.randint(1, 4), random.randint(1, 4), random.randint(5, 9)
    j, unit = random.randint(3, 9), pick(random, [10, 20, 25, 30, 40])
    fair = 2 < a + c < k - 1 and j not in (a + c, k, a + c + k) and unit * (k + a + c) <= 500
    return (a, c, k, j, unit) if fair else None


def question(a: int, c: int, k: int, j: int, unit: int) -> Question:
    m, p, N, more = a + c, Rational(1, 2**k), unit * k, unit * (k + j)
    M = 2**m
    return Question(
        rf"""Take one model, fixed before its $N$ validation examples are drawn. With probability at
        least $1 - p$, its true error exceeds its validation error by at most

        $$\epsilon = \sqrt{{\frac{{\ln(1/p)}}{{2N}}}}.$$

        Let $\epsilon$ be this number for $N = {N}$ and $p = 1/{2**k}$. On separate data, you train
        a model for every combination of {2**a} values of $C$ and {2**c} values of $\gamma$.""",
        {
            "size": Part(
                "Find the number of models, $M$.",
                M,
                {"That adds the lengths of the two lists. Count the combinations.": 2**a + 2**c},
            ),
            "chance": Part(
                rf"""All are scored on the same {N} examples. What does the union bound give for the
                chance that, for at least one of them, the true error exceeds the validation error
                by more than $\epsilon$?""",
                M * p,
                {
                    "That is the chance for one model. Any of them might fail.": p,
                    "That adds the lengths of the two lists. There is a model for every "
                    "combination.": (2**a + 2**c) * p,
                    "That is the bound on the chance that none fails.": 1 - M * p,
                    "That divides $p$ among the models, which would take a larger gap. Here each "
                    "keeps the whole of $p$.": p / M,
                },
                follows=lambda size: size * p,
                unlike=[Rational(1, M), Rational(M, N)],
            ),
            "examples": Part(
                rf"""How many validation examples bring that bound back to $1/{2**k}$, with the same
                $\epsilon$?""",
                unit * (k + m),
                {
                    "That makes $N$ grow in proportion to the number of models. That number is "
                    "inside the logarithm.": N * M,
                    r"That pays only for $\ln M$. The logarithm is $\ln(M/p)$.": unit * m,
                    "That multiplies $N$ by the ratio of the two roots. But $N$ is under the root "
                    "too.": N * sqrt(Rational(k + m, k)),
                },
                follows=lambda size: N * log(size / p) / log(1 / p),
                unlike=[N * m, N * sqrt(M), N * sqrt(m), N + M, N + 2**k, M * 2**k],
            ),
            "models": Part(
                rf"""With {more} validation examples, what is the largest number of models that the
                union bound covers, with the same $\epsilon$ and a total chance of $1/{2**k}$?""",
                2**j,
                {
                    "That is $M/p$. Solve for $M$.": 2 ** (k + j),
                    "That is how many times the number of models can double. Find the number "
                    "itself.": j,
                    r"That is the factor by which $\ln(M/p)$ may exceed $\ln(1/p)$. Go on to find "
                    "$M$.": Rational(more, N),
                },
                unlike=[M * Rational(more, N), M * Rational(k + j, k + m), 2 ** Rational(more, N)],
            ),
        },
        [
            rf"""There are $M = {2**a} \times {2**c} = {M}$ models. The chance that any fails is at
            most the sum of their chances, ${M}/{2**k} = {tex(M * p)}$.""",
            rf"""Give each model the chance $p/M$, so that $\ln(M/p)$ replaces $\ln(1/p)$. To keep
            $\epsilon$, $N$ must grow in proportion to this logarithm. It was
            $\ln {2**k} = {k}\ln 2$, so each $\ln 2$ takes ${N}/{k} = {unit}$ examples.""",
            rf"""Now $M/p = 2^{{{m}}} \times 2^{{{k}}}$, whose logarithm is ${k + m}\ln 2$. That
            takes ${k + m} \times {unit} = {unit * (k + m)}$ examples.""",
            rf"""With {more} examples, the logarithm may be ${more}/{unit} = {k + j}$ times $\ln 2$.
            So $M/p = 2^{{{k + j}}}$, and $M = 2^{{{j}}} = {2**j}$.""",
        ],
    )


def check(a: int, c: int, k: int, j: int, unit: int) -> dict[str, Any]:
    """Add up Hoeffding's tail over the models, and count upward until it crosses p."""
    p, grid = 0.5**k, list(product(range(2**a), range(2**c)))
    gap, allowed = np.sqrt(np.log(1 / p) / (2 * unit * k)), p * (1 + 1e-9)

    def tail(N: int) -> float:
        return np.exp(-2 * N * gap**2)

    return {
        "size": len(grid),
        "chance": sum(tail(unit * k) for _ in grid),
        "examples": next(N for N in count(1) if len(grid) * tail(N) <= allowed),
        "models": next(M for M in count(1) if (M + 1) * tail(unit * (k + j)) > allowed),
    }
