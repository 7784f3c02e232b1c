from typing import Any

import numpy as np
from numpy.random import RandomState
from sympy import Matrix, Piecewise

from autograder.question import Part, Question, Selection, signed, table, tex
from course_lib import features, losses, solvers
from course_lib.arrays import Array

TITLE = "One epoch of the perceptron"
SECTION = "01.5"
MINUTES = 7
HINT = r"""Keep a table with a row for each example: its $yf$ under the latest weights, whether that
causes an update, and $\mathbf w$ and $b$ afterward."""
NAMES, ETA = "ABCD", 2


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    """Three updates, so that b moves. B or C causes none, and no score but the first is 0."""
    X = random.choice([-3, -2, -1, 1, 2, 3], (4, 2))
    y = random.permutation([1, 1, -1, -1])
    products, states = run(X, y)
    final = y * (X @ states[4, :2] + states[4, 2])
    usable = products[1] * products[2] < 0 and products[3] < 0 and final.all()
    usable &= ((final < 0) != (final - y * states[4, 2] < 0)).any()  # the final b matters
    return (X, y) if usable and sum(final < 0) in (1, 2) and len({*map(tuple, X)}) == 4 else None


def run(X: Array, y: Array, eta: Any = ETA, test: Any = None) -> tuple[Array, Array]:
    """Each yf when visited, and (w, b) after 0 to 4 examples. `test` replaces y in yf <= 0."""
    products, states = [], [np.zeros(3, int)]
    lifted = np.column_stack([X, [1] * 4])
    steps = eta * y[:, None] * lifted
    for x, label, step, by in zip(lifted, y, steps, y if test is None else test, strict=True):
        f = states[-1] @ x
        products.append(label * f)
        states.append(states[-1] + step * (by * f <= 0))
    return np.array(products), np.array(states)


def question(X: Array, y: Array) -> Question:
    products, states = run(X, y)
    rows = y[:, None] * np.column_stack([X, [1] * 4])
    final = rows @ states[4]
    slips = {
        r"That never updates $b$. Each update also adds $\eta y$ to it.": run(X, y, [ETA, ETA, 0]),
        r"That uses $\eta = 1$. Multiply each update by the given $\eta$.": run(X, y, 1),
        r"That subtracts each update. Add $\eta y\mathbf x$ and $\eta y$.": run(X, y, -ETA),
        "That updates on every example. Update only on a mistake.": run(X, y, test=0 * y),
    }
    # Testing f, leaving y out of the update, and the wrong step for b.
    others = [run(X, y, test=y * y), run(X, y, ETA * y[:, None])]
    others += [run(X, y, [ETA, ETA, each]) for each in (1, -ETA)]

    def named(chosen: Any) -> list[str]:
        return [name for name, each in zip(NAMES, chosen, strict=True) if each]

    def updated(products: Matrix) -> Matrix:
        return Matrix(rows.T) * Matrix([Piecewise((ETA, p <= 0), (0, True)) for p in products])

    still = "That never updates. A score of 0 is a mistake too: update, then score the next one."
    return Question(
        rf"""Run one epoch of the perceptron on these examples, from A to D. Start from
        $\mathbf w = (0, 0)$ and $b = 0$, take $\eta = {ETA}$, and count an example as a mistake if
        $yf \le 0$."""
        + table({"Example": NAMES, r"$\mathbf x$": X, "$y$": [f"${signed(s)}$" for s in y]}),
        {
            "products": Part(
                "Find $yf$ for A, B, C and D, each at the moment when it is visited.",
                products,
                {still: 0 * y, "Those are the scores. Multiply each by its label.": y * products}
                | {advice: each[0] for advice, each in slips.items()},
                unlike=[each[0] for each in others],
            ),
            "end": Part(
                "Find $(w_1, w_2, b)$ at the end of the epoch.",
                states[4],
                {still: states[0]} | {advice: each[1][4] for advice, each in slips.items()},
                follows=updated,
                unlike=[each[1][4] for each in others],
            ),
            "wrong": Selection(
                "Which examples are mistakes for the classifier at the end of the epoch?",
                named(final < 0),
                {
                    "Those caused the updates. Score all four again with the final weights.": named(
                        products <= 0
                    ),
                    "Those have a negative score. A mistake depends on $yf$, not on $f$.": named(
                        y * final < 0
                    ),
                },
                options=list(NAMES),
                follows=lambda end: [end.dot(Matrix(row)) <= 0 for row in rows],
                unlike=[named(each) for each in (products < 0, y * final > 0, y < 0, y > 0)],
            ),
        },
        [
            rf"""Score each example with the latest weights. If $yf \le 0$, add ${ETA}y\mathbf x$ to
            $\mathbf w$ and ${ETA}y$ to $b$."""
            + table(
                {
                    "Example": NAMES,
                    "$f$": y * products,
                    "$yf$": products,
                    "Update?": ["yes" if each <= 0 else "no" for each in products],
                    "$(w_1, w_2, b)$ after": states[1:],
                }
            ),
            f"""The final weights give A to D the scores ${tex(y * final)}$, so their $yf$ are
            ${tex(final)}$. That leaves {" and ".join(named(final < 0))} on the wrong side, and the
            perceptron has not yet converged.""",
        ],
    )


def check(X: Array, y: Array) -> dict[str, Any]:
    history = solvers.perceptron(X, y, eta=ETA, max_epochs=1).history
    lifted, before = features.absorb_bias(X), np.zeros((5, 3))
    for step in history:
        if step.row is not None:
            before[step.row + 1 :] = [*step.w, step.b]
    lost = losses.zero_one(lifted @ before[4], y)
    return {
        "products": y * (lifted * before[:4]).sum(axis=1),
        "end": before[4],
        "wrong": [NAMES[i] for i in np.flatnonzero(lost)],
    }
