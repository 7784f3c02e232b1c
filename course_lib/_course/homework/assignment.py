"""An assignment as nbgrader released it, and how to recognize a student's copy of one."""

import re
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from course_lib._course.contents import ASSIGNMENTS

CHECK = re.compile(r"""(?m)^check\(\s*["'](\w+)["']""")
DEFINITION = re.compile(r"(?m)^(?:def +|(?=\w+ *= *lambda\b))(\w+)")


def marking(cell: NotebookNode) -> NotebookNode:
    return cell.metadata.get("nbgrader") or NotebookNode()


def grade_id(cell: NotebookNode) -> str:
    return marking(cell).get("grade_id", "")


@dataclass
class Assignment:
    name: str
    notebook: NotebookNode

    @property
    def cells(self) -> dict[str, NotebookNode]:
        return {grade_id(cell): cell for cell in self.notebook.cells if grade_id(cell)}

    @property
    def tests(self) -> dict[str, NotebookNode]:
        """The cell that carries each task's points."""
        graded = (cell for cell in self.cells.values() if marking(cell).get("grade"))
        return {found[1]: cell for cell in graded if (found := CHECK.search(cell.source))}

    @property
    def points(self) -> dict[str, float]:
        return {task: marking(cell).points for task, cell in self.tests.items()}

    @property
    def written(self) -> dict[str, NotebookNode]:
        """The answers that a person marks."""
        return {
            name: cell
            for name, cell in self.cells.items()
            if marking(cell).get("grade") and marking(cell).get("solution")
        }

    @property
    def functions(self) -> dict[str, str]:
        """The name of each function to be written, and the cell for it."""
        answers = (cell for cell in self.cells.values() if marking(cell).get("solution"))
        return {name: grade_id(cell) for cell in answers for name in defined_in(cell)}

    def likeness(self, notebook: NotebookNode) -> float:
        """The share of this assignment's functions, or else of its cells, that the notebook has."""
        code = [cell for cell in notebook.cells if cell.cell_type == "code"]
        names = {name for cell in code for name in (*defined_in(cell), *CHECK.findall(cell.source))}
        graded = {name for name, cell in self.cells.items() if marking(cell).get("grade")}
        pairs = (self.functions.keys(), names), (graded, set(map(grade_id, notebook.cells)))
        return max(len(own & found) / max(len(own), 1) for own, found in pairs)


def answers_in(notebook: NotebookNode) -> dict[str, str]:
    return {grade_id(cell): cell.source for cell in notebook.cells if marking(cell).get("solution")}


def defined_in(cell: NotebookNode) -> list[str]:
    return DEFINITION.findall(cell.source) if cell.cell_type == "code" else []


def read_notebook(file: Path) -> NotebookNode:
    try:
        return nbformat.reads(file.read_text(encoding="utf-8-sig"), 4)
    except (ValueError, AttributeError, TypeError, nbformat.ValidationError) as error:
        raise ValueError(
            f"{file.name} is not a whole Jupyter notebook. Save it from JupyterLab, as .ipynb."
        ) from error


def released() -> list[Assignment]:
    return [Assignment(file.stem, read_notebook(file)) for file in ASSIGNMENTS]


def recognize(notebook: NotebookNode, among: list[Assignment]) -> Assignment | None:
    """By content, because students rename files and some editors drop the cells' metadata."""
    best = max(among, key=lambda assignment: assignment.likeness(notebook), default=None)
    return best if best and best.likeness(notebook) >= 0.5 else None
