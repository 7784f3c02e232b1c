"""What grading found in one submission. It is kept in results/, which only instructors may see."""

import json
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from pathlib import Path

from autograder.intake.archives import MAX_BYTES
from autograder.intake.download import TIMESTAMP, read_origin
from course_lib._course.files import in_folder, write_whole
from course_lib._course.notebook.scoring import Mark

FORMAT = 1


@dataclass
class Result:
    work: str = ""
    tests: str = ""
    options: dict[str, float | bool] = field(default_factory=dict)
    """While these three stay the same, the submission need not be run again."""
    problem: str = ""
    """Why there are no marks at all."""
    marks: dict[str, Mark] = field(default_factory=dict)
    answers: dict[str, str] = field(default_factory=dict)
    repairs: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    """From the student's own cells."""
    changes: dict[str, list[float | None]] = field(default_factory=dict)
    """The old and the new mark, for each that this result changed."""

    @property
    def troubled(self) -> bool:
        return bool(self.problem) or any(mark.doubt for mark in self.marks.values())


def work_digest(folder: Path) -> str:
    digest = sha256(read_origin(folder).problem.encode())
    for file in in_folder(folder):
        if file.name != TIMESTAMP:
            digest.update(repr((file.name, file.size)).encode())
            digest.update(file.read() if file.size <= MAX_BYTES else b"")
    return digest.hexdigest()


def read_result(course: Path, assignment: str, student: str) -> Result | None:
    if not (file := _file(course, assignment, student)).exists():
        return None
    try:
        data = json.loads(file.read_bytes())
    except ValueError:  # a power cut can leave it empty, and grading again restores it
        return None
    if (found := data.pop("format")) != FORMAT:
        raise ValueError(f"{file} has format {found}, not {FORMAT}. Upgrade the course.")
    return Result(**data | {"marks": {key: Mark(**mark) for key, mark in data["marks"].items()}})


def write_result(course: Path, assignment: str, student: str, result: Result) -> None:
    text = json.dumps({"format": FORMAT} | asdict(result), indent=1)
    write_whole(_file(course, assignment, student), text)


def _file(course: Path, assignment: str, student: str) -> Path:
    return course / "results" / assignment / f"{student}.json"
