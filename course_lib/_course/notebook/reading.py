"""A student's notebook and the files beside it, read with no trust in their form."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from hashlib import md5
from typing import Any

from nbformat import NotebookNode, from_dict

from course_lib._course.files import File, parts_of

MAX_CELLS, MAX_SOURCE, MAX_COMPANIONS = 2000, 5 * 10**6, 10 * 10**6
BASE64 = re.compile(r"[\w+/=\s]{0,20000000}", re.ASCII)


class Unreadable(ValueError):
    """The message completes a sentence that begins with the file's name."""


def read_cells(content: bytes) -> NotebookNode:
    """Only the cells' types, names, text and pictures."""
    try:
        cells = [_cell(cell) for cell in json.loads(content)["cells"][: MAX_CELLS + 1]]
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        if content.startswith(b"%PDF"):
            raise Unreadable("is a PDF, not a notebook.") from error
        raise Unreadable("is cut short or damaged." if content else "is empty.") from error
    if len(cells) > MAX_CELLS or sum(len(cell["source"]) for cell in cells) > MAX_SOURCE:
        raise Unreadable(
            f"has over {MAX_CELLS:,} cells, or {MAX_SOURCE // 10**6} MB of text in them."
        )
    return from_dict({"cells": cells})


def companions(files: Iterable[File], notebook: str) -> dict[str, bytes]:
    """The files in the notebook's folder and below it, as far as there is room, smallest first."""
    folder, room, found = parts_of(notebook)[:-1], MAX_COMPANIONS, {}
    for file in sorted(files, key=lambda file: file.size):
        name = "/".join(file.parts[len(folder) :])
        beside = file.parts[: len(folder)] == folder and file.name != notebook
        if beside and file.size <= room and ":" not in name:  # on Windows, that names a drive
            room -= file.size
            with suppress(OSError):
                found[name] = file.read()
    return found


def code_in(name: str, content: bytes) -> list[str]:
    """What may run, if a notebook imports this file or names it after %run."""
    if name.lower().endswith(".ipynb"):
        with suppress(Unreadable):
            return [cell.source for cell in read_cells(content).cells if cell.cell_type == "code"]
    return [content.decode(errors="replace")] if name.lower().endswith((".py", ".ipy")) else []


def as_released(cell: dict[str, Any]) -> bool:
    """Whether the cell still fits the checksum that nbgrader gave it, in whichever version."""
    with suppress(ValueError, TypeError, LookupError, AttributeError, OverflowError):
        marks = cell["metadata"]["nbgrader"]
        grade, solution = marks["grade"], marks["solution"]
        locked = not solution and (grade or marks["locked"])
        text = f"{cell['source']}{cell['cell_type']}{grade}{solution}{locked}{marks['grade_id']}"
        text += str(float(marks["points"])) if grade else ""
        return bool(marks["checksum"] == md5(text.encode()).hexdigest())
    return False


def _cell(cell: dict[str, Any]) -> dict[str, Any]:
    name = ""
    match cell:
        case {"metadata": {"nbgrader": {"grade_id": str(found)}}}:
            name = found
    source = "".join(cell.get("source") or "").replace("\r\n", "\n").encode(errors="replace")
    return {
        "cell_type": "code" if cell["cell_type"] == "code" else "markdown",
        "id": str(cell.get("id")),
        "metadata": {"nbgrader": {"grade_id": name}},
        "source": source.decode(),
        "unedited": as_released(cell | {"source": source.decode()}),
        "attachments": _pictures(cell.get("attachments")),
    }


def _pictures(attachments: object) -> dict[str, dict[str, str]]:
    """Pasted photographs and drawings, but no SVG, which can hold a script."""
    kept = {}
    for name, bundle in attachments.items() if isinstance(attachments, dict) else ():
        for kind in "image/png", "image/jpeg":
            data = bundle.get(kind) if isinstance(bundle, dict) else None
            if isinstance(data, str) and BASE64.fullmatch(data) and name.isprintable():
                kept[name] = {kind: data}
    return kept
