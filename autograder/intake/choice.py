"""Which of a student's files is the work? Judged by content, never by name alone."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from nbformat import NotebookNode, from_dict

from autograder.intake.download import TIMESTAMP, read_origin
from autograder.intake.files import DAMAGED, Refused, unpacked
from autograder.intake.rebuild import Rebuilt, rebuild
from course_lib.files import File, in_folder, parts_of
from course_lib.homework.assignment import Assignment, recognize

MAX_CELLS, MAX_SOURCE, MAX_COMPANIONS = 2000, 5 * 10**6, 10 * 10**6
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
    files, problems = unpacked(file for file in in_folder(folder) if file.name != TIMESTAMP)
    problems += filter(None, [read_origin(folder).problem])
    found: dict[str, Rebuilt] = {}
    unsuitable = []
    for file in files:
        try:
            notebook = _read(file)
        except Refused as refusal:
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
    most = max(each.answered for each in found.values())
    best = [name for name, each in found.items() if each.answered == most]
    versions = {tuple(cell.source for cell in found[name].notebook.cells) for name in best}
    named = [name for name in best if name == proper_name]  # the one that nbgrader would take
    if len(versions) > 1 and most and not named:
        raise Refused(
            f"{' and '.join(best[:5])} differ, and are equally finished. "
            f"Rename the one to grade to {proper_name}."
        )
    return (named or best)[0]


def _read(file: File) -> NotebookNode | None:
    """Only the cells' types, names and text. None if it neither is nor claims to be a notebook."""
    claims = file.name.lower().endswith(".ipynb")
    try:
        content = file.read()
    except DAMAGED as error:
        raise Refused("is damaged, or locked with a password.") from error
    if not claims and not re.match(rb"\W{0,20}(cells|metadata|nbformat)", content):
        return None
    try:
        data = json.loads(content)
        cells = [_cell(cell) for cell in data["cells"][: MAX_CELLS + 1]]
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        if content.startswith(b"%PDF"):
            raise Refused("is a PDF, not a notebook.") from error
        raise Refused("is cut short or damaged." if content else "is empty.") from error
    if len(cells) > MAX_CELLS or sum(len(cell["source"]) for cell in cells) > MAX_SOURCE:
        raise Refused(f"has over {MAX_CELLS:,} cells, or {MAX_SOURCE // 10**6} MB of text in them.")
    return from_dict({"cells": cells})


def _cell(cell: dict[str, Any]) -> dict[str, Any]:
    name = ""
    match cell:
        case {"metadata": {"nbgrader": {"grade_id": str(found)}}}:
            name = found
    source = "".join(cell.get("source") or "").replace("\r\n", "\n")
    return {
        "cell_type": "code" if cell["cell_type"] == "code" else "markdown",
        "id": str(cell.get("id")),
        "metadata": {"nbgrader": {"grade_id": name}},
        "source": source.encode(errors="replace").decode(),
        "pictures": json.dumps(cell.get("attachments")),
    }


def _companions(files: list[File], notebook: str) -> dict[str, bytes]:
    folder, room, found = parts_of(notebook)[:-1], MAX_COMPANIONS, {}
    for file in sorted(files, key=lambda file: file.size):
        name = "/".join(file.parts[len(folder) :])
        beside = file.parts[: len(folder)] == folder and not name.endswith(".ipynb")
        if beside and file.size <= room and re.fullmatch(r"[\w ./-]{1,200}", name):
            with suppress(*DAMAGED):
                found[name], room = file.read(), room - file.size
    return found
