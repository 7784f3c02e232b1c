"""Moodle: folders named Full Name_participant_assignsubmission_file, and the grading worksheet."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import mode

from autograder.lms.base import NO_DUE_DATE, Origin, Parcel
from autograder.lms.gradesheet import Gradesheet, State
from autograder.sheets.matching import Matches
from autograder.sheets.sheet import Sheet, number_in, plain
from course_lib._course.files import File

NAME = "Moodle"
SUBMISSION = re.compile(
    r"(?P<name>[^/]+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_?/|_)(?P<file>.+)"
)
"""Group work has the group's name and number, and the default group has no number."""
PARTICIPANT = re.compile(r"(?P<word>[^\d@]+?)(?P<id>\d+)")
DROPPED_FROM_NAMES = re.compile(r"""[\x00-\x1f&<>"`|':\\/]""")
TIME = re.compile(r"\d[:.h]\d\d")


def claims(file: File) -> bool:
    return bool(SUBMISSION.fullmatch(file.name))


def read(files: list[File]) -> dict[str, Parcel]:
    parcels: dict[str, Parcel] = {}
    for file in files:
        if not (found := SUBMISSION.fullmatch(file.name)):
            continue
        student, name = found["id"] or found["name"], found["name"]
        parcel = parcels.setdefault(student, Parcel(Origin(NAME, name)))
        if parcel.origin.name != name:
            raise ValueError(
                f"{parcel.origin.name} and {name} both have the number {student}. "
                "Download one assignment alone."
            )
        parcel.files.append(replace(file, parts=tuple(found["file"].split("/"))))
    return parcels


@dataclass
class _Columns:
    identifier: int
    status: int | None = None
    grade: int | None = None
    maximum: int | None = None
    """Or the scale."""
    changeable: int | None = None
    submitted: int | None = None


class Grades(Gradesheet):
    """The titles are in the site's language, but the order is always this. [ ] come and go.

    Identifier, [Full name, …], Status, [three dates], [Group], [Marker], Grade, Maximum or Scale,
    [Workflow], Grade can be changed, Last modified (submission), [Text], Last modified (grade), …
    """

    @classmethod
    def fits(cls, sheet: Sheet, students: dict[str, Origin]) -> bool:
        from_moodle = any(origin.lms == NAME for origin in students.values())
        return from_moodle or cls(sheet, students)._by_order() is not None

    def match(self, title: str | None) -> Matches:
        """By number and name together, since a group may have the same number as a participant."""
        column = self._columns.identifier
        chosen = self.sheet.column_named(title) if title else column
        from_moodle = any(origin.lms == NAME for origin in self.students.values())
        if not from_moodle or chosen != column or (title and not self._participants):
            return super().match(title)
        if not self._participants:
            raise ValueError(
                f"The first column of {self.sheet.name} has no cells like 'Participant 12'. Use "
                "the grading worksheet, or name a column of those numbers with --match."
            )
        matches = Matches(column)
        for student, origin in self.students.items():
            numbered = [row for row, found in self._participants.items() if found["id"] == student]
            own = [row for row in numbered if self._is_named(row, origin.name)]
            if len(own) > 1:
                matches.refuse(student, own)
            elif rows := own or self._members(origin.name):
                matches.rows[student] = rows
            elif numbered:
                matches.unmatched[student] = self._unreadable(origin.name) or (
                    f"Row {numbered[0] + 1} has this number under another name, and no row has "
                    "this name as its group. Download the work and the worksheet again, and keep "
                    "all of its columns."
                )
            else:
                matches.unmatched[student] = self._unreadable(origin.name) or "Not in the sheet."
        return matches.one_to_a_row()

    def default_column(self, assignment: str) -> int | None:
        grade = self._columns.grade
        return super().default_column(assignment) if grade is None else grade

    def times_column(self) -> int | None:
        return self._columns.submitted or super().times_column()

    def out_of(self, column: int) -> float | None:
        titled = self._columns.maximum if column == self._columns.grade else None
        maximum = titled or column + 1  # in a worksheet cut down by hand, it is still beside it
        if not (self._participants and (titled or self._holds_maximum(maximum))):
            return None
        text = mode(self._cells(maximum))
        if text and number_in(text) is None:
            raise ValueError(
                f"Moodle grades this assignment on a scale ({', '.join(text.splitlines())}), and "
                "would skip every number. Set its grade type to Point, and download the "
                "worksheet again."
            )
        return number_in(text)

    def obstacle(self, row: int, column: int, mark: float) -> str:
        if row in self._locked:
            return "The grade is locked or overridden in Moodle. Undo that, and download again."
        if (most := self.out_of(column)) and mark > most:
            return (
                f"Moodle would skip {mark:g}, which is above its maximum of {most:g}. "
                "Raise that maximum, or lower the mark."
            )
        return super().obstacle(row, column, mark)

    def states(self, rows: dict[str, list[int]]) -> dict[str, State]:
        if (column := self._columns.status) is None:
            return {}
        parts = {who: self.sheet.cell(own[0], column).split(" - ") for who, own in rows.items()}
        statuses = {status for status, *_ in parts.values()}
        if plain(self.sheet.header[self._columns.identifier]) == "identifier":
            finished = {each for each in statuses if plain(each).startswith("submitted")}
        else:  # a draft's has "(not submitted)". Of two others, either may mean reopened
            finished = {each for each in statuses if not each.endswith((")", "）"))}
            finished = finished if len(finished) == 1 else set()
        # With any override, three dates follow the status: allowed from, due and cut-off.
        due = self._titled("due date") or column + 2
        dated = due < (self._columns.grade or 0) and any(map(_is_time, self._cells(due)))
        states = {}
        for student, own in rows.items():
            notes = (text for row in own for text in self.sheet.cell(row, column).split(" - ")[1:])
            status = parts[student][0]
            states[student] = State(
                "" if status in finished else status,
                next(filter(_is_time, notes), ""),
                (self.sheet.cell(own[0], due).strip("'-") or NO_DUE_DATE) if dated else "",
            )
        return states

    @cached_property
    def _participants(self) -> dict[int, re.Match[str]]:
        column = self._titled("identifier") or self._first
        found = {
            row: PARTICIPANT.fullmatch(self.sheet.cell(row, column)) for row in self.sheet.body
        }
        return {row: each for row, each in found.items() if each}

    @cached_property
    def _first(self) -> int:
        return next(n for n, title in enumerate(self.sheet.header) if title)

    @cached_property
    def _columns(self) -> _Columns:
        """English titles still serve when the instructor has deleted or moved columns."""
        if None in (self._titled("identifier"), self._titled("grade")) and (
            found := self._by_order()
        ):
            return found
        return _Columns(
            self._titled("identifier") or self._first,
            self._titled("status"),
            self._titled("grade"),
            self._titled("maximum grade") or self._titled("scale"),
            self._titled("grade can be changed"),
            self._titled("last modified (submission)"),
        )

    def _by_order(self) -> _Columns | None:
        """Counted from the two columns of times, which come after all that varies much."""
        if len({found["word"] for found in self._participants.values()}) != 1:
            return None
        times = [n for n in range(len(self.sheet.header)) if self._holds_times(n)]
        for submitted in times[:-1]:
            for maximum in submitted - 2, submitted - 3:
                if maximum >= self._first + 3 and self._holds_maximum(maximum):
                    status = self._status_before(maximum - 1, workflow=maximum == submitted - 3)
                    grade, changeable = maximum - 1, submitted - 1
                    return _Columns(self._first, status, grade, maximum, changeable, submitted)
        return None

    def _status_before(self, grade: int, workflow: bool) -> int | None:
        names = [plain(origin.name) for origin in self.students.values()]
        for column in range(grade - 1, self._first, -1):
            cells = set(self._cells(column)) - {""}
            groups = {_as_in_names(cell) for cell in cells}
            is_group = any(f"{name}-".startswith(f"{each}-") for name in names for each in groups)
            is_marker = workflow and not any(" - " in cell for cell in cells)
            if cells and not (is_group or is_marker or self._holds_times(column)):
                return column
        return None

    def _is_named(self, row: int, name: str) -> bool:
        """Blind marking calls everyone Participant. Before 4.1, group work was Group-Full Name."""
        column = self._titled("full name") or self._first + 1
        full_name = "" if column == self._titled("group") else self.sheet.cell(row, column)
        if self.sheet.accents_lost:
            full_name, name = (re.sub(r"[^\x00-\x7f]", "", each) for each in (full_name, name))
            name = name.strip() or "?"
        own = filter(None, map(_as_in_names, [full_name, self._participants[row]["word"]]))
        return not name or any(f"-{_as_in_names(name)}".endswith(f"-{each}") for each in own)

    def _members(self, group: str) -> list[int]:
        titled, after_name = self._titled("group"), self._first + 2
        columns = (
            [titled] if titled else range(after_name, self._columns.grade or len(self.sheet.header))
        )
        cells = [(row, self.sheet.cell(row, n)) for row in self._participants for n in columns]
        found = {
            row: cell for row, cell in cells if cell and _as_in_names(cell) == _as_in_names(group)
        }
        return list(found) if len(set(found.values())) == 1 else []

    @cached_property
    def _locked(self) -> set[int]:
        """No begins with N in most languages. In the others, it is the rarer of the two words."""
        if (column := self._columns.changeable) is None:
            return set()
        cells = {row: plain(self.sheet.cell(row, column)) for row in self._participants}
        words = [word for word, _ in Counter(cells.values()).most_common() if word]
        no = [word for word in words if word.startswith("n")] or words[1:]
        return {row for row, word in cells.items() if word in no}

    def _unreadable(self, name: str) -> str:
        return "" if name.isascii() else self.sheet.accents_lost

    def _titled(self, title: str) -> int | None:
        return next((n for n, each in enumerate(self.sheet.header) if plain(each) == title), None)

    def _cells(self, column: int) -> list[str]:
        return [self.sheet.cell(row, column) for row in self._participants]

    def _holds_times(self, column: int) -> bool:
        cells = {cell.lstrip("'") for cell in self._cells(column)} - {""}
        return bool(cells) and all(c == "-" or (_is_time(c) and " - " not in c) for c in cells)

    def _holds_maximum(self, column: int) -> bool:
        first, *others = set(self._cells(column))
        return not others and (number_in(first) is not None or "\n" in first)


def _is_time(text: str) -> bool:
    return bool(TIME.search(text) and re.search(r"\d{4}", text))


def _as_in_names(text: str) -> str:
    return plain(DROPPED_FROM_NAMES.sub("", text).replace("_", " "))
