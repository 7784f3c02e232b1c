"""The kernel's line to the page on which its notebook is open. It shows as the hand-in button."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE, STDOUT, run
from typing import Any

from anywidget import AnyWidget
from traitlets import Dict

from course_lib._course.homework.assignment import read_notebook


class Page(AnyWidget):
    _esm, _css = (Path(__file__).with_suffix(kind).read_text("utf-8") for kind in (".js", ".css"))
    failed: Any = Dict().tag(sync=True)
    """The cell that ran last, if it raised an error."""

    def __init__(self) -> None:
        super().__init__()
        self.on_msg(lambda _, saved, __: self.send({"report": report(**saved)}))

    def __repr__(self) -> str:
        return "Run this cell to get the button."  # shown where the widget cannot be


def report(path: str, sources: list[str]) -> str:
    """`path` is from the server's root, which a kernel is not told. That is some folder above it,
    and the right file is the one that holds the cells on the screen."""
    for start in Path(os.environ.get("JPY_SESSION_NAME", "")), Path.cwd() / path:
        for file in (root / path for root in start.parents):
            with suppress(OSError, ValueError):
                if [cell.source for cell in read_notebook(file).cells] == sources:
                    return checked(file)
    return f"Nothing was checked: {path} was not found with the cells that you see here."


def checked(file: Path) -> str:
    command = sys.executable, "-P", "-Xutf8", "-m", "course_lib._course.cli", "check", file
    done = run(command, stdout=PIPE, stderr=STDOUT, encoding="utf-8", errors="replace")
    return done.stdout + ("" if done.returncode else "\n✓ Nothing is left to do.")
