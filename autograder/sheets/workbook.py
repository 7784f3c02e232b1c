"""An .xlsx file, changed in its XML. openpyxl would save it without formulas' values, or charts."""

from datetime import datetime, time
from functools import cached_property
from io import BytesIO
from typing import Any
from xml.dom.minidom import Document, Element, parseString
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
from openpyxl.formula import Tokenizer
from openpyxl.utils import coordinate_to_tuple, get_column_letter, range_boundaries

from autograder.sheets.sheet import MAX_BYTES, Sheet

Place = tuple[str, int, int]
"""A tab's title, and a row and a column from 1."""


class Workbook(Sheet):
    def __init__(self, name: str, content: bytes) -> None:
        self.file = BytesIO(content)
        if sum(entry.file_size for entry in ZipFile(self.file).infolist()) > 2 * MAX_BYTES:
            raise ValueError(f"It unpacks to over {2 * MAX_BYTES // 10**6} MB.")
        book = self._load(data_only=True)
        if book.active not in book.worksheets:
            raise ValueError("It was saved on a tab that has no cells.")
        self.tab = book.active.title
        self.tabs = {tab._worksheet_path: tab.title for tab in book.worksheets}
        name += f" (tab {self.tab}, on which it was saved)" * (len(self.tabs) > 1)
        super().__init__(name, [list(map(_text, row)) for row in book.active.iter_rows()])

    def has_formula(self, row: int, column: int) -> bool:
        return (self.tab, row + 1, column + 1) in self._inputs

    def content(self) -> bytes:
        """A formula that a change reaches loses its value, and is worked out when it is opened."""
        new = {
            (self.tab, row + 1, column + 1): self.as_stored(v) if isinstance(v, str) else v
            for (row, column), v in self.changes.items()
            if v != "" or self.cell(row, column)
        }
        while stale := [
            place
            for place, ranges in self._inputs.items()
            if place not in new and any(_touches(each, place[0], new) for each in ranges)
        ]:
            new |= dict.fromkeys(stale, "")
        with ZipFile(self.file) as old, ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as copy:
            for part in old.namelist():
                own = {place: new[place] for place in new if place[0] == self.tabs.get(part)}
                copy.writestr(part, _edited(old.read(part), own) if own else old.read(part))
        return file.getvalue()

    def _load(self, data_only: bool) -> Any:
        book = openpyxl.load_workbook(self.file, read_only=True, data_only=data_only)
        for tab in book.worksheets:
            tab.reset_dimensions()  # some programs declare a million empty rows, and some none
        return book

    @cached_property
    def _inputs(self) -> dict[Place, list[str]]:
        """The ranges that each formula reads."""
        return {
            (tab.title, cell.row, cell.column): _ranges(getattr(cell.value, "text", cell.value))
            for tab in self._load(data_only=False).worksheets
            for row in tab.iter_rows()
            for cell in row
            if cell.data_type == "f"
        }


def _text(cell: Any) -> str:
    """A date without an hour is stored as midnight, and only its format tells the two apart."""
    midnight = isinstance(cell.value, datetime) and cell.value.time() == time()
    if midnight and "h" not in cell.number_format.lower():
        return str(cell.value.date())
    return "" if cell.value is None else str(cell.value)


def _ranges(formula: object) -> list[str]:
    if not isinstance(formula, str) or "INDIRECT(" in formula or "OFFSET(" in formula:
        return ["anywhere"]
    return [token.value for token in Tokenizer(formula).items if token.subtype == "RANGE"]


def _touches(reference: str, own_tab: str, changed: dict[Place, Any]) -> bool:
    tab, _, cells = reference.rpartition("!")
    try:
        left, top, right, bottom = range_boundaries(cells)
    except ValueError:  # a name, or a table's column
        return True
    tab = tab.strip("'").replace("''", "'") or own_tab
    return any(
        t == tab and (top or r) <= r <= (bottom or r) and (left or c) <= c <= (right or c)
        for t, r, c in changed
    )


def _edited(xml: bytes, values: dict[Place, float | str]) -> bytes:
    """Rows and cells need not give their addresses, if they follow the one before."""
    document, rows, number = parseString(xml), {}, 0
    for row in document.getElementsByTagNameNS("*", "row"):
        rows[number := int(row.getAttribute("r") or number + 1)] = row
    for (_, number, column), value in values.items():
        cell = _cell(document, rows[number], number, column)
        for old in [each for each in cell.childNodes if each.localName in ("v", "is")]:
            cell.removeChild(old)
        is_text = isinstance(value, str) and value != ""
        cell.setAttribute("t", "inlineStr" if is_text else "n")
        if value != "":
            for tag in ("is", "t") if is_text else ("v",):
                cell = cell.insertBefore(_new(document, cell, tag), cell.firstChild)
            if is_text:
                cell.setAttribute("xml:space", "preserve")
            text = str(value) if is_text else str(value).removesuffix(".0")
            cell.appendChild(document.createTextNode(text))
    return document.toxml("utf-8")


def _cell(document: Document, row: Element, number: int, wanted: int) -> Element:
    """Made if it is missing."""
    cells, column = {}, 0
    for cell in row.getElementsByTagNameNS("*", "c"):
        column = coordinate_to_tuple(at)[1] if (at := cell.getAttribute("r")) else column + 1
        cells[column] = cell
    if wanted not in cells:
        after = next((cells[column] for column in cells if column > wanted), None)
        cells[wanted] = row.insertBefore(_new(document, row, "c"), after)
        cells[wanted].setAttribute("r", f"{get_column_letter(wanted)}{number}")
    return cells[wanted]


def _new(document: Document, parent: Element, tag: str) -> Element:
    name = f"{parent.prefix}:{tag}" if parent.prefix else tag
    return document.createElementNS(parent.namespaceURI, name)
