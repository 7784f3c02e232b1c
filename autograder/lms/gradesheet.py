"""What a grade sheet's cells mean. Each LMS overrides what it does in its own way."""

import re
from typing import NamedTuple

from autograder.lms.base import Origin
from autograder.sheets.matching import Matches, match_students
from autograder.sheets.sheet import Sheet, number_in, plain

TIMES = {"submitted", "submitted at", "time", "timestamp"}
ID_COLUMNS = {"Canvas": "id", "Blackboard": "username"}
"""Where an LMS has the IDs of its download. Other columns can hold the same words or numbers."""


class State(NamedTuple):
    """What a sheet may tell of a student's Origin."""

    draft: str
    extension: str
    due: str


class Gradesheet:
    may_grow = False
    """Whether it may gain a column. An LMS would make a new assignment of it."""
    has_late_policy = False
    """Whether the LMS may take its own penalty from the marks that it imports."""

    def __init__(self, sheet: Sheet, students: dict[str, Origin]) -> None:
        self.sheet, self.students = sheet, students

    @classmethod
    def fits(cls, sheet: Sheet, students: dict[str, Origin]) -> bool:
        return True

    def match(self, title: str | None) -> Matches:
        own = (ID_COLUMNS.get(origin.lms, "") for origin in self.students.values())
        usual = next((each for each in own if each and each in map(plain, self.sheet.header)), None)
        return match_students(self.sheet, list(self.students), title or usual)

    def title(self, column: int) -> str:
        """Without what the LMS adds to it. Empty if the column takes no marks."""
        return self.sheet.header[column]

    def columns_called(self, *titles: str) -> list[int]:
        wanted, columns = set(map(_words, titles)), range(len(self.sheet.header))
        whole = [n for n in columns if self.title(n) and _words(self.sheet.header[n]) in wanted]
        return whole or [n for n in columns if _words(self.title(n)) in wanted]

    def default_column(self, assignment: str) -> int | None:
        """The one called exactly a1 or a1_perceptron."""
        found = {n for t in (assignment, assignment.split("_")[0]) for n in self.columns_called(t)}
        return found.pop() if len(found) == 1 else None

    def times_column(self) -> int | None:
        found = [n for n, title in enumerate(self.sheet.header) if _words(title) in TIMES]
        return found[0] if len(found) == 1 else None

    def out_of(self, column: int) -> float | None:
        return None

    def unit_in_doubt(self, column: int) -> str:
        """Why a number in this column may not mean points."""
        return ""

    def entry(self, row: int, column: int) -> str:
        """The mark or remark in a cell, without what only stands for the lack of one."""
        return self.sheet.cell(row, column)

    def obstacle(self, row: int, column: int, mark: float) -> str:
        """Why this cell may not take this mark, even with --overwrite."""
        if self.sheet.has_formula(row, column):
            return "The cell holds a formula. To replace it, empty the cell."
        return ""

    def states(self, rows: dict[str, list[int]]) -> dict[str, State]:
        return {}


def maximum_in(text: str) -> float | None:
    """From a title. No column is out of 1 and some thousandths, so 1,000 is a thousand."""
    return number_in(re.sub(r"^(\d)[.,](\d{3})\b", r"\1\2", text))


def _words(title: str) -> str:
    return plain(title.replace("_", " "))
