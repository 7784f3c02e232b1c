"""Set what each question of a master is worth, and keep its prose in step."""

import re
from copy import deepcopy
from pathlib import Path

import nbformat

from autograder.course.folder import masters_in
from course_lib._course.files import write_whole
from course_lib._course.homework.assignment import marking

IN_HEADING = re.compile(r"(?m)^(#+ .*)\([\d.]+ points?\)$")
IN_TITLE = re.compile(r"\*\*Points:\*\* [\d.]+ for code and [\d.]+ for writing")
EACH_PART = "Each part is worth 1 point."


def set_points(folder: Path, points: dict[str, float]) -> None:
    """Of the masters there. Their metadata is the truth, since JupyterLab can edit it too."""
    for file, master in masters_in(folder).items():
        before = deepcopy(master.notebook)
        for name, cell in (master.tests | master.written).items():
            worth = points.get(name, marking(cell).points)
            if worth != marking(cell).points and (text := master.cells.get(f"{name}_text")):
                text.source = text.source.replace(EACH_PART, "The parts count equally.")
            marking(cell).points = int(worth) if worth == int(worth) else worth
            if text := master.cells.get(f"{name}_text"):
                label = f"({worth:g} point{'' if worth == 1 else 's'})"
                text.source = IN_HEADING.sub(rf"\g<1>{label}", text.source)
        writing = sum(marking(cell).points for cell in master.written.values())
        total = f"**Points:** {sum(master.points.values()):g} for code and {writing:g} for writing"
        for cell in master.notebook.cells:
            cell.source = IN_TITLE.sub(total, cell.source)
        if master.notebook != before:
            write_whole(file, nbformat.writes(master.notebook) + "\n")
