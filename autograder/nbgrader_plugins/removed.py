"""Lets plain nbgrader grade work that still has the cells of a task that has been removed."""

from typing import Any

from nbformat import NotebookNode
from nbgrader.converters import Autograde
from nbgrader.preprocessors import OverwriteCells

from course_lib._course.homework.assignment import grade_id, marking


class OverwriteKnownCells(OverwriteCells):
    """nbgrader's own step takes only the ID off an unknown cell, and the next one refuses that."""

    def preprocess_cell(
        self, cell: NotebookNode, resources: Any, cell_index: int
    ) -> tuple[NotebookNode, Any]:
        cell, resources = super().preprocess_cell(cell, resources, cell_index)
        if marking(cell) and not grade_id(cell):
            del cell.metadata["nbgrader"]
        return cell, resources


SANITIZING = [
    OverwriteKnownCells if step is OverwriteCells else step
    for step in Autograde.sanitize_preprocessors.default()
]
"""For the setting Autograde.sanitize_preprocessors."""
