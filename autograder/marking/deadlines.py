"""When work is due, when it came, and what that costs. The due date itself is in the gradebook."""

import shlex
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from datetime import datetime
from math import ceil
from pathlib import Path

from nbgrader.api import SubmittedAssignment

from autograder.intake.download import TIMESTAMP, read_origin
from autograder.lms.base import LOCAL_TIME, NO_DUE_DATE, Origin
from autograder.sheets.times import in_utc, read_time
from course_lib._course.files import read_stored, write_stored

DAY = 24 * 3600


@dataclass
class Terms:
    zone: str = ""
    percent_a_day: float = 0.0
    extensions: dict[str, str] = field(default_factory=dict)
    """Each student's own due date, in UTC."""

    def extend(self, submission: SubmittedAssignment) -> None:
        due, own = submission.assignment.duedate, self.extensions.get(submission.student_id)
        if due is None:
            submission.extension = None  # nbgrader would add it to nothing, and fail
        elif own:
            submission.extension = datetime.fromisoformat(own) - due

    def penalty(self, score: float, seconds_late: float) -> float:
        """A share of the mark earned, for each 24 hours begun."""
        return round(score * min(ceil(seconds_late / DAY) * self.percent_a_day / 100, 1), 2)

    def doubts(self, submission: SubmittedAssignment, origin: Origin) -> Iterator[str]:
        """Why it is not certain that the work counts, or what its penalty is."""
        name, due = submission.assignment.name, submission.assignment.duedate
        who = f"{name} {shlex.quote(submission.student_id)}"
        if origin.draft and not origin.accepted:
            yield (
                f"Its status in {origin.lms or 'the LMS'} is {origin.draft!r}. "
                f"If it counts all the same, run: svm-grader accept {who}"
                " (or give that status in place of the ID, for all who have it)."
            )
        if submission.late_submission_penalty and submission.student_id not in self.extensions:
            own = origin.due
            later = own and (own == NO_DUE_DATE or read_time(own, self.zone) > due)
            if shown := origin.extension or (later and f"Due: {own}"):
                yield (
                    f"It is late, but the LMS shows {shown!r}. "
                    f"Give the date that holds: svm-grader extend {who} DATE"
                )
        if due and self.percent_a_day and not (submission.timestamp or origin.on_time):
            yield (
                f"{'Canvas marks it late, but gives' if origin.late else 'It has'} no time of "
                "submission. Supply one with svm-grader times, or do without the penalty: "
                f"svm-grader due {name} --penalty 0"
            )


def read_terms(course: Path, assignment: str) -> Terms:
    return read_stored(course / "deadlines" / f"{assignment}.json", Terms) or Terms()


def write_terms(course: Path, assignment: str, terms: Terms) -> None:
    write_stored(course / "deadlines" / f"{assignment}.json", asdict(terms))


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
