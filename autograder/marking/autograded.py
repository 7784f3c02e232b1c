"""The notebook that formgrader shows: the student's cells, what they printed, and each verdict."""

from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path

import nbformat
from nbformat import NotebookNode, from_dict

from autograder.marking.result import Result
from course_lib._course.checking.calls import Outcome
from course_lib._course.files import write_whole
from course_lib._course.homework.assignment import answers_in, grade_id, read_notebook
from course_lib._course.notebook.job import Report
from course_lib._course.notebook.scoring import Mark


def read_back(file: Path) -> dict[str, str]:
    """The answers that a marker saw, in work that plain nbgrader graded."""
    try:
        return answers_in(read_notebook(file))
    except (OSError, ValueError):
        return {}


def write_autograded(file: Path, notebook: NotebookNode, report: Report, result: Result) -> None:
    shown = deepcopy(notebook)
    for place, cell in enumerate(shown.cells):
        if cell.cell_type == "code":
            mark = result.marks.get(grade_id(cell))
            tested = mark and not cell.metadata.nbgrader.solution
            run = report.cells.get(place, Outcome())
            cell.outputs = list(
                map(from_dict, _verdict(mark) if mark and tested else _outputs(run))
            )
    if result.problem:
        notes = [f"NOT GRADED: {result.problem}", "What follows may not be the student's work."]
    else:
        notes = [mark.doubt for mark in result.marks.values() if mark.doubt] + result.repairs
    if notes:  # in a code cell, since formgrader would render a file's name in Markdown as HTML
        text = "\n".join(f"# {line}" for note in notes for line in note.splitlines())
        shown.cells.insert(0, nbformat.v4.new_code_cell(text, id="from-the-grader"))
    write_whole(file, nbformat.writes(shown))


def _verdict(mark: Mark) -> Iterator[dict[str, object]]:
    if mark.summary or mark.doubt:
        yield _error("CheckFailed", f"✗ {mark.summary or mark.doubt}\n\n{mark.evidence}".strip())
    else:
        yield {"output_type": "stream", "name": "stdout", "text": "✓ Passed."}


def _outputs(run: Outcome) -> Iterator[dict[str, object]]:
    if run.printed:
        yield {"output_type": "stream", "name": "stdout", "text": run.printed}
    for figure in run.figures:
        yield {"output_type": "display_data", "data": {"image/png": figure}, "metadata": {}}
    if run.error:
        yield _error(run.error, f"{run.error}: {run.details}")


def _error(name: str, text: str) -> dict[str, object]:
    return {"output_type": "error", "ename": name, "evalue": "", "traceback": [text]}
