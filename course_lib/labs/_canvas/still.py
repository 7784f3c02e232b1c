"""A still picture of a lab."""

import re
from collections.abc import Sequence
from textwrap import wrap
from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure

from course_lib.plots.render import RC, draw_panel, legend, plain
from course_lib.plots.scene import Panel


def figure(
    panels: Sequence[Panel], settings: dict[str, Any], readout: dict[str, str], message: str
) -> Figure:
    width = min(5.0 * len(panels), 9.2) + 1.6
    rows = [_pairs(settings), re.sub(r"-(?=\d)", "−", _pairs(readout)), message]
    caption = [line for row in rows for line in wrap(row, int(13 * width))]
    height = min(3.9, 8.4 / len(panels)) + 0.18 * len(caption)
    with mpl.rc_context(RC):
        still = Figure(figsize=(width, height), layout="compressed")
        for place, panel in enumerate(panels, 1):
            ax = draw_panel(panel, still.add_subplot(1, len(panels), place))
        legend(ax)
        still.supxlabel(plain("\n".join(caption)), fontsize=9)
    return still


def _pairs(values: dict[str, Any]) -> str:
    """Joined with no-break spaces, so that a line never ends inside a pair."""
    return "    ".join(
        f"{name}: {format(value, '.4g' if isinstance(value, float) else '')}".replace(" ", "\xa0")
        for name, value in values.items()
    )
