"""A synthetic class, as an LMS would hand it over, on which to try the grader before term."""

import ast
import csv
import zipfile
from copy import deepcopy
from datetime import UTC, datetime, timedelta
from io import BytesIO
from pathlib import Path
from random import Random
from symtable import symtable
from zoneinfo import ZoneInfo

import nbformat

from autograder.course.folder import tasks_of
from autograder.course.solution import DELIMITER
from autograder.intake.download import SAMPLE
from autograder.lms import brightspace
from autograder.marking.ledger import Ledger
from autograder.samples.formats import FORMATS, Entry, points_possible
from autograder.sheets.sheet import write_table
from course_lib._course.files import write_whole
from course_lib._course.homework.assignment import Assignment, marking, read_notebook

DUE = datetime(2027, 1, 15, 23, 59)
"""Around which the work comes in, unless the assignment has a due date."""


class Students:
    """Notebooks in which each task is right, blank, or one of its known mistakes."""

    def __init__(self, course: Path, name: str) -> None:
        master, self.released = (
            Assignment(name, read_notebook(course / folder / name / f"{name}.ipynb"))
            for folder in ("source", "release")
        )
        answers = {k: cell for k, cell in master.cells.items() if marking(cell).get("solution")}
        self.right = {key: DELIMITER.sub("", cell.source) for key, cell in answers.items()}
        self.right |= dict.fromkeys(master.written, "A sample answer, for you to mark.")
        files = tasks_of(course, name)
        self.wrong = {key: mistakes_in(files[key]) for key in answers if key in files}

    def notebook(self, n: int) -> bytes:
        random, work = Random(n), deepcopy(self.released)
        skill = random.uniform(0.45, 1.1)
        for key, right in self.right.items():
            wrong = list(self.wrong.get(key, {}).values())
            if random.random() < skill:
                work.cells[key].source = right
            elif wrong and random.random() < 0.8:  # the first of a task's mistakes is the commonest
                weights = [0.5**place for place in range(len(wrong))]
                (work.cells[key].source,) = random.choices(wrong, weights)
        return nbformat.writes(work.notebook).encode()


def write_sample_class(ledger: Ledger, folder: Path, size: int, lms: str) -> list[Path]:
    """The download and the grade sheet. In ten students, one has a bad file and one is late."""
    download, roster = folder / "download.zip", folder / "roster.csv"
    for target in download, roster:
        if target.exists():
            raise ValueError(f"{target} exists. Choose another folder.")
    name, points, rows = ledger.name, ledger.scheme.points, []
    students, zone = Students(ledger.course, name), ZoneInfo(ledger.terms.zone or "UTC")
    due = ledger.due.replace(tzinfo=UTC).astimezone(zone) if ledger.due else DUE
    with zipfile.ZipFile(packed := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(SAMPLE, "svm-grader sample-class made these students up.")
        if lms == "brightspace":
            archive.writestr(brightspace.INDEX, f"<html><body><h1>{name}</h1></body></html>")
        for n in range(1, size + 1):
            file, content = f"{name}.ipynb", students.notebook(n)
            if n % 10 == 5:
                file, content = _troubled(n // 10, name, content)
            late = 3 + n % 40 // 2 if n % 10 == 8 else 0
            time = due + timedelta(minutes=60 * late or -(90 + 97 * n % 3000))
            files, row = FORMATS[lms](Entry(n, name, points, time, late, file, content))
            rows.append(list(row.values()))
            for entry, data in files.items():
                archive.writestr(entry, data)
    _, absent = FORMATS[lms](Entry(size + 1, name, points, due))  # who handed in nothing
    head = [list(absent), *([points_possible(list(absent), points)] if lms == "canvas" else [])]
    write_whole(download, packed.getvalue())
    quoting = csv.QUOTE_ALL if lms == "blackboard" else csv.QUOTE_MINIMAL
    write_table(roster, [*head, *rows, list(absent.values())], quoting=quoting)
    return [download, roster]


def mistakes_in(task: Path) -> dict[str, str]:
    """Each known mistake as a cell that a student might have written."""
    module = {each: _defined(each) for each in ast.parse(task.read_bytes()).body}
    cells = {}
    for statement in module:
        if isinstance(statement, ast.FunctionDef) and any(
            ast.unparse(each).startswith("mistake(") for each in statement.decorator_list
        ):
            kept = deepcopy([*_needed_by(statement, module), statement])
            renamed = {task.stem: f"_{task.stem}", statement.name: task.stem}
            for node in (node for each in kept for node in ast.walk(each)):
                if isinstance(node, ast.FunctionDef):
                    node.name, node.decorator_list = renamed.get(node.name, node.name), []
                elif isinstance(node, ast.Name):
                    node.id = renamed.get(node.id, node.id)
            cells[statement.name] = "\n\n".join(map(ast.unparse, kept))
    return cells


def _needed_by(function: ast.FunctionDef, module: dict[ast.stmt, set[str]]) -> list[ast.stmt]:
    needed: list[ast.stmt] = [function]
    for statement in needed:
        nodes = list(ast.walk(statement))
        parameters = {node.arg for node in nodes if isinstance(node, ast.arg)}
        used = {node.id for node in nodes if isinstance(node, ast.Name)} - parameters - {"mistake"}
        needed += [each for each in module if each not in needed and module[each] & used]
    return [each for each in module if each in needed[1:]]


def _defined(statement: ast.stmt) -> set[str]:
    symbols = symtable(ast.unparse(statement), "task", "exec").get_symbols()
    return {each.get_name() for each in symbols if each.is_assigned() or each.is_imported()}


def _troubled(kind: int, name: str, content: bytes) -> tuple[str, bytes]:
    with zipfile.ZipFile(packed := BytesIO(), "w") as archive:
        archive.writestr(f"homework/{name} (1).ipynb", content)
    stripped = nbformat.reads(content.decode(), 4)
    for cell in stripped.cells:
        cell.metadata = {}
    troubles = [
        ("homework.zip", packed.getvalue()),
        (f"{name}.ipynb", content[: len(content) // 2]),
        ("Copy of my notebook.ipynb", nbformat.writes(stripped).encode()),
        (f"{name}.pdf", b"%PDF-1.7\n"),
    ]
    return troubles[kind % len(troubles)]
