"""What grading found in one submission. It is kept in results/, which only instructors may see."""

from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any

from autograder.intake.archives import MAX_BYTES
from autograder.intake.download import TIMESTAMP, read_origin
from course_lib._course.files import Damaged, in_folder, read_stored
from course_lib._course.notebook.scoring import Mark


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
    worth: dict[str, float] = field(default_factory=dict)
    """Each question's points at the time. The next three hold shares of a question's points."""
    kept: dict[str, float] = field(default_factory=dict)
    """Earned on earlier tests, and kept by the instructor's decision."""
    owed: dict[str, float] = field(default_factory=dict)
    """Earned on earlier tests, for a question that is in doubt or void. No loss shows yet."""
    unseen: dict[str, float | None] = field(default_factory=dict)
    """Given for questions that were added after this work was done. None until that is decided."""

    def mark(self, key: str) -> Mark:
        return self.marks.get(key, Mark(None))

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


def result_file(course: Path, assignment: str, student: str) -> Path:
    return course / "results" / assignment / f"{student}.json"


def read_result(file: Path) -> Result | None:
    def build(marks: dict[str, Any], **rest: Any) -> Result:
        return Result(marks={key: Mark(**mark) for key, mark in marks.items()}, **rest)

    try:
        return read_stored(file, build)
    except Damaged:  # a power cut can leave it empty, and grading again restores it
        return None
