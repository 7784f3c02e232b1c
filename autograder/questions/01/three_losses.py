from typing import Any

import numpy as np
from numpy.random import RandomState
from sympy import Matrix, Max, Piecewise, Rational

from autograder.question import Part, Question, floats, pick, shuffled, signed, table, tex, total
from course_lib import losses
from course_lib.arrays import Array

TITLE = "Three losses of one line"
SECTION = "01.2"
MINUTES = 6
HINT = """Each loss depends on an example only through $yf$. Find the four losses of one kind, then
take their mean, with the zeros counted."""
GRID = np.array([(a, c) for a in range(-3, 4) for c in range(-3, 4) if a and c])


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    w, twice_b = random.choice([-2, -1, 1, 2], 2), pick(random, [-5, -3, -1, 1, 3, 5])
    # Twice each yf: a mistake, two inside the margin, and one beyond it.
    wanted = shuffled(random, [pick(random, [-1, -3, -5, -7]), 1, 1, pick(random, [3, 5, 7])])
    y = random.permutation([1, 1, -1, -1])
    places = [GRID[2 * GRID @ w + twice_b == each] for each in y * wanted]
    if not all(map(len, places)):
        return None
    X = np.array([pick(random, list(each)) for each in places])
    return (w, Rational(twice_b, 2), X, y) if len({*map(tuple, X)}) == 4 else None


def question(w: Array, b: Rational, X: Array, y: Array) -> Question:
    f = X @ w + b
    yf = y * f

    def costs(products: Any, target: int) -> list[Any]:
        return [
            max(0, target - p) if p.is_number else Max(0, target - p, evaluate=False)
            for p in products
        ]

    def mean(values: Any) -> Any:
        return sum(values) * Rational(1, 4)

    def first_two(products: Matrix) -> list[Any]:
        wrong = [Piecewise((1, each <= 0), (0, True)) for each in products]
        return [mean(wrong), mean(costs(products, 0))]

    (share, perceptron), hinge = first_two(Matrix(yf)), mean(costs(yf, 1))
    halved = costs(yf / 2, 1)
    # What stands in for yf if the labels are ignored, or b is dropped or added last.
    others = [f, -yf, y * (f - b), y * (f - b) + b]

    def loss(products: Any, target: int = 1) -> Any:
        return mean(max(0, target - each) for each in products)

    summed = "That is the sum over the examples. Divide by their number."
    return Question(
        rf"A linear classifier has $\mathbf w = {tex(w)}$ and $b = {tex(b)}$."
        + table({"Example": "ABCD", r"$\mathbf x$": X, "$y$": [f"${signed(s)}$" for s in y]}),
        {
            "products": Part(
                "Find $yf$ for A, B, C and D, in that order.",
                yf,
                {
                    "Those are the scores. Multiply each by its label.": f,
                    "That leaves $b$ out of the scores.": y * (f - b),
                    "That adds $b$ last. The label multiplies the whole score.": y * (f - b) + b,
                },
            ),
            "pair": Part(
                "Find the pair (mean 0/1 loss, mean perceptron loss).",
                [share, perceptron],
                {
                    summed: [4 * share, 4 * perceptron],
                    "The 0/1 loss counts only mistakes. A small positive $yf$ is not one.": [
                        Rational(3, 4),
                        perceptron,
                    ],
                    "A loss is never negative. A mistake costs $-yf$.": [share, -perceptron],
                },
                follows=first_two,
                unlike=[
                    [perceptron, share],
                    *([Rational(sum(each < 0), 4), loss(each, 0)] for each in others),
                ],
            ),
            "hinge": Part(
                "Find the mean hinge loss.",
                hinge,
                {
                    summed: 4 * hinge,
                    "That charges only the mistakes. Every $yf$ below 1 costs something.": share
                    + perceptron,
                    "That lets a $yf$ above 1 have a negative loss. Its loss is 0.": mean(1 - yf),
                },
                follows=lambda products: mean(costs(products, 1)),
                unlike=[*map(loss, others), 4 * hinge / 3],
            ),
            "halved": Part(
                r"Divide both $\mathbf w$ and $b$ by 2. What is the mean hinge loss now?",
                mean(halved),
                {
                    "The line stays put, but the scores change. Find each $yf$ again.": hinge,
                    "That halves the loss. Each $yf$ halves, but the 1 does not.": hinge / 2,
                    summed: sum(halved),
                },
                follows=lambda products: mean(costs(products / 2, 1)),
                unlike=[loss((yf + y * b) / 2), loss(2 * yf), *(loss(each / 2) for each in others)],
            ),
        },
        [
            r"""Find each score and multiply by the label. The losses are then $[yf \le 0]$,
            $\max(0, -yf)$ and $\max(0, 1 - yf)$."""
            + table(
                {
                    "Example": "ABCD",
                    "$f$": f,
                    "$yf$": yf,
                    "0/1": [int(bool(each <= 0)) for each in yf],
                    "Perceptron": costs(yf, 0),
                    "Hinge": costs(yf, 1),
                }
            ),
            f"""Add each column of losses and divide by 4: the means are ${tex(share)}$,
            ${tex(perceptron)}$ and ${tex(hinge)}$.""",
            f"""Every $yf$ halves, to ${tex(yf / 2)}$. The hinge losses add up to
            ${total(halved)} = {tex(sum(halved))}$, so their mean is ${tex(mean(halved))}$.""",
        ],
    )


def check(w: Array, b: Rational, X: Array, y: Array) -> dict[str, Any]:
    f = X @ w + floats(b)
    return {
        "products": losses.perceptron(-f, y) - losses.perceptron(f, y),
        "pair": [losses.zero_one(f, y).mean(), losses.perceptron(f, y).mean()],
        "hinge": losses.hinge(f, y).mean(),
        "halved": losses.hinge(X @ (w / 2) + floats(b / 2), y).mean(),
    }
