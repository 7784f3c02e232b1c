"""Brightspace: folders named user-assignment - Name - time, and the export from Grades."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from autograder.lms.base import LOCAL_TIME, UNNAMED, Answers, Gradesheet, Origin, Parcel, Unmatched
from autograder.sheets.sheet import plain
from autograder.sheets.times import read_time, shared_orders
from course_lib._course.files import File

NAME, ID_COLUMN = "Brightspace", None
UPLOAD = "Upload it on the assignment's page, with Add Feedback Files, and publish the drafts."
INDEX = "index.html"
"""A list of the submissions, which tells no more of whose they are than their names do."""
ATTEMPT = re.compile(
    r"(?P<prefix>(?P<user>\d+)-(?P<assignment>\d+) - (?P<name>[^/]+?) - "
    r"(?P<day>(?:(?! - )[^/])*?\d{4}(?:(?! - )[^/])*?)\s(?P<hour>\d\d?)[:_.h]?(?P<minute>\d\d)"
    r"(?P<half>\s?[^\d/-]{2,5}?)?(?:/| - ))(?P<file>.+)"
)
"""A name cannot hold a colon, so 9:30 is 930. Older versions put this before each file's name."""
NUMBERS = re.compile(r"\d+-\d+ - .+ - ")
KEYS = ("orgdefinedid", "org defined id", "username")
BY_NUMBER = "Add a column with {} in this student's row, and name it with --match COLUMN."


def claims(file: File) -> bool:
    return bool(ATTEMPT.fullmatch(file.name))


def read(files: list[File], answers: Answers) -> Iterator[Parcel]:
    attempts = [(file, found) for file in files if (found := ATTEMPT.fullmatch(file.name))]
    if len({found["assignment"] for _, found in attempts}) > 1:
        raise ValueError("It holds the work for several assignments. Download one alone.")
    times = ["{day} {hour}:{minute} {half}".format(**found.groupdict("")) for _, found in attempts]
    orders = shared_orders(times)
    for (file, found), text in zip(attempts, times, strict=True):
        try:
            time = read_time(text, "UTC", orders=orders)  # which leaves the clock as it is
        except ValueError as error:
            raise ValueError(
                f"The time in {file.parts[0]} is in doubt. Choose English in your Brightspace "
                "account's settings, and download again."
            ) from error
        origin = Origin(NAME, found["name"], local_time=time.strftime(LOCAL_TIME))
        yield Parcel(found["user"], origin, [replace(file, parts=tuple(found["file"].split("/")))])


def feedback_name(student: str, origin: Origin, page: str) -> str:
    """Brightspace goes by the two numbers."""
    for entry in origin.entries:
        if (found := ATTEMPT.fullmatch(entry + page)) and found["user"] == student:
            return found["prefix"] + page
    raise Unmatched(UNNAMED)


class Grades(Gradesheet):
    """#OrgDefinedId, #Username, Last Name, First Name, Title Points Grade <Numeric MaxPoints:10>.

    The number in the download is in no export, so the name is all that the two have in common.
    """

    heading = re.compile(r"(?P<title>.*) Points Grade(?: <\w+ MaxPoints:(?P<most>[\d.,]+).*>)?")

    def fits(self) -> bool:
        return super().fits() or bool(self.sheet.titled("end-of-line indicator"))

    @cached_property
    def ids(self) -> int:
        if not any(origin.lms == NAME for origin in self.students.values()):
            return super().ids
        if self.given_ids and plain(self.given_ids) in KEYS:
            raise ValueError(
                f"The numbers in Brightspace's download are not those under {self.given_ids!r}. "
                "Leave out --match, and students are found by name."
            )
        if self.given_ids:
            return super().ids
        if not self._by_name:
            raise ValueError(
                f"{self.sheet.name} has no names, and Brightspace's download has nothing else to "
                "find a student by. Export the grades again, with Last Name and First Name."
            )
        return self.sheet.column_named("last name")

    def rows_of(self, student: str) -> list[int]:
        origin, ids = self.students[student], self.ids
        if origin.lms != NAME or (self.given_ids and student in self._by_id):
            return super().rows_of(student)
        rows = sorted(self._by_name.get(_letters(origin.name), ()))
        rows = [row for row in rows if not (self.given_ids and self.sheet.cell(row, ids))]
        try:
            return self.only_one(rows, origin.name)
        except Unmatched as cause:
            raise Unmatched(f"{cause} {BY_NUMBER.format(student)}") from cause

    def unit_in_doubt(self, column: int) -> str:
        if self.about(column, "title"):
            return ""
        return (
            f"{self.sheet.header[column]!r} is no Points Grade, so Brightspace may not import it."
        )

    def origins(self, rows: dict[str, list[int]]) -> dict[str, Origin]:
        columns = self.sheet.titled(*KEYS, "email")
        return {
            student: replace(
                self.students[student],
                people=[
                    [self.sheet.cell(row, n).removeprefix("#") for n in columns] for row in own
                ],
            )
            for student, own in rows.items()
        }

    @cached_property
    def _by_name(self) -> dict[str, set[int]]:
        """A site chooses the order of the names, and may put the username or the ID first."""
        rows, sheet = defaultdict(set), self.sheet
        if sheet.titled("first name") and sheet.titled("last name"):
            names = sheet.column_named("first name"), sheet.column_named("last name")
            for row in sheet.body:
                first, last = (sheet.cell(row, column) for column in names)
                for key in "", *(sheet.cell(row, column) for column in sheet.titled(*KEYS)):
                    rows[_letters(f"{key} {first} {last}")].add(row)
                    rows[_letters(f"{key} {last} {first}")].add(row)
        return rows


def _letters(name: str) -> str:
    """A file's name loses some punctuation."""
    return re.sub(r"[\s!-/:-@\[-`{-~’]", "", plain(name))
