from typing import Any

import numpy as np
from numpy.random import RandomState
from sympy import Matrix, Rational

from autograder.question import (
    Part,
    Question,
    Selection,
    factor,
    floats,
    pick,
    shuffled,
    signed,
    table,
    tex,
    total,
)
from course_lib import losses, solvers

TITLE = "The slope of the objective"
SECTION = "03.5"
MINUTES = 7
HINT = r"""Find $y_if(\mathbf x_i)$ for each example. The hinge loss is flat where that is above 1.
The penalty has a gradient of its own."""
EXAMPLES = [f"Example {i}" for i in range(1, 7)]


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    """Two examples are clear, one is inside the margin, and three are misclassified.

    The violators' labels add up to ±2, so that the slope in b is neither 0 nor ±C.
    """
    w = [pick(random, [-3, -2, -1, 1, 2, 3]) for _ in "12"]
    twice_b, side = pick(random, [-3, -1, 1, 3]), pick(random, [-1, 1])
    y = [-side, -side, *shuffled(random, [-side, -side, -side, side])]
    goals = [pick(random, each) for each in [[3, 5, 7]] * 2 + [[1]] + [[-1, -3, -5]] * 3]
    grid, X = [(p, q) for p in range(-3, 4) for q in range(-3, 4) if p or q], []
    for label, goal in zip(y, goals, strict=True):
        fitting = [x for x in grid if label * (2 * (w[0] * x[0] + w[1] * x[1]) + twice_b) == goal]
        if not (fitting := [x for x in fitting if x not in X]):
            return None
        X.append(pick(random, fitting))
    if not np.dot(y[2:], X[2:]).all():
        return None
    order, C = shuffled(random, range(6)), pick(random, [2, 3, 4, 5])
    return w, Rational(twice_b, 2), [X[i] for i in order], [y[i] for i in order], C


def question(w: list[int], b: Any, X: list[Any], y: list[int], C: int) -> Question:
    f = [w[0] * p + w[1] * q + b for p, q in X]
    yf = [label * score for label, score in zip(y, f, strict=True)]
    v, wrong = [int(bool(m < 1)) for m in yf], [int(bool(m < 0)) for m in yf]
    terms = np.array(y)[:, None] * np.array([(*x, 1) for x in X])

    def pull(marks: Any) -> Matrix:
        """Σ y (x₁, x₂, 1), over the marked examples."""
        return Matrix(np.dot(list(marks), terms))

    def named(marks: Any) -> list[str]:
        return [name for name, mark in zip(EXAMPLES, marks, strict=True) if mark]

    own, summed = Matrix([*w, 0]), pull(v)
    slope, chosen = own - C * summed, np.flatnonzero(v)
    data: dict[str, Any] = {
        "$i$": range(1, 7),
        r"$\mathbf x_i$": X,
        "$y_i$": [f"${signed(s)}$" for s in y],
    }
    sign = "Check the sign: a violator's loss falls as its $yf$ rises."
    every = "That sums over all the examples. A clear one has a flat loss."
    return Question(
        rf"""We minimize $J = \tfrac12\lVert\mathbf w\rVert^2 + C\sum_i \xi_i$ on these examples,
        with $C = {C}$. Descent has reached $\mathbf w = {tex(w)}$ and
        $b = {tex(b)}$.{table(data)}""",
        {
            "violators": Selection(
                "Which examples are violators?",
                named(v),
                {
                    "A correct example is a violator too, if it is inside the margin.": named(
                        wrong
                    ),
                    "That compares $f$ with 1. Multiply by the label first.": named(
                        s < 1 for s in f
                    ),
                    "Those are the examples with no slack.": named(1 - each for each in v),
                },
                options=EXAMPLES,
                unlike=[named(m - s * b < 1 for m, s in zip(yf, y, strict=True))],
            ),
            "weights": Part(
                r"Find the subgradient $\nabla_{\mathbf w}J$.",
                slope[:2],
                {
                    sign: (own + C * summed)[:2],
                    every: (own - C * pull([1] * 6))[:2],
                    "That is only the penalty's gradient. The slacks have one too.": w,
                    "That leaves out the gradient of the penalty.": (-C * summed)[:2],
                    "That leaves out $C$, which multiplies every slack.": (own - summed)[:2],
                    "That counts only the mistakes. Count every example with slack.": (
                        own - C * pull(wrong)
                    )[:2],
                },
                follows=lambda violators: (own - C * pull(violators))[:2],
                unlike=[(own - C * pull(np.multiply(v, y)))[:2], (C * own - summed)[:2]],
            ),
            "bias": Part(
                r"Find $\nabla_bJ$.",
                slope[2],
                {
                    sign: -slope[2],
                    every: -C * sum(y),
                    "That includes $b$ itself, but $b$ is not penalized.": slope[2] + b,
                    "That leaves out $C$, which multiplies every slack.": -summed[2],
                },
                follows=lambda violators: -C * pull(violators)[2],
            ),
        },
        [
            rf"""The scores are ${tex(f)}$, so the values of $yf$ are ${tex(yf)}$. The violators
            have $yf < 1$: examples {", ".join(map(str, chosen[:3] + 1))} and {chosen[3] + 1}.""",
            rf"""Their $y_i\mathbf x_i$ are {", ".join(f"${tex(terms[i, :2])}$" for i in chosen)},
            which add up to ${tex(summed[:2])}$.""",
            rf"""The penalty contributes $\mathbf w$, and the slacks $-C$ times that sum. So
            $\nabla_{{\mathbf w}}J = {tex(w)} - {C}\,{tex(summed[:2])} = {tex(slope[:2])}$.""",
            rf"""The violators' labels add up to ${total(terms[chosen, 2])} = {summed[2]}$, and $b$
            is not penalized. So $\nabla_bJ = -{C}\cdot{factor(summed[2])} = {slope[2]}$.""",
        ],
    )


def check(w: list[int], b: Any, X: list[Any], y: list[int], C: int) -> dict[str, Any]:
    """By finite differences."""
    rows, labels, at = floats(X), floats(y), floats([*w, b])

    def J(p: Any) -> float:
        return solvers.linear_objective(p[:2], p[2], rows, labels, C)

    slope = [(J(at + h) - J(at - h)) / 2e-4 for h in 1e-4 * np.eye(3)]
    violators = [EXAMPLES[i] for i in np.flatnonzero(losses.hinge(rows @ at[:2] + at[2], labels))]
    return {"violators": violators, "weights": slope[:2], "bias": slope[2]}
