"""Questions for the tests of both question banks."""

from dataclasses import dataclass
from functools import cache

import pytest
from sympy import Rational, exp, sqrt

from autograder.drawing import plane
from autograder.exams.exam import Exam
from autograder.exams.kinds import all_kinds
from autograder.exams.variants import variants
from autograder.question import Choice, Part, Question, Selection, table

AWKWARD = [
    r"$\{x : \frac{a}{b} < 1\}$",
    r"$a~b \# \begin{pmatrix}1 & 2 \\ 3 & 4\end{pmatrix}$",
    "= 1 & `d = {1:NM:=2} # ~`",
    "%50% ends in \\",
    "0",
]
NUMBERS = [0, 1, -7, 400, 499, Rational(-2, 3), Rational(5, 16), Rational(201, 200), 300 * sqrt(13)]
NUMBERS += [Rational(1, 499), exp(-9), Rational(-499, 4)]
MIXED = Question(
    "Let $x^{1:NM:=2}$ be {#1}." + table({"$x$": [1, 2]}) + "```\nif a < b:\n    go()\n```",
    {
        "step": Part("A number?", Rational(2, 3), {"Upside down.": 1.5, "Not $b$.": 2}),
        "vector": Part(
            "A vector?",
            [1, -2, 0],
            {"Sign.": [-1, 2, 0], "Half the sign.": [-1, -2, 0]},
            follows=lambda step: [step * 3 / 2, -2, 0],
        ),
        "pair": Part("A pair?", [3, 4], {"Swapped.": [4, 3]}),
        "one": Choice("Which?", AWKWARD[1], {AWKWARD[0]: AWKWARD[2]}, options=AWKWARD),
        "some": Selection("Which ones?", AWKWARD[:4], {"Too few.": AWKWARD[:1]}, options=AWKWARD),
    },
    ["First $a < b$.", "Then stop."],
)
DRAWN = Question(
    "Look.", {"n": Part("How many?", 2)}, ["Count."], plane([(0, 1), (2, 0)], [1, -1], 'A"')
)
each_kind = pytest.mark.parametrize("kind", all_kinds(), ids=lambda kind: kind.name)


@dataclass(frozen=True)
class Named:
    """As much of a kind as a bank needs."""

    name: str = "own"
    title: str = "Own"
    section: str = "02.1"


def exam_of(*questions, title="Exam"):
    return Exam(title, 10, {Named(): list(questions)})


def asking(number):
    return Question("Text.", {"n": Part("What?", number)}, ["So."])


@cache
def bundled(kind):
    return Exam("Exam", 10, {kind: variants(kind, "banks", 2)})


def spellings(number):
    """As a student may type it: in full, and rounded to 3 and 4 digits."""
    return [f"{float(number):.{digits}g}" for digits in (12, 3, 4)]
