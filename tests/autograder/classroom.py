"""A course of a1 with a class in it, driven through the instructor's commands."""

import csv
import json
import shutil
import sys
import zipfile
from copy import deepcopy
from io import BytesIO
from pathlib import Path

import nbformat
import pytest
from nbgrader.api import Gradebook

from autograder.course.folder import ASSIGNMENTS
from course_lib._course.files import write_whole
from course_lib._course.homework.assignment import Assignment
from tests.autograder.students import filled_in, grader, solution

A1 = "a1_perceptron"
FILE = f"{A1}.ipynb"
FULL, LESS_HINGE = 23, 21
"""The points for code, and what is left without hinge_loss."""
SUMMED = "def hinge_loss(scores, y):\n    return np.sum(np.maximum(0, 1 - y * scores))"
needs_sandbox = pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("bwrap"), reason="needs Linux and bubblewrap"
)


class Classroom:
    def __init__(self, course, folder):
        self.folder, self.course = folder, shutil.copytree(course, folder / "cours d'été")

    def work(self, **answers):
        """Right, apart from the answers given, and with the written question left blank."""
        right = solution(self.course, A1)
        del right["a1_written"]
        return Work(filled_in(self.course, A1, right | answers))

    def blank(self):
        return Work(filled_in(self.course, A1, {}))

    def hand_in(self, student, files):
        folder = self.course / "submitted" / student / A1
        shutil.rmtree(folder, ignore_errors=True)
        for name, content in (files if isinstance(files, dict) else {FILE: files}).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(bytes(content))
        return folder

    def result(self, student):
        return json.loads((self.course / "results" / A1 / f"{student}.json").read_bytes())

    def download(self, files, name="download.zip"):
        (self.folder / name).write_bytes(zipped(files))
        return self.folder / name

    def run(self, command, *arguments, status=0):
        result = grader(command, "a1", *arguments, "--course", self.course)
        if not isinstance(result.exception, SystemExit | None):
            raise result.exception
        assert status in (None, result.exit_code), result.output
        return result.output

    def rows(self):
        self.run("export", "--unmarked-as-zero", status=None)
        return {row["student"]: row for row in table(self.course / "exports" / f"{A1}.csv")}

    def totals(self):
        return {
            who: float(row["total"]) if row["total"] else None for who, row in self.rows().items()
        }

    def feedback(self, student):
        return (self.course / "feedback" / student / A1 / f"{A1}.html").read_text("utf-8")

    def gradebook(self):
        return Gradebook(f"sqlite:///{self.course / 'gradebook.db'}", "svm")

    def points(self, task):
        with self.gradebook() as book:
            return book.find_grade_cell(f"{task}_test", A1, A1).max_score

    def mark_by_hand(self, student, **scores):
        with self.gradebook() as book:
            for cell, score in scores.items():
                grade = book.find_grade(cell, A1, A1, student)
                grade.manual_score, grade.needs_manual_grade = score, False
            book.db.commit()

    def edit(self, path, old, new):
        text = (file := self.course / path).read_text("utf-8")
        assert old in text
        file.write_text(text.replace(old, new, 1), "utf-8")


class Work:
    """A notebook, with the things that students do to one."""

    def __init__(self, assignment):
        self.notebook, self.cells = assignment.notebook, dict(assignment.cells)

    def __bytes__(self):
        return nbformat.v4.writes(self.notebook).encode()

    def add(self, source, after="setup", kind=nbformat.v4.new_code_cell):
        self.notebook.cells.insert(self._place(after) + 1, kind(source))
        return self

    def delete(self, *names):
        for name in names:
            del self.notebook.cells[self._place(name)]
        return self

    def move(self, name, after):
        self.delete(name).notebook.cells.insert(self._place(after) + 1, self.cells[name])
        return self

    def duplicate(self, name, source=None):
        copy = deepcopy(self.cells[name])
        copy.update(id="copy", source=source or copy.source)
        self.notebook.cells.insert(self._place(name) + 1, copy)
        return self

    def change(self, name, **fields):
        self.cells[name].update(fields)
        return self

    def tag(self, name, tag):
        self.cells[name].metadata.tags = [tag]
        return self

    def stripped(self):
        for place, cell in enumerate(self.notebook.cells):
            cell.update(metadata={}, id=f"new-{place}")
        return self

    def _place(self, name):
        return next(n for n, cell in enumerate(self.notebook.cells) if cell is self.cells[name])


def add_shortened(course, name, tasks, *options):
    """Add an assignment with only these tasks and no plots, which is quicker to build and run."""
    master = Assignment(name, nbformat.read(ASSIGNMENTS / name / f"{name}.ipynb", 4))
    kept = "title", "setup", f"{name[:2]}_written", *tasks
    master.notebook.cells = [cell for key, cell in master.cells.items() if key.startswith(kept)]
    write_whole(course / "hidden/seed.txt", str(2**100))
    write_whole(course / "source" / name / f"{name}.ipynb", nbformat.writes(master.notebook))
    for file in (f"{name}/{task}.py" for task in tasks):
        write_whole(course / "tasks" / file, (ASSIGNMENTS / file).read_bytes())
    result = grader("init", course, "-a", name, *options)
    assert result.exit_code == 0, result.output


def hinge(*lines):
    """A right answer to hinge_loss, with these lines at the start of the function."""
    body = [*lines, "return np.mean(np.maximum(0, 1 - y * scores))"]
    return "\n    ".join(["def hinge_loss(scores, y):", *body])


def zipped(files):
    with zipfile.ZipFile(packed := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, bytes(content))
    return packed.getvalue()


def table(file):
    with Path(file).open(encoding="utf-8-sig", newline="") as text:
        return list(csv.DictReader(text))
