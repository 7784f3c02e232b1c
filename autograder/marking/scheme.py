"""What an assignment's points are for, as nbgrader's gradebook and the recorded cases have it."""

import ast
import re
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from IPython.core.inputtransformer2 import TransformerManager
from nbgrader.api import Gradebook

from autograder.course import CourseError
from course_lib.checks.record import Record, dumps, read_record, to_json
from course_lib.files import in_folder
from course_lib.homework.assignment import Assignment, marking, read_notebook

CASES = {"check": "visible", "check_hidden": "hidden"}


@dataclass
class Check:
    record: Record
    function: str
    """The expression that the test cell passes to the check."""
    hidden: bool
    inputs: str


@dataclass
class Question:
    title: str
    points: float
    answer: str
    """The ID of the cell that answers it, if any does."""
    by_hand: bool
    checks: list[Check] = field(default_factory=list)
    asserts: str = ""
    """The rest of its test cell."""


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

    @property
    def points(self) -> float:
        return sum(question.points for question in self.questions.values())


def read_scheme(course: Path, name: str, gradebook: Gradebook) -> Scheme:
    everything = sorted(course.glob("release/[!.]*/[!.]*.ipynb"))
    if [file.stem for file in everything if file.parent.name == name] != [name]:
        raise CourseError(
            f"svm-grader needs {course / 'release' / name} to hold one notebook, {name}.ipynb. "
            "If it has several notebooks, use nbgrader autograde."
        )
    assignments = {f.parent.name: Assignment(f.parent.name, read_notebook(f)) for f in everything}
    released = assignments.pop(name)
    # Only the gradebook's copy of a test cell has its hidden part.
    whole = {cell.name: cell.source for cell in gradebook.find_notebook(name, name).source_cells}
    questions, answer = {}, ""
    for key, cell in released.cells.items():
        kind = marking(cell)
        answer = key if kind.get("solution") else answer
        if kind.get("grade") or kind.get("task"):
            by_hand = bool(kind.get("solution") or kind.get("task"))
            questions[key] = Question(_title(released, key), float(kind.points), answer, by_hand)
            if not by_hand:
                _read_test(questions[key], key, whole[key], course)
            answer = ""
    beside = in_folder(course / "release" / name)
    files = {file.name: file.read() for file in beside if not file.name.endswith(".ipynb")}
    grounds = [
        [cell.source for cell in released.notebook.cells if cell.cell_type == "code"],
        [(key, whole[key], each.points) for key, each in questions.items()],
        [to_json(check.record) for each in questions.values() for check in each.checks],
        files,
    ]
    digest = sha256(repr(grounds).encode()).hexdigest()
    return Scheme(released, list(assignments.values()), questions, files, digest)


def _title(released: Assignment, key: str) -> str:
    name = key.removesuffix("_test")
    text = released.cells.get(f"{name}_text")
    heading = re.search(r"(?m)^#+ (.*) \([\d.]+ points?\)$", text.source) if text else None
    return heading[1].replace("$", "") if heading else name


def _read_test(question: Question, key: str, source: str, course: Path) -> None:
    """Take the checks out of a test cell, so that they can be judged outside the sandbox."""
    try:
        statements = ast.parse(TransformerManager().transform_cell(source)).body
    except SyntaxError as error:
        raise CourseError(f"The master's cell {key} is not valid Python: {error.msg}.") from error
    rest = []
    for statement in statements:
        match statement:
            case ast.Expr(ast.Call(ast.Name(kind), [ast.Constant(str(task)), function], [])) if (
                kind in CASES
            ):
                record = read_record(course / CASES[kind] / f"{task}.json")
                inputs = dumps([case.inputs for case in record.cases])
                hidden = CASES[kind] == "hidden"
                question.checks.append(Check(record, ast.unparse(function), hidden, inputs))
            case _ if any(getattr(node, "id", "") in CASES for node in ast.walk(statement)):
                raise CourseError(
                    f'In the master\'s cell {key}, give each check("task", function) and '
                    'check_hidden("task", function) an unindented line of its own.'
                )
            case _:
                rest.append(ast.unparse(statement))
    question.asserts = "\n".join(rest)
