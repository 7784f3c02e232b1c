"""The ipywidgets that labs use, in one size."""

from collections.abc import Callable, Iterable
from math import floor, log, log10
from typing import Any

from ipywidgets import (
    Button,
    Checkbox,
    Dropdown,
    FloatLogSlider,
    FloatSlider,
    IntSlider,
    Play,
    Text,
    link,
)
from traitlets import dlink

NO_STEP = None if FloatLogSlider.step.allow_none else 1e-6
"""ipywidgets 7, which Colab has, must be given some step."""


def slider(label: str, value: float, low: float, high: float, step: float) -> FloatSlider:
    return FloatSlider(value, min=low, max=high, step=step, readout_format=".2f", **_look(label))


def int_slider(label: str, value: int, low: int, high: int) -> IntSlider:
    return IntSlider(value, min=low, max=high, **_look(label))


def log_slider(
    label: str, value: float, low: float, high: float, whole: bool = False
) -> FloatLogSlider:
    """One that is `whole` shows only whole numbers, and refuses any other that is typed."""
    # With a step, the browser would round every value to it, even one typed in or set from code.
    control = FloatLogSlider(value, min=log10(low), max=log10(high), step=NO_STEP, **_look(label))
    control.whole = whole
    dlink((control, "value"), (control, "readout_format"), lambda now: _legible(now, whole))
    return control


def choice(label: str, options: Iterable[str], value: str | None = None) -> Dropdown:
    menu = Dropdown(options=list(options), **_look(label))
    set_value(menu, menu.value if value is None else value)
    return menu


def checkbox(label: str) -> Checkbox:
    return Checkbox(False, **_look(label))


def text_box(label: str, value: str) -> Text:
    """Twice as wide as the others. It reports every key press."""
    return Text(value, **_look(label, width="50em"))


def button(label: str, tooltip: str, action: Callable[[], object]) -> Button:
    widget = Button(description=label, tooltip=tooltip, layout={"width": "auto"})
    widget.on_click(lambda _: action())
    return widget


def player(steps: IntSlider, milliseconds: int = 400) -> Play:
    """Play, stop and repeat buttons that move a slider."""
    play = Play(steps.value, min=steps.min, max=steps.max, interval=milliseconds)
    link((steps, "max"), (play, "max"))
    link((steps, "value"), (play, "value"))
    return play


def end_at(steps: IntSlider, last: int) -> int:
    """Fit a slider to a run of that length, and return its step. At its end, it stays there."""
    step = last if steps.value == steps.max else min(steps.value, last)
    steps.max, steps.value = last, step
    return step


def set_value(control: Any, value: Any) -> None:
    """Left to itself, a slider would silently take the nearest value that it can reach."""
    if value not in getattr(control, "options", [value]):
        raise ValueError(f"{control.description} must be one of {control.options}, not {value!r}.")
    control.value = value
    if control.value != value:
        raise ValueError(f"The {control.description} slider does not reach {value!r}.")


def set_typed(control: Any, value: float) -> None:
    """Give a slider exactly this number, or say why it cannot take it."""
    base, name = getattr(control, "base", None), control.description

    def at(place: float) -> float:
        return float(f"{base**place if base else place:.12g}")

    low, high, value = at(control.min), at(control.max), float(f"{value:.12g}")
    if not low <= value <= high:
        raise ValueError(f"{name} goes from {_text(low)} to {_text(high)}, not to {_text(value)}.")
    stops = [floor(value), floor(value) + 1] if getattr(control, "whole", False) else [value]
    if (step := control.step) and step != NO_STEP:
        below = floor(((log(value, base) if base else value) - control.min) / step)
        stops = [at(round(control.min + steps * step, 12)) for steps in (below, below + 1)]
    if value not in stops:
        nearest = " or ".join(_text(stop) for stop in stops if stop <= high)
        raise ValueError(f"{name} has no step at {_text(value)}. Try {nearest}.")
    control.value = value


def set_visible(control: Any, visible: bool) -> None:
    control.layout.display = None if visible else "none"


def _legible(value: float, whole: bool) -> str:
    """The format that shows a number as 1.00e-8, 0.0100 or 1,000."""
    value = float(f"{value:.3g}")
    if not 1e-3 <= value < 1e6:
        return ".2e"
    return ",.0f" if whole or value >= 100 else ".3r"


def _text(value: float) -> str:
    return f"{value + 0.0:,.12g}".replace("-", "−")


def _look(label: str, width: str = "25em") -> dict[str, Any]:
    layout = {"width": width, "max_width": "98%"}
    return {"description": label, "style": {"description_width": "7em"}, "layout": layout}
