"""The gradebook's copy of an assignment's cells, on which every mark hangs."""

from typing import Any

from nbgrader.api import Gradebook

from autograder.course import CourseError

FIELDS = {
    "grade": ("max_score", "cell_type"),
    "solution": (),
    "task": ("max_score", "cell_type"),
    "source": ("cell_type", "locked", "source", "checksum"),
}
Cells = dict[tuple[str, str, str], dict[str, Any]]
"""The fields of each cell, by its notebook, its kind and its ID."""


def cells_of(gradebook: Gradebook, name: str) -> Cells:
    found = [each for each in gradebook.assignments if each.name == name]
    cells = {
        (notebook.name, kind, cell.name): {field: getattr(cell, field) for field in fields}
        for assignment in found
        for notebook in assignment.notebooks
        for kind, fields in FIELDS.items()
        for cell in getattr(notebook, f"{kind}_cells")
    }
    return dict(sorted(cells.items()))


def require_same_cells(draft: Gradebook, gradebook: Gradebook, name: str) -> None:
    """nbgrader's rule, once there are submissions."""
    if not any(each.submissions for each in gradebook.assignments if each.name == name):
        return
    old, new = cells_of(gradebook, name).keys(), cells_of(draft, name).keys()
    if changed := sorted({cell for _, _, cell in old ^ new}):
        raise CourseError(
            "It has been graded, so no cell with an ID may be added, removed or given another "
            f"type. In the master, undo that for: {', '.join(changed)}."
        )


def copy_cells(draft: Gradebook, gradebook: Gradebook, name: str) -> None:
    """Cells that have marks are updated in place, so the marks stay."""
    assignment = gradebook.update_or_create_assignment(name)
    for notebook in [] if assignment.submissions else list(assignment.notebooks):
        gradebook.remove_notebook(notebook.name, name)
    for notebook in draft.find_assignment(name).notebooks:
        gradebook.update_or_create_notebook(notebook.name, name, kernelspec=notebook.kernelspec)
        # In the notebook's order, by which nbgrader puts back a cell that a student deleted.
        for kind, fields in FIELDS.items():
            save = getattr(gradebook, f"update_or_create_{kind}_cell")
            for cell in getattr(notebook, f"{kind}_cells"):
                save(cell.name, notebook.name, name, **{f: getattr(cell, f) for f in fields})
