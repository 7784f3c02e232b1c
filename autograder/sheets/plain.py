"""A CSV file in which text stays text."""

import csv
from collections.abc import Iterable, Sequence
from io import StringIO
from pathlib import Path

from course_lib._course.files import write_whole


def write_table(file: Path, rows: Iterable[Sequence[object]], encoding: str = "utf-8-sig") -> None:
    """Excel needs the byte-order mark to read accents."""
    csv.writer(text := StringIO()).writerows([_inert(cell) for cell in row] for row in rows)
    write_whole(file, text.getvalue().encode(encoding, "replace"))


def _inert(cell: object) -> object:
    formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if formula else cell
