from typing import Any

import numpy as np
from numpy.random import RandomState
from sympy import Matrix, Piecewise, Rational

from autograder.drawing import plane
from autograder.question import Choice, Part, Question, Selection, floats, pick, shuffled, tex
from course_lib import solvers

TITLE = "Reading a hard margin"
SECTION = "03.6"
MINUTES = 5
HINT = """Slide a copy of the boundary toward each class until it touches a point. Those two lines
are the margin's edges, where the score is $+1$ and $-1$."""
NAMES = "PQRSTUV"
OUTCOMES = ["It gets wider.", "It stays the same.", "It gets narrower."]


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    """The boundary is u·x = c, and the edges are u·x = c ± h.

    One edge has two points, and the other has one, opposite a spot strictly between those two. So
    all three α are unique and nonzero, and removing any of them widens the margin.
    """
    u, c = (pick(random, [-1, 1]), pick(random, [-1, 1])), int(random.randint(-6, 7))
    h, side = pick(random, [2, 3]), pick(random, [-1, 1])
    y = [side, side, -side, 1, 1, -1, -1]
    beyond = [0, 0, 0, *random.randint(1, 4, 4).tolist()]
    grid, X = [(p, q) for p in range(-2, 6) for q in range(-2, 5) if p and q], []
    for label, extra in zip(y, beyond, strict=True):
        fitting = [x for x in grid if label * (u[0] * x[0] + u[1] * x[1] - c) == h + extra]
        if not (fitting := [x for x in fitting if x not in X]):
            return None
        X.append(pick(random, fitting))
    along = [u[0] * q - u[1] * p for p, q in X]
    if not c or not along[0] < along[2] < along[1]:
        return None
    order = shuffled(random, range(7))
    removed = order.index(pick(random, pick(random, [range(3), range(3, 7)])))
    return u, c, h, [X[i] for i in order], [y[i] for i in order], removed


def question(u: Any, c: int, h: int, X: list[Any], y: list[int], removed: int) -> Question:
    levels = [u[0] * p + u[1] * q - c for p, q in X]
    support = [name for name, level in zip(NAMES, levels, strict=True) if abs(level) == h]
    by_class = [[name for name in support if y[NAMES.index(name)] == s] for s in (1, -1)]
    lone, pair = sorted(by_class, key=len)
    line, gone = Matrix([*u, -c]), NAMES[removed]
    form = f"{'-' * (u[0] < 0)}x_1 {'+' if u[1] > 0 else '-'} x_2 {'-' if c > 0 else '+'} {abs(c)}"
    wider, same, narrower = OUTCOMES
    advice = {"Removing a point drops a constraint, so the old margin is still allowed.": narrower}
    if gone in support:
        advice[f"Look again at how far {gone} is from the boundary. Does it touch an edge?"] = same
        reason = "is a support vector: its constraint held the margin back, so the margin widens"
    else:
        advice[f"Look again at the points that hold the margin in place. Is {gone} one?"] = wider
        reason = r"is clear, with $\alpha = 0$. The same line stays optimal, with the same margin"
    return Question(
        "The figure shows seven training points, and the boundary of their hard-margin SVM.",
        {
            "support": Selection(
                "Which points are support vectors?",
                support,
                {
                    "Both classes have support vectors. Look on the other side too.": pair,
                    "Only the points that touch the margin hold it in place.": list(NAMES),
                    **{
                        f"{kept} is not the only point of its class at that distance.": [
                            *lone,
                            kept,
                        ]
                        for kept in pair
                    },
                },
                options=list(NAMES),
            ),
            "line": Part(
                "Find the SVM's $(w_1, w_2, b)$.",
                line / h,
                {
                    "That is the boundary, but scale it so that the edges score $\\pm1$.": line,
                    "That gives the positive points negative scores. Check the signs.": -line / h,
                    "Across the whole margin the score rises by 2, not by 1.": line / (2 * h),
                    "Check the sign of $b$: the score must be 0 on the boundary.": [
                        Rational(each, h) for each in (*u, c)
                    ],
                },
            ),
            "removal": Choice(
                f"We remove {gone}, and train again. What happens to the margin?",
                wider if gone in support else same,
                advice,
                options=OUTCOMES,
                follows=lambda support: Piecewise((0, support[removed] > 0), (1, True)),
            ),
        },
        [
            f"""The boundary is ${form} = 0$, written so that the left side is positive for the
            positive class. At P to V, the left side is ${tex(levels)}$.""",
            rf"""The nearest points, at $\pm{h}$, are {support[0]}, {support[1]} and {support[2]}.
            They lie on the edges. All three are support vectors, since {lone[0]} faces a spot
            between {pair[0]} and {pair[1]}, so no two of them would give this line.""",
            rf"""The edges must score $\pm1$, so divide by {h}:
            $(w_1, w_2, b) = {tex(line / h)}$.""",
            f"{gone} {reason}.",
        ],
        plane(X, y, NAMES, [(u, -c)]),
    )


def check(u: Any, c: int, h: int, X: list[Any], y: list[int], removed: int) -> dict[str, Any]:
    """Train with and without the point."""

    def train(rows: Any, labels: Any) -> tuple[Any, ...]:
        alpha, b, *_ = solvers.solve_svm(rows @ rows.T, labels, np.inf)
        return alpha, alpha @ rows, b

    alpha, w, b = train(floats(X), floats(y))
    _, after, _ = train(np.delete(floats(X), removed, 0), np.delete(floats(y), removed))
    return {
        "support": [name for name, a in zip(NAMES, alpha, strict=True) if abs(a) > 1e-7],
        "line": [*w, b],
        "removal": OUTCOMES[1 + int(np.sign(round(after @ after - w @ w, 7)))],
    }
