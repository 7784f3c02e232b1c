"""The cells of a sheet, and their form as CSV."""

import csv
import json
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from io import StringIO
from pathlib import Path
from typing import Any

from course_lib._course.files import write_whole
from course_lib.datasets.delimited import Rows, header_in, plain, split

MAX_BYTES = 50 * 10**6
MAX_TEXT = 32_000
"""Excel calls a file damaged if a cell has many more characters."""
UNFIT = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
HEADERS = {
    *("id", "identifier", "username", "user name", "student", "student id", "student_id"),
    *("name", "full name", "last name", "email", "email address", "login", "orgdefinedid"),
}


def number_in(text: str) -> float | None:
    """The last point or comma is the decimal one, as an LMS takes it: 27.000, 20,5 and 1,000.00."""
    found = re.fullmatch(r"(\d[\d.,]*?)(?:[.,](\d+))?", text.removesuffix("%").strip())
    return float(f"{re.sub('[.,]', '', found[1])}.{found[2] or 0}") if found else None


class Sheet(ABC):
    accents_lost = False

    def __init__(self, name: str, rows: Rows) -> None:
        self.name, self.rows, self.top = name, rows, header_in(rows, HEADERS)
        self.header = [cell.strip() for cell in rows[self.top]]
        self.body = [n for n in range(self.top + 1, len(rows)) if "".join(rows[n]).strip()]
        self.changes: dict[tuple[int, int], float | str] = {}
        """By row and column, from 0."""

    def cell(self, row: int, column: int) -> str:
        return self.rows[row][column].strip() if column < len(self.rows[row]) else ""

    def titled(self, *titles: str) -> list[int]:
        return [n for n, each in enumerate(self.header) if plain(each) in map(plain, titles)]

    def column_named(self, title: str) -> int:
        if len(found := self.titled(title)) != 1:
            how_many = "several columns" if found else "no column"
            raise ValueError(f"{self.name} has {how_many} called {title!r}. {self.columns()}")
        return found[0]

    def columns(self) -> str:
        return f"Its columns are: {'; '.join(filter(None, self.header))}."

    def add_column(self, title: str) -> int:
        column = max(n + 1 for row in self.rows for n, cell in enumerate(row) if cell.strip())
        self.changes |= {(row, column): "" for row in self.body} | {(self.top, column): title}
        self.header[column:] = [""] * (column - len(self.header)) + [title]
        return column

    def has_formula(self, row: int, column: int) -> bool:
        return self.cell(row, column).startswith("=")

    def as_stored(self, text: str) -> str:
        """What a cell holds once this text is among the changes."""
        return UNFIT.sub("", text)[:MAX_TEXT]

    @abstractmethod
    def content(self) -> bytes:
        """The file with its changes, and otherwise as it came."""


class CsvSheet(Sheet):
    def __init__(self, name: str, content: bytes, titles: set[str] = HEADERS) -> None:
        # Blackboard writes UTF-16. Bytes of an older code page pass through untouched.
        self.encoding = json.detect_encoding(content)
        self.text = content.decode(self.encoding, "surrogateescape")
        self.accents_lost = bool(re.search("[\udc80-\udcff]", self.text))
        rows, self.delimiter = split(self.text, titles)
        super().__init__(name, rows)

    def as_stored(self, text: str) -> str:
        if self.accents_lost:  # its code page is unknown
            text = text.encode("ascii", "replace").decode()
        return str(inert(super().as_stored(text)))

    def content(self) -> bytes:
        numbers = (re.fullmatch(r"\d+([.,])(\d\d?|\d{4,})", c) for row in self.rows for c in row)
        point = next((found[1] for found in numbers if found), ".,"[self.delimiter == ";"])
        rows = [list(row) for row in self.rows]
        for (row, column), new in self.changes.items():
            rows[row] += [""] * (column + 1 - len(rows[row]))
            rows[row][column] = (
                self.as_stored(new) if isinstance(new, str) else f"{new:g}".replace(".", point)
            )
        # Blackboard quotes every field, and its manual asks for that in an upload.
        quoted = self.delimiter.join(f'"{cell}"' for cell in self.rows[self.top]) in self.text
        return _as_csv(
            rows,
            delimiter=self.delimiter,
            lineterminator="\r\n" if "\r\n" in self.text else "\n",
            quoting=csv.QUOTE_ALL if quoted else csv.QUOTE_MINIMAL,
        ).encode(self.encoding, "surrogateescape")


def write_table(
    file: Path, rows: Iterable[Sequence[object]], encoding: str = "utf-8-sig", **dialect: Any
) -> None:
    """A new CSV file, in which text stays text. Excel needs the byte-order mark to read accents."""
    text = _as_csv((map(inert, row) for row in rows), **dialect)
    write_whole(file, text.encode(encoding, "replace"))


def inert(cell: object) -> object:
    formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if formula else cell


def _as_csv(rows: Iterable[Iterable[object]], **dialect: Any) -> str:
    csv.writer(text := StringIO(), **dialect).writerows(rows)
    return text.getvalue()
