from typing import Any

import numpy as np
from numpy.random import RandomState
from sympy import Matrix, Rational

from autograder.question import Part, Question, pick, table, tex

TITLE = "A rare class"
SECTION = "08.4"
MINUTES = 5
HINT = """Add up each row and each column first. Then ask of each measure what it is a share of: the
alarms that were raised, or the examples that truly belong to a class?"""


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    positives, negatives = pick(random, [10, 20, 30, 40]), pick(random, [60, 80, 100, 120, 200])
    TP, FP = positives * random.randint(3, 10) // 10, negatives * random.randint(1, 7) // 20
    rare = negatives >= 3 * positives
    return (negatives - FP, FP, positives - TP, TP) if rare and positives != 2 * TP else None


def question(TN: int, FP: int, FN: int, TP: int) -> Question:
    positives, negatives, N = TP + FN, TN + FP, TN + FP + FN + TP
    precision, recall = Rational(TP, TP + FP), Rational(TP, positives)
    cleared, accuracy = Rational(TN, negatives), Rational(TP + TN, N)
    weights = Matrix([Rational(N, 2 * positives), Rational(N, 2 * negatives)])
    omitted = Rational(TN, TN + FN)  # the precision of the class −1
    others = [cleared, 1 - cleared, omitted, Rational(TP, TP + TN), Rational(TP, N - TN)]
    counts: dict[str, Any] = {
        "Truth": ["Truly $-1$", "Truly $+1$"],
        "Predicted $-1$": [TN, FN],
        "Predicted $+1$": [FP, TP],
    }
    return Question(
        f"A classifier has this confusion matrix on {N} examples. Give exact fractions."
        + table(counts),
        {
            "precision": Part(
                "Find its precision.",
                precision,
                {
                    "That divides by the examples that are truly positive. Precision is a share "
                    "of those that are predicted positive.": recall,
                    "That is the share of the alarms that are false. Count the real ones.": 1
                    - precision,
                    "That is the accuracy. Precision looks only at the alarms.": accuracy,
                },
                unlike=[*others, 1 - recall, Rational(TP, N), Rational(TP, FP)],
            ),
            "recall": Part(
                "Find its recall.",
                recall,
                {
                    "That divides by the examples that are predicted positive. Recall is a share "
                    "of those that are truly positive.": precision,
                    "That is the share of the positives that are missed, not found.": 1 - recall,
                    "That divides by all the examples. Divide by the positives.": Rational(TP, N),
                },
                unlike=[*others, 1 - precision, accuracy, Rational(TP, FP), Rational(FN, FN + FP)],
            ),
            "balanced": Part(
                "Find its balanced accuracy.",
                (recall + cleared) / 2,
                {
                    "That is the plain accuracy, in which the large class counts for more. Score "
                    "each class separately.": accuracy,
                    "That is the mean of precision and recall. Take the mean of the two classes' "
                    "recalls.": (precision + recall) / 2,
                    "That adds the two classes' recalls. Take their mean.": recall + cleared,
                },
                follows=lambda recall: (recall + cleared) / 2,
                unlike=[
                    recall,
                    precision,
                    Rational(2 * TP, 2 * TP + FP + FN),
                    *(
                        (a + b) / 2
                        for a, b in [
                            (precision, omitted),
                            (precision, cleared),
                            (recall, accuracy),
                            (recall, 1 - cleared),
                        ]
                    ),
                ],
            ),
            "weights": Part(
                f"""You train an SVM on these examples with balanced class weights, so that the
                {N} examples' weights add up to {N}. Find the weight of each positive example,
                and then that of each negative one.""",
                weights,
                {
                    "Those are swapped. The rare class needs the larger weight.": weights[::-1],
                    f"With those, each class alone weighs {N}. The two must share it.": 2 * weights,
                    f"Those balance the classes, but do not add up to {N} over the examples.": [
                        Rational(negatives, positives),
                        1,
                    ],
                    "Those count the predicted labels. Count the true ones.": [
                        Rational(N, 2 * (TP + FP)),
                        Rational(N, 2 * (TN + FN)),
                    ],
                },
            ),
        },
        [
            f"""There are ${FP} + {TP} = {TP + FP}$ alarms, and {TP} are real, so the precision is
            ${tex(precision)}$.""",
            f"""There are ${FN} + {TP} = {positives}$ positives, and {TP} are found, so the recall
            is ${tex(recall)}$.""",
            f"""Of the {negatives} negatives, {TN} are predicted $-1$, so their recall is
            ${tex(cleared)}$. The mean of the two recalls is ${tex((recall + cleared) / 2)}$.""",
            f"""Each class must weigh ${N}/2 = {N // 2}$ in all. So each positive weighs
            ${N // 2}/{positives} = {tex(weights[0])}$, and each negative
            ${N // 2}/{negatives} = {tex(weights[1])}$.""",
        ],
    )


def check(*counts: int) -> dict[str, Any]:
    """From the examples. Balanced accuracy is the accuracy under scikit-learn's weights."""
    from sklearn.utils.class_weight import compute_class_weight

    y, guess = np.repeat([-1, -1, 1, 1], counts), np.repeat([-1, 1, -1, 1], counts)
    minus, plus = compute_class_weight("balanced", classes=np.array([-1, 1]), y=y)
    return {
        "precision": np.mean(y[guess > 0] > 0),
        "recall": np.mean(guess[y > 0] > 0),
        "balanced": np.average(guess == y, weights=np.where(y > 0, plus, minus)),
        "weights": [plus, minus],
    }
