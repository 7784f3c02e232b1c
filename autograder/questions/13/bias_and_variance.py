from typing import Any

import numpy as np
from numpy.random import RandomState
from sympy import Rational, sqrt

from autograder.question import Part, Question, pick, tex, total

TITLE = "Bias and variance"
SECTION = "13.1"
MINUTES = 4
HINT = """One part of the error compares the mean prediction with the truth, and another compares it
with the single predictions."""


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    fits, noise = random.randint(1, 13, 4).tolist(), pick(random, [2, 3, 4])
    if sum(fits) % 4 or len({*fits}) < 4 or min(fits) + max(fits) == sum(fits) // 2:
        return None
    truth = sum(fits) // 4 + pick(random, [-4, -3, -2, 2, 3, 4])
    return (fits, truth, noise) if truth else None


def question(fits: list[int], truth: int, noise: int) -> Question:
    mean = Rational(sum(fits), 4)
    squares = [(each - mean) ** 2 for each in fits]
    bias, variance = (truth - mean) ** 2, sum(squares) / 4
    return Question(
        f"""Suppose that only four training sets are possible, and that they are equally likely. At
        one point $x$, the models trained on them predict ${tex(fits)}$. The true value there is
        {truth}. A new label is the true value plus independent noise, with mean 0 and standard
        deviation {noise}.""",
        {
            "mean": Part(
                "Find the mean prediction at $x$.",
                mean,
                {
                    "That is the sum of the predictions. Take their mean.": 4 * mean,
                    "That is the true value. Average what the models predict.": truth,
                },
            ),
            "bias": Part(
                "Find the squared bias at $x$.",
                bias,
                {
                    "That is the size of the bias. Square it.": sqrt(bias),
                    "That is the mean of the single models' squared misses. Average the "
                    "predictions first, and then compare with the truth.": bias + variance,
                },
                follows=lambda mean: (truth - mean) ** 2,
                unlike=[variance, noise, noise**2, mean, truth],
            ),
            "variance": Part(
                "Find the variance of the prediction at $x$.",
                variance,
                {
                    "That is the spread around the truth, not the mean.": bias + variance,
                    "That divides by 3, as for a sample. These four are all the possibilities, so "
                    "take their mean.": sum(squares) / 3,
                    "That is the sum of the squared deviations. Take their mean.": sum(squares),
                    "That is the standard deviation. The variance is its square.": sqrt(variance),
                },
                follows=lambda mean: sum((each - mean) ** 2 for each in fits) / 4,
                unlike=[noise, noise**2, max(fits) - min(fits), (sum(map(sqrt, squares)) / 4) ** 2],
            ),
            "error": Part(
                "Find the expected squared error at $x$, over training sets and new labels.",
                noise**2 + bias + variance,
                {
                    "That is the error against the truth. A new label is noisy too.": bias
                    + variance,
                    "That adds the noise's standard deviation. Square it first.": noise
                    + bias
                    + variance,
                    "That adds the size of the bias. Add its square.": noise**2
                    + sqrt(bias)
                    + variance,
                },
                follows=lambda bias, variance: noise**2 + bias + variance,
                unlike=[(noise + sqrt(bias)) ** 2, bias**2 + variance, noise + bias**2 + variance],
            ),
        },
        [
            rf"""The mean prediction is $\bar f = ({total(fits)})/4 = {mean}$, so the squared bias
            is $({truth} - {mean})^2 = {bias}$.""",
            rf"""The predictions differ from $\bar f$ by ${tex([each - mean for each in fits])}$.
            The variance is the mean of the squares: $({total(squares)})/4 = {tex(variance)}$.""",
            f"""The noise adds ${noise}^2 = {noise**2}$. Noise, squared bias and variance make
            ${total([noise**2, bias, variance])} = {tex(noise**2 + bias + variance)}$.""",
        ],
    )


def check(fits: list[int], truth: int, noise: int) -> dict[str, Any]:
    """With no mean: over all pairs of training sets, and all pairs of a model and a label."""
    misses = np.subtract(fits, truth)
    return {
        "mean": np.polyfit(range(4), fits, 0),  # the constant with the least squared error
        "bias": np.outer(misses, misses).mean(),
        "variance": np.mean(np.subtract.outer(fits, fits) ** 2) / 2,
        "error": np.mean(np.subtract.outer([truth - noise, truth + noise], fits) ** 2),
    }
