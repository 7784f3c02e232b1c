"""What export remembers of an assignment's grade sheet, in the course's sheets/."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from course_lib._course.files import write_whole

FORMAT = 1


@dataclass
class Choices:
    """The instructor's answers. None where there is none."""

    match: str | None = None
    column: str | None = None
    scale: bool | None = None
    lms_deducts: bool | None = None


@dataclass
class Memory:
    choices: Choices = field(default_factory=Choices)
    out_of: float | None = None
    """Of the column for which `scale` was answered."""
    written: dict[str, dict[str, list[float]]] = field(default_factory=dict)
    """By column and student, oldest first. Any of them may be the one that was uploaded."""


def read_memory(course: Path, assignment: str) -> Memory:
    if not (file := memory_file(course, assignment)).exists():
        return Memory()
    try:
        data = json.loads(file.read_bytes())
        if data["format"] == FORMAT:
            return Memory(Choices(**data["choices"]), data["out_of"], data["written"])
    except (ValueError, TypeError, KeyError) as error:
        raise ValueError(f"{file} is damaged. Delete it, and export again.") from error
    raise ValueError(f"{file} is from a later version. Upgrade the course.")


def write_memory(course: Path, assignment: str, memory: Memory) -> None:
    text = json.dumps({"format": FORMAT} | asdict(memory), indent=1)
    write_whole(memory_file(course, assignment), text)


def memory_file(course: Path, assignment: str) -> Path:
    return course / "sheets" / f"{assignment}.json"
