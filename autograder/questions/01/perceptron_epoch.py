from typing import Any

import numpy as np
from numpy.random import RandomState
from sympy import Matrix, sign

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
    X = random.choice([-3, -2, -1, 1, 2, 3], (4, 2))
    y = random.permutation([1, 1, -1, -1])
    products, states = run(X, y)
    final = y * (X @ states[4, :2] + states[4, 2])
    # Three updates, of which A and B make the first two, and no later score is 0.
    usable = products[1] < 0 and products[2] * products[3] < 0 and final.all()
    return (X, y) if usable and sum(final < 0) in (1, 2) and len({*map(tuple, X)}) == 4 else None


def run(X: Array, y: Array, constant: int = 1) -> tuple[Array, Array]:
    """Each yf when it is visited, and (w, b) after 0 to 4 examples."""
    products, states = [], [np.zeros(3, int)]
    for row in y[:, None] * np.column_stack([X, [constant] * 4]):
        products.append(states[-1] @ row)
        states.append(states[-1] + ETA * row * (products[-1] <= 0))
    return np.array(products), np.array(states)


def question(X: Array, y: Array) -> Question:
    products, states = run(X, y)
    rows, no_bias = y[:, None] * np.column_stack([X, [1] * 4]), run(X, y, constant=0)[1]
    final = rows @ states[4]

    def named(chosen: Any) -> list[str]:
        return [name for name, each in zip(NAMES, chosen, strict=True) if each]

    def finish(halfway: Matrix) -> Matrix:
        for row in map(Matrix, rows[2:]):
            side = sign(halfway.dot(row))
            halfway = halfway + ETA * row * (1 - side * (side + 1) / 2)  # 1 unless yf > 0
        return halfway

    bias = r"That never updates $b$. Each update also adds $\eta y$ to it."
    rate = r"That uses $\eta = 1$. Multiply each update by the given $\eta$."
    return Question(
        rf"""Run one epoch of the perceptron on these examples, from A to D. Start from
        $\mathbf w = (0, 0)$ and $b = 0$, take $\eta = {ETA}$, and count an example as a mistake if
        $yf \le 0$."""
        + table({"Example": NAMES, r"$\mathbf x$": X, "$y$": [f"${signed(s)}$" for s in y]}),
        {
            "halfway": Part(
                "Find $(w_1, w_2, b)$ after A and B have been visited.",
                states[2],
                {
                    "A score of 0 is a mistake too, so the weights do not stay at zero.": states[0],
                    "That stops after A. Test B with the weights that A left.": states[1],
                    rate: states[2] // ETA,
                    r"That subtracts each update. Add $\eta y\mathbf x$ and $\eta y$.": -states[2],
                },
            ),
            "end": Part(
                "Find $(w_1, w_2, b)$ at the end of the epoch.",
                states[4],
                {
                    "That updates on every example. Update only on a mistake.": ETA * rows.sum(0),
                    bias: no_bias[4],
                    rate: states[4] // ETA,
                },
                follows=finish,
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
    after = {step.row: [*step.w, step.b] for step in history}
    end = list(after.values())[-1]
    lost = losses.zero_one(features.absorb_bias(X) @ end, y)
    return {"halfway": after[1], "end": end, "wrong": [NAMES[i] for i in np.flatnonzero(lost)]}
