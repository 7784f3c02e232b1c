"""An IPython shell that runs cells, and then calls the functions that they defined."""

import ast
import os
import random
import sys
from base64 import b64decode, b64encode
from contextlib import suppress
from io import BytesIO
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from course_lib._course.checking import VISIBLE_VARIABLE
from course_lib._course.checking.calls import Outcome, call_on_each
from course_lib._course.checking.machine import lacking, same_luck
from course_lib._course.checking.record import loads
from course_lib._course.guard import FAULTS, Budget, Printed, TooSlow, guarded

DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)
MAX_TEXT, MAX_FIGURES, MAX_NUMBERS = 10_000, 4, 20_000


class Shell(InteractiveShell):
    shown: BaseException | None = None

    def ask_exit(self) -> None:
        """A stray exit() ends nothing."""

    def enable_gui(self, gui: Any = None) -> None:
        """%gui asks for this."""

    def enable_matplotlib(self, gui: Any = None) -> tuple[None, str]:
        """There is no screen, whichever backend %matplotlib names."""
        return None, "agg"

    def showtraceback(self, *_: Any, **__: Any) -> None:
        """The reply names the error. One in a script that a cell has run comes only here."""
        self.shown = sys.exception()

    def showsyntaxerror(self, *_: Any, **__: Any) -> None:
        """Likewise."""


class Notebook:
    """Each public method is a request that a session can make."""

    def __init__(self) -> None:
        quiet = Config(
            HistoryManager={"enabled": False}, DisplayFormatter={"active_types": ["text/plain"]}
        )
        self.shell = Shell.instance(config=quiet)
        self.remembered: dict[int, dict[str, Any]] = {}
        self.opened: set[str] = set()
        _reseed()

    def unpack(self, files: dict[str, str], visible: dict[str, str]) -> None:
        cases = Path.cwd() / ".cases"
        contents = {Path.cwd() / name: b64decode(content) for name, content in files.items()}
        contents |= {cases / f"{task}.json": text.encode() for task, text in visible.items()}
        for path, content in contents.items():
            with suppress(OSError, ValueError):  # one name may be both a file's and a folder's
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
        os.environ[VISIBLE_VARIABLE] = str(cases)
        # As in Jupyter, the student's modules come after Python's own and before installed ones.
        own = [p for p in sys.path if p.startswith(sys.base_prefix) and "-packages" not in p]
        sys.path[:] = dict.fromkeys([*own, str(Path.cwd()), *sys.path])
        if files:
            self._watch({str(Path.cwd() / name): name for name in files})

    def run(
        self, source: str, seconds: float, definitions_only: bool, keep_as: int | None
    ) -> dict[str, Any]:
        def work() -> tuple[BaseException | None, Any, list[str]]:
            cell = self._definitions(source) if definitions_only else source
            result = self.shell.run_cell(cell, store_history=True)
            error = result.error_before_exec or result.error_in_exec or self.shell.shown
            return error, result.result, _figures()

        printed, self.shell.shown = Printed(MAX_TEXT), None
        try:
            with same_luck():
                error, value, figures = guarded(work, Budget(seconds), printed)
        except FAULTS as stopped:
            error, value, figures = stopped, None, []
        if isinstance(error, TooSlow):
            _reseed()
        if keep_as is not None:  # so that a later cell cannot change what a test sees
            self.remembered[keep_as] = dict(self.shell.user_ns)
        return {
            "printed": printed.getvalue(),
            "figures": figures,
            "error": type(error).__name__ if error else "",
            "details": str(error or "")[:MAX_TEXT],
            "value": _mark(value),
            "lacks": lacking(error),
        }

    def call(
        self, place: int | None, function: str, inputs: str, allowed: list[str], seconds: float
    ) -> list[dict[str, Any]]:
        names = self.shell.user_ns
        if place is not None:
            names.clear()
            names.update(self.remembered[place])
        try:
            outcomes = call_on_each(eval(function, names), loads(inputs), allowed, seconds)
        except FAULTS as error:
            outcomes = [Outcome(error=type(error).__name__, error_details=str(error))]
        if outcomes[-1].error == TooSlow.__name__:
            _reseed()
        return [
            vars(each) | {"value": _plain(each.value), "error_details": each.error_details[:2000]}
            for each in outcomes
        ]

    def _watch(self, names: dict[str, str]) -> None:
        def note(event: str, arguments: tuple[Any, ...]) -> None:
            reading = event == "open" and not (arguments[2] & os.O_TRUNC)
            if reading and (path := os.path.abspath(str(arguments[0]))) in names:  # noqa: PTH100
                self.opened.add(names[path])

        sys.addaudithook(note)

    def _definitions(self, source: str) -> str:
        """What can be saved of a cell that has killed Python: all but its loops and calls."""

        def harmless(statement: ast.stmt) -> bool:
            calls = any(isinstance(node, ast.Call) for node in ast.walk(statement))
            constant = isinstance(statement, ast.Assign) and not calls
            return constant or isinstance(statement, DEFINITIONS)

        statements = ast.parse(self.shell.transform_cell(source)).body
        return "\n".join(map(ast.unparse, filter(harmless, statements)))


def _reseed() -> None:
    """At the start, and after code that drew as many numbers as it had time for."""
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002


def _figures() -> list[str]:
    """The open figures, as PNG. They are then closed, as a notebook would do."""
    if (plt := sys.modules.get("matplotlib.pyplot")) is None:
        return []
    files = []
    with suppress(Exception):  # a figure that cannot be drawn costs no marks
        for number in plt.get_fignums()[:MAX_FIGURES]:
            plt.figure(number).savefig(file := BytesIO(), format="png", dpi=80, bbox_inches="tight")
            files.append(b64encode(file.getvalue()).decode())
    plt.close("all")
    return [file for file in files if len(file) < 500_000]


def _mark(value: Any) -> float | None:
    """A cell's last value, if it could be meant as partial credit."""
    if isinstance(value, bool | np.bool_):
        return None if value else 0.0
    return float(value) if isinstance(value, Real) else None


def _plain(value: Any, top: bool = True) -> Any:
    """Numbers go back as plain arrays, and anything else as its description."""
    if value is None:
        return None
    with suppress(Exception):
        array = np.asarray(value)
        if array.dtype.kind in "biuf" and array.size <= MAX_NUMBERS:
            return {"array": array.tolist()}
    if top and isinstance(value, tuple | list | np.ndarray) and 0 < len(value) <= 20:
        return [_plain(part, top=False) for part in value]
    return f"<a {type(value).__name__}>"
