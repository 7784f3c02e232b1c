"""The file in a learner's folder that holds how their practice went."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from course_lib._course.files import read_stored, write_stored

NAME = "practice.json"


@dataclass
class Attempt:
    kind: str
    variant: str
    score: float
    """The share of its parts that were right when first checked."""


@dataclass
class Mock:
    marks: int
    of: int
    minutes: int


@dataclass
class Results:
    """The oldest first."""

    attempts: list[Attempt]
    mocks: list[Mock]


def read(folder: Path) -> Results:
    def build(attempts: list[Any], mocks: list[Any]) -> Results:
        return Results([Attempt(**each) for each in attempts], [Mock(**each) for each in mocks])

    return read_stored(folder / NAME, build) or Results([], [])


def note(folder: Path, result: Attempt | Mock) -> None:
    results = read(folder)  # afresh, since another notebook may have added to it
    if isinstance(result, Attempt):
        results.attempts.append(result)
    else:
        results.mocks.append(result)
    write_stored(folder / NAME, asdict(results))
