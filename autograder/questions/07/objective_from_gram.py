from typing import Any

import numpy as np
from numpy.random import RandomState
from sympy import Matrix, Max, Rational, sqrt

from autograder.question import Part, Question, floats, pick, signed, tex, total
from course_lib import solvers

TITLE = "The kernel SVM's objective"
SECTION = "07.2"
MINUTES = 6
HINT = r"""Work out the vector $K\boldsymbol\alpha$ first. Both the scores and
$\lVert\mathbf w\rVert^2$ are one short step from it."""
SQUARED = [5, 7, 10, 11, 13, 14, 15, 17, 19]
"""Values of ‖w‖². No method without a root gives ‖w‖, and no root needs simplifying."""


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    """K is positive definite. One example is misclassified, one inside the margin, one clear."""
    Phi = random.randint(-1, 3, (400, 3, 3))
    K = Phi @ Phi.transpose(0, 2, 1)
    alpha = random.choice([-2, -1, 1, 2], (400, 3))
    twice_b = random.choice([-3, -1, 1, 3], (400, 1))
    Ka = np.einsum("nij,nj->ni", K, alpha)
    low, middle, high = np.sort(np.sign(alpha) * (2 * Ka + twice_b)).T
    fair = (low < 0) & (middle == 1) & (high > 2) & (abs(np.sign(alpha).sum(axis=1)) == 1)
    fair &= np.isin((alpha * Ka).sum(axis=1), SQUARED) & (abs(np.linalg.det(Phi)) > 0.5)
    fair &= K.all(axis=(1, 2)) & (K.max(axis=(1, 2)) < 10) & (abs(alpha).max(axis=1) == 2)
    # Otherwise α·f would be ‖w‖², or the losses would add up to the number of violators.
    fair &= (alpha.sum(axis=1) != 0) & (low < -1)
    for n in np.flatnonzero(fair):
        b, C = Rational(int(twice_b[n, 0]), 2), pick(random, [2, 3, 4, 5])
        return Matrix(K[n].tolist()), Matrix(alpha[n].tolist()), b, C
    return None


def question(K: Matrix, alpha: Matrix, b: Any, C: int) -> Question:
    y, Ka = [1 if a > 0 else -1 for a in alpha], K * alpha
    f, squared, shift = Ka + Matrix([b] * 3), alpha.dot(Ka), Matrix([b] * 3)
    norm, margins = sqrt(squared), [y[i] * f[i] for i in range(3)]
    slack = [max(0, 1 - each) for each in margins]
    J = squared / 2 + C * sum(slack)
    # In place of the y f: the scores, their sizes, the margins without b, and with α for y.
    misread = f, abs(f), Ka.multiply_elementwise(Matrix(y)), f.multiply_elementwise(alpha)
    return Question(
        rf"""Three examples have the labels $\mathbf y = ({", ".join(map(signed, y))})$ and the Gram
        matrix

        $$K = {tex(K)}.$$

        A model, which need not be the best one, has the signed
        $\boldsymbol\alpha = {tex(alpha)}$ and $b = {tex(b)}$.""",
        {
            "scores": Part(
                "Find the examples' scores $(f_1, f_2, f_3)$.",
                f,
                {
                    "That leaves out $b$.": Ka,
                    r"These $\alpha_i$ are signed, so do not multiply by $y_i$ again.": (
                        K * alpha.applyfunc(abs) + shift
                    ),
                    "Those are the $y_if_i$. A score does not use its example's label.": margins,
                },
            ),
            "norm": Part(
                r"Find $\lVert\mathbf w\rVert$, the length of the weights in feature space.",
                norm,
                {
                    r"That is $\lVert\mathbf w\rVert^2$. Take its square root.": squared,
                    r"That is the length of $\boldsymbol\alpha$. It leaves out $K$.": alpha.norm(),
                    "That uses only the diagonal of $K$. Use it all.": sqrt(
                        sum(K[i, i] * alpha[i] ** 2 for i in range(3))
                    ),
                },
                follows=lambda scores: sqrt(alpha.dot(scores - shift)),
                unlike=[Ka.norm(), *(sqrt(v.dot(K * v)) for v in (abs(alpha), Matrix(y)))],
            ),
            "objective": Part(
                rf"""Find $J = \tfrac12\lVert\mathbf w\rVert^2 + C\sum_i\xi_i$ for $C = {C}$, where
                $\xi_i$ is the hinge loss of example $i$.""",
                J,
                {
                    r"That leaves out the $\tfrac12$.": J + squared / 2,
                    "That leaves out $C$.": squared / 2 + sum(slack),
                    "An example on the right side, but inside the margin, has a loss too.": (
                        squared / 2 + C * max(slack)
                    ),
                    "A hinge loss is never negative. Clear of the margin, it is 0.": (
                        squared / 2 + C * (3 - sum(margins))
                    ),
                },
                follows=lambda scores, norm: (
                    norm**2 / 2 + C * sum(Max(0, 1 - y[i] * scores[i]) for i in range(3))
                ),
                unlike=[
                    *(squared + sum(slack), alpha.dot(alpha) / 2 + C * sum(slack)),
                    *(squared / 2 + C * sum(max(0, 1 - m) for m in each) for each in misread),
                ],
            ),
        },
        [
            rf"""Row by row, $K\boldsymbol\alpha = {tex(Ka)}$. Adding $b$ to each entry gives the
            scores ${tex(f)}$.""",
            rf"""The squared length is $\boldsymbol\alpha^\top K\boldsymbol\alpha$, the dot product
            of $\boldsymbol\alpha$ with $K\boldsymbol\alpha$. That is
            ${total(alpha.multiply_elementwise(Ka))} = {squared}$, so
            $\lVert\mathbf w\rVert = {tex(norm)}$.""",
            rf"""The $y_if_i$ are ${tex(margins)}$, so the hinge losses $\max(0, 1 - y_if_i)$ are
            ${tex(slack)}$.""",
            rf"So $J = \tfrac12\cdot{squared} + {C}\cdot{tex(sum(slack))} = {tex(J)}$.",
        ],
    )


def check(K: Matrix, alpha: Matrix, b: Any, C: int) -> dict[str, Any]:
    """As a linear SVM, on features that have this Gram matrix."""
    Phi, y = np.linalg.cholesky(floats(K)), np.sign(floats(alpha))
    w = floats(alpha) @ Phi
    J = solvers.linear_objective(w, float(b), Phi, y, C)
    return {"scores": Phi @ w + float(b), "norm": np.linalg.norm(w), "objective": J}
