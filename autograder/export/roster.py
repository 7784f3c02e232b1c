"""Put each mark in its student's cell of the instructor's sheet, and change nothing else."""

import html
import re
from collections import Counter, defaultdict
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from autograder.course.enrolling import by_ids, namesakes, people_in
from autograder.course.people import Person
from autograder.course.policy import counted
from autograder.intake.download import write_origin
from autograder.lms import gradesheet, moodle
from autograder.lms.base import Gradesheet
from autograder.marking.ledger import Ledger
from autograder.marking.standing import Standing, shown
from autograder.sheets import read_sheet
from autograder.sheets.sheet import number_in, plain
from course_lib._course.files import read_stored, write_stored, write_whole

TWICE = (
    "It has a late penalty, and Canvas's own late policy would take another. If that is off, pass "
    "--canvas-policy-off. If it is on, leave the penalty to it: svm-grader due {} --penalty 0"
)


@dataclass
class Choices:
    """The instructor's answers, or None, and what came of them. It is kept in sheets/."""

    match: str | None = None
    column: str | None = None
    scale: bool | None = None
    lms_deducts: bool | None = None
    out_of: float | None = None
    """Of the column for which `scale` was answered."""
    written: dict[str, dict[str, list[float]]] = field(default_factory=dict)
    """By column and student, oldest first. Any of them may be the one that was uploaded."""
    comments: dict[str, list[str]] = field(default_factory=dict)
    """The gist of each that was written, by student."""


def last_exported(ledger: Ledger) -> dict[str, tuple[float, float]]:
    """By student: the latest mark that went into a sheet, and the factor that it was scaled by."""
    choices = read_stored(_memory(ledger), Choices) or Choices()
    scaled = choices.scale and choices.out_of and ledger.scheme.points
    factor = (choices.out_of or 0) / ledger.scheme.points if scaled else 1.0
    written = choices.written.get(plain(choices.column or ""), {})
    return {student: (marks[-1], factor) for student, marks in written.items() if marks}


def _memory(ledger: Ledger) -> Path:
    return ledger.course / "sheets" / f"{ledger.name}.json"


class Roster:
    """A sheet whose doubts are settled: whose each row is, the column, and what it is out of."""

    def __init__(self, ledger: Ledger, file: Path, given: Choices) -> None:
        self.ledger, self.sheet = ledger, read_sheet(file)
        self.memory = _memory(ledger)
        earlier = read_stored(self.memory, Choices) or Choices()
        self.choices = choices = replace(given, written=earlier.written, comments=earlier.comments)
        if not given.match and earlier.match and self.sheet.titled(earlier.match):
            choices.match = earlier.match
        if given.lms_deducts is None:
            choices.lms_deducts = earlier.lms_deducts
        self.grades = grades = gradesheet(self.sheet, ledger.origins(), choices.match)
        self.rows, self.unmatched = grades.match()
        self.column = _column(grades, ledger.name, given.column, earlier.column or "")
        self.title = choices.column = self.sheet.header[self.column]
        if self.column == grades.ids:
            raise ValueError(f"{self.title!r} holds the students' IDs. Choose another column.")
        choices.out_of = grades.out_of(self.column)
        same = plain(earlier.column or "") == plain(self.title) and earlier.out_of == choices.out_of
        if given.scale is None and same:
            choices.scale = earlier.scale
        self.factor = _factor(grades, self.column, ledger.scheme.points, choices.scale)
        for student, origin in grades.origins(self.rows).items():
            write_origin(ledger.folder(student), origin)
        ledger.reread()  # the sheet may have told whose some work is
        self.lacking: dict[str, str] = {}
        """Which of a group have no row."""
        self.comments_column = None if (n := grades.comments_column()) == self.column else n
        self.comments_left_out: dict[str, str] = {}
        self._follow_class_list()

    def _follow_class_list(self) -> None:
        """Each mark goes to the rows of those whose work it is, and to no one else's."""
        owners, rows = self.ledger.owners, defaultdict[Person, list[int]](list)
        whose: dict[int, Person] = {}
        for row, entry in people_in(self.sheet).items() if owners.people else ():
            found = by_ids(owners.people, entry)
            found = found or [
                p for p in namesakes(owners.people, entry) if not (p.email and entry.email)
            ]
            if len(found) == 1:
                whose[row] = found[0]
                rows[found[0]].append(row)
        for student, people in owners.of.items():
            if student in self.unmatched and self.grades.students[student].lms == moodle.NAME:
                continue  # the worksheet may be another assignment's
            given = self.rows.get(student, []) if people else []
            own = [row for row in given if row not in whose or whose[row] in people]
            others = [person for person in people if not set(rows[person]) & set(own)]
            own += [rows[person][0] for person in others if len(rows[person]) == 1]
            if len(own) < len(people):
                lacking = (person.label for person in others if len(rows[person]) != 1)
                start = "Only some of its group are left out. " * bool(own)
                self.lacking[student] = f"{start}No row is surely that of {' or '.join(lacking)}."
            self.rows[student] = own
            if own:
                self.unmatched.pop(student, None)
        claims = Counter(row for own in self.rows.values() for row in own)
        for student, own in self.rows.items():
            if shared := [row for row in own if claims[row] > 1]:
                self.unmatched[student] = f"Row {shared[0] + 1} could be another's too."

    def enter(self, standing: Standing, withheld: str, overwrite: bool) -> str:
        """Why the mark is left out, if it is."""
        student, written = standing.student, self.choices.written.setdefault(plain(self.title), {})
        ours = written.setdefault(student, [])
        entries = {row: self.grades.entry(row, self.column) for row in self.rows.get(student, [])}
        if seen := [ours.index(held) for held in map(number_in, entries.values()) if held in ours]:
            del ours[: min(seen)]  # the LMS has a later one, so those are no longer this tool's
        cause = withheld or self.unmatched.get(student, "")
        if not cause and standing.penalty and self.grades.has_late_policy:
            cause = "" if self.choices.lms_deducts is False else TWICE.format(self.ledger.name)
        if cause:
            stale = f" The cell still has the {ours[0]:g} exported earlier." if seen else ""
            return cause + stale
        mark, causes = round((standing.total or 0) * self.factor, 2), []
        for row, entry in entries.items():
            if obstacle := self.grades.obstacle(row, self.column, mark):
                causes.append(f"Row {row + 1}: {obstacle}")
            elif entry and number_in(entry) not in (mark, *ours) and not overwrite:
                causes.append(
                    f"Row {row + 1}: It holds {entry!r}, which svm-grader did not write. "
                    f"--overwrite puts {mark:g} there."
                )
            else:
                self.sheet.changes[row, self.column] = mark
                ours[:] = [*(each for each in ours if each != mark), mark]
                self._comment(standing, row)
        return " ".join(filter(None, [*causes, self.lacking.get(student)]))

    def _comment(self, standing: Standing, row: int) -> None:
        if (column := self.comments_column) is None:
            return
        ours = self.choices.comments.setdefault(standing.student, [])
        text = self.grades.as_comment(standing.comments)
        held = _gist(self.sheet.cell(row, column))
        if self.sheet.has_formula(row, column) or held not in ("", *ours, _gist(text)):
            if text:
                self.comments_left_out[standing.label] = (
                    f"Row {row + 1} holds a comment that svm-grader did not write. "
                    "To replace it, empty the cell."
                )
        elif text or held:
            self.sheet.changes[row, column] = text
            ours[:] = dict.fromkeys([*ours, _gist(text)])

    def save(self, out: Path) -> str:
        """Returns a remark for the instructor."""
        content = self.sheet.content()
        write_stored(self.memory, asdict(self.choices))
        write_whole(out, content)
        count = sum(not isinstance(each, str) for each in self.sheet.changes.values())
        told = sum(column == self.comments_column for _, column in self.sheet.changes)
        also = f", and {counted(told, 'comment')}" if told else ""
        scaled = f", scaled to {shown(self.choices.out_of)}" if self.factor != 1 else ""
        return (
            f"Put {count} mark{'s' * (count != 1)} under {self.title!r}, "
            f"by {self.sheet.header[self.grades.ids]!r}{scaled}{also}. "
            "Every other cell is as it was."
        )


def _gist(comment: str) -> str:
    """An LMS may give a comment back with other markup and spaces."""
    text = html.unescape(re.sub(r"</?(?:p|br|div|span)\b[^>]*>", "", comment))
    return "".join(text.split())


def _column(grades: Gradesheet, assignment: str, title: str | None, earlier: str) -> int:
    """A remembered title counts only in a sheet that has it, or may gain it."""
    sheet, default = grades.sheet, grades.default_column(assignment)
    added = grades.may_grow and default is None and earlier == assignment
    if title := title or (earlier if added or sheet.titled(earlier) else None):
        found = grades.columns_called(title)
        if not found and title == assignment and grades.may_grow:
            return sheet.add_column(title)
        return found[0] if len(found) == 1 else sheet.column_named(title)
    if default is None:
        raise ValueError(
            f"It is not plain which column of {sheet.name} is for {assignment}. Choose with "
            f"--column TITLE{f', or add one with --column {assignment}' * grades.may_grow}. "
            f"{sheet.columns()}"
        )
    return default


def _factor(grades: Gradesheet, column: int, points: float, scale: bool | None) -> float:
    most, doubt = grades.out_of(column), grades.unit_in_doubt(column)
    if most and points and abs(most - points) > 0.005:
        doubt += f" The column is out of {most:g}, and the assignment is out of {points:g}."
    if doubt and scale is None:
        raise ValueError(f"{doubt.strip()} Pass --scale to convert the marks, or --no-scale.")
    if not scale:
        return 1.0
    if not (most and points):
        title = grades.sheet.header[column]
        raise ValueError(f"--scale needs a sheet that says what {title!r} is out of.")
    return most / points
