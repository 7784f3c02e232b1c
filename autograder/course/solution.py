"""A worked solution, for a learner with nobody to ask."""

import re
from pathlib import Path
from textwrap import fill, indent

from autograder.course import CourseError
from autograder.course.folder import masters_and_tasks
from autograder.course.recording import reread
from autograder.task import Task

DELIMITER = re.compile(r"(?m)^ *### (BEGIN|END) SOLUTION *\n?")


def worked_solution(name: str, course: Path | None = None) -> str:
    masters, files = masters_and_tasks(course)
    for master in masters:
        if name in master.written:
            return f"{name}, a model answer\n\n{_wrapped(master.written[name].source)}"
        if name in master.tests and name in master.cells:
            task = Task(files[name])
            code = indent(DELIMITER.sub("", master.cells[name].source).strip(), "    ")
            slips = [_wrapped(f"- {known.advice}", "  ") for known in task.mistakes.values()]
            paragraphs = [f"{name}, in {master.name}", code, _wrapped(task.explanation)]
            paragraphs += ["A solution is wrong if:\n" + "\n".join(slips) if slips else ""]
            return "\n\n".join(filter(None, [*paragraphs, reread(task.section)]))
    lists = (f"  {each.name}: {', '.join(each.tests | each.written)}" for each in masters)
    raise CourseError("\n".join([f"There is no task {name!r}. The tasks are:", *lists]))


def _wrapped(text: str, hanging: str = "") -> str:
    return "\n\n".join(fill(part, 88, subsequent_indent=hanging) for part in text.split("\n\n"))
