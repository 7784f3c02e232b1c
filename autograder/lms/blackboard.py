"""Blackboard: files named Title_username_attempt_time_file, and the Grade Center's download."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate, takewhile

from autograder.lms.base import Answers, Gradesheet, Origin, Parcel
from course_lib._course.files import File

NAME, ID_COLUMN = "Blackboard", "Username"
RECEIPT = "Blackboard receipt.txt"
ATTEMPT = re.compile(
    r"(?P<title_and_user>[^/]+?_[^/]+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})"
    r"(?:\.txt|_(?P<file>[^/]+))"
)
NOT_YET_MARKED = re.compile(r"(?i)(?:needs grading|needs marking|in progress)\s*(?:\((.*)\))?")
UPLOAD = "Blackboard takes no zip, so attach each page to the attempt that it names."


def claims(file: File) -> bool:
    return bool(ATTEMPT.fullmatch(file.name))


def read(files: list[File], answers: Answers) -> Iterator[Parcel]:
    attempts = [(file, found) for file in files if (found := ATTEMPT.fullmatch(file.name))]
    title = _title(attempts, answers) if attempts else ""
    for file, found in attempts:
        student = found["title_and_user"].removeprefix(title)
        own = replace(file, parts=(found["file"] or RECEIPT,))
        yield Parcel(student, Origin(NAME, local_time=found["time"]), [own])


def feedback_name(student: str, origin: Origin, page: str) -> str:
    return f"{student}_{page}"


def _title(attempts: list[tuple[File, re.Match[str]]], answers: Answers) -> str:
    """With its last underscore. Titles and usernames may both hold more of those."""
    heads = (found["title_and_user"].split("_")[:-1] for _, found in attempts)
    alike = takewhile(lambda words: len(set(words)) == 1, zip(*heads, strict=False))
    possible = list(accumulate(f"{words[0]}_" for words in alike))
    told = (_by_receipt(file, f["title_and_user"]) for file, f in attempts if not f["file"])
    if not (title := next(filter(None, told), answers.title and f"{answers.title}_")) and possible:
        ours = [n for n, each in enumerate(possible) if each[:-1] in answers.assignments]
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


def _by_receipt(receipt: File, title_and_user: str) -> str:
    """It begins "Name: Jane Doe (jane_doe)"."""
    with suppress(OSError):
        text = receipt.read().decode(errors="replace") if receipt.size < 10**6 else ""
        user = re.search(r"\(([^()]+)\)\s*$", text.partition("\n")[0])
        if user and title_and_user.endswith(f"_{user[1]}"):
            return title_and_user.removesuffix(user[1])
    return ""


class Grades(Gradesheet):
    """Username, …, Title [Total Pts: 10 Score] |123."""

    comments_are_html = True
    heading = re.compile(
        r"(?P<title>.*?)\s*\[[^\[\]\d]*:[^\[\]\d]*(?P<most>\d[\d.,]*)\s*(?P<display>[^\[\]]*)\]"
        r"\s*\|\d+"
    )

    def comments_column(self) -> int | None:
        """A download of one column can include its comments."""
        found = self.sheet.titled("feedback to learner")
        marks = [title for title in self.sheet.header if self.heading.fullmatch(title)]
        return found[0] if len(found) == len(marks) == 1 else None

    def out_of(self, column: int) -> float | None:
        percent = self.about(column, "display").lower() == "percentage"
        return 100.0 if percent else super().out_of(column)

    def unit_in_doubt(self, column: int) -> str:
        if (display := self.about(column, "display")).lower() in ("", "score", "percentage"):
            return ""
        return (
            f"Blackboard shows that column as {display!r}. Unless that means points, set its "
            "primary display to Score, and download the sheet again."
        )

    def entry(self, row: int, column: int) -> str:
        text = super().entry(row, column)
        return found[1] or "" if (found := NOT_YET_MARKED.fullmatch(text)) else text
