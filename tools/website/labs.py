"""Labs on the site: a picture, which comes alive if its cell needs no more than NumPy."""

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from course_lib.labs.lab import STILL

LAB_NOTE = """```{container} lab-note
A picture of the lab. To move its controls, [run the course](/index.md#running-the-course).
```"""


def with_its_lab(cell: NotebookNode) -> list[NotebookNode]:
    if any(output.get("data", {}).get("text/plain") == STILL for output in cell.get("outputs", [])):
        return [cell, new_markdown_cell(LAB_NOTE)]
    return [cell]
