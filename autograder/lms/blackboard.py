"""Blackboard: files named Title_username_attempt_time_file, and the Grade Center's download."""

import re
from dataclasses import replace
from itertools import accumulate, takewhile

from autograder.lms.base import Origin, Parcel
from autograder.lms.gradesheet import Gradesheet, maximum_in
from autograder.sheets.sheet import Sheet
from course_lib._course.files import File

NAME = "Blackboard"
TIME = "%Y-%m-%d-%H-%M-%S"
RECEIPT = "Blackboard receipt.txt"
ATTEMPT = re.compile(
    r"(?P<title_and_user>[^/]+?_[^/]+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})"
    r"(?:\.txt|_(?P<file>[^/]+))"
)
COLUMN = re.compile(
    r"(?P<title>.*?)\s*\[[^\[\]\d]*:[^\[\]\d]*(?P<most>\d[\d.,]*)\s*(?P<display>[^\[\]]*)\]\s*\|\d+"
)
NOT_YET_MARKED = re.compile(r"(?i)(?:needs grading|needs marking|in progress)\s*(?:\((.*)\))?")


def claims(file: File) -> bool:
    return bool(ATTEMPT.fullmatch(file.name))


def read(files: list[File], assignments: set[str], title: str | None = None) -> dict[str, Parcel]:
    """Each student's last attempt."""
    title = _title(files, assignments, title) if files else ""
    parcels: dict[str, Parcel] = {}
    for file in sorted(files, key=lambda file: _fields(file)["time"]):
        fields = _fields(file)
        student = fields["title_and_user"].removeprefix(title)
        if student not in parcels or parcels[student].origin.local_time < fields["time"]:
            parcels[student] = Parcel(Origin(NAME, local_time=fields["time"]))
        parcels[student].files.append(replace(file, parts=(fields["file"] or RECEIPT,)))
    return parcels


def possible_titles(files: list[File]) -> list[str]:
    """Each with its last underscore. Titles and usernames may both hold more of those."""
    heads = (_fields(file)["title_and_user"].split("_")[:-1] for file in files)
    alike = takewhile(lambda words: len(set(words)) == 1, zip(*heads, strict=False))
    return list(accumulate(f"{words[0]}_" for words in alike))


def _title(files: list[File], assignments: set[str], given: str | None) -> str:
    """A receipt says where the username begins. Without one, it must be plain or be given."""
    possible = possible_titles(files)
    told = (_fields(f)["title_and_user"].removesuffix(u) for f in files if (u := username_in(f)))
    if not (title := next(told, given and f"{given}_")) and possible:
        ours = [n for n, each in enumerate(possible) if each[:-1] in assignments]
        numbered = [n for n, each in enumerate(possible) if re.search(r"_\d\d?_$", each)]
        title, *longer = possible[max([0, *ours, *numbered]) :]
        if longer:
            raise ValueError(
                f"It has no receipts, so the title in its names may be {title[:-1]!r} or "
                f"{longer[-1][:-1]!r}, and the rest a username. Say which, with --title."
            )
    if not title or title not in possible:
        raise ValueError("Its files do not begin with one title. Download one assignment alone.")
    return title


def username_in(file: File) -> str:
    """A receipt begins "Name: Jane Doe (jane_doe)"."""
    fields = _fields(file)
    if fields["file"] or file.size > 10**6:
        return ""
    try:
        first_line = file.read().decode(errors="replace").partition("\n")[0]
    except OSError:
        return ""
    found = re.search(r"\(([^()]+)\)\s*$", first_line)
    return found[1] if found and fields["title_and_user"].endswith(f"_{found[1]}") else ""


def _fields(file: File) -> dict[str, str]:
    found = ATTEMPT.fullmatch(file.name)
    return found.groupdict("") if found else {}


class Grades(Gradesheet):
    """Username, …, Title [Total Pts: 10 Score] |123."""

    @classmethod
    def fits(cls, sheet: Sheet, students: dict[str, Origin]) -> bool:
        return any(map(COLUMN.fullmatch, sheet.header))

    def title(self, column: int) -> str:
        return self._about(column).get("title", "")

    def out_of(self, column: int) -> float | None:
        about = self._about(column)
        if about.get("display", "").lower() == "percentage":
            return 100.0
        return maximum_in(about.get("most", ""))

    def unit_in_doubt(self, column: int) -> str:
        display = self._about(column).get("display", "")
        if display.lower() in ("", "score", "percentage"):
            return ""
        return (
            f"Blackboard shows that column as {display!r}. Unless that means points, set its "
            "primary display to Score, and download the sheet again."
        )

    def entry(self, row: int, column: int) -> str:
        text = super().entry(row, column)
        return found[1] or "" if (found := NOT_YET_MARKED.fullmatch(text)) else text

    def _about(self, column: int) -> dict[str, str]:
        found = COLUMN.fullmatch(self.sheet.header[column])
        return found.groupdict() if found else {}
