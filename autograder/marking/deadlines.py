"""An assignment's time zone, late penalty and extensions. Its due date is in the gradebook."""

import json
from dataclasses import asdict, dataclass, field
from datetime import datetime
from math import ceil
from pathlib import Path

from nbgrader.api import SubmittedAssignment

from autograder.intake.download import TIMESTAMP, read_origin
from autograder.lms import blackboard
from autograder.sheets.times import in_utc, read_time
from course_lib._course.files import write_whole

FORMAT = 1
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


def read_terms(course: Path, assignment: str) -> Terms:
    if not (file := _file(course, assignment)).exists():
        return Terms()
    try:
        data = json.loads(file.read_bytes())
        if data.pop("format") == FORMAT:
            return Terms(**data)
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise ValueError(f"{file} is damaged: {error}") from error
    raise ValueError(f"{file} is from a later version. Upgrade the course.")


def write_terms(course: Path, assignment: str, terms: Terms) -> None:
    write_whole(_file(course, assignment), json.dumps({"format": FORMAT} | asdict(terms), indent=1))


def handed_in(folder: Path, zone: str) -> datetime | None:
    """From nbgrader's timestamp.txt, or else from the name that the LMS gave the file."""
    if (file := folder / TIMESTAMP).is_file():
        text = file.read_text("utf-8-sig", "replace")[:100].strip()
        try:
            return read_time(text, zone)
        except ValueError as error:
            raise ValueError(f"In its {TIMESTAMP}, {error}") from error
    if local := read_origin(folder).local_time:
        return in_utc(datetime.strptime(local, blackboard.TIME), zone)
    return None


def _file(course: Path, assignment: str) -> Path:
    return course / "deadlines" / f"{assignment}.json"
