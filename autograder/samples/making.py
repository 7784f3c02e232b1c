"""A synthetic class, as an LMS would hand it over, on which to try the grader before term."""

import ast
import zipfile
from copy import deepcopy
from io import BytesIO
from pathlib import Path
from random import Random
from symtable import symtable

import nbformat

from autograder.course.folder import tasks_of
from autograder.course.solution import DELIMITER
from autograder.intake.download import SAMPLE
from autograder.lms import SYSTEMS
from autograder.sheets.sheet import write_table
from course_lib._course.homework.assignment import Assignment, marking, read_notebook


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


def write_sample_class(course: Path, name: str, folder: Path, size: int, lms: str) -> list[Path]:
    """The download and the grade sheet. One student in ten has some trouble with the file."""
    download, roster = folder / "download.zip", folder / "roster.csv"
    for target in download, roster:
        if target.exists():
            raise ValueError(f"{target} exists. Choose another folder.")
    students = Students(course, name)
    folder.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(download, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(SAMPLE, "svm-grader sample-class made these students up.")
        for n in range(1, size + 1):
            file, content = f"{name}.ipynb", students.notebook(n)
            if n % 10 == 5:
                file, content = _troubled(n // 10, name, content)
            entry = SYSTEMS[lms].SAMPLE_NAME.format(n=n, id=1000 + n, title=name, file=file)
            archive.writestr(entry, content)
    points = sum(marking(cell).get("points", 0) for cell in students.released.notebook.cells)
    *head, line = SYSTEMS[lms].SAMPLE_SHEET
    rows = [[cell.format(title=name, points=points) for cell in row] for row in head]
    for n in range(1, size + 2):  # one more, who handed in nothing
        rows.append([cell.format(n=n, id=1000 + n, points=points) for cell in line])
    write_table(roster, rows)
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
