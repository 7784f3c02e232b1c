"""A master's own solution must pass its tests, before anyone else is held to them."""

from copy import deepcopy
from pathlib import Path

import nbformat
from nbgrader.api import Gradebook

from autograder.course import CourseError
from autograder.course.folder import CASES, files_in
from course_lib._course.homework.assignment import Assignment, marking, read_notebook
from course_lib._course.notebook import trial
from course_lib._course.notebook.names import names_in
from course_lib._course.notebook.questions import read_questions
from course_lib._course.notebook.reading import read_cells
from course_lib._course.notebook.rebuild import rebuild


def require_passing(file: Path, master: Assignment, draft: Path, gradebook: Gradebook) -> None:
    """Marks the draft's student version, filled in with the master's answers, as a student's is.

    A question that is worth nothing may fail, since that is how a faulty one is voided.
    """
    folder = draft / "release" / master.name
    released = Assignment(master.name, read_notebook(folder / file.name))
    for key, cell in released.cells.items():
        if marking(cell).get("grade") and "check_hidden" in names_in(cell.source).read:
            raise CourseError(f"The cell {key} has a check_hidden outside ### BEGIN HIDDEN TESTS.")
    cells = gradebook.find_notebook(file.stem, master.name).source_cells
    tests = {cell.name: cell.source for cell in cells}
    questions = read_questions(released, tests, *(draft / kind for kind in CASES))
    files = {name: each.read_bytes() for name, each in files_in(folder).items()}
    result = trial.mark(rebuild(_solved(released, master), released), questions, files)
    if result.report.problem:
        raise CourseError(f"The master could not be run. {result.report.problem}")
    for key, mark in result.marks.items():
        question, cause = questions[key], mark.doubt or mark.summary
        if cause and question.points and not question.by_hand:
            words = " ".join([cause, *result.errors[:1]])
            raise CourseError(f"The master's own solution fails {key}: {words}")


def _solved(released: Assignment, master: Assignment) -> nbformat.NotebookNode:
    work, answers = deepcopy(released), master.cells
    for key, cell in work.cells.items():
        if marking(cell).get("solution") and key in answers:
            cell.source = answers[key].source
    return read_cells(nbformat.writes(work.notebook).encode())
