from typing import Any

import numpy as np
from numpy.random import RandomState

from autograder.question import (
    Part,
    Question,
    Selection,
    factor,
    floats,
    pick,
    shuffled,
    signed,
    table,
    tex,
)
from course_lib import losses, solvers

TITLE = "Has the solver finished?"
SECTION = "04.4"
MINUTES = 8
HINT = r"""Sort the examples by $y_i\alpha_i$: zero, equal to $C$, or in between. Each kind asks
something different of $y_if_i$, and so of $b$."""
EXAMPLES = [f"Example {i}" for i in range(1, 7)]


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    """Two α are zero, two bound and two free. Three examples break the conditions."""
    C, b, side = pick(random, [3, 4, 5]), pick(random, [-2, -1, 1, 2]), pick(random, [-1, 1])
    a = int(random.randint(1, C))
    lam, y = [0, 0, C, C, a, a], [1, -1, 1, -1, side, -side]
    clear, violator = [2, 3, 4], [-2, -1, 0]
    zeros, bounds = (shuffled(random, [clear, violator]) for _ in "12")
    yf = [pick(random, each) for each in (*zeros, *bounds, [1], clear + violator)]
    dots = [label * each - b for label, each in zip(y, yf, strict=True)]
    alpha = [label * each for label, each in zip(y, lam, strict=True)]
    if np.dot(alpha, dots) <= 0:  # this is ‖w‖², and any positive value comes from some examples
        return None
    order = shuffled(random, range(6))
    return *([each[i] for i in order] for each in (y, alpha, dots)), b, C


def question(labels: list[int], alphas: list[int], dots: list[int], b: int, C: int) -> Question:
    y, alpha = np.array(labels), np.array(alphas)
    lam, yf, g = y * alpha, y * (np.array(dots) + b), y - dots

    def breaks(products: Any, sizes: Any = lam) -> Any:
        return (products < 1) & (sizes < C) | (products > 1) & (sizes > 0)

    free, broken = (lam > 0) & (lam < C), breaks(yf)
    rise, fall = alpha < np.maximum(0, C * y), alpha > np.minimum(0, C * y)
    low, high = g[rise].max(), g[fall].min()
    unsigned = g[lam < C].max() - g[lam > 0].min()  # as if every label were +1
    spread = np.ptp(g[lam > 0])

    def named(marks: Any) -> list[str]:
        return [EXAMPLES[i] for i in np.flatnonzero(marks)]

    def listed(marks: Any) -> str:
        *most, last = (str(i + 1) for i in np.flatnonzero(marks))
        return f"{', '.join(most)} and {last}"

    data = {"$i$": range(1, 7), "$y_i$": [f"${signed(s)}$" for s in y], r"$\alpha_i$": alphas}
    rows = table({**data, r"$\mathbf w\cdot\mathbf x_i$": dots})
    return Question(
        rf"""A solver for the SVM with $C = {C}$ stops at these feasible, signed $\alpha_i$, with
        $b = {b}$. The last column uses $\mathbf w = \sum_j \alpha_j\mathbf x_j$.{rows}""",
        {
            "free": Selection(
                r"Going by the $\alpha_i$ alone, which examples are free support vectors?",
                named(free),
                {
                    "Those are all the support vectors. Leave out the bound ones.": named(lam > 0),
                    r"Those are bound: their $\alpha_i$ are at the limit.": named(lam == C),
                    r"A negative $\alpha_i$ can be free too. Look at its size.": named(
                        free & (y > 0)
                    ),
                },
                options=EXAMPLES,
            ),
            "broken": Selection(
                "With this $b$, which examples break the KKT conditions?",
                named(broken),
                {
                    "Those violate the margin. Compare each position with its multiplier.": (
                        named(yf < 1)
                    ),
                    "Check the free support vectors too. Where must they be?": named(
                        broken & ~free
                    ),
                    r"Check those with $\alpha_i = 0$ too. Where may they be?": named(
                        broken & (lam > 0)
                    ),
                    "Check the bound support vectors too. Where may they be?": named(
                        broken & (lam < C)
                    ),
                },
                options=EXAMPLES,
                unlike=[*map(named, [breaks(y * yf), breaks(y * dots), breaks(yf, alpha)])],
            ),
            "violation": Part(
                """Each example's condition limits $b$ from below, from above, or both. By how much
                does the highest lower limit exceed the lowest upper one? (This is the KKT
                violation.)""",
                low - high,
                {
                    "That is the range of all the residuals. Some limit $b$ on one side only.": (
                        g.max() - g.min()
                    ),
                    r"That uses only the free $\alpha_i$. The others limit $b$ too.": np.ptp(
                        g[free]
                    ),
                    "That is backward. Subtract the upper limit from the lower.": high - low,
                },
                unlike=[abs(low), abs(high), low - b, b - high, broken.sum(), unsigned, spread],
            ),
        },
        [
            rf"""The multipliers $y_i\alpha_i$ are ${tex(lam)}$. Examples {listed(free)} are free,
            strictly between 0 and {C}.""",
            rf"""Add $b$ and multiply by the label: the $y_if_i$ are ${tex(yf)}$. A multiplier of 0
            needs $y_if_i \ge 1$, a free one needs $y_if_i = 1$, and a bound one needs
            $y_if_i \le 1$. Examples {listed(broken)} fail.""",
            rf"""The residuals $g_i = y_i - \mathbf w\cdot\mathbf x_i$ are ${tex(g)}$. A signed
            $\alpha_i$ lies from 0 to {C} for a positive example, and from $-{C}$ to 0 for a
            negative one.""",
            rf"""Examples {listed(rise)} can rise, and each needs $b \ge g_i$, so $b \ge {low}$.
            Examples {listed(fall)} can fall, and each needs $b \le g_i$, so $b \le {high}$. The KKT
            violation is ${low} - {factor(high)} = {low - high}$, so no $b$ would do.""",
        ],
    )


def check(labels: list[int], alphas: list[int], dots: list[int], b: int, C: int) -> dict[str, Any]:
    """Try every whole b, and see whose share of the duality gap is zero."""
    y, alpha, biases = floats(labels), floats(alphas), np.arange(-12, 13)
    scores = floats(dots) + biases[:, None]
    met = np.array([alpha * (f - y) + C * losses.hinge(f, y) == 0 for f in scores])
    allowed = [biases[column] for column in met.T]
    box = solvers.svm_dual(None, y, C)
    return {
        "free": [EXAMPLES[i] for i in np.flatnonzero((box.lo < alpha) & (alpha < box.hi))],
        "broken": [name for name, each in zip(EXAMPLES, allowed, strict=True) if b not in each],
        "violation": max(map(min, allowed)) - min(map(max, allowed)),
    }
