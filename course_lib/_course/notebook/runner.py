"""The process in which a notebook runs. It answers requests, one line of JSON each."""

import ast
import json
import os
import random
import sys
from base64 import b64decode, b64encode
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from course_lib._course.checking import VISIBLE_BESIDE, VISIBLE_VARIABLE
from course_lib._course.checking.calls import Outcome, call_on_each, stopped_by
from course_lib._course.checking.machine import same_luck
from course_lib._course.checking.record import loads
from course_lib._course.guard import FAULTS, MEMORY, TOO_SLOW, Budget, Printed, guarded
from course_lib._course.notebook.set_up import INSTALLERS, INSTALLS, WithoutColab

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

    def system(self, cmd: str) -> None:
        if not INSTALLS.search(cmd):
            self.system_piped(cmd)

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> Any:
        return super().getoutput("" if INSTALLS.search(cmd) else cmd, split, depth + 1)

    def showtraceback(self, *_: Any, **__: Any) -> None:
        """The reply names the error. One in a script that a cell has run comes only here."""
        self.shown = sys.exception()

    def showsyntaxerror(self, *_: Any, **__: Any) -> None:
        """Likewise."""


class Notebook:
    """Each public method is a request. Those for job.Cell and job.Call take their fields."""

    def __init__(self) -> None:
        quiet = Config(
            HistoryManager={"enabled": False}, DisplayFormatter={"active_types": ["text/plain"]}
        )
        self.shell = Shell.instance(config=quiet)
        self.shell.ast_transformers.append(WithoutColab())
        for name in INSTALLERS:
            self.shell.register_magic_function(lambda _: None, magic_name=name)
        self.remembered: dict[int, dict[str, Any]] = {}
        self.opened: set[str] = set()

    def unpack(self, files: dict[str, str]) -> list[Outcome]:
        for name, content in files.items():
            with suppress(OSError, ValueError):  # one name may be both a file's and a folder's
                Path(name).parent.mkdir(parents=True, exist_ok=True)
                Path(name).write_bytes(b64decode(content))
        os.environ[VISIBLE_VARIABLE] = str(Path.cwd() / VISIBLE_BESIDE)
        # As in Jupyter, the student's modules come after Python's own and before installed ones.
        own = [p for p in sys.path if p.startswith(sys.base_prefix) and "-packages" not in p]
        sys.path[:] = dict.fromkeys([*own, str(Path.cwd()), *sys.path])
        watched = {str(Path.cwd() / n): n for n in files if not n.startswith(VISIBLE_BESIDE)}

        def note(event: str, arguments: tuple[Any, ...]) -> None:
            reading = event == "open" and not (arguments[2] & os.O_TRUNC)
            if reading and (path := os.path.abspath(str(arguments[0]))) in watched:  # noqa: PTH100
                self.opened.add(watched[path])

        if watched:  # a hook slows everything down
            sys.addaudithook(note)
        return []

    def run(
        self, place: int, source: str, seconds: float, tested: bool, definitions_only: bool
    ) -> list[Outcome]:
        def work() -> Outcome:
            cell = _definitions(self.shell.transform_cell(source)) if definitions_only else source
            result = self.shell.run_cell(cell, store_history=True)
            error = result.error_before_exec or result.error_in_exec or self.shell.shown
            outcome = stopped_by(error) if error else Outcome(_credit(result.result))
            outcome.figures = _figures()
            return outcome

        printed, self.shell.shown = Printed(MAX_TEXT), None
        try:
            with same_luck():
                outcome = guarded(work, Budget(seconds), printed)
        except FAULTS as error:
            outcome = stopped_by(error)
        outcome.printed = printed.getvalue()
        if tested:  # so that a later cell cannot change what a test sees
            self.remembered[place] = dict(self.shell.user_ns)
        return [outcome]

    def call(self, place: int, source: str, late: bool, **task: Any) -> list[Outcome]:
        names, cases = self.shell.user_ns, [dict(loads(case)) for case in task["cases"]]
        if late:
            names.clear()
            names.update(self.remembered[place])
        try:
            outcomes = call_on_each(eval(source, names), cases, task["allowed"], task["seconds"])
        except FAULTS as error:
            return [stopped_by(error)]
        return [replace(outcome, value=_plain(outcome.value)) for outcome in outcomes]


def _definitions(source: str) -> str:
    """What can be saved of a cell that has killed Python: all but its loops and calls."""

    def harmless(statement: ast.stmt) -> bool:
        calls = any(isinstance(node, ast.Call) for node in ast.walk(statement))
        constant = isinstance(statement, ast.Assign) and not calls
        return constant or isinstance(statement, DEFINITIONS)

    return "\n".join(map(ast.unparse, filter(harmless, ast.parse(source).body)))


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


def _credit(value: Any) -> float | None:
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


def limit(**limits: int) -> None:
    """Accept limits that cannot be raised again."""
    import resource

    for name, value in limits.items():
        kind = getattr(resource, f"RLIMIT_{name}")
        ceiling = resource.getrlimit(kind)[1]
        value = value if ceiling == resource.RLIM_INFINITY else min(value, ceiling)
        resource.setrlimit(kind, (value, value))


def main() -> None:
    requests, replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: PTH123, SIM115
    if sys.platform == "linux":
        limit(AS=MEMORY, CORE=0)
    notebook, me = Notebook(), os.getpid()
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in 0, 1, 2:  # a stray print or input() must not reach the conversation
        os.dup2(nowhere, stream)
    for request in map(json.loads, requests):
        outcomes = getattr(notebook, request.pop("do"))(**request)
        if os.getpid() != me:  # a cell has forked
            break
        # At the start, and after code that drew as many numbers as it had time for.
        if not outcomes or outcomes[-1].error == TOO_SLOW:
            random.seed(0)
            np.random.seed(0)  # noqa: NPY002
        reply = {"outcomes": list(map(vars, outcomes)), "opened": sorted(notebook.opened)}
        replies.write(json.dumps(reply).encode() + b"\n")
        replies.flush()
    os._exit(0)


if __name__ == "__main__":
    main()
