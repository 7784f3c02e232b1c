from typing import Any

import numpy as np
from numpy.random import RandomState
from sympy import Rational, exp, log

from autograder.question import Part, Question, pick, tex

TITLE = "From a score to a probability"
SECTION = "14.5"
MINUTES = 5
HINT = r"""$Af + B$ is the logarithm of the odds, $q/(1 - q)$. Use $e^{u + v} = e^ue^v$ and
$e^{f\ln a} = a^f$, and you will need no calculator."""


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    """A = ln a and B = ln c. The second score is the one to find."""
    a, c = pick(random, [2, 3]), pick(random, [2, 3, 4, 5, 6, 7, 10])
    f, other = pick(random, [-3, -2, 2, 3]), pick(random, [-3, -2, -1, 2, 3])
    if c in (a, a**2) or abs(f) == abs(other) or a in (f, other):
        return None
    return a, Rational(c) ** pick(random, [-1, 1]), f, other


def question(a: int, c: Rational, f: int, other: int) -> Question:
    power, wanted = Rational(a) ** f, c * Rational(a) ** other
    odds, goal = c * power, wanted / (1 + wanted)
    q, B = odds / (1 + odds), rf"\ln {c}" if c > 1 else rf"-\ln {1 / c}"
    return Question(
        rf"""Platt scaling turns an SVM's score $f$ into the probability of the label $+1$,
        $q = \sigma(Af + B)$, where $\sigma(z) = 1/(1 + e^{{-z}})$. The fit gave $A = \ln {a}$ and
        $B = {B}$.""",
        {
            "odds": Part(
                f"An example has $f = {f}$. Find the odds that it is positive, $q/(1 - q)$.",
                odds,
                {
                    "That is the log-odds. Raise $e$ to that power.": f * log(a) + log(c),
                    "Those are the odds against it. Check the sign of the exponent.": 1 / odds,
                    "That adds $e^{Af}$ and $e^B$. A sum in the exponent makes a product.": power
                    + c,
                    "That leaves out $B$.": power,
                },
                unlike=[a * f * c, a * f + c, f**a * c],
            ),
            "q": Part(
                "Find its probability $q$.",
                q,
                {
                    "That is the probability of the label $-1$.": 1 - q,
                    "Those are the odds, $q/(1 - q)$. Solve for $q$.": odds,
                    r"That is $\sigma(f)$. Apply $A$ and $B$ to the score first.": 1
                    / (1 + exp(-f)),
                },
                follows=lambda odds: odds / (1 + odds),
            ),
            "score": Part(
                f"Which score $f$ gets the probability $q = {tex(goal)}$?",
                other,
                {
                    "That is the log-odds, $Af + B$. Solve for $f$.": log(wanted),
                    r"That sets $Af + B$ to $\ln q$. Turn $q$ into odds first.": log(goal / c)
                    / log(a),
                    "That leaves out $B$. Subtract it from the log-odds.": log(wanted) / log(a),
                    "The sign is wrong. With $A > 0$, larger odds need a larger score.": -other,
                },
                unlike=[wanted / c / a, wanted / a, (wanted - c) / a],
            ),
        },
        [
            rf"""The log-odds are $Af + B$, so the odds are $e^{{Af}}e^B$, which is
            ${a}^{{{f}}} \times {tex(c)} = {tex(odds)}$.""",
            f"""Odds of {odds.p} to {odds.q} mean
            $q = {odds.p}/({odds.p} + {odds.q}) = {tex(q)}$.""",
            rf"""The probability ${tex(goal)}$ means odds of ${tex(wanted)}$. Divide them by
            $e^B = {tex(c)}$, and ${a}^f = {tex(wanted / c)}$ remains. So $f = {other}$.""",
        ],
    )


def check(a: int, c: Rational, f: int, other: int) -> dict[str, Any]:
    """By SciPy's sigmoid, and a search for the score."""
    from scipy.optimize import brentq
    from scipy.special import expit

    def q(score: float) -> float:
        return expit(np.log(a) * score + np.log(float(c)))

    goal = float(c / (c + Rational(a) ** -other))
    return {"odds": q(f) / (1 - q(f)), "q": q(f), "score": brentq(lambda s: q(s) - goal, -9, 9)}
