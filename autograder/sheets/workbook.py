"""An .xlsx file, changed in place. openpyxl would save it without formulas' values, or charts."""

import zipfile
from collections import defaultdict
from datetime import datetime, time
from functools import cached_property
from io import BytesIO
from typing import Any
from xml.dom.minidom import Document, Element, parseString

import openpyxl
from openpyxl.formula import Tokenizer
from openpyxl.utils import coordinate_to_tuple, get_column_letter, range_boundaries

Place = tuple[int, int]
"""Row and column, from 1."""


class Workbook:
    def __init__(self, content: bytes) -> None:
        self.original = content
        self.changes: dict[Place, float | str] = {}
        values = self._load(data_only=True)
        self.active, self.tabs = values.active, len(values.sheetnames)
        if self.active not in values.worksheets:
            raise ValueError("It was saved on a tab that has no cells")

    def texts(self) -> list[list[str]]:
        return [list(map(_text, row)) for row in self.active.iter_rows()]

    def has_formula(self, row: int, column: int) -> bool:
        return (row, column) in self._formulas[_part(self.active)][1]

    def content(self) -> bytes:
        stale, source = self._stale(), zipfile.ZipFile(BytesIO(self.original))
        with zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_DEFLATED) as target:
            for part in source.namelist():
                content = source.read(part)
                if stale.get(part):
                    changes = self.changes if part == _part(self.active) else {}
                    content = _edited(parseString(content), changes, stale[part])
                target.writestr(part, content)
        return file.getvalue()

    def _load(self, data_only: bool) -> Any:
        book = openpyxl.load_workbook(BytesIO(self.original), read_only=True, data_only=data_only)
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # some programs declare a million empty rows, and some none
        return book

    @cached_property
    def _formulas(self) -> dict[str, tuple[str, dict[Place, str]]]:
        """By each sheet's part of the file: its title and its formulas."""
        return {
            _part(sheet): (
                sheet.title,
                {
                    (cell.row, cell.column): getattr(cell.value, "text", cell.value)
                    for row in sheet.iter_rows()
                    for cell in row
                    if cell.data_type == "f"
                },
            )
            for sheet in self._load(data_only=False).worksheets
        }

    def _stale(self) -> dict[str, set[Place]]:
        """The changed cells, and the formulas whose stored values no longer hold."""
        stale: dict[str, set[Place]] = defaultdict(set, {self.active.title: set(self.changes)})
        inputs = {
            (title, place): _ranges(formula)
            for title, formulas in self._formulas.values()
            for place, formula in formulas.items()
        }
        while found := [
            (title, place)
            for (title, place), ranges in inputs.items()
            if place not in stale[title] and any(_touches(r, title, stale) for r in ranges)
        ]:
            for title, place in found:
                stale[title].add(place)
        return {part: stale[title] for part, (title, _) in self._formulas.items()}


def _part(sheet: Any) -> str:
    return sheet._worksheet_path


def _text(cell: Any) -> str:
    """A date without an hour is stored as midnight, and only its format tells the two apart."""
    value = cell.value
    midnight = isinstance(value, datetime) and value.time() == time()
    if midnight and "h" not in cell.number_format.lower():
        value = value.date()
    return "" if value is None else str(value)


def _ranges(formula: object) -> list[str]:
    if not isinstance(formula, str) or "INDIRECT(" in formula or "OFFSET(" in formula:
        return ["anywhere"]
    return [token.value for token in Tokenizer(formula).items if token.subtype == "RANGE"]


def _touches(reference: str, own_sheet: str, stale: dict[str, set[Place]]) -> bool:
    sheet, _, cells = reference.rpartition("!")
    try:
        left, top, right, bottom = range_boundaries(cells)
    except ValueError:  # a name, or a table's column
        return True
    return any(
        (top or row) <= row <= (bottom or row) and (left or column) <= column <= (right or column)
        for row, column in stale[sheet.strip("'").replace("''", "'") or own_sheet]
    )


def _edited(document: Document, changes: dict[Place, float | str], stale: set[Place]) -> bytes:
    """A formula that is left without a value is worked out when the file is opened."""
    rows, number = {}, 0
    for row in document.getElementsByTagNameNS("*", "row"):
        rows[number := int(row.getAttribute("r") or number + 1)] = row
    for place in stale:
        cell = _cell(document, rows[place[0]], place)
        for old in [
            *cell.getElementsByTagNameNS("*", "v"),
            *cell.getElementsByTagNameNS("*", "is"),
        ]:
            cell.removeChild(old)
        if cell.hasAttribute("t"):
            cell.removeAttribute("t")
        if (value := changes.get(place)) is not None:
            if isinstance(value, str):
                cell.setAttribute("t", "inlineStr")
            for tag in ("is", "t") if isinstance(value, str) else ("v",):
                cell = cell.insertBefore(_new(document, cell, tag), cell.firstChild)
            cell.appendChild(document.createTextNode(str(value).removesuffix(".0")))
    return document.toxml("utf-8")


def _cell(document: Document, row: Element, place: Place) -> Element:
    """Made if it is missing. A cell need not give its address, if it follows the one before."""
    column, after = 0, None
    for cell in row.getElementsByTagNameNS("*", "c"):
        column = coordinate_to_tuple(at)[1] if (at := cell.getAttribute("r")) else column + 1
        if column == place[1]:
            return cell
        if column > place[1]:
            after = cell
            break
    cell = _new(document, row, "c")
    cell.setAttribute("r", f"{get_column_letter(place[1])}{place[0]}")
    return row.insertBefore(cell, after)


def _new(document: Document, parent: Element, tag: str) -> Element:
    name = f"{parent.prefix}:{tag}" if parent.prefix else tag
    return document.createElementNS(parent.namespaceURI, name)
