from typing import Any

import numpy as np
from numpy.random import RandomState
from sympy import Rational

from autograder.question import Part, Question, shuffled, signed, table

TITLE = "Judging probabilities"
SECTION = "14.4"
MINUTES = 5
HINT = """Write down each example's target first. When the label is not known, weight the two cases
by their probabilities."""


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    """Probabilities are in tenths. One of the four is on the wrong side of a half."""
    misses = shuffled(
        random, [*shuffled(random, [1, 2, 3, 4])[:2], *random.randint([1, 6], [5, 10])]
    )
    y = shuffled(random, [1, 1, -1, -1])
    tenths = [int(10 - miss if label > 0 else miss) for miss, label in zip(misses, y, strict=True)]
    true, said = shuffled(random, [1, 2, 3, 4, 6, 7, 8, 9])[:2]
    return (y, tenths, true, said) if true + said != 10 and abs(true - said) > 1 else None


def question(y: list[int], tenths: list[int], true: int, said: int) -> Question:
    given = [(label, Rational(each, 10)) for label, each in zip(y, tenths, strict=True)]
    misses = [1 - q if label > 0 else q for label, q in given]
    brier = sum(each**2 for each in misses) / 4
    p, q = Rational(true, 10), Rational(said, 10)
    expected, least = p * (1 - q) ** 2 + (1 - p) * q**2, p * (1 - p)
    slips = [abs(q - p), p**2, (1 - p) ** 2, Rational(1, 4), brier]

    def n(value: Any) -> str:
        return f"{float(value):g}"

    return Question(
        "The Brier score of a probability $q$ is $(q - t)^2$, where the target $t$ is 1 for a "
        "positive example and otherwise 0. A model gives four held-out examples, with labels $y$, "
        "these probabilities $q$ of being positive."
        + table({"$y$": [f"${signed(s)}$" for s in y], "$q$": [f"${n(v)}$" for _, v in given]}),
        {
            "brier": Part(
                "Find its Brier score, averaged over the four. Do not round.",
                brier,
                {
                    "That is the sum. Take the mean.": 4 * brier,
                    r"That averages $\lvert q - t\rvert$. Square each miss first.": sum(misses) / 4,
                    "That compares $q$ with the label. A negative's target is 0, not $-1$.": sum(
                        (v - label) ** 2 for label, v in given
                    )
                    / 4,
                    "That squares the mean miss. Square first, and then average.": (sum(misses) / 4)
                    ** 2,
                },
                unlike=[
                    Rational(1, 4),
                    sum(v**2 for _, v in given) / 4,
                    sum((1 - v) ** 2 for _, v in given) / 4,
                    sum(v * (1 - v) for _, v in given) / 4,
                ],
            ),
            "expected": Part(
                f"""At another point the model says $q = {n(q)}$, but the true probability of a
                positive is $p = {n(p)}$. Find its expected Brier score there.""",
                expected,
                {
                    "That compares $q$ with $p$. The score compares it with the target, 1 or 0, "
                    "so average over those two cases.": (q - p) ** 2,
                    "That swaps the two cases' probabilities. The target is 1 with probability "
                    "$p$.": (1 - p) * (1 - q) ** 2 + p * q**2,
                    "That weights the two cases by the model's $q$. The labels follow $p$.": q
                    * (1 - q),
                },
                unlike=[
                    *slips,
                    q**2,
                    (1 - q) ** 2,
                    (q**2 + (1 - q) ** 2) / 2,
                    p * (1 - q) + (1 - p) * q,
                    q * (1 - p) ** 2 + (1 - q) * p**2,
                ],
            ),
            "least": Part(
                "What is the least expected Brier score that any $q$ could have at that point?",
                least,
                {
                    "The label is random, so no $q$ always matches the target. Find the best $q$, "
                    "and then its expected score.": 0,
                    "That is $p$ itself. Find the expected score of saying it.": p,
                    "That is the expected score of saying $q = 1$. A smaller $q$ does better.": 1
                    - p,
                },
                unlike=[*slips, (q - p) ** 2, q * (1 - q), p * (1 - q) ** 2, (1 - p) * q**2],
            ),
        },
        [
            f"""The target $t$ is 1 for a positive and 0 for a negative, so the predictions miss by
            {", ".join(map(n, misses))}. The squares add up to
            ${" + ".join(n(each**2) for each in misses)} = {n(4 * brier)}$, and their mean is
            {n(brier)}.""",
            rf"""The target is 1 with probability {n(p)}, and otherwise 0. So the expected score is
            ${n(p)} \times {n(1 - q)}^2 + {n(1 - p)} \times {n(q)}^2 = {n(expected)}$.""",
            rf"""In general that is $(q - p)^2 + p(1 - p)$, which is least at $q = p$. What remains
            is ${n(p)} \times {n(1 - p)} = {n(least)}$.""",
        ],
    )


def check(y: list[int], tenths: list[int], true: int, said: int) -> dict[str, Any]:
    """By scikit-learn, and by trying every q on ten examples with the true share of positives."""
    from sklearn.metrics import brier_score_loss

    scores = np.mean(np.subtract.outer(np.arange(101) / 100, np.arange(10) < true) ** 2, axis=1)
    return {
        "brier": brier_score_loss(y, np.divide(tenths, 10)),
        "expected": scores[10 * said],
        "least": scores.min(),
    }
