from typing import Any

from numpy.random import RandomState
from sympy import Matrix, Rational, sign

from autograder.question import (
    Part,
    Question,
    factor,
    floats,
    pick,
    shuffled,
    signed,
    table,
    tex,
    total,
)
from course_lib import solvers

TITLE = "From the dual's solution to the line"
SECTION = "04.4"
MINUTES = 5
HINT = r"""The weights are a combination of the examples. For $b$, you need an example that is sure
to be on its edge. Compare each $\lvert\alpha_i\rvert$ with 0 and with $C$."""


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    """One example is bound and off its edge, two are free, and one is clear. W is 2w.

    The free ones are negative, so that b needs their label, and are listed after the bound one.
    """
    sizes = shuffled(random, pick(random, [(1, 2), (1, 3), (2, 3), (2, 4), (2, 6), (1, 4)]))
    W, b = [each * pick(random, [-1, 1]) for each in sizes], pick(random, [-3, -2, -1, 1, 2, 3])
    y, X = [1, -1, -1, pick(random, [-1, 1])], []
    goals = [pick(random, [-1, 0, 1]), 2, 2, pick(random, [4, 5, 6, 8])]
    grid = [(p, q) for p in range(-3, 4) for q in range(-3, 4) if p or q]
    for label, goal in zip(y, goals, strict=True):
        fitting = [x for x in grid if label * (W[0] * x[0] + W[1] * x[1] + 2 * b) == goal]
        if not (fitting := [x for x in fitting if x not in X]):
            return None
        X.append(pick(random, fitting))
    (p, q), (r, s) = ((x[0] - X[0][0], x[1] - X[0][1]) for x in X[1:3])
    tops, bottom = (W[0] * s - W[1] * r, p * W[1] - q * W[0]), p * s - q * r
    if b == -1 or any(top * bottom >= 0 or top % bottom for top in tops):
        return None
    alpha = [Rational(top, 2 * bottom) for top in (-sum(tops), *tops, 0)]
    order = [0, 1, 2]
    order.insert(random.randint(4), 3)
    new = pick(random, [x for x in grid if all(x) and x not in X])
    return *([each[i] for i in order] for each in (X, y, alpha)), abs(alpha[0]), new


def question(X: list[Any], y: list[int], alpha: list[Any], C: Any, new: Any) -> Question:
    sizes = [abs(each) for each in alpha]
    clear, bound = sizes.index(0), sizes.index(C)
    free, other = (i for i in range(4) if i not in (clear, bound))
    columns = Matrix(X).T
    w = columns * Matrix(alpha)
    g = Matrix(y) - columns.T * w
    b, f = g[free], w.dot(new) + g[free]
    terms = [alpha[i] * columns[:, i] for i in range(4) if i != clear]
    data = {"$i$": range(1, 5), r"$\mathbf x_i$": X, "$y_i$": [f"${signed(s)}$" for s in y]}
    rows = table({**data, r"$\alpha_i$": alpha})
    return Question(
        rf"These signed $\alpha_i$ solve the dual of a linear SVM with $C = {tex(C)}$.{rows}",
        {
            "weights": Part(
                r"Find $\mathbf w$.",
                w,
                {
                    r"The $\alpha_i$ are signed already. Do not multiply them by the labels.": (
                        columns * Matrix(sizes)
                    ),
                    r"A bound support vector counts in $\mathbf w$ too.": (
                        w - alpha[bound] * columns[:, bound]
                    ),
                    r"That is $-\mathbf w$. Add up the $\alpha_i\mathbf x_i$ as they are.": -w,
                },
                unlike=[columns * Matrix(y), columns * Matrix(alpha).applyfunc(sign)],
            ),
            "bias": Part(
                "Find $b$. If several examples would serve, use the first of them.",
                b,
                {
                    f"Example {bound + 1} is bound, so it need not be on its edge.": g[bound],
                    f"Example {clear + 1} is no support vector, so it can be off its edge.": (
                        g[clear]
                    ),
                    "That averages over all support vectors. Leave out any that is bound.": (
                        (g[free] + g[other] + g[bound]) / 3
                    ),
                    "On a negative example's edge, the score is $-1$, not $+1$.": b + 2,
                    "Check the sign: on its edge, an example's score equals its label.": -b,
                },
                follows=lambda weights: y[free] - weights.dot(X[free]),
                unlike=[sum(g) / 4, C],
            ),
            "score": Part(
                rf"Find the score of the new point $\mathbf x = {tex(new)}$.",
                f,
                {"That leaves out $b$.": f - b, "That subtracts $b$. Add it.": f - 2 * b},
                follows=lambda weights, bias: weights.dot(new) + bias,
                unlike=[b, sign(f)],
            ),
        },
        [
            rf"""The nonzero $\alpha_i\mathbf x_i$ are {", ".join(f"${tex(t)}$" for t in terms)}.
            They add up to $\mathbf w = {tex(w)}$.""",
            rf"""Examples {free + 1} and {other + 1} are free, with $0 < \lvert\alpha_i\rvert < C$,
            so they are on their edge. Example {bound + 1} is bound, and need not be.""",
            rf"""Example {free + 1} has $\mathbf w\cdot\mathbf x = {tex(y[free] - b)}$, and its
            score must equal its label. So $b = {y[free]} - {factor(y[free] - b)} = {tex(b)}$.
            Example {other + 1} gives the same.""",
            f"The new point's score is ${total([w[0] * new[0], w[1] * new[1], b])} = {tex(f)}$.",
        ],
    )


def check(X: list[Any], y: list[int], alpha: list[Any], C: Any, new: Any) -> dict[str, Any]:
    """Train from the examples alone."""
    rows = floats(X)
    found = solvers.solve_svm(rows @ rows.T, floats(y), float(C))
    score = found.alpha @ (rows @ floats(new)) + found.b
    return {"weights": found.alpha @ rows, "bias": found.b, "score": score}
