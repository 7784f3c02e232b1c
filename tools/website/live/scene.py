"""A playground whose settings and points are written in the page's address.

    data=moons&noise=0.2&C=10&points=7:0.5,-1.25;100:1,1,-1&deleted=3,20-29

A point is its row, its two coordinates and, if it was added, its label.
"""

from itertools import groupby
from math import isfinite
from typing import Any
from urllib.parse import parse_qsl, urlencode

from course_lib.labs.controls import set_typed, set_value
from course_lib.labs.lab import View
from course_lib.labs.playground import Playground
from course_lib.labs.playground.points import Changes, Points, synthetic

MAX_ROWS = 2000
FARTHEST = 100


class Scene(Playground):
    def __init__(self) -> None:
        super().__init__(None, None, {})

    def address(self) -> str:
        shown = {name: c.value for name, c in self.controls.items() if c.layout.display != "none"}
        fields = {name: v if isinstance(v, str) else f"{v:.12g}" for name, v in shown.items()}
        changes = sorted(self._sheet.changes.items())
        fields["points"] = ";".join(
            f"{row}:{','.join(f'{value:g}' for value in new.values())}"
            for row, new in changes
            if new
        )
        given = self._scene.points.first_new_row
        fields["deleted"] = _ranges([row for row, new in changes if not new and row < given])
        return urlencode({name: text for name, text in fields.items() if text}, safe=":,;")

    def go_to(self, address: str) -> None:
        fields = dict(parse_qsl(address, keep_blank_values=True))
        points, deleted = fields.pop("points", ""), fields.pop("deleted", "")
        if unknown := fields.keys() - self.controls.keys():
            raise ValueError(f"The playground has no setting {min(unknown)[:20]!r}.")
        self._busy = True  # draw once, and let a refusal through
        for name, control in self.controls.items():  # in this order, since data resets noise
            if name in fields:
                _set(control, fields[name])
        data, noise = self.controls["data"].value, self.controls["noise"].value
        if changes := _points(points, synthetic(data, noise)) | dict.fromkeys(_rows(deleted)):
            self._sheets[data].history.append((changes, None))
        self._busy = False
        self.refresh()

    def _change(self, more: Changes, gesture: object = None) -> None:
        """Rounded to well within a pixel, so that a short address gives exactly this scene."""
        rounded: Changes = {
            row: new and {key: round(value, 3) for key, value in new.items()}
            for row, new in more.items()
        }
        super()._change(rounded, gesture)

    def _show(self, view: View) -> None:
        super()._show(view)
        self.canvas.send({"address": self.address()})


def opened(address: str) -> tuple[Scene, str]:
    """If the address cannot be read, the opening scene and the reason."""
    scene = Scene()
    try:
        scene.go_to(address)
    except ValueError as error:
        return Scene(), f"This link's scene cannot be shown, so here is the usual one. {error}"
    return scene, ""


def _set(control: Any, text: str) -> None:
    if hasattr(control, "options"):
        set_value(control, text)
    elif hasattr(control, "max"):
        set_typed(control, _number(text))
    elif text in ("0", "1"):
        control.value = text == "1"
    else:
        raise ValueError(f"{control.description} must be 0 or 1.")


def _number(text: str) -> float:
    try:
        if isfinite(number := float(text)):
            return number
    except ValueError:
        pass
    raise ValueError(f"{text[:20]!r} is not a number.")


def _row(text: str) -> int:
    if not (text.isdecimal() and len(text) < 9 and int(text) < MAX_ROWS):
        raise ValueError(f"Points are numbered from 0 to {MAX_ROWS - 1}, not {text[:20]!r}.")
    return int(text)


def _points(text: str, given: Points) -> Changes:
    changes: Changes = {}
    for point in filter(None, text.split(";")):
        row, _, numbers = point.partition(":")
        values = [_number(number) for number in numbers.split(",")]
        labels = [[-1], [1]] if _row(row) >= given.first_new_row else [[]]
        if len(values) < 2 or values[2:] not in labels or max(map(abs, values)) > FARTHEST:
            raise ValueError(f"{point[:30]!r} is not a point.")
        changes[_row(row)] = dict(zip(given.keys, values, strict=False))
    return changes


def _rows(text: str) -> set[int]:
    spans = [span.split("-") for span in text.split(",") if span]
    return {row for ends in spans for row in range(_row(ends[0]), _row(ends[-1]) + 1)}


def _ranges(rows: list[int]) -> str:
    runs = [
        [row for _, row in run] for _, run in groupby(enumerate(rows), lambda at: at[1] - at[0])
    ]
    return ",".join(f"{run[0]}-{run[-1]}" if run[1:] else f"{run[0]}" for run in runs)
