from typing import Any

import numpy as np
from numpy.random import RandomState
from sympy import Matrix, Piecewise, Rational

from autograder.question import Part, Question, floats, pick, signed, table, tex
from course_lib import losses
from course_lib.arrays import Array

TITLE = "One epoch of the regularized perceptron"
SECTION = "02.6"
MINUTES = 7
HINT = r"""Score each example with the latest weights. An example can be on its correct side and
still cause an update. The decay is a step down the penalty alone."""
ETA = 2
"""Not 1/2, which the 1/2 of the penalty could stand in for."""


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    """One example inside the margin and one beyond it, in either order, and then a mistake.

    Both updates have y = -1, so that they need the label and do not cancel in b.
    """
    twice = np.array([*random.choice([-4, -2, 2, 4], 2), pick(random, [-3, -1, 1, 3])])
    X, y = random.choice([-2, -1, 1, 2], (3, 2)), np.array([*random.permutation([1, -1]), -1])
    state, products = twice, []
    for row in y[:, None] * np.column_stack([X, [1] * 3]):
        products.append(state @ row)
        state = state + 2 * ETA * row * (products[-1] <= 2)
    inside, beyond = (products[each] for each in np.argsort(y[:2]))
    if not (inside == 1 and beyond > 2 and products[2] < 0 and state.all()):
        return None
    lam = Rational(1, pick(random, [5, 8, 10]))
    return (Matrix(twice) / 2, lam, X, y) if len({*map(tuple, X)}) == 3 else None


def question(start: Matrix, lam: Rational, X: Array, y: Array) -> Question:
    rows = y[:, None] * np.column_stack([X, [1] * 3])

    def run(threshold: int = 1, eta: Any = ETA, decay: Any = 1) -> tuple[Array, list[Array]]:
        products, states = [], [np.array([*start])]
        for row in rows:
            products.append(states[-1] @ row)
            states.append(decay * states[-1] + eta * row * bool(products[-1] <= threshold))
        return np.array(products), states[1:]

    def updated(products: Matrix) -> Matrix:
        sizes = [Piecewise((ETA, each <= 1), (0, True)) for each in products]
        return sum((size * Matrix(row) for size, row in zip(sizes, rows, strict=True)), start)

    def decayed(state: Any, share: Any) -> list[Any]:
        return [share * state[0], share * state[1], state[2]]

    products, states = run()
    visited, keep = states[-1], 1 - ETA * lam
    slips = {
        r"That updates only on mistakes. The test here is $yf \le 1$.": run(0),
        "That updates on every example. One with $yf > 1$ changes nothing.": run(1000),
        r"That uses $\eta = 1$. Multiply each update by $\eta$.": run(eta=1),
        r"That never updates $b$. Each update also adds $\eta y$ to it.": run(eta=[ETA, ETA, 0]),
    }
    others = [run(eta=-ETA), run(eta=[ETA, ETA, 1]), run(decay=[keep, keep, 1])]
    return Question(
        rf"""The regularized perceptron descends $\tfrac\lambda2\lVert\mathbf w\rVert^2$ plus the
        summed hinge loss. It updates $\mathbf w$ and $b$ whenever $yf \le 1$. Once, at the end of
        each epoch, it applies weight decay: a step down the penalty. Take $\eta = {ETA}$ and
        $\lambda = {tex(lam)}$. An epoch starts from $\mathbf w = {tex(start[:2])}$ and
        $b = {tex(start[2])}$, and visits A, B and C in turn."""
        + table({"Example": "ABC", r"$\mathbf x$": X, "$y$": [f"${signed(s)}$" for s in y]}),
        {
            "products": Part(
                "Find $yf$ for A, B and C, each at the moment when it is visited.",
                products,
                {
                    "Those are the scores. Multiply each by its label.": y * products,
                    "That scores every example as if the weights had not moved. Make each update "
                    "before you go on, even for a correct example with $yf \\le 1$.": run(eta=0)[0],
                },
                unlike=[each[0] for each in [*slips.values(), *others]],
            ),
            "visited": Part(
                "Find $(w_1, w_2, b)$ after C, just before the decay.",
                visited,
                {advice: each[1][-1] for advice, each in slips.items()},
                follows=updated,
                unlike=[each[1][-1] for each in others],
            ),
            "end": Part(
                "Find $(w_1, w_2, b)$ after the decay.",
                decayed(visited, keep),
                {
                    "That shrinks $b$ too, but the bias has no penalty.": keep * visited,
                    r"That shrinks by $1 - \lambda$. The step also has the factor $\eta$.": decayed(
                        visited, 1 - lam
                    ),
                    r"That is what the decay takes from $\mathbf w$. Give what is left.": decayed(
                        visited, 1 - keep
                    ),
                },
                follows=lambda visited: decayed(visited, keep),
                unlike=[decayed(each[1][-1], keep) for each in slips.values()],
            ),
        },
        [
            r"""Score each example with the latest weights. If $yf \le 1$, add $\eta y\mathbf x$ to
            $\mathbf w$ and $\eta y$ to $b$, even if the example is on its correct side."""
            + table(
                {
                    "Example": "ABC",
                    "$f$": y * products,
                    "$yf$": products,
                    "Update?": ["yes" if each <= 1 else "no" for each in products],
                    "$(w_1, w_2, b)$ after": states,
                }
            ),
            rf"""The penalty has the gradient $\lambda\mathbf w$, so a step down it multiplies
            $\mathbf w$ by $1 - \eta\lambda = {tex(keep)}$. The bias has no penalty and stays, which
            leaves ${tex(decayed(visited, keep))}$.""",
        ],
    )


def check(start: Matrix, lam: Rational, X: Array, y: Array) -> dict[str, Any]:
    """A step down each term of the objective in turn, by finite differences."""
    state, nudges, products = floats(start), 1e-4 * np.eye(3), []
    for x, label in zip(np.column_stack([X, np.ones(3)]), y, strict=True):
        products.append(label * x @ state)
        up, down = (losses.hinge((state + side * nudges) @ x, label) for side in (1, -1))
        state = state - float(ETA) * (up - down) / 2e-4
    up, down = (float(lam) / 2 * ((state + side * nudges)[:, :2] ** 2).sum(1) for side in (1, -1))
    return {"products": products, "visited": state, "end": state - float(ETA) * (up - down) / 2e-4}
