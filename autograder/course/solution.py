"""A worked solution, for a learner with nobody to ask."""

import re
from pathlib import Path
from textwrap import fill, indent

from autograder.course.folder import (
    ASSIGNMENTS,
    assignment_names,
    masters_in,
    require_course,
    task_file,
)
from autograder.course.recording import reread
from autograder.task import Task

DELIMITER = re.compile(r"(?m)^ *### (BEGIN|END) SOLUTION *\n?")


def worked_solution(name: str, course: Path | None = None) -> str:
    """The course's version, or else the project's."""
    if course:
        require_course(course)
    source, tasks = (course / "source", course / "tasks") if course else (ASSIGNMENTS, ASSIGNMENTS)
    lines = [f"There is no task {name!r}. The tasks are:"]
    for assignment in assignment_names(source):
        try:
            masters = masters_in(source / assignment)
        except ValueError as error:
            lines.append(f"  {assignment}: {error}")
            continue
        for master in masters.values():
            if name in master.written:
                return f"{name}, a model answer\n\n{_wrapped(master.written[name].source)}"
            if name in master.tests and name in master.cells:
                task = Task(task_file(tasks, assignment, name))
                return _explained(task, assignment, master.cells[name].source)
            lines.append(f"  {assignment}: {', '.join(master.tests | master.written)}")
    raise ValueError("\n".join(lines))


def _explained(task: Task, assignment: str, answer: str) -> str:
    code = indent(DELIMITER.sub("", answer).strip(), "    ")
    slips = [_wrapped(f"- {known.advice}", "  ") for known in task.mistakes.values()]
    paragraphs = [f"{task.name}, in {assignment}", code, _wrapped(task.explanation)]
    paragraphs += ["A solution is wrong if:\n" + "\n".join(slips) if slips else ""]
    return "\n\n".join(filter(None, [*paragraphs, reread(task.section)]))


def _wrapped(text: str, hanging: str = "") -> str:
    return "\n\n".join(fill(part, 88, subsequent_indent=hanging) for part in text.split("\n\n"))
