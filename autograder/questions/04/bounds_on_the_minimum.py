from typing import Any

import numpy as np
from numpy.random import RandomState
from scipy.optimize import minimize
from sympy import Max, Rational

from autograder.question import Part, Question, floats, pick, shuffled, signed, table, tex, total
from course_lib import losses, solvers

TITLE = "How good is this line?"
SECTION = "04.5"
MINUTES = 7
HINT = r"""You need no matrix $K$, since $\boldsymbol\alpha^\top K\boldsymbol\alpha$ is
$\lVert\mathbf w\rVert^2$. Where does the minimum of $J$ lie, compared with your $D$ and $J$?"""


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    """Three α are nonzero, two examples are violators, and D is positive."""
    C, side, b = pick(random, [3, 4, 5]), pick(random, [-1, 1]), pick(random, [-2, -1, 1, 2])
    p, q = pick(random, [(p, q) for p in range(1, C) for q in range(1, C - p + 1)])
    y = np.array([side, side, -side, -side])
    alpha = y * [p, q, p + q, 0]
    X = random.randint(-2, 3, (100, 4, 2))  # few sets of examples suit, so try many at once
    w = alpha @ X
    yf = y * (np.einsum("nkd,nd->nk", X, w) + b)
    suits = w.all(axis=1) & ((w**2).sum(axis=1) < 4 * (p + q)) & np.all(X.any(axis=2), axis=1)
    suits &= ((yf < 1).sum(axis=1) == 2) & (yf.min(axis=1) >= -3) & (yf.max(axis=1) > 1)
    rows, order = X[suits.argmax()], shuffled(random, range(4))
    if not suits.any() or len(np.unique(rows, axis=0)) < 4:
        return None
    return rows[order], y[order], alpha[order], b, C


def question(X: Any, y: Any, alpha: Any, b: int, C: int) -> Question:
    w = alpha @ X
    half, lam, yf = Rational(w @ w, 2), y * alpha, y * (X @ w + b)
    xi = np.maximum(0, 1 - yf)
    D, J = lam.sum() - half, half + C * xi.sum()

    diagonal = Rational(alpha**2 @ (X**2).sum(axis=1), 2)  # as if K had no other entries
    misjudged = [yf - y * b, yf - 2 * y * b, y * yf]  # without b, with −b, and without the labels

    def objective(weights: Any) -> Any:
        scores = zip((weights.dot(x) + b for x in X.tolist()), y, strict=True)
        slacks = (Max(0, 1 - s * f, evaluate=False) for f, s in scores)
        return weights.dot(weights) / 2 + C * sum(slacks)

    terms = ", ".join(f"${tex(a * x)}$" for a, x in zip(alpha, X, strict=True) if a)
    data = {"$i$": range(1, 5), r"$\mathbf x_i$": X, "$y_i$": [f"${signed(s)}$" for s in y]}
    rows = table({**data, r"$\alpha_i$": alpha})
    return Question(
        rf"""A solver for the linear SVM with $C = {C}$ is stopped early. It returns $b = {b}$ and
        these feasible, signed $\alpha_i$.{rows}""",
        {
            "weights": Part(
                r"Find the $\mathbf w$ that belongs to this $\boldsymbol\alpha$.",
                w,
                {
                    r"The $\alpha_i$ are signed already. Do not multiply them by the labels.": lam
                    @ X,
                    r"That is $-\mathbf w$. Add up the $\alpha_i\mathbf x_i$ as they are.": -w,
                },
                unlike=[y @ X, np.sign(alpha) @ X],
            ),
            "dual": Part(
                r"Find the dual objective $D(\boldsymbol\alpha)$.",
                D,
                {
                    r"The first term adds up $y_i\alpha_i$, not the signed $\alpha_i$.": -half,
                    r"The second term has a factor of $\tfrac12$.": D - half,
                    "The second term is subtracted, not added.": D + 2 * half,
                },
                follows=lambda weights: lam.sum() - weights.dot(weights) / 2,
                unlike=[half, lam.sum() - Rational(abs(w).sum(), 2), lam.sum() - diagonal],
            ),
            "primal": Part(
                r"Find the primal objective $J$ at this $\mathbf w$ and $b$.",
                J,
                {
                    "That leaves out $C$, which multiplies the total slack.": half + xi.sum(),
                    r"The penalty is only half of $\lVert\mathbf w\rVert^2$.": J + half,
                    "A slack is the shortfall of $yf$ from 1, not from 0.": J - 2 * C,
                },
                follows=objective,
                unlike=[
                    half + C * 2,  # counts the violators
                    *(half + C * np.maximum(0, 1 - each).sum() for each in misjudged),
                ],
            ),
            "gap": Part(
                "Going by these two values, by at most how much does this $J$ exceed the minimum?",
                J - D,
                {
                    "That is backward. $D$ is the lower bound.": D - J,
                    "That is a fraction of $J$. Give the amount itself.": (J - D) / J,
                    "The minimum need not be midway. It could be as low as $D$.": (J - D) / 2,
                },
                follows=lambda dual, primal: primal - dual,
                unlike=[D, C * xi.sum()],
            ),
        },
        [
            rf"""The nonzero $\alpha_i\mathbf x_i$ are {terms}. They add up to
            $\mathbf w = {tex(w)}$, so $\tfrac12\lVert\mathbf w\rVert^2 = {tex(half)}$.""",
            rf"""The $y_i\alpha_i$ add up to ${total(lam)} = {lam.sum()}$. Since
            $\boldsymbol\alpha^\top K\boldsymbol\alpha = \lVert\mathbf w\rVert^2$, we get
            $D = {lam.sum()} - {tex(half)} = {tex(D)}$.""",
            rf"""The values of $y_if_i$ are ${tex(yf)}$, so the slacks are ${tex(xi)}$. Then
            $J = {tex(half)} + {C}\cdot{xi.sum()} = {tex(J)}$.""",
            rf"""Since $\boldsymbol\alpha$ is feasible, no line has an objective below $D$. So this
            one exceeds the minimum by at most the duality gap, $J - D = {tex(J - D)}$.""",
        ],
    )


def check(X: Any, y: Any, alpha: Any, b: int, C: int) -> dict[str, Any]:
    """Minimize the Lagrangian for w and D, and add up the examples' shares for the gap."""
    best = minimize(
        lambda w: w @ w / 2 + (y * alpha) @ (1 - y * (X @ w + b)), [0, 0], jac="3-point", tol=1e-8
    )
    f = X @ best.x + b
    return {
        "weights": best.x,
        "dual": best.fun,
        "primal": solvers.linear_objective(best.x, b, floats(X), floats(y), C),
        "gap": (alpha * (f - y) + C * losses.hinge(f, y)).sum(),
    }
