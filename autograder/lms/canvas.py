"""Canvas: files named lastfirst_[LATE_]user_attachment_file, and the gradebook's export."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from unicodedata import normalize

from autograder.lms.base import ARCHIVES, Origin, Parcel
from autograder.lms.gradesheet import Gradesheet
from autograder.sheets.matching import Matches
from autograder.sheets.sheet import Sheet, number_in, plain
from course_lib._course.files import File

NAME = "Canvas"
ANONYMOUS = r"(LATE_)?anon_[A-Za-z0-9]{5}_(\d+_.+|text\.html|link\.html)"
AFTER_NAME = re.compile(
    r"_(?P<late>(?i:late)_)?(?P<user>[1-9]\d*)_"
    r"(?:(?P<upload>[1-9]\d*)_|(?:text|link)(?=\.html$))(?P<file>.+)"
)
NEVER_IN_A_NAME = re.compile(r"[A-Z\s]|_\d+_")
UPLOADED_AGAIN = re.compile(r"(.+)-(?:[1-9]|[0-9a-f]{8}-[0-9a-f-]{27})((?:\.\w+)+)")
NAME_COLUMNS = ("student", "lastname", "firstname")
ASSIGNMENT = re.compile(r"(?P<title>.*) \(\d+\)")


@dataclass
class _Reading:
    name: str
    late: bool
    user: str
    upload: int
    file: str


def claims(file: File) -> bool:
    return len(file.parts) == 1 and bool(_readings(file.name))


def read(files: list[File], groups: bool | None = None) -> dict[str, Parcel]:
    """`groups` says whether a name may end in a number, where the files leave that open."""
    parcels: dict[str, Parcel] = {}
    for file, reading in zip(files, _settled(files, groups), strict=True):
        parcel = parcels.setdefault(reading.user, Parcel(Origin(NAME, reading.name)))
        if parcel.origin.name != reading.name:
            raise ValueError(
                f"As Canvas's names, those of {parcel.origin.name} and {reading.name} would both "
                f"mean user {reading.user}. If each file is a student's, pass --lms folders."
            )
        parcel.files.append(replace(file, parts=(reading.file,)))
        parcel.origin.late |= reading.late
        parcel.origin.upload = max(parcel.origin.upload, reading.upload)
    return parcels


def under_own_names(contents: dict[str, bytes]) -> dict[str, bytes]:
    """Canvas renames a file that is uploaded again, so that `import helpers` would miss it."""
    own = {
        name: "".join(found.groups()) if (found := UPLOADED_AGAIN.fullmatch(name)) else name
        for name in contents
    }
    uses, restored = Counter(map(str.casefold, own.values())), {}
    for name, content in contents.items():
        new = own[name] if uses[own[name].casefold()] == 1 else name
        restored[new] = content
        if not new.lower().endswith((".py", ".ipynb", *ARCHIVES)):
            restored[name] = content  # data-1.csv may be the name that the notebook reads
    return restored


def _readings(text: str) -> list[_Reading]:
    """Two for red_1_55_900_a.ipynb: user 1's file 900_a.ipynb, or group red_1's a.ipynb."""
    readings: dict[str, _Reading] = {}
    for gap in re.finditer("_", text):
        name, found = text[: gap.start()], AFTER_NAME.fullmatch(text, gap.start())
        if found and not NEVER_IN_A_NAME.search(name):
            late, user, upload, file = found.groups()
            readings.setdefault(user, _Reading(name, bool(late), user, int(upload or 0), file))
    return list(readings.values())


def _settled(files: list[File], groups: bool | None) -> list[_Reading]:
    """A user has one name, and the attachments of one download have numbers of a similar size."""
    open_ = [_readings(file.name) for file in files]
    names = defaultdict(set)
    for first, *_ in open_:
        names[first.user].add(first.name)
    open_ = [each[-1:] if len(names[each[0].user]) > 1 else each for each in open_]
    sure = [each[0].upload for each in open_ if len(each) == 1 and each[0].upload]
    least, most = min(sure, default=0) / 2, max(sure, default=0) * 2
    settled = []
    for file, readings in zip(files, open_, strict=True):
        near = [r for r in readings if sure and (least <= r.upload <= most or not r.upload)]
        first, *others = near or readings
        if others and groups is None:
            raise ValueError(
                f"{file.name} may be from the student {first.name}, whose ID is {first.user}, or "
                f"from a group {others[0].name}. Say which, with --no-groups or --groups."
            )
        settled.append(others[0] if others and groups else first)
    return settled


def _unaccented(name: str) -> list[str]:
    """Its words, as far as they survive any encoding."""
    return re.findall(
        "[a-z0-9]+", normalize("NFKD", name.lower()).encode("ascii", "ignore").decode()
    )


class Grades(Gradesheet):
    """Student, ID, …, Section, Title (123). The rows with no ID describe the columns."""

    has_late_policy = True

    @classmethod
    def fits(cls, sheet: Sheet, students: dict[str, Origin]) -> bool:
        titles = set(map(plain, sheet.header))
        assignments = any(map(ASSIGNMENT.fullmatch, sheet.header))
        return assignments and "id" in titles and bool({*NAME_COLUMNS, "section"} & titles)

    def match(self, title: str | None) -> Matches:
        """A group's files have its name and one member's ID, and nothing names the others."""
        matches = super().match(title)
        columns = [n for n, each in enumerate(self.sheet.header) if plain(each) in NAME_COLUMNS]
        for student, (row, *_) in list(matches.rows.items()):
            origin = self.students[student]
            names = _unaccented(" ".join(self.sheet.cell(row, n) for n in columns))
            in_files = "".join(_unaccented(origin.name))
            known = all(name in in_files for name in names) or in_files in names
            if origin.lms == NAME and not (title or known):
                del matches.rows[student]
                matches.unmatched[student] = (
                    f"Row {row + 1} has this ID under another name, so it may be a group's work, "
                    "whose other members are unknown. --match ID fills that row alone."
                )
        return matches

    def title(self, column: int) -> str:
        found = ASSIGNMENT.fullmatch(self.sheet.header[column])
        return found["title"] if found else ""

    def out_of(self, column: int) -> float | None:
        ids = self.sheet.column_named("ID")
        rows = (row for row in self.sheet.body if not self.sheet.cell(row, ids))
        return next(filter(None, (number_in(self.sheet.cell(row, column)) for row in rows)), None)

    def obstacle(self, row: int, column: int, mark: float) -> str:
        match self.sheet.cell(row, column).upper():
            case "EX":
                return "Canvas has them excused. To give the mark after all, empty the cell."
            case "N/A":
                return "Canvas has N/A: it is not assigned to them, or is still anonymous."
        return super().obstacle(row, column, mark)
