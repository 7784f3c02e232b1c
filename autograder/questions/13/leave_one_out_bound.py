from itertools import product
from typing import Any

import numpy as np
from numpy.random import RandomState
from sympy import Rational

from autograder.question import Part, Question, pick, shuffled, tex
from course_lib import solvers

TITLE = "Leave-one-out error"
SECTION = "13.6"
MINUTES = 5
HINT = """Work out $yf$ for each example. Which examples could you remove without changing the
model? Can one of those be a mistake when it is left out?"""


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    """For each class, six values of y f, in tenths. One is below −1, so that labels matter."""
    inside, on = random.randint(2, 4, 2).tolist(), random.randint(1, 3, 2).tolist()
    right, N, count = random.randint(2, 5), pick(random, [20, 24, 25, 30]), sum(inside + on)
    if count <= right + 2 or count - right in (right, right + 1, sum(on), sum(inside)):
        return None
    if max(inside) >= min(inside[0] + on[0], inside[1] + on[1]):
        return None  # no α would be optimal for these scores, with a sum of 0
    classes = []
    for violators, free, wrong in zip(inside, on, shuffled(random, [1, 0]), strict=True):
        yf = [-pick(random, [11, 12, 13, 14])] * wrong + shuffled(random, range(3, 10))
        yf = yf[:violators] + [10] * free + shuffled(random, [12, 13, 15, 16, 18, 21, 24])
        classes.append(shuffled(random, yf[:6]))
    positive = sum(v for each in classes for v in each if v < 10) > 0  # as Σ α f = ‖w‖² must be
    return (*classes, N, right) if positive else None


def question(plus: list[int], minus: list[int], N: int, right: int) -> Question:
    yf, f = plus + minus, plus + [-each for each in minus]
    count, on = sum(each <= 10 for each in yf), yf.count(10)

    def listed(tenths: list[int]) -> str:
        return ", ".join(f"${each / 10:g}$" for each in tenths)

    return Question(
        f"""A soft-margin SVM is trained on {N} examples. Six positives have the scores $f$ =
        {listed(f[:6])}. Six negatives have $f$ = {listed(f[6:])}.

        The other {N - 12} examples have $yf > 1$. Every example that is exactly on the edge of the
        margin has a nonzero coefficient.""",
        {
            "count": Part(
                "How many support vectors are there?",
                count,
                {
                    "That counts only those on the margin's edge. Violators count too.": on,
                    "That counts only the violators. Those on the edge count too.": count - on,
                    "That counts the scores $f$ of at most 1. Multiply each by its label "
                    "first.": sum(each <= 10 for each in f),
                    "That is the number of scores from $-1$ to 1. A violator may lie beyond them, "
                    "on the wrong side.": count - 1,
                },
                unlike=[
                    12 - count,
                    12 - count + on,
                    N - 12,
                    sum(each >= -10 for each in f),
                    sum(each < 10 for each in f),
                ],
            ),
            "bound": Part(
                "What upper bound does this give on the leave-one-out error, as a fraction?",
                Rational(count, N),
                {
                    "That divides by the 12 that are listed. Every example is left out in "
                    "turn.": Rational(count, 12),
                    "That is the training error. An example that is right now may be wrong when "
                    "it is left out.": Rational(1, N),
                    "Each fit has one example fewer, but there is a test for every "
                    "example.": Rational(count, N - 1),
                },
                follows=lambda count: count / N,
                unlike=[Rational(N - count, N), Rational(on, count), Rational(count - on, 12)],
            ),
            "better": Part(
                f"""You leave out {right + 1} of the support vectors, one at a time, and retrain
                each time. The example left out is classified correctly in {right} of these tests,
                and wrongly in one. What is the upper bound now?""",
                Rational(count - right, N),
                {
                    "That counts only the known mistake. The support vectors that you did not "
                    "test may be mistakes too.": Rational(1, N),
                    "That clears every support vector that you tested, but one was a "
                    "mistake.": Rational(count - right - 1, N),
                    "That is the old bound. Some support vectors are now known to be "
                    "right.": Rational(count, N),
                },
                follows=lambda bound: bound - Rational(right, N),
                unlike=[
                    *(Rational(each, N) for each in (right, right + 1, on, count - on)),
                    Rational(1, right + 1),
                    Rational(1, count),
                    Rational(count - right - 1, N - right - 1),
                ],
            ),
        },
        [
            rf"""For the positives $yf = f$, and for the negatives $yf$ = {listed(minus)}. In all,
            {on} examples have $yf = 1$ and {count - on} have $yf < 1$. These {count} are the
            support vectors.""",
            rf"""Leaving out any other example changes nothing, so it is still classified correctly.
            At most {count} of the {N} tests fail:
            $L_{{\text{{loo}}}} \le {tex(Rational(count, N))}$.""",
            f"""The tests clear {right} support vectors. One is a mistake, and the untested
            {count - right - 1} may be. That leaves at most {count - right} of {N}, or
            ${tex(Rational(count - right, N))}$.""",
        ],
    )


def check(plus: list[int], minus: list[int], N: int, right: int) -> dict[str, Any]:
    """Train an SVM on a Gram matrix that gives these scores, and list what its tests could show."""
    y = np.r_[[1] * 6, [-1] * 6, np.resize([1, -1], N - 12)]
    yf = np.r_[plus, minus, [20] * (N - 12)] / 10
    alpha, f = 1.0 * y * (yf < 1), y * yf
    each_class = max(alpha[:6].sum(), -alpha[6:].sum()) + 0.5
    for label in 1, -1:
        free = (y == label) & (yf == 1)
        alpha[free] = (label * each_class - alpha[y == label].sum()) / free.sum()
    K = np.outer(f, f) / (alpha @ f) + np.eye(N) - np.outer(alpha, alpha) / (alpha @ alpha)
    found, b, *_ = solvers.solve_svm(K, y, 1)
    assert np.allclose(K @ found + b, f, atol=1e-5)
    tests = list(product([0, 1], repeat=int(np.sum(abs(found) > 1e-6))))
    left = [each for each in tests if each[: right + 1] == (0,) * right + (1,)]
    worst, better = (max(map(sum, each)) / N for each in (tests, left))
    return {"count": len(tests[0]), "bound": worst, "better": better}
