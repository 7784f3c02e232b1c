"""When work is due, when it came, and how much of its lateness counts."""

import shlex
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from math import ceil
from pathlib import Path

from nbgrader.api import Gradebook, MissingEntry, SubmittedAssignment

from autograder.course.people import Person, id_key, read_class
from autograder.course.policy import DAY, Terms, counted, read_policy, read_terms, terms_file
from autograder.intake.download import TIMESTAMP, read_origin
from autograder.lms.base import LOCAL_TIME, NO_DUE_DATE, Origin
from autograder.marking.owners import Owners, work_in
from autograder.sheets.times import in_utc, read_time
from course_lib._course.files import write_stored


@dataclass
class Delay:
    seconds: float = 0.0
    """Those that are charged."""
    slip_days: int = 0
    note: str = ""
    """For the student, on what was not charged."""
    doubt: str = ""


@dataclass
class Balance:
    """Each student's slip days, at some point of the term."""

    left: dict[Person, int]
    doubts: dict[Person, str] = field(default_factory=dict)
    """The assignment on which they may have spent more."""


class Calendar:
    """The whole term, since slip days tie its assignments together. It reads each file once."""

    def __init__(self, course: Path, book: Gradebook) -> None:
        self.course, self._book = course, book
        self.people, self.policy = read_class(course), read_policy(course)
        self.terms = cache(lambda name: read_terms(course, name))
        self.owners = cache(lambda name: Owners(course, name, self.people))
        self.balance = cache(self._balance)

    def extension(self, name: str, student: str, people: list[Person]) -> datetime | None:
        """A group's work has the latest of its members'."""
        terms, ids = self.terms(name), {id_key(person.id) for person in people}
        dates = [date for who, date in terms.personal.items() if id_key(who) in ids]
        dates += filter(None, [terms.extensions.get(student)])
        return max(map(datetime.fromisoformat, dates), default=None)

    def due(self, name: str, student: str, people: list[Person]) -> datetime | None:
        if (due := self._book.find_assignment(name).duedate) is None:
            return None
        if own := self.extension(name, student, people):
            return max(own, due)
        with suppress(MissingEntry):  # one given in nbgrader holds, but not a former partner's
            stored = self._book.find_submission(name, student).duedate
            return due if stored.isoformat() in self.terms(name).personal.values() else stored
        return due

    def extend(self, submission: SubmittedAssignment) -> None:
        name, student = submission.assignment.name, submission.student_id
        due = self.due(name, student, self._people(name, student))
        # Without a due date nbgrader would add it to nothing, and fail.
        submission.extension = (due and due - submission.assignment.duedate) or None

    def waived(self, name: str, student: str) -> bool:
        waived = set(map(id_key, self.terms(name).waived))
        return any(id_key(person.id) in waived for person in self._people(name, student))

    def delay(self, name: str, student: str, seconds_late: float) -> Delay:
        if not seconds_late:
            return Delay()
        if self.waived(name, student):
            return Delay(note="The late penalty is waived.")
        if (seconds := seconds_late - 60 * self.policy.grace_minutes) <= 0:
            return Delay(note="It came within the grace period.")
        if student in self.owners(name).unknown and self.terms(name).percent_a_day:
            cause = "It is late, and its penalty depends on whose it is."
            return Delay(seconds, doubt=f"{cause} {self.owners(name).unknown[student]}")
        people = self._people(name, student)
        slipping = self.policy.slip_days and self.terms(name).percent_a_day
        if slipping and not self.people:  # as in a course that has last year's policy
            cause = "It is late, and counting slip days needs a class list."
            return Delay(seconds, doubt=f"{cause} Make one with: svm-grader class ROSTER")
        if not (people and slipping):
            return Delay(seconds)
        balance = self.balance(name)
        left = min(balance.left[person] for person in people)  # a group has one mark
        used, doubt = min(left, ceil(seconds / DAY)), ""
        if used and (earlier := [balance.doubts[p] for p in people if p in balance.doubts]):
            doubt = (
                f"It is late, and its slip days depend on {earlier[0]}, which is due earlier. "
                "Grade that, and settle whose its work is and when it came."
            )
        note = f"It used {counted(used, 'slip day')}, which leaves {left - used}."
        note = note if used else "No slip days were left."
        note += " A group has as many as its member with the fewest." * (len(people) > 1)
        return Delay(max(seconds - used * DAY, 0), used, "" if doubt else note, doubt)

    def doubts(self, name: str, student: str, timed: bool, costly: bool) -> Iterator[str]:
        """Why it is not certain that the work counts, or what its penalty is."""
        origin, terms = self._origin(name, student), self.terms(name)
        due, who = self._book.find_assignment(name).duedate, f"{name} {shlex.quote(student)}"
        if origin.draft and not origin.accepted:
            yield (
                f"Its status in {origin.lms or 'the LMS'} is {origin.draft!r}. "
                f"If it counts all the same, run: svm-grader accept {who}"
                " (or give that status in place of the ID, for all who have it)."
            )
        if costly and not self.extension(name, student, self._people(name, student)):
            own = origin.due
            later = own and (own == NO_DUE_DATE or read_time(own, terms.zone) > due)
            if shown := origin.extension or (later and f"Due: {own}"):
                yield (
                    f"It is late, but the LMS shows {shown!r}. "
                    f"Give the date that holds: svm-grader extend {who} DATE"
                )
        excused = timed or origin.on_time or self.waived(name, student)
        if due and terms.percent_a_day and not excused:
            yield (
                f"{'Canvas marks it late, but gives' if origin.late else 'It has'} no time of "
                "submission. Supply one with svm-grader times, or do without the penalty: "
                f"svm-grader due {name} --penalty 0"
            )

    def _people(self, name: str, student: str) -> list[Person]:
        return self.owners(name).of.get(student, [])

    def _origin(self, name: str, student: str) -> Origin:
        return read_origin(self.course / "submitted" / student / name)

    def _balance(self, before: str | None) -> Balance:
        """From the files, in order of due dates, so that the order of grading cannot matter."""
        dated = sorted((each.duedate, each.name) for each in self._book.assignments if each.duedate)
        names = [name for _, name in dated if self.terms(name).percent_a_day]
        if not (names := names[: names.index(before)] if before else names):
            return Balance(dict.fromkeys(self.people.people, self.policy.slip_days))
        earlier, owners = self.balance(name := names[-1]), self.owners(name)
        balance = Balance(dict(earlier.left), dict(earlier.doubts))
        if not (students := work_in(self.course, name)):
            balance.doubts = dict.fromkeys(self.people.people, name) | balance.doubts
        for student in students:
            days, sure = self._spent(name, student)
            people = owners.missing() if student in owners.unknown else owners.of[student]
            for person in people:
                if sure:
                    balance.left[person] -= days
                else:
                    balance.doubts.setdefault(person, name)
        return balance

    def _spent(self, name: str, student: str) -> tuple[int, bool]:
        """The slip days that a piece of work takes, and whether that is certain."""
        try:
            time = handed_in(self.course / "submitted" / student / name, self.terms(name).zone)
            due = self.due(name, student, self._people(name, student))
            late = max((time - due).total_seconds(), 0) if time and due else 0
            if not (days := (delay := self.delay(name, student, late)).slip_days) and time:
                return 0, not delay.doubt
            doubts = delay.doubt, *self.doubts(name, student, bool(time), bool(days))
        except ValueError:  # a time that cannot be read
            return 0, False
        return days, not (any(doubts) or (days and self.owners(name).rivalry(student)))


def write_terms(course: Path, assignment: str, terms: Terms) -> None:
    """What the assignment takes from the course's policy is not copied into its file."""
    own = {"zone": terms.own_zone, "percent_a_day": terms.own_percent}
    given = {"extensions": terms.extensions, "personal": terms.personal, "waived": terms.waived}
    write_stored(terms_file(course, assignment), own | given)


def handed_in(folder: Path, zone: str) -> datetime | None:
    """From nbgrader's timestamp.txt, or else from the name that the LMS gave the file."""
    if (file := folder / TIMESTAMP).is_file():
        try:
            return read_time(file.read_text("utf-8-sig", "replace")[:100].strip(), zone)
        except ValueError as error:
            raise ValueError(f"In its {TIMESTAMP}, {error}") from error
    if local := read_origin(folder).local_time:
        return in_utc(datetime.strptime(local, LOCAL_TIME), zone)
    return None
