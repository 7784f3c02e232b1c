"""The notebook that formgrader shows: the student's cells, what they printed, and each verdict."""

from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path

import nbformat
from nbformat import NotebookNode, from_dict

from autograder.marking.result import Result
from course_lib._course.checking.calls import Outcome
from course_lib._course.files import write_whole
from course_lib._course.homework.assignment import answers_in, grade_id, marking, read_notebook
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
        if grade_id(cell) in result.marks and not marking(cell).get("solution"):
            run = _verdict(result.marks[grade_id(cell)])
        else:
            run = report.cells.get(place, Outcome())
        if cell.cell_type == "code":
            cell.outputs = from_dict(list(_outputs(run)))
    if result.problem:
        notes = [f"NOT GRADED: {result.problem}", "What follows may not be the student's work."]
    else:
        notes = [mark.doubt for mark in result.marks.values() if mark.doubt] + result.repairs
    if notes:  # in a code cell, since formgrader would render a file's name in Markdown as HTML
        text = "\n".join(f"# {line}" for note in notes for line in note.splitlines())
        shown.cells.insert(0, nbformat.v4.new_code_cell(text, id="from-the-grader"))
    write_whole(file, nbformat.writes(shown))


def _verdict(mark: Mark) -> Outcome:
    """What a test cell shows in place of its own output."""
    if mark.points and mark.summary:  # partial credit, or a mark that was kept or granted
        return Outcome(printed=f"{mark.summary}\n\n{mark.evidence}".strip())
    if cause := mark.summary or mark.doubt:
        return Outcome(error="CheckFailed", details=f"✗ {cause}\n\n{mark.evidence}".strip())
    return Outcome(printed="✓ Passed.")


def _outputs(run: Outcome) -> Iterator[dict[str, object]]:
    if run.printed:
        yield {"output_type": "stream", "name": "stdout", "text": run.printed}
    for figure in run.figures:
        yield {"output_type": "display_data", "data": {"image/png": figure}, "metadata": {}}
    if run.error:
        text = f"{run.error}: {run.details}"
        yield {"output_type": "error", "ename": run.error, "evalue": "", "traceback": [text]}
