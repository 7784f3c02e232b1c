"""A task's file, loaded. docs/adding.md says what one holds."""

import inspect
import runpy
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Function = Callable[..., Any]


@dataclass
class KnownMistake:
    function: Function
    advice: str
    section: str


def mistake(advice: str, section: str = "") -> Callable[[Function], KnownMistake]:
    """Mark a wrong solution. A student whose outputs match it is given the advice, and sent to
    `section` or else to the task's SECTION."""
    return lambda function: KnownMistake(function, advice, section)


class Task:
    def __init__(self, file: Path) -> None:
        self.file, self.name = file, file.stem
        try:
            self.defined = defined = runpy.run_path(str(file))
        except Exception as error:
            raise ValueError(f"{file} does not run. {type(error).__name__}: {error}") from error
        if missing := {self.name, "RETURNS", "HINTS", "inputs"} - defined.keys():
            raise ValueError(f"{file} does not define {', '.join(sorted(missing))}.")
        self.reference: Function = defined[self.name]
        self.explanation = inspect.cleandoc(defined["__doc__"] or "")
        self.section: str = defined.get("SECTION", "")
        self.variant: bool = defined.get("VARIANT", False)
        self.mistakes = {k: v for k, v in defined.items() if isinstance(v, KnownMistake)}
