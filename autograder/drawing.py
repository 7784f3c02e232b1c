"""A question's figure, as a small SVG that reads in black and white and in a dark theme."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np
from contourpy import contour_generator

from course_lib.arrays import Array
from course_lib.plots.style import NEGATIVE, POSITIVE

UNIT = 30
"""Pixels to one square of the grid."""
SIDE = 190
"""Pixels along one of several pictures."""


@dataclass
class Figure:
    svg: str
    description: str
    """For a reader who cannot see it."""


def plane(X: Any, y: Any, names: Sequence[str] = "", lines: Iterable[Any] = ()) -> Figure:
    """Labeled points on squared paper. A line is (w, b), and is drawn where w·x + b = 0."""
    X, y = _rows(X), np.ravel(np.array(y, dtype=float))
    low, high = np.floor(X.min(axis=0).clip(max=0)) - 1, np.ceil(X.max(axis=0).clip(min=0)) + 1
    width, height = (high - low) * UNIT

    def at(points: Any) -> Array:
        return (np.asarray(points) - [low[0], high[1]]) * [UNIT, -UNIT] + [30, 24]

    across, up = (np.arange(low[axis], high[axis] + 1) for axis in (0, 1))
    rules = [at([(x, low[1]), (x, high[1])]) for x in across]
    rules += [at([(low[0], x), (high[0], x)]) for x in up]
    axes = at([(0, low[1]), (0, high[1])]), at([(low[0], 0), (high[0], 0)])
    parts = [_path(rules, 'opacity=".25"'), _path(axes, 'opacity=".7"')]
    parts += [_text(at((x, low[1])), _number(x), (0, 16)) for x in across]
    parts += [_text(at((low[0], x)), _number(x), (-14, 4)) for x in up]
    parts += [_text((width + 44, at((0, 0))[1] + 4), "x₁"), _text((at((0, 0))[0], 15), "x₂")]
    words = [
        f"{name or 'A point'} at ({_number(a)}, {_number(b)}) has y = {s:+g}."
        for name, (a, b), s in zip(names or [""] * len(X), X, y, strict=True)
    ]
    for w, b in lines:
        w = np.array(w, dtype=float).ravel()
        x1, x2 = np.meshgrid(*zip(low, high, strict=True))
        scores = w[0] * x1 + w[1] * x2 + float(b)
        for ends in contour_generator(x1, x2, scores, line_type="Separate").lines(0):
            parts.append(_path([at(ends)], 'stroke-width="2"'))
            first, last = (f"({_number(p)}, {_number(q)})" for p, q in np.array(ends)[[0, -1]])
            words.append(f"A line runs from {first} to {last}.")
    parts.append(_markers(at(X), y, 6))
    parts += [_text(p, name, (14, -7), bold=True) for p, name in zip(at(X), names, strict=False)]
    parts.append(_legend(width + 72, 34))
    return _figure(width + 145, height + 46, parts, " ".join(words))


def boundaries(X: Any, y: Any, scores: dict[str, Callable[[Array], Array]]) -> Figure:
    """The same points under several models, each with its title, two to a row.

    A model's boundary is solid, and the edges of its margin are dashed.
    """
    X, y = _rows(X), np.ravel(y)
    middle, reach = (X.max(axis=0) + X.min(axis=0)) / 2, 0.62 * np.ptp(X, axis=0).max()
    steps = np.linspace(-1, 1, 49)
    grid = np.stack(np.meshgrid(steps, steps), axis=-1)
    parts, words = [], []
    for place, (title, score) in enumerate(scores.items()):
        corner = np.array([place % 2 * (SIDE + 12) + 2, place // 2 * (SIDE + 28) + 22])
        centre, scale = corner + SIDE / 2, np.array([1, -1]) * SIDE / 2
        values = score(middle + reach * grid.reshape(-1, 2)).reshape(len(steps), -1)
        level = contour_generator(steps, steps, values, line_type="Separate").lines
        frame = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)])
        boundary, edges = level(0), [*level(-1), *level(1)]
        parts.append(_path([centre + scale * frame], 'opacity=".4"'))
        for curves, style in (edges, 'stroke-dasharray="3 2"'), (boundary, 'stroke-width="2"'):
            parts.append(_path([_thinned(centre + scale * np.array(c)) for c in curves], style))
        parts.append(_markers(centre + scale * (X - middle) / reach, y, 3.5))
        parts.append(_text(corner, title, (SIDE / 2, -7), bold=True))
        margins, loops = y * score(X), sum(np.array_equal(c[0], c[-1]) for c in edges)
        words.append(
            f"{title}: pieces of boundary, {len(boundary)}; dashed loops, {loops}; dashed curves "
            f"that leave the picture, {len(edges) - loops}; points beyond their own dashed curve, "
            f"{(margins > 1.01).sum()}; on it, {(abs(margins - 1) <= 0.01).sum()}; short of it, "
            f"{(margins < 0.99).sum()}; on the boundary's wrong side, {(margins <= 0).sum()}."
        )
    parts.append(_legend(2 * SIDE + 32, 34))
    rows = (len(scores) + 1) // 2
    return _figure(2 * SIDE + 105, rows * (SIDE + 28), parts, " ".join(words))


def _rows(X: Any) -> Array:
    return np.array(X, dtype=float).reshape(-1, 2)


def _number(value: float) -> str:
    return f"{round(value, 2) + 0:g}".replace("-", "−")


def _thinned(curve: Array) -> Array:
    """Enough of its points to stay within about half a pixel, so most of them where it bends."""
    moves = np.diff(curve @ [1, 1j])
    turns = abs(np.angle(moves[1:] * moves[:-1].conj()))
    # A chord of length L that turns by θ strays from the curve by Lθ/8.
    strayed = np.sqrt(turns * (abs(moves[1:]) + abs(moves[:-1])) / 2).cumsum()
    return curve[np.r_[True, np.diff(strayed // 1.5, prepend=0) > 0, True]]


def _path(paths: Iterable[Any], style: str) -> str:
    steps = ("M" + " ".join(f"{value:.1f}" for value in np.ravel(path)) for path in paths)
    outline = "".join(steps).replace(".0", "")
    return f'<path d="{outline}" fill="none" stroke="currentColor" {style}/>'


def _markers(points: Array, y: Array, r: float) -> str:
    """Full circles and empty squares, since paper has no color."""
    if not np.isin(y, [-1, 1]).all():
        raise ValueError("A figure's labels must be −1 or +1.")
    circles = (f"M{a:.0f} {b:.0f}h.1" for a, b in points[y > 0])
    squares = (f"M{a:.0f} {b:.0f}m-{r} -{r}h{2 * r}v{2 * r}h-{2 * r}z" for a, b in points[y < 0])
    return (
        f'<path d="{"".join(circles)}" stroke="{POSITIVE}" stroke-width="{2 * r + 1}" '
        f'stroke-linecap="round"/><path d="{"".join(squares)}" fill="none" stroke="{NEGATIVE}" '
        f'stroke-width="{r / 2.5:.1f}"/>'
    )


def _text(at: Any, words: str, shift: Any = (0, 0), bold: bool = False) -> str:
    (x, y), weight = np.add(at, shift), ' font-weight="bold"' * bold
    return f'<text x="{x:.0f}" y="{y:.0f}"{weight}>{escape(words)}</text>'


def _legend(x: float, y: float) -> str:
    marks = _markers(np.array([(x, y), (x, y + 22)]), np.array([1, -1]), 5)
    return marks + _text((x + 36, y + 4), "y = +1") + _text((x + 36, y + 26), "y = −1")


def _figure(width: float, height: float, parts: list[str], description: str) -> Figure:
    size = f'width="{width:.0f}" height="{height:.0f}" viewBox="0 0 {width:.0f} {height:.0f}"'
    font = 'font-family="Libertinus Serif, sans-serif" font-size="14" text-anchor="middle"'
    start = f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font} fill="currentColor">'
    return Figure(f"{start}{''.join(parts)}</svg>", description)
