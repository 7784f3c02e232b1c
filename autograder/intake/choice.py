"""Which of a student's files is the work? Judged by content, never by name alone."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from nbformat import NotebookNode

from autograder.intake.download import TIMESTAMP, read_origin
from autograder.intake.files import DAMAGED, Refused, unpacked
from autograder.lms.blackboard import RECEIPT
from course_lib.files import File, in_folder, parts_of
from course_lib.homework.assignment import Assignment, answers_in, recognize
from course_lib.notebook.reading import Unreadable, companions, read_cells
from course_lib.notebook.rebuild import Rebuilt, rebuild

ADDED = (TIMESTAMP, RECEIPT)
"""By the LMS or the exchange, and not by the student."""
DOCUMENTS = (".pdf", ".html", ".htm", ".doc", ".docx", ".odt", ".py", ".rar", ".7z", ".gz")
"""Beside a blank notebook, one of these may be where the work is."""


@dataclass
class Work:
    file: str
    rebuilt: Rebuilt
    companions: dict[str, bytes] = field(default_factory=dict)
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
            found[file.name] = rebuild(notebook, assignment)
        elif notebook:
            what = f"is {which.name}, not" if which else "is a notebook, but not"
            unsuitable.append(f"{file.name} {what} {assignment.name}.")
        else:
            unsuitable.append(f"{file.name} is not a notebook.")
    if not found:
        raise Refused(" ".join([*problems, *unsuitable][:5]) or "No file was handed in.")
    found = _without_helpers(found)
    name = _most_finished(found, f"{assignment.name}.ipynb")
    work = Work(name, found[name], _companions(files, name))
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
    """One that has all of the others' answers. Else they could even be two students'."""
    most = max(each.answered for each in found.values())
    best = [name for name, each in found.items() if each.answered == most]
    if proper_name in best:  # the one that nbgrader would take
        return proper_name
    answers = {name: _answers(each) for name, each in found.items()}
    for name, each in found.items():
        same = name in best and _sources(each) == _sources(found[best[0]])
        if most and not (same or (name not in best and answers[name] <= answers[best[0]])):
            raise Refused(
                f"{best[0]} and {name} have different answers. If both are this student's, "
                "keep only the one to grade."
            )
    return best[0]


def _answers(work: Rebuilt) -> set[tuple[str, str]]:
    return {pair for pair in answers_in(work.notebook).items() if pair[0] not in work.blank}


def _sources(work: Rebuilt) -> list[str]:
    return [cell.source for cell in work.notebook.cells]


def _read(file: File) -> NotebookNode | None:
    """None if it neither is nor claims to be a notebook."""
    try:
        content = file.read()
    except DAMAGED as error:
        raise Unreadable("is damaged, or locked with a password.") from error
    claims = file.name.lower().endswith(".ipynb")
    looks = re.match(rb"\W{0,20}(cells|metadata|nbformat)", content)
    return read_cells(content) if claims or looks else None


def _without_helpers(found: dict[str, Rebuilt]) -> dict[str, Rebuilt]:
    """A notebook that another one runs is a part of that one."""
    code = "\n".join(cell.source for each in found.values() for cell in each.notebook.cells)
    run = " ".join(re.findall(r"(?m)^\s*%run .*", code))
    return {name: each for name, each in found.items() if parts_of(name)[-1] not in run} or found


def _companions(files: list[File], notebook: str) -> dict[str, bytes]:
    found = {}
    for name, file in companions(files, notebook).items():
        with suppress(*DAMAGED):
            found[name] = file.read()
    return found
