from typing import Any

import numpy as np
from numpy.random import RandomState
from sympy import Matrix, Piecewise

from autograder.drawing import plane
from autograder.question import Part, Question, Selection, floats, pick, shuffled, tex
from course_lib import solvers

TITLE = "Reading a hard margin"
SECTION = "03.6"
MINUTES = 6
HINT = """Slide a copy of the boundary toward each class until it touches a point. Those two lines
are the margin's edges, where the score is $+1$ and $-1$."""
NAMES = "PQRSTUV"


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    """The boundary is u·x = c, and the edges are u·x = c ± h.

    One edge has two points, and the other has one, opposite a spot strictly between those two. So
    all three α are unique and nonzero, and removing any of them widens the margin.
    Both new points are on their correct side, one inside the margin and one clear.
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
    low, high = np.min(X, axis=0), np.max(X, axis=0)
    spots = [x for x in grid if x not in X and all(low <= x) and all(x <= high)]
    sided = [(x, int(np.sign(np.dot(x, u) - c))) for x in spots]
    inside = [(x, s) for x, s in sided if 0 < s * (np.dot(x, u) - c) < h]
    clear = [(x, s) for x, s in sided if s * (np.dot(x, u) - c) > h]
    if not inside or not clear:
        return None
    new = [pick(random, inside), pick(random, clear)]
    order = shuffled(random, range(7))
    old = sorted(order.index(pick(random, each)) for each in (range(3), range(3, 7)))
    return u, c, h, [X[i] for i in order], [y[i] for i in order], old, shuffled(random, new)


def _changes(old: list[int], new: list[Any]) -> list[str]:
    added = [f"Add a {'positive' if s > 0 else 'negative'} point at ${tex(x)}$" for x, s in new]
    return [f"Remove {NAMES[i]}" for i in old] + added


def question(u: Any, c: int, h: int, X: list[Any], y: list[int], old: Any, new: Any) -> Question:
    levels = [u[0] * p + u[1] * q - c for p, q in X]
    support = [name for name, level in zip(NAMES, levels, strict=True) if abs(level) == h]
    by_class = [[name for name in support if y[NAMES.index(name)] == s] for s in (1, -1)]
    lone, pair = sorted(by_class, key=len)
    line, changes = Matrix([*u, -c]), _changes(old, new)
    form = f"{'-' * (u[0] < 0)}x_1 {'+' if u[1] > 0 else '-'} x_2 {'-' if c > 0 else '+'} {abs(c)}"
    held, idle = sorted(changes[:2], key=lambda change: change[-1] not in support)
    yf = [s * line.dot([*x, 1]) / h for x, s in new]
    inside, clear = changes[2:] if yf[0] < 1 else changes[:1:-1]

    def matter(support: Any, line: Any) -> list[Any]:
        short = [Piecewise((1, s * line.dot([*x, 1]) < 1), (0, True)) for x, s in new]
        return [support[i] for i in old] + short

    return Question(
        "The figure shows seven training points, and the boundary of their hard-margin SVM.",
        {
            "support": Selection(
                "Which points are support vectors?",
                support,
                {
                    "Both classes have support vectors. Look on the other side too.": pair,
                    "Only the points that touch the margin hold it in place.": list(NAMES),
                    **{f"Another point shares the edge of {p}.": [*lone, p] for p in pair},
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
                    "Check the sign of $b$: the boundary must score 0.": Matrix([*u, c]) / h,
                },
            ),
            "changes": Selection(
                "Which of these changes, each made alone, would give a different SVM?",
                [held, inside],
                {
                    "The correct side is not enough. A new point must clear the margin.": [held],
                    "Removing a point matters if it held the margin in place.": [inside],
                    r"A point with $\alpha = 0$ can go without effect.": [held, idle, inside],
                    "A new point that clears the margin changes nothing.": [held, inside, clear],
                },
                options=changes,
                follows=matter,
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
            f"""Without the support vector {held[-1]}, the margin widens. {idle[-1]} is clear, so
            removing it changes nothing.""",
            f"""The new points have $yf = {tex(yf[0])}$ and ${tex(yf[1])}$. The one below 1 breaks
            its constraint, so the SVM must change. The other meets it already.""",
        ],
        plane(X, y, NAMES, [(u, -c)]),
    )


def check(u: Any, c: int, h: int, X: list[Any], y: list[int], old: Any, new: Any) -> dict[str, Any]:
    """Train before and after each change."""

    def train(rows: Any, labels: Any) -> tuple[Any, ...]:
        alpha, b, *_ = solvers.solve_svm(floats(rows) @ floats(rows).T, floats(labels), np.inf)
        return alpha, np.append(alpha @ floats(rows), b)

    alpha, line = train(X, y)
    sets = [(X[:i] + X[i + 1 :], y[:i] + y[i + 1 :]) for i in old]
    sets += [([*X, x], [*y, s]) for x, s in new]
    moved = [abs(train(*each)[1] - line).max() > 1e-4 for each in sets]
    return {
        "support": [name for name, a in zip(NAMES, alpha, strict=True) if abs(a) > 1e-7],
        "line": line,
        "changes": [each for each, did in zip(_changes(old, new), moved, strict=True) if did],
    }
