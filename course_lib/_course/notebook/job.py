"""A notebook as a pure job: cells and inputs in, outputs and plain arrays out."""

from base64 import b64decode, b64encode
from collections import Counter
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

import numpy as np

from course_lib._course.checking.calls import Outcome
from course_lib._course.guard import NO_VERDICT, QUIT, TOO_SLOW
from course_lib._course.notebook.session import Launch, Lost, Session, session, unconfined

GRACE = 2
"""Seconds for the runner to stop a step by itself, before it is killed."""
SECONDS_IN_ALL = 900
LENGTHS = {"error": 40, "borrowed": 60, "lacks": 100, "printed": 10_000, "details": 2500}
"""The short ones reach feedback on hidden cases, so they must not have room for an input."""


@dataclass(eq=False)
class Cell:
    place: int
    source: str
    seconds: float
    tested: bool = False
    """A later call may ask for the names as they are after it."""


@dataclass(eq=False)
class Call:
    place: int
    source: str
    """An expression for the function."""
    seconds: float
    number: int
    """Among the checks of the test cell at that place."""
    cases: list[str]
    """Each as JSON: pairs of a name and an input."""
    allowed: list[str]
    late: bool
    """It comes after all the cells, with the names as they were at its place."""


@dataclass
class Job:
    steps: list[Cell | Call]
    files: dict[str, bytes] = field(default_factory=dict)


@dataclass
class Report:
    cells: dict[int, Outcome] = field(default_factory=dict)
    calls: dict[tuple[int, int], list[Outcome]] = field(default_factory=dict)
    """By place and number."""
    opened: set[str] = field(default_factory=set)
    """Which of the job's files the code read."""
    problem: str = ""
    """Why the job could not be finished. It is then no ground for a mark."""


def execute(job: Job, launch: Launch = unconfined) -> Report:
    """If a step kills Python or cannot be stopped, it gets a strike, and a new process goes through
    the steps again. Where the machine may be the cause, it first gets one more try."""
    report, deadline = Report(), monotonic() + SECONDS_IN_ALL
    results: dict[Cell | Call, list[Outcome]] = {}
    strikes, retried = Counter[Cell | Call](), set()
    while True:
        try:
            with session(launch, job.files) as runner:
                for step in job.steps:
                    if monotonic() > deadline:
                        raise OSError(f"It was still running after {SECONDS_IN_ALL} seconds.")
                    if outcomes := _take(step, runner, strikes, report.opened):
                        results.setdefault(step, outcomes)
                        strikes[step] += outcomes[-1].error == TOO_SLOW
                    report.opened &= job.files.keys()
            break
        except OSError as error:
            return Report(problem=str(error))
        except Lost as lost:
            if str(lost) in NO_VERDICT and step not in retried:
                retried.add(step)
                continue
            if strikes[step] >= 2:
                return Report(problem="An earlier cell keeps stopping Python, at no fixed place.")
            if not strikes[step]:
                results[step] = [Outcome(error=str(lost))]
            strikes[step] += 1
    report.cells = {s.place: each[0] for s, each in results.items() if isinstance(s, Cell)}
    report.calls = {(s.place, s.number): each for s, each in results.items() if isinstance(s, Call)}
    return report


def _take(
    step: Cell | Call, runner: Session, strikes: Counter[Cell | Call], opened: set[str]
) -> list[Outcome]:
    """After one strike a call is left out, and of a cell only the definitions run. Then nothing."""
    if isinstance(step, Cell):
        source = step.source if strikes[step] < 2 else ""
        request, due = {"do": "run", "source": source, "definitions_only": strikes[step] > 0}, 1
    elif any(isinstance(other, Call) and other.place == step.place for other in +strikes):
        return []  # the cell's points are lost already
    else:
        request, due = {"do": "call"}, len(step.cases)
    reply = runner.ask(step.seconds + GRACE, vars(step) | request)
    try:
        outcomes = [_outcome(**fields) for fields in reply["outcomes"][:due]]
        opened.update(map(str, reply["opened"]))
        last = outcomes[-1]
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError) as error:
        raise Lost(QUIT) from error
    if last.error in NO_VERDICT:
        raise Lost(last.error)
    if len(outcomes) < due and not (last.error or last.borrowed):
        raise Lost(QUIT)
    return outcomes


def _outcome(value: Any, figures: Any, **texts: Any) -> Outcome:
    """With values of known types and sizes, since a student may have forged the reply."""
    return Outcome(
        _value(value),
        [b64encode(b64decode(png[:500_000])).decode() for png in figures[:4]],
        **{name: _text(text, LENGTHS.get(name, 100)) for name, text in texts.items()},
    )


def _text(value: Any, length: int) -> str:
    return str(value)[:length].encode(errors="replace").decode()


def _value(plain: Any) -> Any:
    match plain:
        case None | float():
            return plain
        case {"array": numbers} if (array := np.array(numbers)).dtype.kind in "biuf":
            return array
        case list():
            return [_value(part) for part in plain]
    return _text(plain, 100)
