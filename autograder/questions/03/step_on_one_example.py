from typing import Any

import numpy as np
from numpy.random import RandomState
from sympy import Matrix, Rational

from autograder.question import Part, Question, factor, floats, pick, shuffled, signed, tex
from course_lib import losses, solvers

TITLE = "Learning from one example"
SECTION = "03.5"
MINUTES = 6
HINT = r"""Divide the $\lambda$ form by $\lambda$, and compare it with the $C$ form. Before each
step, compare the example's $yf(\mathbf x)$ with 1."""
RATES = [("1/2", "1/5"), ("1/2", "2/5"), ("1/5", "1/2"), ("1/10", "2"), ("1/10", "4")]
"""Each is η and λ. Their product is never ½, which equals 1 − ηλ."""


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    """Both examples are classified correctly, but one is inside the margin.

    Both are negative, or else y could be forgotten: in the violator's step, or in the other's test.
    Leaving b out of the scores changes one verdict.
    """
    w = [pick(random, [-3, -2, -1, 1, 2, 3]) for _ in "12"]
    twice_b, examples = pick(random, [-3, 1, 3]), []
    grid = [(p, q) for p in range(-3, 4) for q in range(-3, 4) if p and q]
    for goal in shuffled(random, [1, pick(random, [3, 5, 7]) if twice_b > 0 else 3]):
        fitting = [x for x in grid if 2 * (w[0] * x[0] + w[1] * x[1]) + twice_b == -goal]
        if not fitting:
            return None
        examples.append((Matrix(pick(random, fitting)), -1))
    eta, lam = map(Rational, pick(random, RATES))
    N = pick(random, [10, 20, 25, 40, 50, 100])
    return Matrix(w), Rational(twice_b, 2), examples, eta, N, 1 / (N * lam)


def question(w: Matrix, b: Any, examples: list[Any], eta: Any, N: int, C: Any) -> Question:
    lam = 1 / (N * C)
    keep = 1 - eta * lam

    def step(example: Any, start: str) -> tuple[Part, str]:
        x, y = example
        yf = y * (w.dot(x) + b)
        v = int(bool(yf < 1))

        def after(shrink: Any, pull: int) -> list[Any]:
            return [*(shrink * w + eta * pull * y * x), b + eta * pull * y]

        right = after(keep, v)
        mistakes = {
            r"That forgets the penalty, which shrinks $\mathbf w$ at every step.": after(1, v),
            r"$\eta\lambda$ is the share of $\mathbf w$ lost, not kept.": after(eta * lam, v),
            "That shrinks $b$ too, but $b$ is not penalized.": [
                *right[:2],
                right[2] - eta * lam * b,
            ],
        }
        if v:
            mistakes["That treats the example as clear. Compare $yf$ with 1."] = after(keep, 0)
            mistakes["That moves the score the wrong way. Check the label and the signs."] = after(
                keep, -1
            )
            mistakes[r"The step adds $\eta y\mathbf x$. Check its sign, and the label."] = [
                *after(keep, -1)[:2],
                right[2],
            ]
            mistakes["A violator moves $b$ too."] = [*right[:2], b]
            working = rf"""below 1, so it is a violator. Add $\eta y\mathbf x = {tex(eta * y * x)}$
            to the shrunken weights, and $\eta y = {tex(eta * y)}$ to $b$"""
        else:
            mistakes["That treats the example as a violator. Compare $yf$ with 1."] = after(keep, 1)
            working = r"above 1, so it is clear. Only the shrinking of $\mathbf w$ remains"
        prompt = rf"""{start} one step on $\mathbf x = {tex(x)}$, $y = {signed(y)}$. Give the new
        $(w_1, w_2, b)$."""
        return (
            Part(prompt, right, mistakes, follows=lambda strength: after(1 - eta * strength, v)),
            rf"""With the starting weights, the example ${tex(x)}$ has $yf = {tex(yf)}$. That is
            {working}, which gives ${tex(right)}$.""",
        )

    first, first_working = step(examples[0], "Take")
    second, second_working = step(examples[1], "Go back to the start, and instead take")
    return Question(
        rf"""An SVM on $N = {N}$ examples should minimize
        $\tfrac12\lVert\mathbf w\rVert^2 + C\sum_i \xi_i$ with $C = {tex(C)}$. We train it in the
        $\lambda$ form, $\tfrac\lambda2\lVert\mathbf w\rVert^2 + \tfrac1N\sum_i \xi_i$, by
        subgradient steps on one example at a time, with $\eta = {tex(eta)}$. We start at
        $\mathbf w = {tex(w)}$ and $b = {tex(b)}$.""",
        {
            "strength": Part(
                r"Which $\lambda$ gives the same SVM?",
                lam,
                {
                    "That is for a summed loss. This one is a mean, so $N$ matters.": 1 / C,
                    r"That is upside down: a larger $C$ means a smaller $\lambda$.": N * C,
                    r"$N$ is on the wrong side. Divide the $\lambda$ form by $\lambda$.": N / C,
                },
                unlike=[C, eta],
            ),
            "first": first,
            "second": second,
        },
        [
            rf"""Dividing the $\lambda$ form by $\lambda$ shows that $C = 1/(N\lambda)$. Here
            $NC = {tex(N * C)}$, so $\lambda = {tex(lam)}$.""",
            rf"""A step first scores its example. Whatever it finds, it multiplies $\mathbf w$ by
            $1 - \eta\lambda = 1 - {tex(eta)}\cdot{factor(lam)} = {tex(keep)}$, which gives
            ${tex(keep * w)}$. The bias is not shrunk.""",
            first_working,
            second_working,
        ],
    )


def check(w: Matrix, b: Any, examples: list[Any], eta: Any, N: int, C: Any) -> dict[str, Any]:
    """On N copies of an example, λ must scale J to that example's cost. Then finite differences."""
    start = floats([*w, b])

    def J(p: Any, x: Matrix, y: int) -> float:
        return solvers.linear_objective(
            p[:2], p[2], np.tile(floats(x), (N, 1)), np.full(N, y), float(C)
        )

    lam = losses.hinge([0], [1])[0] / J(np.zeros(3), *examples[0])
    slopes = [
        [(J(start + h, *each) - J(start - h, *each)) / 2e-4 for h in 1e-4 * np.eye(3)]
        for each in examples
    ]
    first, second = start - float(eta) * lam * np.array(slopes)
    return {"strength": lam, "first": first, "second": second}
