from typing import Any

import numpy as np
from numpy.random import RandomState
from sympy import Rational, Symbol

from autograder.question import Part, Question, pick, shuffled, tex, total

TITLE = "The ROC curve"
SECTION = "14.6"
MINUTES = 5
HINT = """Each rate is a share of one class. For the area you need no drawing: compare each positive
with each negative."""


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    scores = shuffled(random, range(-6, 10))
    plus, minus = scores[:4], shuffled(random, scores[3:8])  # one tie
    threshold = scores[8]
    wins = sum(a > c for a in plus for c in minus)
    if not 11 <= wins <= 17 or not all(min(s) < threshold < max(s) for s in (plus, minus)):
        return None
    slope, shift = pick(random, [-3, -2, 2, 3]), pick(random, [-5, -4, -1, 1, 4, 5])
    return shuffled(random, plus), minus, threshold, slope, shift


def question(plus: list[int], minus: list[int], threshold: int, slope: int, shift: int) -> Question:
    TP, FP = (sum(f > threshold for f in each) for each in (plus, minus))
    rates = [Rational(FP, 5), Rational(TP, 4)]
    beaten = [sum(f > other for other in minus) for f in plus]
    wins, (tie,) = sum(beaten), {*plus} & {*minus}
    area = Rational(2 * wins + 1, 40)
    after = area if slope > 0 else 1 - area
    effect, now = ("keeps", "still") if slope > 0 else ("reverses", "1 minus the old one, or")

    def listed(scores: list[int]) -> str:
        return ", ".join(f"${f}$" for f in scores[:-1]) + f" and ${scores[-1]}$"

    return Question(
        f"""Four positive test examples have the scores {listed(plus)}. Five negative ones have
        {listed(minus)}.""",
        {
            "point": Part(
                f"""You predict $+1$ when $f > {threshold}$. Find this point of the ROC curve, as
                (false positive rate, true positive rate).""",
                rates,
                {
                    "Those are swapped. The false positive rate comes first.": rates[::-1],
                    "Those divide by all nine examples. Each rate is a share of one class.": [
                        Rational(FP, 9),
                        Rational(TP, 9),
                    ],
                    "Those are shares of the alarms. Divide each count by the size of its class.": [
                        Rational(FP, FP + TP),
                        Rational(TP, FP + TP),
                    ],
                    "The first is the share of the negatives that are right. Count those above "
                    "the threshold.": [1 - rates[0], rates[1]],
                },
            ),
            "area": Part(
                "Find the area under the curve, the AUC. Equal scores make one straight segment.",
                area,
                {
                    "That gives the tied pair nothing. It counts as half.": Rational(wins, 20),
                    "That counts the tied pair in full. It counts as half.": Rational(wins + 1, 20),
                    "That is the area above the curve. Count the pairs in which the positive "
                    "scores higher.": 1 - area,
                    "That is the number of pairs won. Divide by the number of pairs.": 20 * area,
                },
            ),
            "after": Part(
                f"Every score $f$ is replaced by ${tex(slope * Symbol('f') + shift)}$. "
                "What is the AUC now?",
                after,
                {
                    "Take one positive and one negative, and work out their new scores. Is their "
                    "order the same as before?": 1 - after,
                    "The AUC does not scale with the scores. It depends only on their order.": slope
                    * area,
                },
                follows=lambda area: area if slope > 0 else 1 - area,
            ),
        },
        [
            f"""The score exceeds ${threshold}$ for {FP} of the 5 negatives and {TP} of the 4
            positives, so the point is ${tex(rates)}$.""",
            rf"""The AUC is the share of the $4 \times 5 = 20$ pairs in which the positive scores
            higher. In turn, the positives beat ${total(beaten)} = {wins}$ negatives, and the tie at
            ${tie}$ counts as half. That gives ${wins}.5/20 = {tex(area)}$.""",
            f"""Multiplying by ${slope}$ {effect} the order of every pair, and the shift changes no
            order. The tie stays a tie. So the AUC is {now} ${tex(after)}$.""",
        ],
    )


def check(plus: list[int], minus: list[int], cut: int, slope: int, shift: int) -> dict[str, Any]:
    """By scikit-learn's curve, and the trapezoids under it."""
    from sklearn.metrics import auc, roc_curve

    y, f = [1] * 4 + [-1] * 5, np.array(plus + minus)
    across, up, thresholds = roc_curve(y, f, drop_intermediate=False)
    at = np.sum(thresholds > cut) - 1
    return {
        "point": [across[at], up[at]],
        "area": auc(across, up),
        "after": auc(*roc_curve(y, slope * f + shift)[:2]),
    }
