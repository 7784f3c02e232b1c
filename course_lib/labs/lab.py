"""A lab is a function from its controls' values to a View, and a canvas that shows the View."""

import warnings
from base64 import b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from io import BytesIO
from typing import Any

import numpy as np
from ipywidgets import Box, ValueWidget, VBox, Widget

from course_lib.labs._canvas.widget import Canvas
from course_lib.labs.controls import set_typed
from course_lib.plots.scene import Panel
from course_lib.solvers._engine.threads import one_thread

STILL = "A lab. Run this cell to make it live."


@dataclass
class Later:
    """A model that is built only if `lab.model` asks, so that a picture needs no scikit-learn."""

    build: Callable[[], Any]

    @cached_property
    def model(self) -> Any:
        return self.build()


@dataclass
class View:
    panels: Sequence[Panel]
    readout: dict[str, str] = field(default_factory=dict)
    model: Any = None
    message: str = ""


def in_brief(error: BaseException) -> str:
    return "\n".join([f"{type(error).__name__}: {error}", *getattr(error, "__notes__", [])])


class Lab(VBox):
    """`controls` holds the ipywidgets by name, and setting one's value redraws the lab.

    `model` is the model on show, `readout` the numbers under the picture, and `message` any note,
    warning or error.
    """

    def __init__(
        self,
        draw: Callable[..., View],
        controls: dict[str, ValueWidget],
        *,
        buttons: Sequence[Widget] = (),
        on_drag: Callable[[int, float, float], None] | None = None,
        on_click: Callable[..., None] = lambda **_: None,
    ) -> None:
        """`draw` gets each control's value by name. `on_drag` gets a handle and its new x and y.

        `on_click` gets x, y, the `handle` there, `other` for Shift and `remove` for a right-click.
        """
        self.controls, self.canvas = controls, Canvas()
        self._draw, self._on_drag, self._on_click, self._busy = draw, on_drag, on_click, False
        self._show(self._compute())  # unguarded, so that bad input fails where it was given
        self._bar = Box([*controls.values(), *buttons]).add_class("svm-controls")
        super().__init__([self._bar, self.canvas])
        self.add_class("svm-lab").add_class(f"svm-{len(self.view.panels)}-panels")
        for control in controls.values():
            control.observe(lambda _: self.refresh(), "value")
        self.canvas.observe(lambda change: self.drag(**change.new), "drag")
        self.canvas.on_msg(lambda _, message, __: self._receive(message))

    @property
    def model(self) -> Any:
        model = self.view.model
        return model.model if isinstance(model, Later) else model

    def drag(self, handle: int, x: float, y: float, gesture: object = None) -> None:
        """Move a draggable point, as the mouse does. The moves of one drag share a `gesture`."""
        if self._on_drag is None:
            raise ValueError("This lab has no draggable points.")
        for panel in self.view.panels:
            if any(handle in np.ravel(getattr(layer, "handles", [])) for layer in panel.layers):
                x, y = np.clip(x, *panel.limits.x), np.clip(y, *panel.limits.y)
        self.refresh(partial(self._on_drag, handle, x, y))

    def refresh(self, change: Callable[[], object] = lambda: None) -> None:
        """Make a change, then draw once, however many controls the change or the drawing sets."""
        if self._busy:
            return
        self._busy = True
        try:
            change()
            view = self._compute()
        except Exception as error:  # JupyterLab would hide a callback's traceback in its log
            blank = [replace(panel, layers=[]) for panel in self.view.panels]
            view = View(blank, message=in_brief(error))
        finally:
            self._busy = False
        self._show(view)

    def figure(self) -> Any:
        """What the lab shows now, as a matplotlib figure."""
        from course_lib.labs._canvas import still  # the live picture needs no matplotlib

        shown = [each for each in self.controls.values() if each.layout.display != "none"]
        settings = {control.description: control.value for control in shown}
        return still.figure(self.view.panels, settings, self.readout, self.message)

    def _receive(self, message: dict[str, Any]) -> None:
        """A click in the picture, or a number typed into a slider."""
        if "control" not in message:
            return self.refresh(partial(self._on_click, **message))
        try:
            set_typed(self._bar.children[message["control"]], message["value"])
        except ValueError as refusal:
            self.canvas.send({"refusal": str(refusal)})

    def _png(self, dpi: int) -> bytes:
        file = BytesIO()
        self.figure().savefig(file, format="png", dpi=dpi, bbox_inches="tight")
        return file.getvalue()

    def _compute(self) -> View:
        with one_thread(), warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            warnings.simplefilter("ignore", DeprecationWarning)  # such as Colab's own kernel gives
            view = self._draw(**{name: control.value for name, control in self.controls.items()})
        notes = [view.message, *(str(warning.message) for warning in caught)]
        return replace(view, message="\n".join(dict.fromkeys(filter(None, notes))))

    def _show(self, view: View) -> None:
        self.view, self.readout, self.message = view, view.readout, view.message
        self.canvas.show(view.panels, view.readout, view.message)

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The widget, and a picture of it for readers who have no kernel. ipywidgets 7 never asks.

        The canvas's metadata is what tells Colab to load a widget that is not one of its own.
        """
        still = {"image/png": b64encode(self._png(dpi=100)).decode(), "text/plain": STILL}
        _, metadata = self.canvas._repr_mimebundle_() or ({}, {})
        return super()._repr_mimebundle_(**kwargs) | still, metadata
