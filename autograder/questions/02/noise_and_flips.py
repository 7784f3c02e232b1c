from typing import Any

import numpy as np
from numpy.random import RandomState
from scipy.optimize import minimize_scalar
from sympy import Matrix, Rational

from autograder.question import Part, Question, Selection, floats, pick, shuffled, table, tex, total
from course_lib.arrays import Array

TITLE = "What noise can do"
SECTION = "02.4"
MINUTES = 4
HINT = r"""A move $\Delta\mathbf x$ changes every score by $\mathbf w\cdot\Delta\mathbf x$. In which
direction does a move of a given length change it most?"""
NAMES = "ABCDE"


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    """One score is below the noise, two more are within its reach, and two are beyond."""
    size, twice = pick(random, [1, 2]), pick(random, [3, 4, 5, 6, 8])
    w = size * np.array(pick(random, [(3, 4), (4, 3)])) * random.choice([-1, 1], 2)
    reach = 5 * size * twice / 2
    near = shuffled(random, range(twice // 2 + 1, int(np.ceil(reach))))[:2]
    far = shuffled(random, range(int(reach) + 1, int(reach) + 9))[:2]
    signs = [*random.choice([-1, 1], 3), 1, -1]
    scores = random.permutation(np.array([1, *near, *far]) * signs)
    return Matrix(w), pick(random, [-7, -4, -3, -2, 2, 3, 4, 7]), Rational(twice, 2), scores


def question(w: Matrix, b: int, noise: Rational, scores: Array) -> Question:
    norm = w.norm()
    change, move = norm * noise, -noise * w / norm

    def below(values: Array, limit: Rational) -> list[str]:
        return [name for name, each in zip(NAMES, values, strict=True) if each < limit]

    flips = below(abs(scores), change)
    return Question(
        rf"""A linear classifier has $\mathbf w = {tex(w)}$ and $b = {b}$, and gives five points
        these scores. Noise can move a point in any direction, by a distance of at most
        ${tex(noise)}$."""
        + table({"Point": ["$f$"]} | {n: [f] for n, f in zip(NAMES, scores, strict=True)}),
        {
            "change": Part(
                "By how much, at most, can the noise change a score?",
                change,
                {
                    "That is the change for a move of length 1. Allow for the move's length.": norm,
                    r"That multiplies by $\lVert\mathbf w\rVert^2$, not the length.": change * norm,
                    "That moves each feature by the full distance, which is a longer move than "
                    "the noise can make.": w.norm(1) * noise,
                    r"That divides by $\lVert\mathbf w\rVert$, but long weights amplify noise.": (
                        noise / norm
                    ),
                },
                unlike=[abs(scores).max(), norm + abs(b)],
            ),
            "move": Part(
                r"Which allowed move $(\Delta x_1, \Delta x_2)$ lowers a score the most?",
                move,
                {
                    r"That move raises the score, since it goes along $\mathbf w$.": -move,
                    r"That move is too long. Divide $\mathbf w$ by its length first.": move * norm,
                    "That is the right direction, but the noise can move farther.": move / noise,
                },
            ),
            "flips": Selection(
                "For which points can the noise flip the prediction?",
                flips,
                {
                    "That compares the scores with the length of the move. Compare them with the "
                    "change that it can cause.": below(abs(scores), noise),
                    "That includes a very negative score, which is as safe as a very positive one. "
                    "Compare the scores' sizes.": below(scores, change),
                    "Those are the safe points. A flip needs a score that can cross 0.": below(
                        -abs(scores), -change
                    ),
                },
                options=list(NAMES),
                follows=lambda change: [abs(int(f)) < change for f in scores],
                unlike=[
                    *(below(abs(scores), limit) for limit in (norm, w.norm(1) * noise)),
                    *(below(abs(scores + shift), change) for shift in (b, -b)),
                    [name for name in flips if name not in below(scores, 0)],
                    [name for name in flips if name in below(scores, 0)],
                ],
            ),
        },
        [
            rf"""A move changes the score by $\mathbf w\cdot\Delta\mathbf x$, whatever $b$ is. Here
            $\lVert\mathbf w\rVert = \sqrt{{{total(each**2 for each in w)}}} = {norm}$, so by
            Cauchy–Schwarz the change is at most ${norm} \cdot {tex(noise)} = {tex(change)}$.""",
            rf"""The score falls fastest against $\mathbf w$, along the unit vector
            ${tex(-w / norm)}$. Multiply by ${tex(noise)}$ to get the move ${tex(move)}$.""",
            rf"""A prediction can flip if its score can cross 0, that is, if
            $\lvert f\rvert < {tex(change)}$. This holds for {flips[0]}, {flips[1]} and
            {flips[2]}.""",
        ],
    )


def check(w: Matrix, b: int, noise: Rational, scores: Array) -> dict[str, Any]:
    """Search the circle of longest moves."""
    weights, radius = floats(w), float(noise)

    def move(angle: Any) -> Array:
        return radius * np.array([np.cos(angle), np.sin(angle)])

    angles = np.linspace(0, 2 * np.pi, 720)
    changes = weights @ move(angles)
    start = angles[changes.argmin()]
    best = minimize_scalar(lambda angle: weights @ move(angle), (start - 0.1, start, start + 0.1))
    flips = [n for n, f in zip(NAMES, scores, strict=True) if (f * (f + changes) < 0).any()]
    return {"change": -best.fun, "move": move(best.x), "flips": flips}
