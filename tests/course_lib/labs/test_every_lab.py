"""What every lab promises. Each lab's own claims are in the files beside this."""

import json
import re
from pkgutil import iter_modules

import pytest
from ipywidgets import Dropdown, FloatLogSlider, Text

from course_lib import labs
from course_lib.labs.controls import slider
from course_lib.labs.lab import Lab, View
from course_lib.plots.scene import Limits, Markers, Panel

pytestmark = pytest.mark.slow
NAMES = [module.name for module in iter_modules(labs.__path__) if not module.name.startswith("_")]
LABS = [getattr(labs, name) for name in NAMES if name not in ("lab", "controls")]


def extremes(control):
    if isinstance(control, Dropdown):
        return control.options
    if isinstance(control, Text):  # nothing, too little, nonsense, far too much, and merely long
        text = control.value
        return "", " ", text[:1], "$1 <é>?", text * 1000, text.swapcase() * 10
    if isinstance(control, FloatLogSlider):
        return 10**control.min, 10**control.max
    return (control.min, control.max) if hasattr(control, "min") else (False, True)


def every_setting(controls):
    """Take the controls through every combination of their ends, passing over the hidden ones."""
    if not controls:
        yield
        return
    first, *others = controls
    ends = [first.value] if first.layout.display == "none" else extremes(first)
    # Beginning where the control already is, no combination is drawn twice.
    for value in sorted(ends, key=lambda end: end != first.value):
        first.value = value
        yield from every_setting(others)


@pytest.mark.parametrize("make", LABS)
def test_no_setting_breaks_a_lab(make):
    lab = make()
    for _ in every_setting(list(lab.controls.values())):
        values = {name: control.value for name, control in lab.controls.items()}
        assert not re.match(r"\w+Error", lab.message), values
        assert lab.readout, values
        assert not re.search(r"\bnan\b", str(lab.readout)), values


@pytest.mark.parametrize("make", LABS)
def test_a_lab_carries_a_picture_and_shares_nothing(make):
    lab, other, twin = make(), make(), make()
    shown, _ = lab._repr_mimebundle_()
    assert shown["image/png"].startswith("iVBOR")
    assert "application/vnd.jupyter.widget-view+json" in shown
    twin.refresh()  # a refit starts from the last model, which shows in the last digits
    opening = twin.canvas.frame
    for control in lab.controls.values():
        control.value = extremes(control)[-1]
    other.refresh()
    assert other.canvas.frame == opening != lab.canvas.frame


def test_every_file_is_exported():
    assert sorted(labs.__all__) == sorted(["Lab", *NAMES])


def test_an_error_shows_in_the_lab_which_keeps_working():
    def draw(x):
        return View([Panel(Limits((0, 1), (0, 1)), [Markers([[x, x]])])], {"1/x": str(1 / x)})

    lab = Lab(draw, {"x": slider("x", 1, 0, 2, 1)})
    lab.controls["x"].value = 0
    assert lab.message.startswith("ZeroDivisionError")
    assert json.loads(lab.canvas.frame["text"])["panels"][0]["layers"] == []
    lab.controls["x"].value = 2
    assert (lab.message, lab.readout) == ("", {"1/x": "0.5"})
