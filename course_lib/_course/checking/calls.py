"""Call a student's function and note what happens. Nothing here looks at the expected values."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from course_lib._course.checking.borrowing import watching
from course_lib._course.checking.machine import lacking, same_luck
from course_lib._course.guard import FAULTS, Budget, Printed, guarded, own_line

SECONDS = 12.0
"""Of CPU time, for a set of cases. The visible and hidden sets fit in nbgrader's 30 for a cell."""


@dataclass
class Outcome:
    value: Any = None
    error: str = ""
    """The name of the exception raised, if any."""
    error_details: str = ""
    changed_input: int | None = None
    ignored_helper: int | None = None
    """Both are positions among the inputs."""
    borrowed: str = ""
    """A library function that it called, and should not have."""
    printed: str = ""
    lacks: str = ""
    """What it needed and this machine does not have."""


def call_on_each(
    function: Callable[..., Any],
    cases: Iterable[list[Any]],
    allowed: Sequence[str] = (),
    seconds: float | None = None,
) -> list[Outcome]:
    """One outcome for each list of inputs, up to the first that raises or runs out of time."""
    outcomes, budget = [], Budget(seconds or SECONDS)
    with same_luck():
        for inputs in cases:
            outcomes.append(_call(function, inputs, allowed, budget))
            if outcomes[-1].error or outcomes[-1].borrowed:
                break
    return outcomes


def _call(
    function: Callable[..., Any], inputs: list[Any], allowed: Sequence[str], budget: Budget
) -> Outcome:
    arguments = [_Helper(given) if callable(given) else deepcopy(given) for given in inputs]
    outcome, printed, borrowed = Outcome(), Printed(), list[str]()

    def work() -> Any:
        with watching(allowed, borrowed):
            value = function(*arguments)
            lazy = isinstance(value, Iterator)  # such as zip(*pairs)
            return list(islice(value, 100_000)) if lazy else value

    try:
        outcome.value = guarded(work, budget, printed)
    except FAULTS as error:
        outcome.error, outcome.lacks = type(error).__name__, lacking(error)
        outcome.error_details = f"{error}\n{own_line(error, function)}".strip()
    outcome.printed, outcome.borrowed = printed.getvalue(), "".join(borrowed)
    for position, (given, now) in reversed(list(enumerate(zip(inputs, arguments, strict=True)))):
        if isinstance(now, _Helper) and not now.used:
            outcome.ignored_helper = position
        elif isinstance(given, np.ndarray | list) and not _unchanged(given, now):
            outcome.changed_input = position
    return outcome


def _unchanged(given: Any, now: Any) -> bool:
    return repr(given) == repr(now) if isinstance(given, list) else np.array_equal(given, now)


@dataclass
class _Helper:
    """A right function that the check passes in. It takes lists where it expects arrays."""

    function: Callable[..., Any]
    used: bool = False

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        self.used = True
        return self.function(*map(_array, arguments), **{k: _array(v) for k, v in named.items()})


def _array(value: Any) -> Any:
    return np.array(value) if isinstance(value, list | tuple) else value
