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
    TP, FP = (sum(f > threshold for f in each) for each in (plus, minus))
    if TP == 2 or TP + FP in (4, 5):  # the miss rate, or a share of the alarms, would do as well
        return None
    slopes = shuffled(random, [pick(random, [2, 3]), pick(random, [-3, -2])])
    maps = [(slope, pick(random, [-5, -4, -1, 1, 4, 5])) for slope in slopes]
    return shuffled(random, plus), minus, threshold, maps


def question(plus: list[int], minus: list[int], threshold: int, maps: list[Any]) -> Question:
    TP, FP = (sum(f > threshold for f in each) for each in (plus, minus))
    rates = [Rational(FP, 5), Rational(TP, 4)]
    beaten = [sum(f > other for other in minus) for f in plus]
    wins, (tie,) = sum(beaten), {*plus} & {*minus}
    area = Rational(2 * wins + 1, 40)
    first, second = (tex(slope * Symbol("f") + shift) for slope, shift in maps)
    down, up = sorted(slope for slope, _ in maps)
    precision = Rational(TP, TP + FP)

    def after(area: Any) -> list[Any]:
        return [area if slope > 0 else 1 - area for slope, _ in maps]

    def listed(scores: list[int]) -> str:
        return ", ".join(f"${f}$" for f in scores[:-1]) + f" and ${scores[-1]}$"

    return Question(
        f"""Four positive test examples have the scores $f$ = {listed(plus)}. Five negative ones
        have $f$ = {listed(minus)}.""",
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
                    "Those are shares of the alarms. Divide each count by its class's size.": [
                        1 - precision,
                        precision,
                    ],
                    "The first is the share of the negatives that are right. Count those above "
                    "the threshold.": [1 - rates[0], rates[1]],
                },
                unlike=[
                    [across, height]
                    for across in (rates[0], 1 - precision)
                    for height in (precision, 1 - rates[1])
                ]
                + [[1 - precision, rates[1]]],
            ),
            "area": Part(
                "Find the area under the curve, the AUC. A tie makes a diagonal segment.",
                area,
                {
                    "That gives the tied pair nothing. It counts as half.": Rational(wins, 20),
                    "That counts the tied pair in full. It counts as half.": Rational(wins + 1, 20),
                    "That is the area above the curve. Count the pairs in which the positive "
                    "scores higher.": 1 - area,
                    "That is the number of pairs won. Divide by the number of pairs.": 20 * area,
                },
                unlike=[
                    (1 - rates[0] + rates[1]) / 2,
                    Rational(TP + 5 - FP, 9),
                ],
            ),
            "after": Part(
                f"""One colleague replaces every original score $f$ by ${first}$, and another by
                ${second}$. Find their two AUCs, in that order.""",
                after(area),
                {
                    "Not every change keeps the AUC. Take one positive and one negative, and see "
                    "whether their new scores are in the same order.": [area, area],
                    "Those are swapped. Which change keeps the scores' order?": after(1 - area),
                    "The AUC does not scale with the scores. It depends only on their order.": [
                        slope * area for slope, _ in maps
                    ],
                },
                follows=after,
            ),
        },
        [
            f"""The score exceeds ${threshold}$ for {FP} of the 5 negatives and {TP} of the 4
            positives, so the point is ${tex(rates)}$.""",
            rf"""The AUC is the share of the $4 \times 5 = 20$ pairs in which the positive scores
            higher. In turn, the positives beat ${total(beaten)} = {wins}$ negatives, and the tie at
            ${tie}$ counts as half. That gives ${wins}.5/20 = {tex(area)}$.""",
            f"""A shift changes no order, and the tie stays a tie. Multiplying by ${up}$ keeps every
            pair's order, and so the AUC. Multiplying by ${down}$ reverses it, which gives 1 minus
            the AUC. So the two are ${tex(after(area))}$.""",
        ],
    )


def check(plus: list[int], minus: list[int], cut: int, maps: list[Any]) -> dict[str, Any]:
    """By scikit-learn's curve, and the trapezoids under it."""
    from sklearn.metrics import auc, roc_curve

    y, f = [1] * 4 + [-1] * 5, np.array(plus + minus)
    across, up, thresholds = roc_curve(y, f, drop_intermediate=False)
    at = np.sum(thresholds > cut) - 1
    return {
        "point": [across[at], up[at]],
        "area": auc(across, up),
        "after": [auc(*roc_curve(y, slope * f + shift)[:2]) for slope, shift in maps],
    }
