from typing import Any

import numpy as np
from numpy.random import RandomState
from sympy import Matrix, Rational

from autograder.question import Part, Question, floats, pick, shuffled, signed, table, tex, total
from course_lib import kernels

TITLE = "Predicting with a kernel"
SECTION = "07.4"
MINUTES = 5
HINT = r"""The score is $b$ plus one term $\alpha_ik(\mathbf x_i, \mathbf x)$ for each example.
Which terms can you skip? Start with the squared distances from $\mathbf x$."""


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    """One α is 0. Their sum is not, or kernel values that tend to 1 would leave b too."""
    x = random.choice([-1, 1, 2, 3], 2)
    steps = [(1, 0), (1, 1), pick(random, [(2, 0), (2, 1)]), pick(random, [(2, 0), (2, 1)])]
    X = [(x + random.permutation(step) * random.choice([-1, 1], 2)).tolist() for step in steps]
    side, (p, q, r) = pick(random, [-1, 1]), shuffled(random, [2, 4, 6, 8, 10])[:3]
    alpha = [*shuffled(random, [side * p, side * q, -side * r]), 0]
    y = [*np.sign(alpha[:3]).tolist(), pick(random, [-1, 1])]
    b = Rational(pick(random, [-3, -1, 1, 3]), pick(random, [2, 4]))
    rows = shuffled(random, list(zip(map(Matrix, X), y, alpha, strict=True)))
    score = np.dot(alpha, 0.5 ** np.square(steps).sum(axis=1)) + float(b)  # exact in binary
    fair = X[2] != X[3] and score and sum(alpha)
    return (*zip(*rows, strict=True), b, Matrix(x.tolist())) if fair else None


def question(X: list[Matrix], y: list[int], alpha: list[int], b: Any, x: Matrix) -> Question:
    support = [i for i in range(4) if alpha[i]]
    squared = [(X[i] - x).dot(X[i] - x) for i in support]
    k, weights = Matrix([Rational(1, 2) ** r2 for r2 in squared]), Matrix([a for a in alpha if a])
    f, numbers = weights.dot(k) + b, [i + 1 for i in support]
    return Question(
        rf"""A kernel SVM uses the RBF kernel with $\gamma = \ln 2$, so that $k = 2^{{-r^2}}$ for
        points a distance $r$ apart. Training was stopped early, at $b = {tex(b)}$ and these signed
        $\alpha_i$."""
        + table(
            {
                "$i$": range(1, 5),
                r"$\mathbf x_i$": X,
                "$y_i$": [f"${signed(label)}$" for label in y],
                r"$\alpha_i$": alpha,
            }
        )
        + rf"A new point is $\mathbf x = {tex(x)}$.",
        {
            "values": Part(
                r"""Find $k(\mathbf x_i, \mathbf x)$ for each example whose $\alpha_i$ is not 0, in
                the table's order.""",
                k,
                {
                    "Those are the squared distances. Put each into the kernel.": squared,
                    "That loses the exponent's minus sign.": [2**r2 for r2 in squared],
                    "That adds the sizes of the two differences. Add their squares.": [
                        Rational(1, 2) ** (X[i] - x).norm(1) for i in support
                    ],
                },
            ),
            "score": Part(
                r"Find the score $f(\mathbf x)$.",
                f,
                {
                    "That leaves out $b$.": f - b,
                    r"These $\alpha_i$ are signed, so do not multiply by $y_i$ again.": (
                        weights.applyfunc(abs).dot(k) + b
                    ),
                    r"That weights each kernel value by $y_i$. Use $\alpha_i$.": (
                        Matrix([y[i] for i in support]).dot(k) + b
                    ),
                },
                follows=lambda values: weights.dot(values) + b,
                unlike=[
                    *(b, 1, -1, sum(k) + b, sum(alpha) + b, weights.dot(squared) + b),
                    weights.dot([Rational(1, 2) ** (X[i] - x).norm(1) for i in support]) + b,
                ],
            ),
            "far": Part(
                "What does the score approach as a point moves far away from all four examples?",
                b,
                {
                    "The kernel values do fade. Does every term of the score hold one?": 0,
                    "That is the label predicted there. Give the score.": 1 if b > 0 else -1,
                    "That sets every kernel value to 1. What is $k$ at a large $r$?": sum(alpha)
                    + b,
                },
            ),
        },
        [
            rf"""Examples {numbers[0]}, {numbers[1]} and {numbers[2]} have $\alpha_i \ne 0$. Their
            squared distances from $\mathbf x$ are ${tex(squared)}$, so their kernel values are
            ${tex(k)}$.""",
            rf"""Multiply each by its $\alpha_i$, which already carries the label's sign, and add
            $b$: $f = {total([*weights.multiply_elementwise(k), b])} = {tex(f)}$. So the predicted
            label is ${signed(f)}$.""",
            rf"""Far away, every kernel value fades to 0, and only $b = {tex(b)}$ is left. All
            distant points get the label ${signed(b)}$, whichever example is nearest.""",
        ],
    )


def check(X: list[Matrix], y: list[int], alpha: list[int], b: Any, x: Matrix) -> dict[str, Any]:
    """As w·φ + b, with features from factoring the Gram matrix of all the points."""
    points = np.vstack([floats([*X, x]), [40, -30]])
    Phi = np.linalg.cholesky(kernels.RBF(np.log(2))(points, points))
    near, far = Phi[4:] @ (alpha @ Phi[:4]) + float(b)
    return {"values": Phi[np.flatnonzero(alpha)] @ Phi[4], "score": near, "far": far}
