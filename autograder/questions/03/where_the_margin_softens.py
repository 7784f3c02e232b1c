from typing import Any

import numpy as np
from numpy.random import RandomState
from sympy import Abs, Matrix, Max, Piecewise, Rational, Symbol, latex

from autograder.question import Choice, Part, Question, floats, pick, shuffled, signed, table, tex
from course_lib import solvers

TITLE = "From a hard margin to a soft one"
SECTION = "03.6"
MINUTES = 8
HINT = r"""Find which examples are on their edges. Their $\alpha_i$ must add up to 0, and must give
$\mathbf w = \sum_i \alpha_i\mathbf x_i$. What does a finite $C$ ask of each $\alpha_i$?"""
EXAMPLES = [f"Example {i}" for i in range(1, 5)]


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    """One example is on one edge, two are on the other, and one is clear.

    The α that is largest in size is negative, so that taking the highest signed α fails.
    """
    sizes = shuffled(random, pick(random, [(1, 2), (2, 2), (1, 3), (2, 3), (1, 4), (2, 4)]))
    w, b = [each * pick(random, [-1, 1]) for each in sizes], pick(random, [-3, -2, -1, 1, 2, 3])
    y, X = [-1, 1, 1, -1], []
    grid = [(p, q) for p in range(-3, 4) for q in range(-3, 4) if p or q]
    for label, goal in zip(y, [1, 1, 1, pick(random, [2, 3, 4, 5])], strict=True):
        fitting = [x for x in grid if label * (w[0] * x[0] + w[1] * x[1] + b) == goal]
        if not (fitting := [x for x in fitting if x not in X]):
            return None
        X.append(pick(random, fitting))
    (p, q), (r, s) = ((x[0] - X[0][0], x[1] - X[0][1]) for x in X[1:3])
    tops, bottom = (w[0] * s - w[1] * r, p * w[1] - q * w[0]), p * s - q * r
    if tops[0] == tops[1] or any(top * bottom <= 0 or 2 * top % bottom for top in tops):
        return None
    alpha = [Rational(top, bottom) for top in (-sum(tops), *tops, 0)]
    order = shuffled(random, range(4))
    return w, b, *([each[i] for i in order] for each in (X, y, alpha))


def _largest(alpha: Matrix) -> Any:
    return Max(*map(Abs, alpha), evaluate=False)  # comparing symbols is slow


def question(w: list[int], b: int, X: list[Any], y: list[int], alpha: list[Any]) -> Question:
    yf = [label * (w[0] * p + w[1] * q + b) for (p, q), label in zip(X, y, strict=True)]
    sizes = [abs(each) for each in alpha]
    clear, small, middle, top = sorted(range(4), key=sizes.__getitem__)
    C, pair = sizes[top], sorted([small, middle])
    unknown = [Symbol(f"alpha_{i + 1}") for i in range(4)]
    rest = sum((unknown[i] * (Matrix(X[i]) - Matrix(X[top])) for i in pair), Matrix([0, 0]))
    data: dict[str, Any] = {
        "$i$": range(1, 5),
        r"$\mathbf x_i$": X,
        "$y_i$": [f"${signed(s)}$" for s in y],
    }
    return Question(
        rf"""The hard-margin SVM of these four examples has $\mathbf w = {tex(w)}$ and
        $b = {b}$.{table(data)}""",
        {
            "alpha": Part(
                r"""Find the signed $(\alpha_1, \alpha_2, \alpha_3, \alpha_4)$ that meet the
                optimality conditions, with $\mathbf w = \sum_i \alpha_i\mathbf x_i$.""",
                alpha,
                {
                    r"Those are the sizes. A signed $\alpha_i$ has the sign of its label.": sizes,
                    r"Those give $-\mathbf w$. Match each sign to its label.": [-a for a in alpha],
                    r"Two examples on one edge need not share equally. Check your $\mathbf w$.": [
                        -alpha[top] / 2 if i in pair else alpha[i] for i in range(4)
                    ],
                },
            ),
            "cost": Part(
                r"""What is the smallest $C$ at which this $\mathbf w$ and $b$ also minimize
                $\tfrac12\lVert\mathbf w\rVert^2 + C\sum_i \xi_i$?""",
                C,
                {
                    r"$C$ limits each $\lvert\alpha_i\rvert$ separately, not their sum.": 2 * C,
                    r"$C$ must allow every $\alpha_i$, not only the smallest.": sizes[small],
                    r"One $\alpha_i$ is still too large in size for that $C$.": sizes[middle],
                    r"That is upside down. Compare $C$ itself with each $\alpha_i$.": 1 / C,
                },
                follows=_largest,
                unlike=[1, abs(b)],
            ),
            "violator": Choice(
                "We train with a $C$ just below that. Which example becomes a violator?",
                EXAMPLES[top],
                {
                    "That example is clear, and a small change leaves it clear.": EXAMPLES[clear],
                    **{
                        rf"Violators are bound, but $\lvert\alpha_{i + 1}\rvert$ is below $C$.": (
                            EXAMPLES[i]
                        )
                        for i in pair
                    },
                },
                options=EXAMPLES,
                follows=lambda alpha: Piecewise(
                    *((i, Abs(alpha[i]) >= _largest(alpha)) for i in range(3)), (3, True)
                ),
            ),
        },
        [
            rf"""The values of $y_if(\mathbf x_i)$ are ${tex(yf)}$. Example {clear + 1} is clear, so
            $\alpha_{clear + 1} = 0$. The others are on their edges.""",
            rf"""The $\alpha_i$ add up to 0, so
            $\alpha_{top + 1} = -\alpha_{pair[0] + 1} - \alpha_{pair[1] + 1}$. Then the two entries
            of $\sum_i \alpha_i\mathbf x_i = \mathbf w$ read ${latex(rest[0])} = {w[0]}$ and
            ${latex(rest[1])} = {w[1]}$. So $\boldsymbol\alpha = {tex(alpha)}$.""",
            rf"""The soft margin asks only one thing more: $\lvert\alpha_i\rvert \le C$ for every
            $i$. That holds exactly when $C \ge {tex(C)}$.""",
            rf"""Just below that, $\lvert\alpha_{top + 1}\rvert$ is held at $C$, too little to keep
            example {top + 1} on its edge, so it becomes a violator. The other two support vectors
            stay free, on their edge.""",
        ],
    )


def check(w: list[int], b: int, X: list[Any], y: list[int], alpha: list[Any]) -> dict[str, Any]:
    """Train with a hard margin. Then confirm that slack first appears just below its largest α."""
    K, labels = floats(X) @ floats(X).T, floats(y)

    def violators(C: float) -> Any:
        found = solvers.solve_svm(K, labels, C)
        return np.flatnonzero(labels * (K @ found.alpha + found.b) < 1 - 1e-6)

    hard = solvers.solve_svm(K, labels, np.inf).alpha
    C = np.abs(hard).max()
    (first,) = violators(C - 0.01)
    assert not len(violators(C + 0.01))
    return {"alpha": hard, "cost": C, "violator": EXAMPLES[first]}
