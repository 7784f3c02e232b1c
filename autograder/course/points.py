"""Set what each question of a master is worth, and keep its prose in step."""

import re

from course_lib.homework.assignment import Assignment, marking

IN_HEADING = re.compile(r"(?m)^(#+ .*)\([\d.]+ points?\)$")
IN_TITLE = re.compile(r"\*\*Points:\*\* [\d.]+ for code and [\d.]+ for writing")


def set_points(master: Assignment, points: dict[str, float]) -> None:
    """The cells' metadata is the truth, since instructors may also edit it in JupyterLab."""
    for name, cell in (master.tests | master.written).items():
        worth = points.get(name, marking(cell).points)
        marking(cell).points = worth = int(worth) if worth == int(worth) else worth
        if text := master.cells.get(f"{name}_text"):
            label = f"({worth:g} point{'' if worth == 1 else 's'})"
            text.source = IN_HEADING.sub(rf"\g<1>{label}", text.source)
    code = sum(master.points.values())
    writing = sum(marking(cell).points for cell in master.written.values())
    for cell in master.notebook.cells:
        total = f"**Points:** {code:g} for code and {writing:g} for writing"
        cell.source = IN_TITLE.sub(total, cell.source)
