"""The one widget that draws. Python describes the picture, and canvas.js only paints it."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from anywidget import AnyWidget
from numpy.typing import ArrayLike
from traitlets import Dict

from course_lib.arrays import Array
from course_lib.plots.scene import Field, Layer, Lines, Markers, Panel, Polygons, Text
from course_lib.plots.style import INK

FOLDER = Path(__file__).parent
SCRIPTS = "paint.js", "../../_course/keys.js", "numbers.js", "cursor.js", "canvas.js"
SHADES = 254
"""Even, so that a colormap's middle falls between two shades. One more, with no color, is NaN."""


class Canvas(AnyWidget):
    # Joined, because a widget's module cannot import another.
    _esm = "".join((FOLDER / name).read_text("utf-8") for name in SCRIPTS)
    _css = "".join((FOLDER / name).read_text("utf-8") for name in ("canvas.css", "keyboard.css"))

    # One trait is one message, so the picture and its numbers always change together.
    frame: Any = Dict().tag(sync=True)
    # A synced trait, because ipywidgets drops its stale values. Clicks are messages, which queue.
    drag: Any = Dict().tag(sync=True)

    def show(self, panels: Sequence[Panel], readout: dict[str, str], message: str) -> None:
        plain = [_panel(panel) for panel in panels]
        self.frame = _packed({"panels": plain, "readout": [*readout.items()], "message": message})

    def download(self, name: str, content: bytes) -> None:
        self.send({"download": name}, [content])


def _packed(frame: dict[str, Any]) -> dict[str, Any]:
    """One text and one buffer, since Jupyter handles each item of a message at every stage."""
    buffer = bytearray()

    def place(array: Array) -> Any:
        if not array.ndim:
            return array.item()
        buffer.extend(bytes(-len(buffer) % array.itemsize))  # JavaScript needs it aligned
        start = len(buffer)
        buffer.extend(array.tobytes())
        return {"dtype": array.dtype.char, "start": start, "length": array.size}

    return {"text": json.dumps(frame, default=place), "buffer": bytes(buffer)}


def _panel(panel: Panel) -> dict[str, Any]:
    return vars(panel) | {
        "limits": _floats(panel.limits),
        "layers": [_layer(layer) for layer in panel.layers],
        "xticks": _ticks(panel.xticks),
        "yticks": _ticks(panel.yticks),
    }


def _ticks(ticks: dict[float, str] | None) -> list[tuple[float, str]] | None:
    return None if ticks is None else [(float(at), text) for at, text in ticks.items()]


def _layer(layer: Layer) -> dict[str, Any]:
    packed = vars(layer) | {"kind": type(layer).__name__}
    if packed.get("color") == INK:
        packed["color"] = None  # the browser knows its theme's
    match layer:
        case Field(values, limits, colormap, (low, high)):
            shades = np.clip((values - low) * (SHADES / (high - low)), 0, SHADES - 1)
            shades[np.isnan(shades)] = SHADES
            colors = 255 * colormap((np.arange(SHADES) + 0.5) / SHADES)
            return packed | {
                "values": shades.astype(np.uint8),
                "columns": values.shape[1],
                "limits": _floats(limits),
                "colormap": colors.astype(np.uint8),
                "span": None,
            }
        case Lines(paths) | Polygons(paths):
            return packed | {"paths": [_floats(path) for path in paths]}
        case Markers(points):
            return packed | {
                "points": _floats(points),
                "size": _floats(layer.size),
                "handles": None if layer.handles is None else _floats(layer.handles),
                "tips": [(name, _floats(values)) for name, values in (layer.tips or {}).items()],
            }
        case Text(at):
            return packed | {"at": _floats(at)}


def _floats(values: ArrayLike) -> Array:
    return np.asarray(values, dtype="<f8")
