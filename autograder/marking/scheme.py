"""What an assignment's points are for, as nbgrader's gradebook and the recorded cases have it."""

from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from nbgrader.api import Gradebook

from autograder.course.cells import added_later
from course_lib._course.checking.record import to_json
from course_lib._course.files import in_folder
from course_lib._course.homework.assignment import Assignment, read_notebook
from course_lib._course.notebook.questions import Question, read_questions


@dataclass
class Scheme:
    released: Assignment
    others: list[Assignment]
    questions: dict[str, Question]
    """By the ID of the cell that carries the points."""
    files: dict[str, bytes]
    """The instructor's, which lie beside the notebook."""
    digest: str
    """Of everything here on which a mark depends."""
    added: set[str]
    """The questions that an earlier student version lacked."""

    @property
    def points(self) -> float:
        return sum(question.points for question in self.questions.values())


def read_scheme(course: Path, name: str, gradebook: Gradebook) -> Scheme:
    everything = sorted(course.glob("release/[!.]*/[!.]*.ipynb"))
    if [file.stem for file in everything if file.parent.name == name] != [name]:
        raise ValueError(
            f"svm-grader needs {course / 'release' / name} to hold one notebook, {name}.ipynb. "
            "If it has several notebooks, use nbgrader autograde."
        )
    assignments = {f.parent.name: Assignment(f.parent.name, read_notebook(f)) for f in everything}
    released = assignments.pop(name)
    # Only the gradebook's copy of a test cell has its hidden part.
    whole = {cell.name: cell.source for cell in gradebook.find_notebook(name, name).source_cells}
    questions = read_questions(released, whole, course / "visible", course / "hidden")
    beside = in_folder(course / "release" / name)
    files = {file.name: file.read() for file in beside if not file.name.endswith(".ipynb")}
    records = [check.record for each in questions.values() for check in each.checks]
    grounds = [
        [cell.source for cell in released.notebook.cells if cell.cell_type == "code"],
        [(key, whole[key], each.points) for key, each in questions.items()],
        [to_json(each.without_probes()) for each in records],
        files,
    ]
    digest = sha256(repr(grounds).encode()).hexdigest()
    added = added_later(course, name)
    return Scheme(released, list(assignments.values()), questions, files, digest, added)
