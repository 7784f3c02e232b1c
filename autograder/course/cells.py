"""Add cells to the gradebook, or remove them, once work is graded. nbgrader refuses both."""

from collections.abc import Collection
from pathlib import Path

from nbformat import NotebookNode
from nbgrader.api import Comment, Grade, GradeCell, Notebook, SolutionCell, SourceCell, TaskCell

from autograder.course.folder import Course, command
from course_lib._course.files import read_stored, write_stored
from course_lib._course.homework.assignment import grade_id, marking

KINDS = {"grade": GradeCell, "solution": SolutionCell, "task": TaskCell}
Cells = dict[tuple[str, str], NotebookNode]
"""By kind and ID. One cell of a notebook has a row in the gradebook for each of its kinds."""


def match_cells(
    course: Course, name: str, notebooks: dict[str, NotebookNode], removing: Collection[str]
) -> None:
    """In one transaction. An answer or a test goes only if its ID is in `removing`, since it may
    have been deleted by accident. Without graded work, nbgrader's own step does the rest."""
    saved = {each.name: each for each in course.saved_notebooks(name)}
    graded = any(each.submissions for each in saved.values())
    if graded and (changed := saved.keys() ^ notebooks.keys()):
        raise ValueError(
            "It has been graded, so no notebook may be added, removed or renamed. "
            f"Undo that for: {', '.join(sorted(changed))}."
        )
    pairs = [(saved[each], _cells(notebooks[each])) for each in saved.keys() & notebooks.keys()]
    gone = {k for old, new in pairs for kind, k in _rows(old).keys() - new.keys() if kind in KINDS}
    if graded and (lost := sorted(gone - set(removing))):
        tasks = dict.fromkeys(key.removesuffix("_test") for key in lost)
        raise ValueError(
            "It has been graded, and an answer or a test has been deleted or given another type. "
            f"In the master, undo that for: {', '.join(lost)}. "
            f"Or, to remove it for good, run: {command('remove', name, *tasks)}"
        )
    fresh = {k for old, new in pairs for kind, k in new.keys() - _rows(old) if kind == "grade"}
    if fresh:  # first, so that a command that is killed cannot forget them
        cells = sorted(fresh | added_later(course.folder, name))
        write_stored(_added_file(course.folder, name), {"cells": cells})
    try:
        for old, new in pairs if graded else ():
            _match(course, old, new)
        course.gradebook.db.commit()
    finally:
        course.gradebook.db.rollback()


def added_later(course: Path, name: str) -> set[str]:
    """The IDs of the cells with points that an earlier student version of the assignment lacked."""
    return read_stored(_added_file(course, name), lambda cells: set(cells)) or set()


def given_by_people(course: Course, name: str, cells: Collection[str]) -> list[list[object]]:
    """A row for each mark or comment on these cells: student, cell, mark, extra credit, comment."""
    rows: list[list[object]] = []
    for work in (each for saved in course.saved_notebooks(name) for each in saved.submissions):
        who = work.student.id
        for grade in work.grades:
            if grade.name in cells and (grade.manual_score is not None or grade.extra_credit):
                rows.append([who, grade.name, grade.manual_score, grade.extra_credit, None])
        for comment in work.comments:
            if comment.name in cells and comment.manual_comment:
                rows.append([who, comment.name, None, None, comment.manual_comment])
    return rows


def _added_file(course: Path, name: str) -> Path:
    return course / "hidden/added" / f"{name}.json"


def _cells(notebook: NotebookNode) -> Cells:
    return {
        (kind, grade_id(cell)): cell
        for cell in notebook.cells
        if any(map(marking(cell).get, (*KINDS, "locked")))  # nbgrader saves no other
        for kind in (*filter(marking(cell).get, KINDS), "source")
    }


def _rows(saved: Notebook) -> dict[tuple[str, str], object]:
    kinds = *KINDS, "source"
    return {(kind, row.name): row for kind in kinds for row in getattr(saved, f"{kind}_cells")}


def _match(course: Course, saved: Notebook, cells: Cells) -> None:
    """Only what makes a row valid. nbgrader's own step then fills in the text and the checksum."""
    db, rows, works = course.gradebook.db, _rows(saved), list(saved.submissions)
    for key in rows.keys() - cells.keys():
        row = rows[key]
        for each in [*getattr(row, "grades", ()), *getattr(row, "comments", ()), row]:
            db.delete(each)
    for (kind, name), cell in cells.items():
        if (kind, name) in rows:
            continue
        fields = {} if kind == "solution" else {"cell_type": cell.cell_type}
        scored = {"max_score": float(marking(cell).points)} if kind in ("grade", "task") else {}
        db.add(row := KINDS.get(kind, SourceCell)(name=name, notebook=saved, **fields, **scored))
        if scored:
            db.add_all(Grade(cell=row, notebook=work) for work in works)
        if kind in ("solution", "task"):
            db.add_all(Comment(cell=row, notebook=work) for work in works)
