"""A made-up student's files in each LMS's download, and their row of its grade sheet."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from zlib import crc32

from autograder.lms.base import LOCAL_TIME

FIRST = ("Ada", "Bao", "Chloé", "Dev", "Emeka", "Farah", "Goran", "Hana", "Iván", "Jo Ann", "Kofi")
LAST = ("Sample", "Example", "Specimen", "Mockup", "Stand-In", "O'Dummy", "Placeholder")


def names_of(n: int) -> tuple[str, str]:
    again = (n - 1) // (len(FIRST) * len(LAST))
    return FIRST[(n - 1) % len(FIRST)], LAST[(n - 1) % len(LAST)] + str(again + 1) * bool(again)


@dataclass
class Entry:
    """One student, with what they handed in for one assignment."""

    n: int
    title: str
    points: float
    time: datetime
    hours_late: int = 0
    file: str = ""
    """Empty if they handed in nothing."""
    content: bytes = b""

    def __post_init__(self) -> None:
        self.first, self.last = names_of(self.n)
        self.name, self.user = f"{self.first} {self.last}", f"student{self.n:03}"
        self.email, self.number = f"{self.user}@example.edu", f"S{2_700_000 + self.n}"
        numbered = re.match(r"a(\d+)_", self.title)
        self.assignment = int(numbered[1]) if numbered else 100 + crc32(self.title.encode()) % 900


Share = tuple[dict[str, bytes], dict[str, str]]
"""The student's files by name, and their cells by title."""


def canvas(e: Entry) -> Share:
    name = re.sub(r"\W", "", e.last + e.first).lower() + "_LATE" * bool(e.hours_late)
    files = {f"{name}_{1000 + e.n}_{500_000 + 20_000 * e.assignment + e.n}_{e.file}": e.content}
    return files, {
        "Student": f"{e.last}, {e.first}",
        "ID": str(1000 + e.n),
        "SIS User ID": e.number,
        "SIS Login ID": e.user,
        "Section": "Sample section",
        f"{e.title} ({100 + e.assignment})": "",
        **{
            f"{group}{posted}{when} Score": ""
            for group in ("Assignments ", "")
            for when in ("Current", "Final")
            for posted in ("", "Unposted ")
        },
    }


def points_possible(header: list[str], points: float) -> list[str]:
    """Canvas's second row."""
    totals = ("(read only)" * title.endswith("Score") for title in header[6:])
    return ["    Points Possible", "", "", "", "", f"{points:.2f}", *totals]


def moodle(e: Entry) -> Share:
    participant, name = 1000 * e.assignment + e.n, e.name.replace("'", "")
    status = "Submitted for grading" + f" - {e.hours_late} hours late" * bool(e.hours_late)
    time = f"{e.time:%A}, {e.time.day} {e.time:%B %Y}, {_clock(e.time, ':')}"
    return {f"{name}_{participant}_assignsubmission_file/{e.file}": e.content}, {
        "Identifier": f"Participant {participant}",
        "Full name": e.name,
        "ID number": e.number,
        "Email address": e.email,
        "Status": status if e.file else "No submission",
        "Grade": "",
        "Maximum Grade": f"{e.points:.2f}",
        "Grade can be changed": "Yes",
        "Last modified (submission)": time if e.file else "-",
        "Last modified (grade)": "-",
        "Feedback comments": "",
    }


def blackboard(e: Entry) -> Share:
    attempt = f"{e.title}_{e.user}_attempt_{e.time:{LOCAL_TIME}}"
    receipt = (
        f"Name: {e.name} ({e.user})\nAssignment: {e.title}\n"
        f"Date Submitted: {e.time:%A, %B %d, %Y %I:%M:%S %p}\nCurrent Grade: Needs Grading\n\n"
        "Submission Field:\nThere is no student submission text data for this assignment.\n\n"
        "Comments:\nThere are no student comments for this assignment.\n\n"
        f"Files:\n\tOriginal filename: {e.file}\n\tFilename: {attempt}_{e.file}\n"
    )
    column = f"{e.title} [Total Pts: {e.points:g} Score] |{100 + e.assignment}"
    return {f"{attempt}_{e.file}": e.content, f"{attempt}.txt": receipt.encode()}, {
        "Last Name": e.last,
        "First Name": e.first,
        "Username": e.user,
        "Student ID": e.number,
        "Last Access": f"{e.time:%Y-%m-%d %H:%M:%S}",
        "Availability": "Yes",
        column: "Needs Grading" if e.file else "",
        "Grading Notes": "",
        "Notes Format": "SMART_TEXT",
        "Feedback to Learner": "",
        "Feedback Format": "SMART_TEXT",
    }


def brightspace(e: Entry) -> Share:
    time = f"{e.time:%b} {e.time.day}, {e.time.year} {_clock(e.time, '')}"
    return {f"{1000 + e.n}-{100 + e.assignment} - {e.name} - {time}/{e.file}": e.content}, {
        "OrgDefinedId": f"#{e.number}",
        "Username": f"#{e.user}",
        "Last Name": e.last,
        "First Name": e.first,
        "Email": e.email,
        f"{e.title} Points Grade <Numeric MaxPoints:{e.points:g}>": "",
        "End-of-Line Indicator": "#",
    }


def folders(e: Entry) -> Share:
    row = {"ID": e.user, "Name": e.name, "Email": e.email, e.title: "", "Comments": ""}
    return {f"{e.user}/{e.file}": e.content}, row


def _clock(time: datetime, colon: str) -> str:
    return f"{time:%I}{colon}{time:%M %p}".lstrip("0")


FORMATS: dict[str, Callable[[Entry], Share]] = {
    each.__name__: each for each in (canvas, blackboard, moodle, brightspace, folders)
}
