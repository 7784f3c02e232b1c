"""Which row of a sheet is whose? A student in doubt is listed, and never guessed."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from autograder.sheets.sheet import HEADERS, Sheet, plain


@dataclass
class Matches:
    column: int
    rows: dict[str, list[int]] = field(default_factory=dict)
    """One row for a student, and one for each member for a group."""
    unmatched: dict[str, str] = field(default_factory=dict)
    """The cause, by student."""
    seen: int = 0
    """How many of the students the column holds, if only ambiguously."""

    def refuse(self, student: str, rows: list[int]) -> None:
        self.unmatched[student] = f"Rows {_numbers(rows)} could be this student's."

    def one_to_a_row(self) -> "Matches":
        claims = Counter(row for rows in self.rows.values() for row in rows)
        for student, rows in list(self.rows.items()):
            if shared := [row for row in rows if claims[row] > 1]:
                self.unmatched[student] = f"Row {_numbers(shared)} could be another's too."
                del self.rows[student]
        return self


def match_students(sheet: Sheet, students: list[str], title: str | None = None) -> Matches:
    columns = [sheet.column_named(title)] if title else range(len(sheet.header))
    attempts = (_match(sheet, column, students) for column in columns)
    best, *others = sorted(attempts, key=lambda matches: matches.seen, reverse=True)
    if not best.seen:
        raise ValueError(
            f"No student, such as {min(students)!r}, is in "
            f"{'that' if title else 'any'} column of {sheet.name}. {sheet.columns()}"
        )
    heading = sheet.header[best.column]
    if plain(heading) in map(plain, students):
        raise ValueError(f"{sheet.name} has no header. Add a first row that names its columns.")
    for other in others:
        if other.rows != best.rows and 2 * other.seen > best.seen:
            both = " or ".join(repr(sheet.header[each.column]) for each in (best, other))
            raise ValueError(f"The students' IDs could be in {both}. Choose with --match COLUMN.")
    if not (title or plain(heading) in HEADERS or 2 * best.seen > len(students)):
        raise ValueError(
            f"Only {best.seen} of {len(students)} IDs are in {heading!r}, which may be chance. "
            f"Choose the column of IDs with --match COLUMN. {sheet.columns()}"
        )
    return best


def _match(sheet: Sheet, column: int, students: list[str]) -> Matches:
    rows, alike, matches = defaultdict(list), defaultdict(list), Matches(column)
    for row in sheet.body:
        rows[_key(sheet.cell(row, column))].append(row)
    for student in students:
        alike[_key(student)].append(student)
    for student in students:
        found = rows[_key(student)]
        exact = [row for row in found if sheet.cell(row, column) == student]
        own = exact if len(alike[_key(student)]) > 1 and exact else found
        matches.seen += bool(found)
        if len(own) == 1:
            matches.rows[student] = own
        elif own:
            matches.refuse(student, own)
        else:
            lost = "" if student.isascii() else sheet.accents_lost
            matches.unmatched[student] = lost or "Not in the sheet."
    return matches.one_to_a_row()


def _key(text: str) -> str:
    """Excel drops the leading zeros of a number, and people guard them with ' or ="…"."""
    number = re.fullmatch(r"""(?:'|=")?0*(\d+?)(?:\.0)?"?""", text)
    return number[1] if number else plain(text)


def _numbers(rows: list[int]) -> str:
    return " and ".join(str(row + 1) for row in rows)
