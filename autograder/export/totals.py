"""The term in one table: a row for each student, with every assignment and a weighted total."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from autograder.course.building import update
from autograder.course.folder import Course, assignment_names
from autograder.course.people import Person
from autograder.course.policy import DAY
from autograder.export.roster import last_exported
from autograder.marking.deadlines import Calendar
from autograder.marking.ledger import Ledger
from autograder.marking.owners import work_in
from autograder.marking.standing import shown
from autograder.sheets.sheet import write_table


@dataclass
class Column:
    name: str
    points: float
    weight: float
    marks: dict[Person, float] = field(default_factory=dict)
    notes: dict[Person, str] = field(default_factory=dict)
    """Why there is no mark, or why it is 0."""


class Totals:
    """An assignment counts once any work for it has come in, unless its weight is 0."""

    def __init__(self, course: Course, weights: dict[str, float], unmarked_as_zero: bool) -> None:
        self.calendar = Calendar(course.folder, course.gradebook)
        wanted = [n for n in assignment_names(course.folder / "source") if weights.get(n) != 0]
        names = [name for name in wanted if work_in(course.folder, name)]
        self.waiting = [name for name in wanted if name not in names]
        if any(weights.values()) and (lacking := [n for n in names if n not in weights]):
            raise ValueError(
                f"Others have a weight, but {', '.join(lacking)} has none. Give it one with "
                f"--weight {lacking[0]}=NUMBER. A weight of 0 leaves it out."
            )
        self.columns: list[Column] = []
        self.unknown: dict[str, str] = {}
        self.changed: dict[str, str] = {}
        """Marks that the LMS has otherwise: a new date or a waiver can move a slip day."""
        for name in names:
            update(course, name)
            if points := (ledger := Ledger(course, name, self.calendar)).scheme.points:
                self.columns.append(column := Column(name, points, weights.get(name, points)))
                self._fill(column, ledger, unmarked_as_zero)
        if not self.columns:
            raise ValueError("No work that counts has come in. Run svm-grader grade first.")

    def _fill(self, column: Column, ledger: Ledger, unmarked_as_zero: bool) -> None:
        owners = ledger.owners
        self.unknown |= {f"{ledger.name}, {who}": why for who, why in ledger.unknown().items()}
        exported = last_exported(ledger)
        for standing in map(ledger.standing, owners.of):
            if standing.student in exported and standing.total is not None:
                was, factor = exported[standing.student]
                if abs((now := standing.total * factor) - was) > 0.011:
                    self.changed[f"{ledger.name}, {standing.label}"] = f"{was:g} → {shown(now)}"
            for person in owners.of[standing.student]:
                if cause := standing.withheld(unmarked_as_zero):
                    column.notes[person] = cause
                else:
                    column.marks[person] = standing.total or 0.0
        for person in owners.missing():
            if owners.unknown:
                column.notes[person] = "Work that matches nobody may be theirs."
            elif self._has_time(ledger, person):
                column.notes[person] = "Nothing handed in yet, and their time is not up."
            else:
                column.marks[person], column.notes[person] = 0.0, "Nothing handed in."

    def _has_time(self, ledger: Ledger, person: Person) -> bool:
        calendar, name = ledger.calendar, ledger.name
        # An extension from before the class list is under the ID that their work will have.
        given = (each for each in ledger.terms.extensions if person in calendar.people.called(each))
        due = calendar.due(name, next(given, ""), ledger.owners.with_partners([person]))
        if due is None:
            return False
        slip = calendar.balance(name).left[person] if ledger.terms.percent_a_day else 0
        late = (datetime.now(UTC) - due.replace(tzinfo=UTC)).total_seconds()
        return late <= 60 * calendar.policy.grace_minutes + slip * DAY

    def write(self, file: Path) -> dict[str, str]:
        """Returns whose totals are withheld, and why."""
        columns, whole = self.columns, sum(column.weight for column in self.columns)
        titles = [f"{c.name} (out of {shown(c.points)}, weight {c.weight:g})" for c in columns]
        rows, withheld = [["id", "name", "email", *titles, "total (out of 100)", "status"]], {}
        for person in self.calendar.people.people:
            marks = [column.marks.get(person) for column in columns]
            status = " ".join(f"{c.name}: {c.notes[person]}" for c in columns if person in c.notes)
            total = None
            if None in marks:
                withheld[person.label] = status
            else:
                total = 100 * sum(c.marks[person] / c.points * c.weight for c in columns) / whole
            texts = ["" if number is None else shown(number) for number in [*marks, total]]
            rows.append([person.id, person.name, person.email, *texts, status])
        write_table(file, rows)
        return withheld
