from functools import cache, partial
from itertools import combinations, product
from typing import Any

import numpy as np
from numpy.random import RandomState
from sklearn.svm import SVC
from sympy import Eq, Piecewise

from autograder.drawing import boundaries
from autograder.question import Choice, Question, Selection, pick, shuffled
from course_lib import kernels, solvers
from course_lib.arrays import Array

TITLE = "Four RBF models"
SECTION = "07.6"
MINUTES = 4
HINT = r"""$\gamma$ sets how narrow each support vector's bump is, and $C$ is the price of slack.
Look at the dashed curves: what shape are they, and how many points fall short of their own?"""
N = 30
EDGE = np.linspace(-1, 1, 15)
FRAME = np.array([p for t, side in product(EDGE, (-1, 1)) for p in ((t, side), (side, t))])


def score(X: Array, gamma: float, solution: Any, points: Array) -> Array:
    support = np.flatnonzero(solution.alpha)
    return kernels.RBF(gamma)(points, X[support]) @ solution.alpha[support] + solution.b


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    """Two classes on either side of a bend, and a stray. Each picture must show its setting."""
    y, along = np.tile([1, -1], N // 2), np.linspace(-2, 2, N) + random.normal(0, 0.1, N)
    depth = np.resize([0.45, 0.45, 1, 1], N) + random.uniform(-0.1, 0.25, N)
    stray = pick(random, [11, 15, 19])
    depth[stray] = -1.35
    across = random.uniform(0.2, 0.35) * along**2 + y * depth
    turn = np.exp(2j * np.pi * random.rand()) * (along + 1j * across)
    X, y = np.column_stack([turn.real, turn.imag]), y * pick(random, [-1, 1])
    X = (X - (X.max(axis=0) + X.min(axis=0)) / 2).round(2)
    if np.sort(abs(turn - turn[stray]))[1] < 0.35:
        return None  # its marker would touch another
    models = []
    for gamma, C in product((2, 0.05), (pick(random, [50, 100]), 0.35)):
        solution = solvers.solve_svm(kernels.RBF(gamma)(X, X), y, C)
        f = partial(score, X, gamma, solution)
        margins, rim = y * f(X), f(FRAME * 1.24 * abs(X).max())
        few, many = (margins < 0.99).sum() <= 6, (margins < 0.9).sum() >= N / 2
        # A narrow kernel's edges are closed loops, and a broad one's both leave the picture.
        loops = abs(rim).max() < 0.95 and min(margins[y == s].max() for s in (1, -1)) > 0.99
        shaped = loops if gamma > 1 else min((rim > 1).sum(), (rim < -1).sum()) >= 6
        island = margins[stray] > 0.99 if min(gamma, C) > 1 else margins[stray] < -0.1
        support = np.count_nonzero(solution.alpha)
        sparse = support <= 11 if gamma < 1 < C else support >= 18
        if not ((few if C > 1 else many) and shaped and island and sparse):
            return None
        models.append((C, gamma, f))
    # Varied letters keep neighbors' answers apart, since there are only 24 orders.
    names = pick(random, ["ABCD", "EFGH", "JKLM", "PQRS", "TUVW"])
    return X, y, dict(zip(names, shuffled(random, models), strict=True))


@cache
def fewest(gamma: tuple[Any, ...], cost: tuple[Any, ...], right: int) -> Any:
    """The one said to have the large C and the small γ, if there is just one."""
    both = [cost[i] * (1 - gamma[i]) for i in range(4)]
    said = sum(i * both[i] for i in range(4)), Eq(sum(both), 1, evaluate=False)
    return Piecewise(said, (right, True), evaluate=False)


def question(X: Array, y: Array, models: dict[str, Any]) -> Question:
    settings = {name: (C > 1, gamma > 1) for name, (C, gamma, _) in models.items()}
    named = {setting: name for name, setting in settings.items()}
    costs, gammas = (sorted({model[i] for model in models.values()}) for i in (0, 1))
    costly, narrow = ([name for name in models if settings[name][i]] for i in (0, 1))
    slack = {n: (y * f(X) < 0.99).sum() for n, (*_, f) in models.items() if n not in narrow}
    place = list(models).index(named[True, False])

    def two(prompt: str, right: list[str], backward: str, mixed: str) -> Selection:
        pairs = [list(pair) for pair in combinations(models, 2) if list(pair) != right]
        advice = {
            f"{a} and {b} {mixed}" if {a, b} & {*right} else backward: [a, b] for a, b in pairs
        }
        return Selection(prompt, right, advice, options=list(models))

    return Question(
        rf"""Four SVMs with the RBF kernel were trained on the same {N} points, one for each
        combination of $C = {costs[0]}$ or ${costs[1]}$ with $\gamma = {gammas[0]}$ or
        ${gammas[1]}$. The solid curve is the boundary, $f = 0$. The dashed curves are the margin's
        edges, $f = \pm1$.""",
        {
            "gamma": two(
                rf"Which two have $\gamma = {gammas[1]}$?",
                narrow,
                r"That is backward: a large $\gamma$ means a narrow kernel.",
                r"differ in $\gamma$. Compare the shapes of their dashed curves.",
            ),
            "cost": two(
                f"Which two have $C = {costs[1]}$?",
                costly,
                "That is backward: a large $C$ makes slack expensive.",
                "differ in $C$. Compare how many points lie inside their margins.",
            ),
            "fewest": Choice(
                "Which one has the fewest support vectors?",
                named[True, False],
                {
                    "Every point inside the margin is a support vector.": named[False, False],
                    "A point on a dashed curve counts too, with no slack.": named[True, True],
                    "There, only points within a dashed loop are clear of the margin.": (
                        named[False, True]
                    ),
                },
                options=list(models),
                follows=lambda gamma, cost: fewest(tuple(gamma), tuple(cost), place),
            ),
        },
        [
            rf"""A large $\gamma$ makes narrow bumps, so $f$ falls back to $b$ a short way from the
            points. The dashed curves then close into loops around groups of points, as in
            {" and ".join(narrow)}. In the other two they sweep across the picture.""",
            f"""A large $C$ makes slack expensive. With the broad bumps, it narrows the margin:
            {slack[named[False, False]]} points have slack in {named[False, False]}, against only
            {slack[named[True, False]]} in {named[True, False]}. With the narrow ones, it bends
            the boundary to fit the one stray point in {named[True, True]}, while
            {named[False, True]} gives that point up.""",
            f"""The support vectors lie on the dashed curves, inside the margin, or on the wrong
            side. A small $C$ leaves many inside, and with narrow bumps most points need their own.
            Only {named[True, False]}, with broad bumps and a large $C$, has most points clear.""",
        ],
        boundaries(X, y, {name: f for name, (*_, f) in models.items()}),
    )


def check(X: Array, y: Array, models: dict[str, Any]) -> dict[str, Any]:
    """Refit with scikit-learn, and read the answers off its scores, as a student would."""
    fits = [SVC(C=C, gamma=gamma, tol=1e-5).fit(X, y) for C, gamma, _ in models.values()]
    scores = np.array([fit.decision_function(np.vstack([X, 3 * FRAME])) for fit in fits])
    names = list(models)
    assert np.allclose(scores[:, :N], [f(X) for *_, f in models.values()], atol=0.02)
    return {
        "gamma": [names[i] for i in np.ptp(scores[:, N:], axis=1).argsort()[:2]],
        "cost": [names[i] for i in (y * scores[:, :N] < 0.9).sum(axis=1).argsort()[:2]],
        "fewest": names[np.argmin([len(fit.support_) for fit in fits])],
    }
