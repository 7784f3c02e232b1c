"""A written question's rubric, which is its answer cell in the master."""

import re
from dataclasses import dataclass
from pathlib import Path
from string import ascii_lowercase

from autograder.course.solution import DELIMITER
from course_lib._course.homework.assignment import Assignment, read_notebook

PART = re.compile(r"(?m)^\**\(([a-z])\)\**(?: +\**\((\d+(?:\.\d+)?) points?\))?")
EQUAL = "One point for each part"


@dataclass
class Rubric:
    question: str
    text: str
    """Both are in Markdown."""

    @property
    def parts(self) -> dict[str, float]:
        """What each is worth, by its label. None count unless the rubric says that of them all."""
        found = PART.findall(self.text)
        letters, stated = "".join(each[0] for each in found), [each[1] for each in found]
        if self.text.startswith(EQUAL) and not any(stated):
            stated = ["1"] * len(found)
        worth = [float(each or 0) for each in stated]
        if len(found) < 2 or not ascii_lowercase.startswith(letters) or not all(worth):
            return {}
        return {f"({letter})": each for letter, each in zip(letters, worth, strict=True)}


def read_rubrics(course: Path, assignment: str, notebook: str) -> dict[str, Rubric]:
    """By the ID of the answer's cell."""
    file = course / "source" / assignment / f"{notebook}.ipynb"
    master, rubrics = Assignment(assignment, read_notebook(file)), {}
    for name, cell in master.written.items():
        above = master.notebook.cells[: master.notebook.cells.index(cell)]
        # Never a cell of code, nor another answer: it could hold a solution or a hidden test.
        prose = [c for c in above[-1:] if c.cell_type == "markdown"]
        prose = [c for c in prose if c not in master.written.values()]
        asked = master.cells.get(f"{name}_text") or next(iter(prose), None)
        text = DELIMITER.sub("", cell.source).strip()
        text = f"```\n{text}\n```" if cell.cell_type == "code" else text
        rubrics[name] = Rubric(asked.source if asked else "", text)
    return rubrics
