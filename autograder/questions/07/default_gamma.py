from typing import Any

import numpy as np
from numpy.random import RandomState
from sympy import Matrix, Rational

from autograder.question import Part, Question, factor, floats, pick, tex, total
from course_lib import KernelSVM, kernels, solvers

TITLE = "The default γ"
SECTION = "07.7"
MINUTES = 6
HINT = r"""Treat the six entries as one list, with one mean. An RBF value stays the same if
$\gamma r^2$ does. And a kernel that is $s$ times as large acts like a $C$ that is $s$ times as
large."""


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    """The mean and the variance are whole numbers, and the columns' own means differ.

    Neither the variance nor the factor is 2, which is also d, and whose square is its double.
    """
    deviations = random.randint(-4, 5, (60, 6))
    fair = (deviations.sum(axis=1) == 0) & np.isin((deviations**2).sum(axis=1), [18, 24, 30, 36])
    for each in deviations[fair & (deviations[:, ::2].sum(axis=1) != 0)]:
        X = (each.reshape(3, 2) + random.randint(2, 6)).tolist()
        times = pick(random, [3, 4, 5, Rational(1, 3), Rational(1, 4), Rational(1, 10)])
        if len(set(map(tuple, X))) == 3:
            return Matrix(X), times, pick(random, [2, 4, 8, 10, 12, 20, 100])
    return None


def question(X: Matrix, times: Any, C: int) -> Question:
    mean = sum(X) / 6
    squares = [(entry - mean) ** 2 for entry in X]
    variance = sum(squares) / 6
    gamma = 1 / (2 * variance)
    by_column = sum((X[i, j] - sum(X[:, j]) / 3) ** 2 for i in range(3) for j in range(2)) / 6
    return Question(
        rf"""scikit-learn's default, `gamma="scale"`, is $\gamma = 1/(d\cdot\operatorname{{Var}}X)$
        for $d$ features. The variance is the mean squared deviation of all the entries of the
        training matrix from their mean. The matrix has a row for each example. Here

        $$X = {tex(X)}.$$""",
        {
            "gamma": Part(
                r"Find the default $\gamma$.",
                gamma,
                {
                    "That leaves out $d$.": 1 / variance,
                    "That counts the examples. $d$ counts the features.": 1 / (3 * variance),
                    "That gives each column its own mean. Use one for all the entries.": (
                        1 / (2 * by_column)
                    ),
                    "That divides the squared deviations by 5. Take their mean.": gamma * 5 / 6,
                },
                unlike=[1 / (2 * mean), 3 / sum(abs(entry - mean) for entry in X)],
            ),
            "rescaled": Part(
                rf"""An RBF kernel uses that $\gamma$. A change of units multiplies every entry of
                $X$ by ${tex(times)}$. Which $\gamma$ now gives the same Gram matrix?""",
                gamma / times**2,
                {
                    r"$\gamma$ multiplies a squared distance, so square the factor.": gamma / times,
                    r"That is the wrong way: longer distances need a smaller $\gamma$.": (
                        gamma * times**2
                    ),
                    r"The distances have changed, so $\gamma$ must make up for it.": gamma,
                },
                follows=lambda gamma: gamma / times**2,
                unlike=[times, 1 / Rational(times)],
            ),
            "cost": Part(
                rf"""On the original $X$, `SVC(kernel="poly", degree=2, C={C})` uses
                $(\gamma\,\mathbf a\cdot\mathbf b)^2$ with the default $\gamma$. Which $C$ gives the
                same scores with the kernel $(\mathbf a\cdot\mathbf b)^2$?""",
                C * gamma**2,
                {
                    r"$\gamma$ is inside the bracket, so it is squared too.": C * gamma,
                    r"That is the wrong way: a larger kernel needs smaller $\alpha_i$.": C
                    / gamma**2,
                    r"Scaling the kernel rescales the $\alpha_i$, and $C$ is their limit.": C,
                },
                follows=lambda gamma: C * gamma**2,
                unlike=[1, gamma, gamma / times**2, Rational(1, C), C / Rational(times) ** 2],
            ),
        },
        [
            rf"""The six entries have the mean {mean}. Their squared deviations add up to
            ${total(squares)} = {sum(squares)}$, so the variance is {variance}. With $d = 2$,
            $\gamma = {tex(gamma)}$.""",
            rf"""Every squared distance is multiplied by ${factor(times)}^2$. To keep $\gamma r^2$,
            divide $\gamma$ by that, which gives ${tex(gamma / times**2)}$. The default would do so
            itself, since the variance changes by the same factor.""",
            rf"""`SVC`'s kernel is $\gamma^2 = {tex(gamma**2)}$ times the plain one. For the same
            scores, the plain kernel's $\alpha_i$ must be ${tex(gamma**2)}$ times `SVC`'s, and so
            must their limit: $C = {C}\cdot{tex(gamma**2)} = {tex(C * gamma**2)}$.""",
        ],
    )


def check(X: Matrix, times: Any, C: int) -> dict[str, Any]:
    """By the library's default. Then refit, with a point of both labels, so that C matters."""
    rows, y = floats(X)[[0, 1, 2, 0]], np.array([1, -1, 1, -1])
    models: list[Any] = [KernelSVM().fit(floats(each), y[:3]) for each in (X, X * times)]
    gamma, rescaled = (model.kernel_.gamma for model in models)
    K, plain = (kernels.Polynomial(2, each, 0)(rows, rows) for each in (gamma, 1))
    cost = C * K.sum() / plain.sum()
    theirs, ours = solvers.solve_svm(K, y, C), solvers.solve_svm(plain, y, cost)
    assert np.allclose(K @ theirs.alpha, plain @ ours.alpha, atol=1e-2)
    return {"gamma": gamma, "rescaled": rescaled, "cost": cost}
