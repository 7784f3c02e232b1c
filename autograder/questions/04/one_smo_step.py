from typing import Any

import numpy as np
from numpy.random import RandomState
from sympy import Min, Rational, S

from autograder.question import Part, Question, factor, floats, pick, shuffled, signed, table, tex

TITLE = "One step of SMO"
SECTION = "04.6"
MINUTES = 8
HINT = r"""Find $\mathbf w$ first. Along the move, the gain in $D$ is a parabola in $t$. Its slope
comes from the two residuals, and its curvature from the distance between the two examples. Then
see how much room each $\alpha$ has."""


def inputs(random: RandomState) -> tuple[Any, ...] | None:
    """About half the steps are clipped, at an α of 0, which a box from −C to C would miss.

    The step is above 1 (where t² = t), and the two α have different room.
    """
    C, side, clipped = pick(random, [4, 5, 6]), pick(random, [-1, 1]), random.randint(4) > 0
    p, q = pick(random, [(p, q) for p in range(1, C) for q in range(1, C - p + 1)])
    alpha = shuffled(random, [side * p, side * q, -side * (p + q)])
    i, j = pick(random, [(0, 1), (0, 2), (1, 2)])
    room, more = sorted(_rooms(alpha, C, i, j))
    if room < 2 or room == more or (clipped and room not in (-alpha[i], alpha[j])):
        return None
    X = random.randint(-2, 3, (200, 3, 2))  # few sets of examples suit, so try many at once
    w = np.array(alpha) @ X
    g = np.sign(alpha) - np.einsum("nkd,nd->nk", X, w)
    slope, curvature = g[:, i] - g[:, j], ((X[:, i] - X[:, j]) ** 2).sum(axis=1)
    suits = np.isin(curvature, [4, 5, 8]) & (slope > curvature)
    suits &= slope > room * curvature if clipped else slope < room * curvature
    suits &= w.all(axis=1) & (abs(w).max(axis=1) <= 6) & np.all(X.any(axis=2), axis=1)
    suits &= (np.roll(X, 1, axis=1) != X).any(axis=2).all(axis=1)
    return (X[suits.argmax()].tolist(), alpha, C, i, j) if suits.any() else None


def _rooms(alpha: list[int], C: int, i: int, j: int) -> tuple[int, int]:
    return C * (alpha[i] > 0) - alpha[i], alpha[j] + C * (alpha[j] < 0)


def question(rows: list[Any], alpha: list[int], C: int, i: int, j: int) -> Question:
    X, y = np.array(rows), np.sign(alpha)
    w, apart = np.array(alpha) @ X, X[i] - X[j]
    dots, labels = X[[i, j]] @ w, y[[i, j]]
    g, curvature, rooms = labels - dots, int(apart @ apart), _rooms(alpha, C, i, j)
    slope, room = int(g[0] - g[1]), min(rooms)
    t, other = sorted([peak := Rational(slope, curvature), room])

    def moved(by: Any) -> list[Any]:
        return [alpha[i] + by, alpha[j] - by]

    def gain(by: Any, rate: Any = slope) -> Any:
        return by * rate - by**2 * Rational(curvature, 2)

    alone = [alpha[i] + min(peak, rooms[0]), alpha[j] - min(peak, rooms[1])]
    clips = {r"That clips each $\alpha$ alone, so the sum is no longer 0. Clip $t$.": alone}
    up, down = rf"\alpha_{i + 1}", rf"\alpha_{j + 1}"
    data = {"$n$": range(1, 4), r"$\mathbf x_n$": rows, "$y_n$": [f"${signed(s)}$" for s in y]}
    state = table({**data, r"$\alpha_n$": alpha})
    return Question(
        rf"""We maximize the dual $D$ of a linear SVM with $C = {C}$, from these signed $\alpha_n$.
        The next SMO step raises ${up}$ by some $t > 0$, and lowers ${down}$ by as much.{state}""",
        {
            "residuals": Part(
                rf"""Find the residuals $(g_{i + 1}, g_{j + 1})$ before the step, where
                $g_n = y_n - \mathbf w\cdot\mathbf x_n$.""",
                g,
                {
                    r"The $\alpha_n$ are signed already. Do not multiply them by the labels.": (
                        labels - X[[i, j]] @ (np.abs(alpha) @ X)
                    ),
                    r"That is $\mathbf w\cdot\mathbf x_n - y_n$. Subtract the other way.": -g,
                },
                unlike=[1 - dots, labels * g],
            ),
            "peak": Part(
                "Which $t$ would raise $D$ most, if there were no box constraint?",
                peak,
                {
                    "That is upside down. Divide the slope by the curvature.": 1 / peak,
                    "That is the slope. Divide it by the curvature.": slope,
                    r"The gain has $\tfrac12t^2$, whose derivative is $t$, not $2t$.": peak / 2,
                },
                follows=lambda residuals: (residuals[0] - residuals[1]) / curvature,
                unlike=[room, Rational(slope, (X[[i, j]] ** 2).sum()), *abs(g) / S(curvature)],
            ),
            "pair": Part(
                f"Now respect the box. Find $({up}, {down})$ after the step.",
                moved(t),
                {
                    "The step ends at the peak or at the box, whichever comes first.": moved(other),
                    **(clips if room < peak else {}),
                    f"That goes backward: ${up}$ must rise, and ${down}$ fall.": moved(-t),
                },
                follows=lambda peak: moved(Min(peak, room)),
            ),
            "gain": Part(
                "By how much does this step raise $D$?",
                gain(t),
                {
                    "That is the gain of a longer step. Use the step that was taken.": gain(other),
                    "That is only the step times the slope. The curvature counts too.": t * slope,
                    r"The curvature's term has a factor of $\tfrac12$.": 2 * gain(t) - t * slope,
                },
                follows=lambda residuals, pair: gain(
                    pair[0] - alpha[i], residuals[0] - residuals[1]
                ),
                unlike=[slope, t, peak],
            ),
        },
        [
            rf"""The weights are $\mathbf w = \sum_n \alpha_n\mathbf x_n = {tex(w)}$. So
            $g_{i + 1} = {y[i]} - {factor(dots[0])} = {g[0]}$ and
            $g_{j + 1} = {y[j]} - {factor(dots[1])} = {g[1]}$.""",
            rf"""The slope is $g_{i + 1} - g_{j + 1} = {slope}$. The curvature is the squared length
            of $\mathbf x_{i + 1} - \mathbf x_{j + 1} = {tex(apart)}$, which is {curvature}. The
            peak is at slope over curvature, $t = {tex(peak)}$.""",
            f"""${up}$ can rise by {rooms[0]}, to ${alpha[i] + rooms[0]}$, and ${down}$ can fall by
            {rooms[1]}, to ${alpha[j] - rooms[1]}$. The least of the peak and the two rooms is
            $t = {tex(t)}$, so the step is {"" if room < peak else "not "}clipped. It gives
            ${tex(moved(t))}$.""",
            rf"""The gain is $t\cdot\text{{slope}} - \tfrac12t^2\cdot\text{{curvature}}$, which is
            ${tex(t)}\cdot{slope} - \tfrac12\cdot{tex(t**2)}\cdot{curvature} = {tex(gain(t))}$.""",
        ],
    )


def check(rows: list[Any], alpha: list[int], C: int, i: int, j: int) -> dict[str, Any]:
    """From values of D alone: its gradient, a fitted parabola, and the best feasible step."""
    K, y, start, unit = floats(rows) @ floats(rows).T, np.sign(alpha), floats(alpha), np.eye(3)

    def D(a: Any) -> float:
        return float(y @ a - a @ K @ a / 2)

    steps = np.arange(20 * C + 1) / 20
    tried = start + np.outer(steps, unit[i] - unit[j])
    square, linear, _ = np.polyfit(steps, list(map(D, tried)), 2)
    best = max((a for a in tried if (y * a).min() >= 0 and (y * a).max() <= C), key=D)
    return {
        "residuals": [(D(start + h) - D(start - h)) / 2 for h in unit[[i, j]]],
        "peak": -linear / (2 * square),
        "pair": best[[i, j]],
        "gain": D(best) - D(start),
    }
