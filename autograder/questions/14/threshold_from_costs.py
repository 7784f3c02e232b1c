from itertools import product
from typing import Any

import numpy as np
from numpy.random import RandomState
from sympy import Piecewise, Rational

from autograder.question import Part, Question, Selection, pick, shuffled, table, tex

TITLE = "Deciding with costs"
SECTION = "14.7"
MINUTES = 5
HINT = """For an example with probability $q$, write down the expected cost of predicting $+1$, and
that of predicting $-1$. Each is wrong for only one of the two labels."""

NAMES = "PQRS"
STORIES = [
    ("a part is faulty", "Scrapping a sound part", "shipping a faulty one"),
    ("a payment is a fraud", "Blocking an honest payment", "passing a fraud"),
    ("a message is spam", "Hiding a real message", "showing spam"),
    ("a tree is diseased", "Felling a healthy tree", "leaving a diseased one"),
]


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    """The probabilities are in tenths."""
    (alarm, miss), tenths = shuffled(random, range(2, 10))[:2], shuffled(random, range(1, 10))[:4]
    sides = [each * (alarm + miss) - 10 * alarm for each in tenths]
    flagged = sum(side > 0 for side in sides)
    moved = sum((side > 0) != (each > 5) for side, each in zip(sides, tenths, strict=True))
    if 0 in sides or 5 in tenths or flagged in (0, 4) or moved != 1:
        return None
    return pick(random, STORIES), alarm, miss, tenths


def question(story: tuple[str, str, str], alarm: int, miss: int, tenths: list[int]) -> Question:
    q = {name: Rational(each, 10) for name, each in zip(NAMES, tenths, strict=True)}
    threshold = Rational(alarm, alarm + miss)
    flagged = [name for name in q if q[name] > threshold]
    likely, others = [name for name in q if 2 * q[name] > 1], [n for n in q if n not in flagged]

    def costs(flagged: list[str], alarm: int = alarm, miss: int = miss) -> list[Rational]:
        return [(1 - q[name]) * alarm if name in flagged else q[name] * miss for name in q]

    cost = sum(costs(flagged))
    swapped = [name for name in q if q[name] > 1 - threshold]
    prices = [alarm if name in flagged else miss for name in q]
    by_q = sum(each * price for each, price in zip(q.values(), prices, strict=True))
    sums = [
        rf"{name}: ${float(1 - q[name]):g} \times {alarm} = {float(each):g}$"
        if name in flagged
        else rf"{name}: ${float(q[name]):g} \times {miss} = {float(each):g}$"
        for name, each in zip(q, costs(flagged), strict=True)
    ]
    return Question(
        f"""A calibrated model gives the probability $q$ that {story[0]}, which is the label $+1$.
        {story[1]} (a wrong $+1$) costs {alarm}, {story[2]} (a wrong $-1$) costs {miss}, and a right
        decision costs nothing. You want the least expected cost."""
        + table({"Case": NAMES, "$q$": [f"${each / 10:g}$" for each in tenths]}),
        {
            "threshold": Part(
                "Above which value of $q$ should you predict $+1$?",
                threshold,
                {
                    "That swaps the costs. The costlier a miss, the lower the threshold.": 1
                    - threshold,
                    "That is the threshold for the odds. Turn it into a probability.": Rational(
                        alarm, miss
                    ),
                    "That gives the fewest mistakes, but their costs differ.": Rational(1, 2),
                },
                unlike=[abs(1 - 2 * threshold), Rational(1, miss), 1 - Rational(miss, alarm)],
            ),
            "flagged": Selection(
                "For which cases do you predict $+1$?",
                flagged,
                {
                    "Those are the cases that are more likely positive than not. Compare each $q$ "
                    "with the threshold that the costs give.": likely,
                    "A larger $q$ speaks for $+1$. Check which side you took.": others,
                },
                options=list(NAMES),
                follows=lambda threshold: [
                    Piecewise((1, each > threshold), (0, True)) for each in q.values()
                ],
                unlike=[
                    [n for n in q if q[n] * miss > alarm],
                    [n for n in q if 1 - q[n] < threshold],
                ],
            ),
            "cost": Part(
                "Find the total expected cost of your four decisions.",
                cost,
                {
                    "That keeps the right decisions, but swaps their costs. A prediction of $+1$ "
                    "risks a false alarm, and one of $-1$ a miss.": sum(
                        costs(flagged, miss, alarm)
                    ),
                    r"That is the cost of deciding at $q = \frac{1}{2}$. Use your threshold.": sum(
                        costs(likely)
                    ),
                    "That is the mean for one case. Give the total.": cost / 4,
                    "That adds both decisions' costs for every case. Count only the one that you "
                    "take.": cost + sum(costs(others)),
                },
                follows=lambda flagged: sum(
                    yes * (1 - each) * alarm + (1 - yes) * each * miss
                    for yes, each in zip(flagged, q.values(), strict=True)
                ),
                unlike=[
                    by_q,
                    sum(prices) - by_q,
                    sum(costs(swapped, miss, alarm)),
                    sum(costs(list(q))),
                    sum(costs([])),
                    alarm * len(flagged),
                    miss * len(others),
                ],
            ),
        },
        [
            f"""A false alarm costs {alarm} and a miss {miss}. So predicting $+1$ has the expected
            cost ${alarm}(1 - q)$, and predicting $-1$ has ${miss}q$. The first is smaller when
            $q > {alarm}/({alarm} + {miss}) = {tex(threshold)}$.""",
            f"Predict $+1$ where $q$ exceeds that: {', '.join(flagged)}.",
            f"""Each decision costs its chance of being wrong times the cost of that mistake.
            {". ".join(sums)}. The total is {float(cost):g}.""",
        ],
    )


def check(story: Any, alarm: int, miss: int, tenths: list[int]) -> dict[str, Any]:
    """Try all 16 sets of decisions on all 16 sets of labels."""
    q, sets = np.divide(tenths, 10), np.array(list(product([0, 1], repeat=4)))
    chances = np.where(sets, q, 1 - q).prod(axis=1)
    paid = [chances @ (alarm * (each > sets) + miss * (each < sets)).sum(axis=1) for each in sets]
    return {
        "threshold": np.interp(0, [-alarm, miss], [0, 1]),  # what an alarm saves, at q = 0 and 1
        "flagged": [name for name, yes in zip(NAMES, sets[np.argmin(paid)], strict=True) if yes],
        "cost": min(paid),
    }
