from typing import Any

import numpy as np
from numpy.random import RandomState
from sympy import Rational, sqrt

from autograder.question import Part, Question, pick

TITLE = "The margin bound"
SECTION = "13.4"
MINUTES = 6
HINT = r"""$R$ and $B$ are lengths, and $k(\mathbf x, \mathbf x)$ is a squared length. For the last
part, see how each of the bound's three terms depends on $N$."""


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    """R, B and the shrinking exceed 2, for which squaring and doubling are alike."""
    R, B, root = random.randint(3, 7), random.randint(3, 9), pick(random, [50, 100, 200])
    last, loss, shrink = random.randint(2, 4), random.randint(3, 16), random.randint(3, 7)
    log, hundredths = 2 * last**2, 100 * (2 * R * B + last)
    if R == B or hundredths % (root * shrink) or hundredths > 60 * root:
        return None
    return (
        R,
        B,
        root**2,
        log,
        Rational(loss, 100),
        Rational(loss + hundredths // root // shrink, 100),
    )


def question(R: int, B: int, N: int, log: int, loss: Rational, goal: Rational) -> Question:
    middle, last = 2 * R * B / sqrt(N), sqrt(Rational(log, 2 * N))
    bound, shrink = loss + middle + last, (middle + last) / (goal - loss)

    def n(value: Any) -> str:
        return f"{float(value):g}"

    return Question(
        rf"""With probability at least $1 - p$, the margin bound says that the true ramp loss is at
        most

        $$L_{{\text{{train}}}} + \frac{{2RB}}{{\sqrt N}} + \sqrt{{\frac{{\ln(1/p)}}{{2N}}}}.$$

        Here $L_{{\text{{train}}}}$ is the mean ramp loss on the $N$ training examples, $R$ is the
        largest $\lVert\phi(\mathbf x)\rVert$, and $B$ is the largest $\lVert\mathbf w\rVert$
        allowed.

        A kernel's largest value of $k(\mathbf x, \mathbf x)$ is {R**2}. Before seeing the data, you
        allow only models with no bias term and $\lVert\mathbf w\rVert^2 \le {B**2}$, and you fix
        $p = e^{{-{log}}}$. One such model has a mean ramp loss of {n(loss)} on its
        $N = {n(N)}$ training examples.""",
        {
            "middle": Part(
                r"Find the term $2RB/\sqrt N$.",
                middle,
                {
                    r"That takes $k(\mathbf x, \mathbf x)$ for $R$, but it is a squared "
                    "length.": middle * R,
                    r"That takes $\lVert\mathbf w\rVert^2$ for $B$, which limits the length "
                    "itself.": middle * B,
                    "That uses $R^2$ and $B^2$. Take the root of each.": middle * R * B,
                },
            ),
            "bound": Part(
                "Find the bound on the model's true ramp loss.",
                bound,
                {
                    "That bounds only the gap. Add the training loss.": middle + last,
                    "That lacks the last term. Simplify the fraction, and take its root.": loss
                    + middle,
                },
                follows=lambda middle: loss + middle + last,
                unlike=[middle + 2 * last, 2 * loss + middle, loss + middle + log / sqrt(4 * N)],
            ),
            "factor": Part(
                f"""By what factor must $N$ be multiplied to bring the bound down to {n(goal)}, if
                all else stays the same, including the training loss?""",
                shrink**2,
                {
                    r"That is the factor for $\sqrt N$. Find the one for $N$.": shrink,
                    "That shrinks the whole bound. Only its last two terms fall with $N$.": (
                        bound / goal
                    )
                    ** 2,
                    "That lets the last two terms use up the whole goal. Leave room for the "
                    "training loss.": ((middle + last) / goal) ** 2,
                },
                follows=lambda bound: ((bound - loss) / (goal - loss)) ** 2,
                unlike=[
                    bound / goal,
                    (bound / (goal - loss)) ** 2,
                    (middle / (goal - loss)) ** 2,
                    *(
                        [(middle / left) ** 2, middle / left]
                        if (left := goal - loss - last) > 0
                        else []
                    ),
                ],
            ),
        },
        [
            rf"""Since $k(\mathbf x, \mathbf x) = \lVert\phi(\mathbf x)\rVert^2$, we have $R = {R}$.
            Also $B = {B}$ and $\sqrt N = {sqrt(N)}$, so the term is
            $2 \times {R} \times {B}/{sqrt(N)} = {n(middle)}$.""",
            rf"""With $\ln(1/p) = {log}$, the last term is $\sqrt{{{log}/{n(2 * N)}}} = {n(last)}$.
            The bound is ${n(loss)} + {n(middle)} + {n(last)} = {n(bound)}$.""",
            rf"""The last two terms must fall from {n(middle + last)} to
            ${n(goal)} - {n(loss)} = {n(goal - loss)}$, by a factor of {shrink}. Both are
            proportional to $1/\sqrt N$, so $N$ must grow by ${shrink}^2 = {shrink**2}$.""",
        ],
    )


def check(R: int, B: int, N: int, log: int, loss: Rational, goal: Rational) -> dict[str, Any]:
    """From the proof: the complexity of N orthogonal points, and McDiarmid's tail, solved."""
    from scipy.optimize import brentq

    def bound(N: float) -> float:
        tail = brentq(lambda gap: np.exp(-2 * N * gap**2) - np.exp(-log), 0, 1)
        return float(loss) + middle(N) + tail

    def middle(N: float) -> float:
        return 2 * B / N * np.sqrt(N * R**2)  # σᵀKσ is the trace, for any coins

    factor = brentq(lambda times: bound(times * N) - float(goal), 1, 100)
    return {"middle": middle(N), "bound": bound(N), "factor": factor}
