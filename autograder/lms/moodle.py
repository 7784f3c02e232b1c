"""Moodle: folders named Full Name_participant_assignsubmission_file, and the grading worksheet."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from statistics import mode

from autograder.lms.base import NO_DUE_DATE, UNNAMED, Answers, Gradesheet, Origin, Parcel, Unmatched
from autograder.sheets.sheet import number_in, plain
from course_lib._course.files import File

NAME, ID_COLUMN = "Moodle", None
SUBMISSION = re.compile(
    r"(?P<name>[^/]+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_?/|_)(?P<file>.+)"
)
"""Group work has the group's name and number, and the default group has no number."""
PARTICIPANT = re.compile(r"(?P<word>[^\d@]+?)(?P<id>\d+)")
UPLOAD = 'Upload it after the worksheet, with "Upload multiple feedback files in a zip".'
"""It counts as a change to the grade, after which Moodle skips an older worksheet's row."""


def claims(file: File) -> bool:
    return bool(SUBMISSION.fullmatch(file.name))


def read(files: list[File], answers: Answers) -> Iterator[Parcel]:
    for file in files:
        if found := SUBMISSION.fullmatch(file.name):
            own = replace(file, parts=tuple(found["file"].split("/")))
            yield Parcel(found["id"] or found["name"], Origin(NAME, found["name"]), [own])


def feedback_name(student: str, origin: Origin, page: str) -> str:
    """Moodle takes what follows the first underscore for the participant's or group's number."""
    # Work stored without its entries gets the form that every version of Moodle reads.
    entry, *_ = origin.entries or [f"{origin.name}_{student}_assignsubmission_file_/"]
    if not student.isdecimal() or "_" in origin.name:
        raise Unmatched("Moodle could not tell whose it is by its name. Attach the page by hand.")
    if not (found := SUBMISSION.fullmatch(entry + page)) or found["id"] != student:
        raise Unmatched(UNNAMED)
    return found.string[: found.start("file")] + page


class Grades(Gradesheet):
    """The titles are in the site's language, but the order is always this. [ ] come and go.

    Identifier, [Full name, …], Status, [three dates], [Group], [Marker], Grade, Maximum or Scale,
    [Workflow], Grade can be changed, Last modified (submission), [Text], Last modified (grade), …
    """

    comments_are_html = True

    def fits(self) -> bool:
        return self._from_moodle or bool(self._by_order())

    def rows_of(self, student: str) -> list[int]:
        """By number and name together, since a group may have the same number as a participant."""
        if not (self._from_moodle and self._participants and self.ids == self._first):
            return super().rows_of(student)
        name = self.students[student].name
        numbered = [row for row, found in self._participants.items() if found["id"] == student]
        own = [row for row in numbered if self._is_named(row, name)]
        if not own and (members := self._members(name)):
            return members
        if numbered and not own and (name.isascii() or not self.sheet.accents_lost):
            raise Unmatched(
                f"Row {numbered[0] + 1} has this number under another name, and no row has this "
                "name as its group. Download the work and the worksheet again, and keep all of "
                "its columns."
            )
        return self.only_one(own, name)

    @cached_property
    def ids(self) -> int:
        given = self.sheet.column_named(self.given_ids) if self.given_ids else None
        if self._from_moodle and self._participants and given in (None, self._first):
            return self._first
        if self._from_moodle and given is None:
            raise ValueError(
                f"The first column of {self.sheet.name} has no cells like 'Participant 12'. Use "
                "the grading worksheet, or name a column of those numbers with --match."
            )
        return super().ids

    def default_column(self, assignment: str) -> int | None:
        return self._columns.get("grade") or super().default_column(assignment)

    def times_column(self) -> int | None:
        return self._columns.get("last modified (submission)") or super().times_column()

    def comments_column(self) -> int | None:
        """In any language, it is the one column after Last modified (grade)."""
        if (titled := self._columns.get("feedback comments")) or self.sheet.titled("identifier"):
            return titled
        *_, last = (n for n, title in enumerate(self.sheet.header) if title)
        submitted = self._columns.get("last modified (submission)", last)
        times = [n for n in range(submitted + 1, last) if self._holds_times(n)]
        return last if times == [last - 1] else None

    def out_of(self, column: int) -> float | None:
        titled = self._columns.get("maximum grade") or self._columns.get("scale")
        titled = titled if column == self._columns.get("grade") else None
        # In a worksheet cut down by hand, it is still beside the grade.
        if not (self._participants and (titled or self._holds_maximum(column + 1))):
            return None
        if (text := mode(self._cells(titled or column + 1))) and number_in(text) is None:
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

    def origins(self, rows: dict[str, list[int]]) -> dict[str, Origin]:
        """A status is followed by notes, as in "Submitted - Extension granted until: …"."""
        if (column := self._columns.get("status")) is None:
            return {}
        parts = {row: self.sheet.cell(row, column).split(" - ") for row in self.sheet.body}
        statuses = {parts[own[0]][0] for own in rows.values()}
        if self.sheet.titled("identifier"):
            finished = {each for each in statuses if plain(each).startswith("submitted")}
        else:  # a draft's has "(not submitted)". Of two others, either may mean reopened
            finished = {each for each in statuses if not each.endswith((")", "）"))}
            finished = finished if len(finished) == 1 else set()
        # With any override, three dates follow the status: allowed from, due and cut-off.
        due = self._columns.get("due date", column + 2)
        dated = due < self._columns.get("grade", 0) and any(map(_is_time, self._cells(due)))
        return {
            student: replace(
                self.students[student],
                draft="" if parts[own[0]][0] in finished else parts[own[0]][0],
                extension=next((n for row in own for n in parts[row][1:] if _is_time(n)), ""),
                due=(self.sheet.cell(own[0], due).strip("'-") or NO_DUE_DATE) if dated else "",
                people=[
                    [self.sheet.cell(r, n) for n in range(self._first + 1, column)] for r in own
                ],
            )
            for student, own in rows.items()
        }

    @cached_property
    def _from_moodle(self) -> bool:
        return any(origin.lms == NAME for origin in self.students.values())

    @cached_property
    def _first(self) -> int:
        filled = (n for n, title in enumerate(self.sheet.header) if title)
        return [*self.sheet.titled("identifier"), *filled][0]

    @cached_property
    def _participants(self) -> dict[int, re.Match[str]]:
        cells = {row: self.sheet.cell(row, self._first) for row in self.sheet.body}
        return {row: found for row in cells if (found := PARTICIPANT.fullmatch(cells[row]))}

    @cached_property
    def _columns(self) -> dict[str, int]:
        """By English title. Those still serve when the instructor has deleted or moved columns."""
        titled = {plain(title): n for n, title in reversed(list(enumerate(self.sheet.header)))}
        return titled if {"identifier", "grade"} <= titled.keys() else titled | self._by_order()

    def _by_order(self) -> dict[str, int]:
        """Counted from the two columns of times, which come after all that varies much."""
        if len({found["word"] for found in self._participants.values()}) != 1:
            return {}
        times = [n for n in range(len(self.sheet.header)) if self._holds_times(n)]
        for submitted in times[:-1]:
            for grade in submitted - 3, submitted - 4:
                if grade >= self._first + 2 and self._holds_maximum(grade + 1):
                    return self._status(grade, workflow=grade == submitted - 4) | {
                        "grade": grade,
                        "maximum grade": grade + 1,
                        "grade can be changed": submitted - 1,
                        "last modified (submission)": submitted,
                    }
        return {}

    def _status(self, grade: int, workflow: bool) -> dict[str, int]:
        names = [plain(origin.name) for origin in self.students.values()]
        for column in range(grade - 1, self._first, -1):
            cells = set(self._cells(column)) - {""}
            groups = {_as_in_names(cell) for cell in cells}
            is_group = any(f"{name}-".startswith(f"{each}-") for name in names for each in groups)
            is_marker = workflow and not any(" - " in cell for cell in cells)
            if cells and not (is_group or is_marker or self._holds_times(column)):
                return {"status": column}
        return {}

    def _is_named(self, row: int, name: str) -> bool:
        """Blind marking calls everyone Participant. Before 4.1, group work was Group-Full Name."""
        column = self._columns.get("full name", self._first + 1)
        full_name = "" if column == self._columns.get("group") else self.sheet.cell(row, column)
        if self.sheet.accents_lost:
            full_name, name = (re.sub(r"[^\x00-\x7f]", "", each) for each in (full_name, name))
            name = name.strip() or "?"
        own = filter(None, map(_as_in_names, [full_name, self._participants[row]["word"]]))
        return not name or any(f"-{_as_in_names(name)}".endswith(f"-{each}") for each in own)

    def _members(self, group: str) -> list[int]:
        between = range(self._first + 2, self._columns.get("grade", len(self.sheet.header)))
        columns = self.sheet.titled("group") or between
        cells = ((row, self.sheet.cell(row, n)) for row in self._participants for n in columns)
        found = {row: c for row, c in cells if c and _as_in_names(c) == _as_in_names(group)}
        return list(found) if len(set(found.values())) == 1 else []

    @cached_property
    def _locked(self) -> set[int]:
        """No begins with N in most languages. In the others, it is the rarer of the two words."""
        if (column := self._columns.get("grade can be changed")) is None:
            return set()
        cells = {row: plain(self.sheet.cell(row, column)) for row in self._participants}
        words = [word for word, _ in Counter(cells.values()).most_common() if word]
        no = [word for word in words if word.startswith("n")] or words[1:]
        return {row for row, word in cells.items() if word in no}

    def _cells(self, column: int) -> list[str]:
        return [self.sheet.cell(row, column) for row in self._participants]

    def _holds_times(self, column: int) -> bool:
        cells = {cell.lstrip("'") for cell in self._cells(column)} - {""}
        return bool(cells) and all(c == "-" or (_is_time(c) and " - " not in c) for c in cells)

    def _holds_maximum(self, column: int) -> bool:
        first, *others = set(self._cells(column))
        return not others and (number_in(first) is not None or "\n" in first)


def _is_time(text: str) -> bool:
    return bool(re.search(r"\d[:.h]\d\d", text) and re.search(r"\d{4}", text))


def _as_in_names(text: str) -> str:
    """Moodle drops these characters from the names of files."""
    return plain(re.sub(r"""[\x00-\x1f&<>"`|':\\/]""", "", text).replace("_", " "))
