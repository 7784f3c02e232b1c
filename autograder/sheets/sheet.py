"""A spreadsheet as an LMS or Excel saved it. It is written back in the same form."""

import csv
import json
import re
import zipfile
from collections.abc import Iterable, Sequence
from functools import cached_property
from io import BytesIO, StringIO
from pathlib import Path
from typing import Literal
from unicodedata import normalize

from autograder.sheets.workbook import Workbook
from course_lib._course.files import write_whole

MAX_BYTES = 50 * 10**6
HEADERS = {
    *("id", "identifier", "username", "user name", "student", "student id", "student_id"),
    *("name", "full name", "last name", "email", "email address", "login"),
}


def plain(text: str) -> str:
    """For comparing: one case, one kind of space, one way to write an accent."""
    return " ".join(normalize("NFKC", text).casefold().split())


def number_in(text: str) -> float | None:
    """The last point or comma is the decimal one, as an LMS takes it: 27.000, 20,5 and 1,000.00."""
    found = re.fullmatch(r"(\d[\d.,]*?)(?:[.,](\d+))?", text.removesuffix("%").strip())
    return float(f"{re.sub('[.,]', '', found[1])}.{found[2] or 0}") if found else None


class Sheet:
    def __init__(self, name: str, rows: list[list[str]]) -> None:
        self.name, self.rows = name, rows
        filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
        if not any(filled):
            raise ValueError(f"{name} is empty.")
        # A title above the header has few cells, and none of a header's usual words.
        wide = [n for n, count in enumerate(filled) if 2 * count >= max(filled)]
        named = (n for n in wide[:20] if HEADERS & set(map(plain, rows[n])))
        self.top = next(named, filled.index(max(filled)))
        self.header = [cell.strip() for cell in rows[self.top]]
        self.body = [n for n in range(self.top + 1, len(rows)) if filled[n]]

    def cell(self, row: int, column: int) -> str:
        return self.rows[row][column].strip() if column < len(self.rows[row]) else ""

    def column_named(self, title: str) -> int:
        found = [n for n, each in enumerate(self.header) if plain(each) == plain(title)]
        if len(found) != 1:
            how_many = "several columns" if found else "no column"
            raise ValueError(f"{self.name} has {how_many} called {title!r}. {self.columns()}")
        return found[0]

    def columns(self) -> str:
        return f"Its columns are: {'; '.join(filter(None, self.header))}."

    @cached_property
    def accents_lost(self) -> str:
        lost = any(re.search("[\udc80-\udcff]", cell) for row in self.rows for cell in row)
        return "Not found, and the sheet's accents cannot be read. Save it as CSV UTF-8." * lost

    def add_column(self, title: str) -> int:
        column = max(n + 1 for row in self.rows for n, cell in enumerate(row) if cell.strip())
        for row in self.body:
            self.put(row, column, "")
        self.put(self.top, column, title)
        self.header[column:] = [title]
        return column

    def has_formula(self, row: int, column: int) -> bool:
        return self.cell(row, column).startswith("=")

    def put(self, row: int, column: int, value: float | str) -> None:
        raise NotImplementedError

    def content(self) -> bytes:
        raise NotImplementedError


def read_sheet(file: Path) -> Sheet:
    if file.stat().st_size > MAX_BYTES:
        raise ValueError(f"{file.name} is over {MAX_BYTES // 10**6} MB, the limit for a sheet.")
    content = file.read_bytes()
    try:
        if content.startswith((b"\xd0\xcf", b"%PDF")):
            raise ValueError("It is in another format")
        return (_Workbook if content.startswith(b"PK\3\4") else _Text)(file.name, content)
    except (csv.Error, zipfile.BadZipFile, KeyError, OSError, SyntaxError, ValueError) as error:
        advice = "Save it as CSV UTF-8 or as .xlsx."
        raise ValueError(
            f"{file.name} cannot be read. {str(error).rstrip('.')}. {advice}"
        ) from error


class _Text(Sheet):
    def __init__(self, name: str, content: bytes) -> None:
        # Blackboard writes UTF-16. Bytes of an older code page pass through untouched.
        self.encoding = json.detect_encoding(content)
        text = content.decode(self.encoding, "surrogateescape")
        self.newline = "\r\n" if "\r\n" in text else "\n"
        tables = {d: list(csv.reader(StringIO(text, newline=""), delimiter=d)) for d in ",;\t|"}
        self.delimiter = max(tables, key=lambda each: _fit(tables[each]))
        strictly = csv.reader(StringIO(text, newline=""), delimiter=self.delimiter, strict=True)
        super().__init__(name, list(strictly))
        # Blackboard quotes every field, and its manual asks for that in an upload.
        self.quoted = self.delimiter.join(f'"{cell}"' for cell in self.rows[self.top]) in text
        numbers = (re.fullmatch(r"\d+([.,])(\d\d?|\d{4,})", c) for row in self.rows for c in row)
        usual = "," if self.delimiter == ";" else "."
        self.point = next((found[1] for found in numbers if found), usual)

    def put(self, row: int, column: int, value: float | str) -> None:
        self.rows[row] += [""] * (column + 1 - len(self.rows[row]))
        text = value if isinstance(value, str) else f"{value:g}".replace(".", self.point)
        self.rows[row][column] = text

    def content(self) -> bytes:
        text = StringIO()
        quoting: Literal[0, 1] = csv.QUOTE_ALL if self.quoted else csv.QUOTE_MINIMAL
        csv.writer(
            text, delimiter=self.delimiter, lineterminator=self.newline, quoting=quoting
        ).writerows(self.rows)
        return text.getvalue().encode(self.encoding, "surrogateescape")


def _fit(rows: list[list[str]]) -> tuple[bool, int]:
    """The right delimiter sets a header's usual words apart, and splits the rows evenly."""
    named = any(HEADERS & set(map(plain, row)) for row in rows[:20] if len(row) > 1)
    widths = [len(row) for row in rows if row] or [1]
    usual = max(set(widths), key=widths.count)
    return named, widths.count(usual) * (usual - 1)


class _Workbook(Sheet):
    def __init__(self, name: str, content: bytes) -> None:
        entries = zipfile.ZipFile(BytesIO(content)).infolist()
        if sum(entry.file_size for entry in entries) > 2 * MAX_BYTES:
            raise ValueError(f"It unpacks to over {2 * MAX_BYTES // 10**6} MB")
        self.book = Workbook(content)
        tab = f"{name} (tab {self.book.active.title}, on which it was saved)"
        super().__init__(tab if self.book.tabs > 1 else name, self.book.texts())

    def has_formula(self, row: int, column: int) -> bool:
        return self.book.has_formula(row + 1, column + 1)

    def put(self, row: int, column: int, value: float | str) -> None:
        if value != "":
            self.book.changes[row + 1, column + 1] = value

    def content(self) -> bytes:
        return self.book.content()


def write_table(file: Path, rows: Iterable[Sequence[object]], encoding: str = "utf-8-sig") -> None:
    """Excel needs the byte-order mark to read accents."""
    csv.writer(text := StringIO()).writerows([_inert(cell) for cell in row] for row in rows)
    write_whole(file, text.getvalue().encode(encoding, "replace"))


def _inert(cell: object) -> object:
    formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if formula else cell
