"""A picture as plain data. The lab's canvas and matplotlib both draw from it, so they agree.

Positions are in data units and sizes in pixels. A layer with a `label` gets a legend entry.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from numpy.typing import ArrayLike

from course_lib.arrays import Array
from course_lib.plots.style import INK, Colormap

Range = tuple[float, float]


class Limits(NamedTuple):
    x: Range
    y: Range


@dataclass
class Field:
    """Values as colored cells that tile `limits`, with row 0 at the bottom. A NaN is left blank."""

    values: Array
    limits: Limits
    colormap: Colormap
    span: Range
    """The values at the two ends of the colormap."""
    smooth: bool = True


@dataclass
class Lines:
    """Each path is a sequence of (x, y)."""

    paths: Sequence[ArrayLike] | Array
    color: str = INK
    width: float = 2
    dashed: bool = False
    arrow: bool = False
    opacity: float = 1
    label: str = ""


@dataclass
class Polygons:
    paths: Sequence[ArrayLike] | Array
    color: str = INK
    opacity: float = 0.15
    label: str = ""


@dataclass
class Markers:
    """`size` is a diameter, for all the points or for each. Shapes are named as in matplotlib."""

    points: ArrayLike
    color: str = INK
    shape: str = "o"
    """One of o, s, D, ^ and x."""
    size: float | Array = 8
    hollow: bool = False
    opacity: float = 1
    label: str = ""
    handles: ArrayLike | None = None
    """A whole number for each point makes it draggable, and tells the lab which one moved."""
    tips: dict[str, Array] | None = None
    """Named numbers for each point, which a lab shows while the mouse is over it."""


@dataclass
class Text:
    at: ArrayLike
    text: str
    color: str = INK
    align: Literal["left", "center", "right"] = "left"


Layer = Field | Lines | Polygons | Markers | Text


@dataclass
class Panel:
    """One pair of axes. Later layers cover earlier ones."""

    limits: Limits
    layers: Sequence[Layer]
    title: str = ""
    xlabel: str = "x₁"
    ylabel: str = "x₂"
    equal: bool = True
    """Whether a unit is as long on both axes, so that angles and margins are true."""
    axes: bool = True
    xticks: dict[float, str] | None = None
    yticks: dict[float, str] | None = None
    """Positions and their labels, for a logarithmic axis for example. None chooses round ones."""
    clickable: bool = False
    """Whether a lab's canvas reports clicks."""
