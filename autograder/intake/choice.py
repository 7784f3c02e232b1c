"""Which of a student's files is the work? Judged by content, never by name alone."""

import re
from dataclasses import dataclass
from pathlib import Path

from nbformat import NotebookNode

from autograder.intake.archives import Refused, unpacked
from autograder.intake.download import TIMESTAMP, read_origin
from autograder.lms.blackboard import RECEIPT
from course_lib._course.files import File, in_folder, parts_of
from course_lib._course.homework.assignment import Assignment, answers_in, marking, recognize
from course_lib._course.notebook.reading import Unreadable, companions, read_cells
from course_lib._course.notebook.rebuild import Rebuilt

ADDED = (TIMESTAMP, RECEIPT)
"""By the LMS or the exchange, and not by the student."""
DOCUMENTS = (".pdf", ".html", ".htm", ".doc", ".docx", ".odt", ".py", ".rar", ".7z", ".gz")
"""Beside a blank notebook, one of these may be where the work is."""


@dataclass
class Work:
    rebuilt: Rebuilt
    companions: dict[str, bytes]
    """The files beside it, such as a module of the student's own."""


def find_work(folder: Path, assignment: Assignment, others: list[Assignment]) -> Work:
    """Raises Refused, with the cause, rather than guess."""
    files, problems = unpacked(file for file in in_folder(folder) if file.name not in ADDED)
    problems += filter(None, [read_origin(folder).problem])
    found: dict[str, Rebuilt] = {}
    unsuitable = []
    for file in files:
        try:
            notebook = _read(file)
        except Unreadable as refusal:
            problems.append(f"{file.name} {refusal}")
            continue
        which = notebook and recognize(notebook, [assignment, *others])
        if notebook and which is assignment:
            found[file.name] = Rebuilt(notebook, assignment)
        elif notebook:
            what = f"is {which.name}, not" if which else "is a notebook, but not"
            unsuitable.append(f"{file.name} {what} {assignment.name}.")
        else:
            unsuitable.append(f"{file.name} is not a notebook.")
    if not found:
        raise Refused(" ".join([*problems, *unsuitable][:5]) or "No file was handed in.")
    found = _without_helpers(found)
    name = _most_finished(found, f"{assignment.name}.ipynb")
    work = Work(found[name], companions(files, name))
    if not work.rebuilt.answered:
        documents = [file.name for file in files if file.name.lower().endswith(DOCUMENTS)]
        if doubts := problems + [f"The work may be in {other}." for other in documents]:
            raise Refused(" ".join([f"{name} is blank.", *doubts[:5]]))
    if name != f"{assignment.name}.ipynb" or len(found) > 1:
        passed_over = "".join(f", and not {other}" for other in list(found)[:5] if other != name)
        work.rebuilt.repairs.insert(0, f"Graded {name}{passed_over}.")
    work.rebuilt.repairs += problems
    return work


def _most_finished(found: dict[str, Rebuilt], proper_name: str) -> str:
    """One that has all of the others' work. Else either may be meant, or they are two students'."""
    written = {name: _written(each) for name, each in found.items()}
    best = max(
        found, key=lambda name: (found[name].answered, len(written[name]), name == proper_name)
    )
    for name, each in found.items():
        if each.answered and not written[name] <= written[best]:
            raise Refused(
                f"{best} and {name} have different answers. If both are this student's, "
                "keep only the one to grade."
            )
    return best


def _written(work: Rebuilt) -> set[str]:
    """The student's answers and code."""
    answers = answers_in(work.notebook)
    added = [c.source for c in work.notebook.cells if c.cell_type == "code" and not marking(c)]
    return {
        text.strip() for text in [*added, *(answers[k] for k in answers.keys() - work.blank)]
    } - {""}


def _read(file: File) -> NotebookNode | None:
    """None if it neither is nor claims to be a notebook."""
    try:
        content = file.read()
    except OSError as error:
        raise Unreadable("is damaged, or locked with a password.") from error
    claims = file.name.lower().endswith(".ipynb")
    looks = re.match(rb"\W{0,20}(cells|metadata|nbformat)", content)
    return read_cells(content) if claims or looks else None


def _without_helpers(found: dict[str, Rebuilt]) -> dict[str, Rebuilt]:
    """A notebook that another one runs is a part of that one."""
    code = "\n".join(cell.source for each in found.values() for cell in each.notebook.cells)
    run = " ".join(re.findall(r"(?m)^\s*%run .*", code))
    return {name: each for name, each in found.items() if parts_of(name)[-1] not in run} or found
