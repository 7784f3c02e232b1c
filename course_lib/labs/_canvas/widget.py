"""The one widget that draws. Python describes the picture, and canvas.js only paints it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from anywidget import AnyWidget
from numpy.typing import ArrayLike
from traitlets import Dict

from course_lib.plots.scene import Field, Layer, Lines, Markers, Panel, Polygons, Text
from course_lib.plots.style import INK

FOLDER = Path(__file__).parent
SHADES = 254
"""Even, so that a colormap's middle falls between two shades. One more is for NaN, and is clear."""


class Canvas(AnyWidget):
    # Joined, because a widget's module cannot import another.
    _esm = "".join((FOLDER / name).read_text("utf-8") for name in ("paint.js", "canvas.js"))
    _css = (FOLDER / "canvas.css").read_text("utf-8")

    # One trait is one message, so the picture and its numbers always change together.
    frame: Any = Dict({"panels": [], "readout": [], "message": ""}).tag(sync=True)
    # A synced trait, because ipywidgets drops its stale values. Clicks are messages, which queue.
    drag: Any = Dict().tag(sync=True)

    def show(self, panels: Sequence[Panel], readout: dict[str, str], message: str) -> None:
        packed = [_panel(panel) for panel in panels]
        self.frame = {"panels": packed, "readout": list(readout.items()), "message": message}

    def download(self, name: str, content: bytes) -> None:
        self.send({"download": name}, [content])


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
                "values": shades.astype(np.uint8).tobytes(),
                "columns": values.shape[1],
                "limits": _floats(limits),
                "colormap": colors.astype(np.uint8).tobytes() + bytes(4),
                "span": None,
            }
        case Lines(paths) | Polygons(paths):
            lengths = [len(np.asarray(path)) for path in paths]
            return packed | {"paths": b"".join(map(_floats, paths)), "lengths": lengths}
        case Markers(points):
            return packed | {
                "points": _floats(points),
                "size": _floats(np.broadcast_to(layer.size, np.size(points) // 2)),
                "handles": None if layer.handles is None else np.asarray(layer.handles).tolist(),
                "tips": [(name, _floats(values)) for name, values in (layer.tips or {}).items()],
            }
        case Text(at):
            return packed | {"at": _floats(at)}


def _floats(values: ArrayLike) -> bytes:
    return np.asarray(values, dtype="<f8").tobytes()
