from typing import Any

import numpy as np
from numpy.random import RandomState
from scipy.linalg import null_space
from sympy import Matrix, Rational

from autograder.drawing import plane
from autograder.question import Part, Question, pick, shuffled, tex, total
from course_lib.arrays import Array

TITLE = "A classifier from a drawing"
SECTION = "01.1"
MINUTES = 6
HINT = r"""Find the step from one given point of the line to the other. $\mathbf w$ is at right
angles to that step, and the labels tell you which way it points."""
GRID = np.mgrid[-3:5, -3:5].reshape(2, -1).T


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    w = np.array(pick(random, [(3, 4), (4, 3)])) * random.choice([-1, 1], 2)
    p = pick(random, list(GRID))
    q, b = p + np.array([w[1], -w[0]]), -w @ p
    scores = GRID @ w + b
    sides = [shuffled(random, list(GRID[(s * scores > 5) & (s * scores < 20)])) for s in (-1, 1)]
    if b == 0 or min(map(len, sides)) < 2:
        return None
    X = np.array([sides[0][0], sides[1][0], sides[0][1], sides[1][1]])
    drawn = all((X.min(0) <= end).all() and (end <= X.max(0)).all() for end in (p, q))
    # In either order, so that no fixed quarter turn of the step can replace the labels.
    return (X, *shuffled(random, [p, q])) if drawn and X[:2].all() else None


def question(X: Array, p: Array, q: Array) -> Question:
    step, (A, B) = q - p, X[:2]
    w = np.array([-step[1], step[0]])
    w = w * np.sign(w @ (B - p))
    b = -w @ p
    f, along = w @ A + b, step * np.sign(step @ (B - p) or 1)
    return Question(
        rf"""The line in the drawing passes through ${tex(p)}$ and ${tex(q)}$. It is the boundary of
        a classifier $f(\mathbf x) = \mathbf w\cdot\mathbf x + b$ that gets all four examples right,
        and whose weights have the length $\lVert\mathbf w\rVert = 5$.""",
        {
            "line": Part(
                "Find $(w_1, w_2, b)$.",
                [*w, b],
                {
                    r"""That is the right line with the sides swapped. $\mathbf w$ must point toward
                    the positive examples.""": [*-w, -b],
                    r"Check the sign of $b$: $\mathbf w\cdot\mathbf x + b$ is 0 on the line.": [
                        *w,
                        -b,
                    ],
                    r"That $\mathbf w$ runs along the line. It must cross it at right angles.": [
                        *along,
                        -along @ p,
                    ],
                },
            ),
            "distance": Part(
                "Find the signed distance of A from the boundary.",
                Rational(f, 5),
                {
                    r"That is the score. Divide it by $\lVert\mathbf w\rVert$.": f,
                    "Check the sign: it is that of the score, not of $yf$.": Rational(-f, 5),
                    "That leaves $b$ out of the score.": Rational(f - b, 5),
                    r"That divides by $\lVert\mathbf w\rVert^2$, not the length.": Rational(f, 25),
                },
                follows=lambda line: line.dot(Matrix([*A, 1])) / 5,
                unlike=[Rational(each, 5) for each in (w @ A[::-1] + b, -w @ B - b, b, -b)],
            ),
            "bias": Part(
                r"Keeping $\mathbf w$, which bias would make the boundary pass through B?",
                -w @ B,
                {
                    r"Check the sign: $\mathbf w\cdot\mathbf x + b$ must be 0 at B.": w @ B,
                    "That is the change in $b$. Add it to the old bias.": -w @ B - b,
                    "That is B's present score. Find the bias that makes it 0.": w @ B + b,
                },
                follows=lambda line: -line.dot(Matrix([*B, 0])),
                unlike=[-w @ B[::-1], -b, f, Rational(f, 5), -B[1]],
            ),
        },
        [
            rf"""The step from ${tex(p)}$ to ${tex(q)}$ is ${tex(step)}$. The vectors of length 5 at
            right angles to it are ${tex(w)}$ and ${tex(-w)}$. The weights point toward the positive
            examples, so $\mathbf w = {tex(w)}$.""",
            f"The score at ${tex(p)}$ is 0, so ${total(w * p)} + b = 0$ and $b = {b}$.",
            f"""A is at ${tex(A)}$, and scores ${total([*w * A, b])} = {f}$. Divide by the length 5
            for the signed distance, ${tex(Rational(f, 5))}$.""",
            f"""B is at ${tex(B)}$. It is on the boundary if ${total(w * B)} + b = 0$, which takes
            $b = {-w @ B}$. The line slides without turning.""",
        ],
        plane(X, [-1, 1, -1, 1], "ABCD", [(w, b)]),
    )


def check(X: Array, p: Array, q: Array) -> dict[str, Any]:
    """The line is a null space, and the distance is to A's projection on it."""

    def through(one: Array, other: Array, positive: Array) -> Array:
        line = null_space([[*one, 1], [*other, 1]])[:, 0]
        return 5 * line / np.linalg.norm(line[:2]) * np.sign(line @ [*positive, 1])

    A, B = X[:2]
    squared = np.linalg.lstsq((q - p)[:, None], A - p)[1]
    moved = through(B, B + q - p, 2 * B - p)
    return {"line": through(p, q, B), "distance": -np.sqrt(squared), "bias": moved[2]}
