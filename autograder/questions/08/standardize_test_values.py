from typing import Any

import numpy as np
from numpy.random import RandomState
from sympy import Matrix, Rational, Symbol, sqrt

from autograder.question import Part, Question, factor, pick, shuffled, tex, total

TITLE = "Standardizing a feature"
SECTION = "08.2"
MINUTES = 6
HINT = r"""The mean $\bar x$ and the standard deviation $\sigma$ are learned, so they are part of
the model. Which rows may a model learn from?"""


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    # These four deviations add up to 0, and have the variance a² + c² + d², which is a square.
    a, c, d = pick(random, [(1, 2, 2), (2, 4, 4), (2, 3, 6), (1, 4, 8)])
    mean, side = random.randint(14, 31), pick(random, [-1, 1])
    train = [mean + side * each for each in (a + c + d, a - c - d, c - a - d, d - a - c)]
    test = [mean + step for step in shuffled(random, [*range(-12, 0), *range(1, 16)])[:2]]
    w, b = pick(random, [2, 3, 4]), pick(random, [-3, -2, -1, 1, 2, 3])
    if abs(b) == w or (sum(test) - 2 * mean) % 6 or {*test} & {*train}:
        return None
    return shuffled(random, train), test, w, b


def question(train: list[int], test: list[int], w: int, b: int) -> Question:
    mean, pooled = Rational(sum(train), 4), Rational(sum(train + test), 6)
    squares = [(x - mean) ** 2 for x in train]
    sigma, zero = sqrt(sum(squares) / 4), Rational(-b, w)
    pooled_sigma = sqrt(sum((x - pooled) ** 2 for x in train + test) / 6)
    own_sigma = Rational(abs(test[0] - test[1]), 2)

    def z(mean: Any, sigma: Any) -> Matrix:
        return Matrix([(x - mean) / sigma for x in test])

    return Question(
        rf"""A feature $x$ has the training values {", ".join(map(str, train[:3]))} and {train[3]},
        and the test values {test[0]} and {test[1]}. It is standardized to $z$, without leakage.
        Take the variance $\sigma^2$ to be the mean of the squared deviations.""",
        {
            "mean": Part(
                r"Which mean $\bar x$ is subtracted from the test values?",
                mean,
                {
                    "That is the mean of all six values, so the test set leaks in.": pooled,
                    "That is the test values' own mean. The model fixed its mean before it met "
                    "them.": Rational(sum(test), 2),
                },
            ),
            "sigma": Part(
                r"By which standard deviation $\sigma$ are they then divided?",
                sigma,
                {
                    r"That is $\sigma^2$. Take its square root.": sigma**2,
                    "That divides the sum of the squares by 3. Take their mean.": sqrt(
                        sum(squares) / 3
                    ),
                    "That is the spread of all six values, so the test set leaks in.": pooled_sigma,
                },
                follows=lambda mean: sqrt(sum((x - mean) ** 2 for x in train) / 4),
                unlike=[own_sigma, 2 * own_sigma, sqrt(sum((x - mean) ** 2 for x in test) / 2)],
            ),
            "z": Part(
                f"Find $z$ for the test values {test[0]} and {test[1]}, in that order.",
                z(mean, sigma),
                {
                    r"That divides by $\sigma^2$. Divide by $\sigma$.": z(mean, sigma**2),
                    "The signs are reversed. Subtract the mean from the value.": -z(mean, sigma),
                    "That standardizes the test values by their own mean and spread, so each "
                    "depends on the other.": z(Rational(sum(test), 2), own_sigma),
                },
                follows=z,
                unlike=[z(pooled, pooled_sigma), z(mean, own_sigma)],
            ),
            "boundary": Part(
                f"The model's score is $f = {tex(w * Symbol('z') + b)}$. At which $x$ is it 0?",
                mean + sigma * zero,
                {
                    "That is the value of $z$. Turn it back into $x$.": zero,
                    "That is the distance from the mean, with its sign. Add the mean.": sigma
                    * zero,
                    "That is on the wrong side of the mean. Solve $f = 0$ for $z$ again.": mean
                    - sigma * zero,
                },
                follows=lambda mean, sigma: mean + sigma * zero,
                unlike=[mean + b, mean - b, mean + sigma * w, mean - sigma * w, *test],
            ),
        },
        [
            rf"""Only the training values are used. Their mean is
            $\bar x = ({total(train)})/4 = {mean}$.""",
            rf"""Their deviations from it are ${tex([x - mean for x in train])}$, so
            $\sigma^2 = ({total(squares)})/4 = {sigma**2}$, and $\sigma = {sigma}$.""",
            "The test values are transformed with these same numbers: "
            + " and ".join(f"$({x} - {mean})/{sigma} = {tex((x - mean) / sigma)}$" for x in test)
            + ".",
            rf"""The score is 0 at $z = {tex(zero)}$. Undo the standardizing:
            $x = {mean} + {sigma} \times {factor(zero)} = {tex(mean + sigma * zero)}$.""",
        ],
    )


def check(train: list[int], test: list[int], w: int, b: int) -> dict[str, Any]:
    from sklearn.preprocessing import StandardScaler

    scaler = StandardScaler().fit(np.c_[train])
    return {
        "mean": scaler.mean_,
        "sigma": scaler.scale_,
        "z": scaler.transform(np.c_[test]),
        "boundary": scaler.inverse_transform([np.roots([w, b])]),
    }
