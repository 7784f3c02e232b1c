"""What the module of every LMS builds on."""

import html
import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from autograder.sheets.matching import id_column, rows_by_id
from autograder.sheets.sheet import Sheet, number_in, plain
from course_lib._course.files import File

ARCHIVES = (".zip", ".tar", ".tgz", ".tar.gz")
UNNAMED = (
    "The course does not know this work's name in the download. Pass the download to svm-grader "
    "grade again, which keeps the work and its marks."
)
NO_DUE_DATE = "none"
LOCAL_TIME = "%Y-%m-%d-%H-%M-%S"


@dataclass
class Answers:
    """To what a download's names leave in doubt: the instructor's, and then the course's."""

    lms: str | None = None
    groups: bool | None = None
    title: str | None = None
    assignments: set[str] = field(default_factory=set)
    students: set[str] = field(default_factory=set)


@dataclass
class Origin:
    """What the LMS says about one student's work. It is kept beside that work."""

    lms: str = ""
    name: str = ""
    late: bool = False
    local_time: str = ""
    """Of submission, in the form LOCAL_TIME and in the LMS's own time zone."""
    upload: int = 0
    """Canvas's number for the file, which grows with time."""
    digest: str = ""
    problem: str = ""
    sample: bool = False
    """sample-class made it up."""
    draft: str = ""
    """The status in the LMS's sheet, unless that surely means finished work."""
    accepted: bool = False
    """The instructor has said that it counts, draft or not."""
    extension: str = ""
    """What the LMS's sheet says of one."""
    due: str = ""
    """The student's own due date, if that sheet has them."""
    people: list[list[str]] = field(default_factory=list)
    """What the LMS's sheet calls the student, or each of a group: name, email and so on."""
    entries: list[str] = field(default_factory=list)
    """Its files and folders/ at the top of the download, by whose names feedback goes back."""

    @property
    def on_time(self) -> bool:
        """Canvas gives no time, and tells only that much."""
        return self.lms == "Canvas" and not self.late


@dataclass
class Parcel:
    """One student's share of a download, or a part of it."""

    student: str
    origin: Origin
    files: list[File]


class Unmatched(Exception):
    """Why no row, or no name in an upload, is surely this student's."""


class Gradesheet:
    """Whose a sheet's rows are, and what its cells mean. Each LMS overrides its own ways."""

    may_grow = False
    """Whether it may gain a column. An LMS would make a new assignment of it."""
    has_late_policy = False
    """Whether the LMS may take its own penalty from the marks that it imports."""
    comments_are_html = False
    heading = re.compile("(?P<title>.*)", re.DOTALL)
    """Of a column for marks. It may also have the group `most`."""
    usual_ids: str | None = None

    def __init__(self, sheet: Sheet, students: dict[str, Origin], ids: str | None) -> None:
        self.sheet, self.students, self.given_ids = sheet, students, ids

    def fits(self) -> bool:
        return any(map(self.heading.fullmatch, self.sheet.header))

    def match(self) -> tuple[dict[str, list[int]], dict[str, str]]:
        """Each student's row, or each group's rows, and why the others have none."""
        rows, unmatched = {}, {}
        for student in self.students:
            try:
                rows[student] = self.rows_of(student)
            except Unmatched as cause:
                unmatched[student] = str(cause)
        claims = Counter(row for own in rows.values() for row in own)
        for student, own in rows.items():
            if shared := [row for row in own if claims[row] > 1]:
                unmatched[student] = f"Row {shared[0] + 1} could be another's too."
        return {student: rows[student] for student in rows if student not in unmatched}, unmatched

    def rows_of(self, student: str) -> list[int]:
        return self.only_one(self._by_id.get(student, []), student)

    def only_one(self, rows: list[int], sought: str) -> list[int]:
        if len(rows) > 1:
            numbers = " and ".join(str(row + 1) for row in rows)
            raise Unmatched(f"Rows {numbers} could be this student's.")
        if not rows and self.sheet.accents_lost and not sought.isascii():
            raise Unmatched("Not found, and the sheet's accents are lost. Save it as CSV UTF-8.")
        if not rows:
            raise Unmatched("Not in the sheet.")
        return rows

    @cached_property
    def ids(self) -> int:
        return id_column(self.sheet, self.students, self.given_ids or self.usual_ids)

    @cached_property
    def _by_id(self) -> dict[str, list[int]]:
        return rows_by_id(self.sheet, self.ids, self.students)

    def about(self, column: int, group: str) -> str:
        found = self.heading.fullmatch(self.sheet.header[column])
        return found.groupdict("").get(group, "") if found else ""

    def columns_called(self, title: str) -> list[int]:
        """With or without what the LMS adds to a title."""
        titles = {n: self.about(n, "title") for n in range(len(self.sheet.header))}
        whole = [n for n in titles if titles[n] and _words(self.sheet.header[n]) == _words(title)]
        return whole or [n for n in titles if _words(titles[n]) == _words(title)]

    def default_column(self, assignment: str) -> int | None:
        """The one called exactly a1 or a1_perceptron."""
        found = {*self.columns_called(assignment), *self.columns_called(assignment.split("_")[0])}
        return found.pop() if len(found) == 1 else None

    def times_column(self) -> int | None:
        found = self.sheet.titled("submitted", "submitted at", "submitted_at", "time", "timestamp")
        return found[0] if len(found) == 1 else None

    def comments_column(self) -> int | None:
        """Where the markers' comments go, if the sheet has a place for them."""
        return None

    def as_comment(self, text: str) -> str:
        """What that column must hold for the student to read this text."""
        if self.comments_are_html and text:
            text = "<p>{}</p>".format(html.escape(text, quote=False).replace("\n", "<br>\n"))
            if self.sheet.accents_lost:
                text = text.encode("ascii", "xmlcharrefreplace").decode()
        return self.sheet.as_stored(text).strip()

    def out_of(self, column: int) -> float | None:
        """No column is out of 1 and some thousandths, so 1,000 is a thousand."""
        return number_in(re.sub(r"^(\d)[.,](\d{3})\b", r"\1\2", self.about(column, "most")))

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

    def origins(self, rows: dict[str, list[int]]) -> dict[str, Origin]:
        """Those of which the sheet tells more than the download did."""
        return {}


def _words(title: str) -> str:
    return plain(title.replace("_", " "))
