"""Notebooks as students would hand them in, and nbgrader as an instructor would run it."""

import nbformat
from click.testing import CliRunner
from nbgrader.api import Gradebook

from autograder.commands.cli import main
from course_lib._course.homework.assignment import Assignment, marking
from tests.autograder import warm


def grader(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def nbgrader(course, *arguments):
    status, printed = warm.run("nbgrader", arguments, course)
    assert status == 0, printed
    return printed


def version(course, folder, name):
    return Assignment(name, nbformat.read(course / folder / name / f"{name}.ipynb", 4))


def solution(course, name):
    cells = version(course, "source", name).cells
    return {key: cell.source for key, cell in cells.items() if marking(cell).solution}


def filled_in(course, name, answers):
    work = version(course, "release", name)
    for key, source in answers.items():
        work.cells[key].source = source
    return work


def submit(course, student, work):
    target = course / "submitted" / student / work.name / f"{work.name}.ipynb"
    target.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(work.notebook, target)
    return target


def marks(course, student, name):
    with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as gradebook:
        grades = gradebook.find_submission_notebook(name, name, student).grades
        return {grade.name.removesuffix("_test"): grade.auto_score for grade in grades}
