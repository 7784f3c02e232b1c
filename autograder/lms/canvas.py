"""Canvas: files named lastfirst_[LATE_]user_attachment_file, and the gradebook's export."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple
from unicodedata import normalize

from autograder.lms.base import ARCHIVES, UNNAMED, Answers, Gradesheet, Origin, Parcel, Unmatched
from autograder.sheets.sheet import number_in
from course_lib._course.files import File

NAME, ID_COLUMN = "Canvas", "ID"
ANONYMOUS = r"(LATE_)?anon_[A-Za-z0-9]{5}_(\d+_.+|text\.html|link\.html)"
AFTER_NAME = re.compile(
    r"_(?P<late>(?i:late)_)?(?P<user>[1-9]\d*)_"
    r"(?:(?P<upload>[1-9]\d*)_|(?:text|link)(?=\.html$))(?P<file>.+)"
)
NEVER_IN_A_NAME = re.compile(r"[A-Z\s]|_\d+_")
UPLOADED_AGAIN = re.compile(r"^(.+)-(?:[1-9]|[0-9a-f]{8}-[0-9a-f-]{27})((?:\.\w+)+)$")
NAME_COLUMNS = ("student", "lastname", "firstname")
UPLOAD = "Upload it on the assignment's page, with Re-Upload Submissions."


class _Reading(NamedTuple):
    name: str
    late: bool
    user: str
    upload: int
    file: str


def claims(file: File) -> bool:
    return len(file.parts) == 1 and bool(_readings(file.name))


def read(files: list[File], answers: Answers) -> Iterator[Parcel]:
    for file, (first, *others) in zip(files, _plausible(files), strict=True):
        if others and answers.groups is None:
            raise ValueError(
                f"{file.name} may be from the student {first.name}, whose ID is {first.user}, or "
                f"from a group {others[0].name}. Say which, with --no-groups or --groups."
            )
        name, late, user, upload, own = others[0] if others and answers.groups else first
        yield Parcel(user, Origin(NAME, name, late, upload=upload), [replace(file, parts=(own,))])


def feedback_name(student: str, origin: Origin, page: str) -> str:
    """Canvas shows the file under the name of the student's own, so it must be of that kind."""
    own = [(r, e) for e in origin.entries for r in _readings(e) if r.user == student]
    if not own:
        raise Unmatched(UNNAMED)
    for kind in ".ipynb", ".zip", ".html":
        for reading, entry in own:
            if reading.upload and entry.lower().endswith(kind):
                # Canvas takes the first number for the user's, even the 1 of a group team_1.
                name = re.sub(r"(?:^|_)(\d+)(?=_|$)", r"-\1", reading.name)
                return name + entry.removeprefix(reading.name)
    raise Unmatched(
        f"Canvas would call the page {own[0][0].file}, and it would not open. Attach it by hand."
    )


def under_own_names(contents: dict[str, bytes]) -> dict[str, bytes]:
    """Canvas renames a file that is uploaded again, so that `import helpers` would miss it."""
    own = {name: UPLOADED_AGAIN.sub(r"\1\2", name) for name in contents}
    uses = Counter(map(str.casefold, own.values()))
    restored = {own[n] if uses[own[n].casefold()] == 1 else n: contents[n] for n in contents}
    # data-1.csv may be the name that the notebook reads
    data = (name for name in contents if not name.lower().endswith((".py", ".ipynb", *ARCHIVES)))
    return restored | {name: contents[name] for name in data}


def _readings(text: str) -> list[_Reading]:
    """Two for red_1_55_900_a.ipynb: user 1's file 900_a.ipynb, or group red_1's a.ipynb."""
    readings: dict[str, _Reading] = {}
    for gap in re.finditer("_", text):
        name, found = text[: gap.start()], AFTER_NAME.fullmatch(text, gap.start())
        if found and not NEVER_IN_A_NAME.search(name):
            late, user, upload, file = found.groups()
            readings.setdefault(user, _Reading(name, bool(late), user, int(upload or 0), file))
    return list(readings.values())


def _plausible(files: list[File]) -> list[list[_Reading]]:
    """A user has one name, and the attachments of one download have numbers of a similar size."""
    open_, names = [_readings(file.name) for file in files], defaultdict(set)
    for first, *_ in open_:
        names[first.user].add(first.name)
    open_ = [each[-1:] if len(names[each[0].user]) > 1 else each for each in open_]
    if not (sure := [each[0].upload for each in open_ if len(each) == 1 and each[0].upload]):
        return open_
    least, most = min(sure) / 2, max(sure) * 2
    return [
        [r for r in each if least <= r.upload <= most or not r.upload] or each for each in open_
    ]


def _unaccented(name: str) -> list[str]:
    """Its words, as far as they survive any encoding."""
    letters = normalize("NFKD", name.lower()).encode("ascii", "ignore").decode()
    return re.findall("[a-z0-9]+", letters)


class Grades(Gradesheet):
    """Student, ID, …, Section, Title (123). The rows with no ID describe the columns."""

    has_late_policy = True
    heading = re.compile(r"(?P<title>.*) \(\d+\)")

    def fits(self) -> bool:
        titled = self.sheet.titled
        return super().fits() and bool(titled(ID_COLUMN) and titled(*NAME_COLUMNS, "section"))

    def rows_of(self, student: str) -> list[int]:
        """A group's files have its name and one member's ID, and nothing names the others."""
        (row,), origin = super().rows_of(student), self.students[student]
        cells = (self.sheet.cell(row, column) for column in self.sheet.titled(*NAME_COLUMNS))
        names, in_files = _unaccented(" ".join(cells)), "".join(_unaccented(origin.name))
        known = all(name in in_files for name in names) or in_files in names
        if origin.lms == NAME and not (self.given_ids or known):
            raise Unmatched(
                f"Row {row + 1} has this ID under another name, so it may be a group's work, "
                "whose other members are unknown. --match ID fills that row alone."
            )
        return [row]

    def out_of(self, column: int) -> float | None:
        ids = self.sheet.column_named(ID_COLUMN)
        rows = (row for row in self.sheet.body if not self.sheet.cell(row, ids))
        return next(filter(None, (number_in(self.sheet.cell(row, column)) for row in rows)), None)

    def obstacle(self, row: int, column: int, mark: float) -> str:
        match self.sheet.cell(row, column).upper():
            case "EX":
                return "Canvas has them excused. To give the mark after all, empty the cell."
            case "N/A":
                return "Canvas has N/A: it is not assigned to them, or is still anonymous."
        return super().obstacle(row, column, mark)
