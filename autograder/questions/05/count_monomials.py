from itertools import combinations_with_replacement
from math import comb, factorial
from typing import Any

import numpy as np
from numpy.random import RandomState
from sympy import Rational

from autograder.question import Part, Question, pick, tex

TITLE = "The cost of explicit features"
SECTION = "05.8"
MINUTES = 5
HINT = """Pad each monomial with factors of 1 until all have the same number of factors. Then draw a
star for each factor, and a bar between one kind of factor and the next."""
SIZES = [1250 * k * scale for k in (1, 2, 4, 5, 6, 8) for scale in (1, 10)] + [250_000]
"""Numbers of examples for which a feature's megabytes have one significant digit."""


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    """The degree is always 3, so that every count is a product of three numbers over 6."""
    return random.randint(4, 12), 3, pick(random, SIZES)


def question(d: int, p: int, N: int) -> Question:
    D, lower, each = comb(d + p, p), comb(d + p - 1, p - 1), Rational(8 * N, 10**6)
    product = r" \cdot ".join(str(d + i) for i in range(1, p + 1))
    # A larger count is too near its neighbor for the two to be listed apart.
    constant = {"That leaves out the constant 1.": D - 1} if D < 100 else {}
    return Question(
        f"""A data set has {N:,} examples with {d} features each. A map replaces these features by
        all their monomials of degree at most {p}, the constant 1 included.""",
        {
            "count": Part(
                "How many features does an example have after the map?",
                D,
                {
                    f"That counts only degree {p}. The lower degrees belong too.": D - lower,
                    "That counts $x_1x_2$ and $x_2x_1$ apart. Order does not matter.": sum(
                        d**degree for degree in range(p + 1)
                    ),
                    "That lets no feature repeat, but $x_1^2$ is a monomial too.": sum(
                        comb(d, degree) for degree in range(p + 1)
                    ),
                }
                | constant,
            ),
            "top": Part(
                f"How many of them have degree exactly {p}?",
                D - lower,
                {
                    f"That counts those of degree below {p}. Take them from the total.": lower,
                    "That counts each order of the factors apart. Order does not matter.": d**p,
                    "That counts only products of different features. A feature may repeat.": comb(
                        d, p
                    ),
                },
                follows=lambda count: count - lower,
            ),
            "memory": Part(
                "How many megabytes does the whole mapped data set take? A number takes 8 bytes, "
                "and a megabyte is $10^6$ bytes. Do not round.",
                D * each,
                {
                    "That counts the numbers, in millions. Each takes 8 bytes.": D * each / 8,
                    "That is the data before the map. Use the new number of features.": d * each,
                    "That stores only the highest degree. Store them all.": (D - lower) * each,
                },
                follows=lambda count: count * each,
            ),
        },
        [
            rf"""Padded with 1s, a monomial has {p} factors of {d + 1} kinds. That is a row of {p}
            stars and {d} bars, so the count is
            $$\binom{{{d + p}}}{{{p}}} = \frac{{{product}}}{{{factorial(p)}}} = {D}.$$""",
            rf"""In the same way, $\binom{{{d + p - 1}}}{{{p - 1}}} = {lower}$ have degree at most
            {p - 1}. That leaves ${D} - {lower} = {D - lower}$ of degree exactly {p}.""",
            rf"""One feature of all {N:,} examples takes {8 * N:,} bytes. In megabytes, all the
            features take ${D} \cdot {tex(each)} = {tex(D * each)}$.""",
        ],
    )


def check(d: int, p: int, N: int) -> dict[str, Any]:
    """List the monomials."""
    counts = [len(list(combinations_with_replacement(range(d), k))) for k in range(p + 1)]
    return {"count": sum(counts), "top": counts[p], "memory": np.ones(sum(counts)).nbytes * N / 1e6}
