"""From the runner's JSON to values of known types and sizes. A student may have forged it."""

from base64 import b64decode, b64encode
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from course_lib._course.checking.calls import Outcome
from course_lib._course.notebook.session import QUIT, Lost

FORGED = (ValueError, TypeError, LookupError, OverflowError, RecursionError)


@dataclass
class CellRun:
    printed: str = ""
    figures: list[str] = field(default_factory=list)
    error: str = ""
    details: str = ""
    value: float | None = None
    lacks: str = ""


def with_files(reply: Any) -> tuple[Any, set[str]]:
    """Every reply also names the files that have been opened."""
    try:
        result, opened = reply
        return result, set(map(str, opened))
    except FORGED as error:
        raise Lost(QUIT) from error


def cell_run(reply: Any) -> CellRun:
    try:
        return CellRun(
            _text(reply["printed"], 10_000),
            [b64encode(b64decode(png[:500_000])).decode() for png in reply["figures"][:4]],
            _text(reply["error"], 40),
            _text(reply["details"], 10_000),
            None if reply["value"] is None else float(reply["value"]),
            _text(reply["lacks"], 100),
        )
    except FORGED as error:
        raise Lost(QUIT) from error


def outcomes(reply: Any, cases: int, parameters: int) -> list[Outcome]:
    """One for each case, or fewer if the last of them says why."""
    positions = {None: None} | {place: place for place in range(parameters)}
    try:
        found = [
            Outcome(
                _value(each["value"]),
                _text(each["error"], 40),
                _text(each["error_details"], 2000),
                positions[each["changed_input"]],
                positions[each["ignored_helper"]],
                _text(each["borrowed"], 60),
                _text(each["printed"], 600),
                _text(each["lacks"], 100),
            )
            for each in reply[:cases]
        ]
        if len(found) == cases or found[-1].error or found[-1].borrowed:
            return found
    except FORGED as error:
        raise Lost(QUIT) from error
    raise Lost(QUIT)


def _text(value: Any, length: int) -> str:
    return str(value)[:length].encode(errors="replace").decode()


def _value(plain: Any) -> Any:
    match plain:
        case {"array": numbers} if (array := np.array(numbers)).dtype.kind in "biuf":
            return array
        case list():
            return [_value(part) for part in plain]
    return None if plain is None else _text(plain, 100)
