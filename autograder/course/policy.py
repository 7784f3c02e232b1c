"""The course's rules on lateness and weights, and what one assignment makes of them."""

from dataclasses import asdict, dataclass, field
from datetime import datetime
from math import ceil
from pathlib import Path
from typing import Any

from autograder.sheets.times import written
from course_lib._course.files import read_stored, write_stored

POLICY = "policy.json"
DAY = 24 * 3600


@dataclass
class Policy:
    zone: str = ""
    percent_a_day: float = 0.0
    grace_minutes: int = 0
    slip_days: int = 0
    """For each student, over the whole term."""
    weights: dict[str, float] = field(default_factory=dict)


@dataclass
class Terms:
    """Of one assignment. Its due date is in the gradebook."""

    policy: Policy
    own_zone: str = ""
    own_percent: float | None = None
    extensions: dict[str, str] = field(default_factory=dict)
    """Due dates in UTC, by the ID that the work has in submitted/."""
    personal: dict[str, str] = field(default_factory=dict)
    """The same, by class ID. They are apart because one's number may be another's class ID."""
    waived: list[str] = field(default_factory=list)
    """Class IDs."""

    @property
    def zone(self) -> str:
        return self.own_zone or self.policy.zone

    @property
    def percent_a_day(self) -> float:
        return self.policy.percent_a_day if self.own_percent is None else self.own_percent

    def penalty(self, score: float, seconds_late: float) -> float:
        """A share of the mark earned, for each 24 hours begun."""
        return round(score * min(ceil(seconds_late / DAY) * self.percent_a_day / 100, 1), 2)

    def rules(self) -> str:
        grace, slip = self.policy.grace_minutes, self.policy.slip_days
        text = f"Late work loses {self.percent_a_day:g}% of its mark for each 24 hours begun"
        text += f", after a grace period of {counted(grace, 'minute')}." if grace else "."
        if slip and self.percent_a_day:
            text += (
                f" Each student has {counted(slip, 'slip day')} for the term. A slip day cancels "
                "24 hours, and is spent on the first work that needs it."
            )
        return text


def read_policy(course: Path) -> Policy:
    return read_stored(course / POLICY, Policy) or Policy()


def write_policy(course: Path, policy: Policy) -> None:
    write_stored(course / POLICY, asdict(policy))


def terms_file(course: Path, assignment: str) -> Path:
    return course / "deadlines" / f"{assignment}.json"


def read_terms(course: Path, assignment: str) -> Terms:
    def build(zone: str = "", percent_a_day: float | None = None, **rest: Any) -> Terms:
        return Terms(policy, zone, percent_a_day, **rest)

    policy = read_policy(course)
    return read_stored(terms_file(course, assignment), build) or Terms(policy)


def due_sentence(course: Path, assignment: str, due: datetime | None) -> str:
    """For the students' notebook. It is empty if there is no due date."""
    if due is None:
        return ""
    terms = read_terms(course, assignment)
    day, clock, zone = written(due, terms.zone).split()
    clock = clock.removesuffix(":59")  # a deadline lasts to the end of its minute
    when = f"Due on {datetime.fromisoformat(day):%A}, {day}, at {clock} ({zone})."
    return f"{when} {terms.rules()}" if terms.percent_a_day else when


def counted(number: int, unit: str) -> str:
    return f"{number} {unit}{'s' * (number != 1)}"
