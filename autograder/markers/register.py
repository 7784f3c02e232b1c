"""Whose answer each row of the markers' sheets is. It stays in the course, in markers/."""

from dataclasses import asdict, dataclass
from functools import cache
from hashlib import sha256
from itertools import takewhile
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbgrader.api import Comment, Grade

from autograder.marking.ledger import Ledger
from autograder.marking.result import work_digest
from course_lib._course.files import read_stored, write_stored
from course_lib._course.homework.assignment import grade_id, read_notebook

IDENTIFIER, ANSWER, COMMENT, OUT_OF = "Identifier", "Answer", "Comment", " out of "
MORE = "[This answer is longer than its row. Open the cell to read all of it.]\n"
WHOLE = "Score"
"""The one part of a question whose rubric has none."""


@dataclass
class Row:
    sheet: int
    student: str
    question: str
    answer: str
    """A digest of what the marker was shown."""
    parts: dict[str, float]
    """What each is out of in the sheet. Their sum is scaled to the question's points."""
    score: float | None = None
    comment: str = ""
    """These two are what was last imported from this row."""

    @property
    def columns(self) -> dict[str, float]:
        return {f"{part}{OUT_OF}{most:g}": most for part, most in self.parts.items()}


@dataclass
class Answer:
    """A written one, as it is now."""

    text: str
    grade: Grade
    comment: Comment

    @property
    def digest(self) -> str:
        return sha256(ascii(self.text).encode()).hexdigest()

    @property
    def marked(self) -> bool:
        """By a person. Ledger.enter flags a mark whose answer has been replaced."""
        return self.grade.manual_score is not None and not self.grade.needs_manual_grade


class Register:
    def __init__(self, ledger: Ledger) -> None:
        def build(rows: dict[str, Any]) -> dict[str, Row]:
            return {key: Row(**row) for key, row in rows.items()}

        self.ledger, self._place = ledger, Path("markers", f"{ledger.name}.json")
        self.rows = read_stored(ledger.course / self._place, build) or {}
        """By identifier, the oldest first."""
        self.answers = cache(self._answers)

    def save(self, course: Path) -> None:
        rows = {key: asdict(row) for key, row in self.rows.items()}
        write_stored(course / self._place, {"rows": rows})

    def sheet_file(self, number: int) -> Path:
        """From the course's folder."""
        return Path("exports", f"{self.ledger.name}-marks-{number}.xlsx")

    def history(self, student: str, question: str) -> list[Row]:
        return [r for r in self.rows.values() if (r.student, r.question) == (student, question)]

    def _answers(self, student: str) -> dict[str, Answer] | None:
        """By question. None unless the work that is there now has been graded."""
        ledger = self.ledger
        result, submission = ledger.result(student), ledger.submission(student)
        if not (result and submission) or result.problem:
            return None
        if result.work != work_digest(ledger.folder(student)):
            return None
        (notebook,) = submission.notebooks
        comments = {comment.name: comment for comment in notebook.comments}
        if not (file := ledger.folder(student, "autograded") / f"{ledger.name}.ipynb").exists():
            return None
        cells = read_notebook(file).cells
        return {
            name: Answer(self._in_full(name, text, cells), grade, comments[name])
            for grade in notebook.grades
            if (text := result.answers.get(name := grade.name)) is not None
        }

    def _in_full(self, name: str, text: str, cells: list[NotebookNode]) -> str:
        """With the cells that the student added beside it, in which an answer often goes on."""
        released = {cell.source for cell in self.ledger.scheme.released.notebook.cells}

        def added(side: list[NotebookNode]) -> list[str]:
            own = takewhile(lambda c: not (grade_id(c) or c.source in released - {""}), side)
            return [cell.source for cell in own if cell.source.strip()]

        at = list(map(grade_id, cells)).index(name)
        return "\n\n".join([*added(cells[:at][::-1])[::-1], text, *added(cells[at + 1 :])])
