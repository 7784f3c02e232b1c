"""Parts of the charts that stand beside a lab's plane."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from course_lib.arrays import Array
from course_lib.plots.scene import Field, Layer, Limits, Lines, Markers, Panel, Range
from course_lib.plots.style import signed_colors

SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def rectangles(left: ArrayLike, right: ArrayLike, bottom: ArrayLike, top: ArrayLike) -> Array:
    """A closed path for each. A single number stands for that side of them all."""
    x0, x1, y0, y1 = np.broadcast_arrays(np.ravel(left), right, bottom, top)
    return np.transpose([(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)], (2, 0, 1))


def stems(tips: Array) -> Array:
    """A path from height 0 to each point."""
    return np.stack([tips * [1, 0], tips], axis=1)


def decades(powers: Iterable[int]) -> dict[float, str]:
    """Ticks for an axis that shows logarithms."""
    return {
        power: f"{10.0**power:,g}" if abs(power) <= 3 else "10" + str(power).translate(SUPERSCRIPTS)
        for power in powers
    }


def so_far(values: Array, step: int, color: str, shape: str, label: str) -> list[Layer]:
    """A value through a whole run, faint beyond this step."""
    path = np.column_stack([np.arange(len(values)), values])
    now = Markers(path[step], color, shape, label=label)
    return [Lines([path], color, 1, opacity=0.3), Lines([path[: step + 1]], color), now]


def run(last: int, up: Range, drawn: list[Layer], title: str, xlabel: str, ylabel: str) -> Panel:
    """A chart with the steps 0 to `last` across it."""
    whole: dict[float, str] = {step: str(step) for step in range(0, last + 1, 1 + last // 10)}
    limits = Limits((-0.04 * last, 1.04 * last), up)
    return Panel(limits, drawn, title, xlabel, ylabel, False, xticks=whole if last < 16 else None)


def gram(K: Array, reach: float, groups: dict[str, int]) -> Panel:
    """A Gram matrix whose examples come in groups of these names and sizes."""
    n, ends = len(K), np.cumsum(list(groups.values()))
    limits = Limits((0, n), (-n, 0))  # rows run downward, as a matrix is written
    cuts = [[(at, 0), (at, -n)] for at in ends[:-1]] + [[(0, -at), (n, -at)] for at in ends[:-1]]
    cells = Field(K[::-1], limits, signed_colors, (-reach, reach), smooth=False)
    across = {end - size / 2: name for end, (name, size) in zip(ends, groups.items(), strict=True)}
    down = {-at: name for at, name in across.items()}
    texts = "Gram matrix K", "column, by class", "row, by class"
    return Panel(limits, [cells, Lines(cuts, width=0.8)], *texts, xticks=across, yticks=down)
