"""Put each mark in its student's cell of the instructor's sheet, and change nothing else."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from autograder.export.memory import Choices, read_memory, write_memory
from autograder.export.times import note_states, open_sheet
from autograder.lms.gradesheet import Gradesheet
from autograder.marking.ledger import Ledger
from autograder.marking.standing import Standing, shown
from autograder.sheets.sheet import number_in, plain
from course_lib._course.files import write_whole

TWICE = (
    "It has a late penalty, and Canvas's own late policy would take another. If that is off, pass "
    "--canvas-policy-off. If it is on, leave the penalty to it: svm-grader due {} --penalty 0"
)


@dataclass
class Filled:
    standings: list[Standing]
    remarks: list[str] = field(default_factory=list)
    left_out: dict[str, str] = field(default_factory=dict)
    """The cause, by the student's label."""


def fill_roster(
    ledger: Ledger, roster: Path, out: Path, given: Choices, unmarked_as_zero: bool, overwrite: bool
) -> Filled:
    grades, memory = open_sheet(ledger, roster), read_memory(ledger.course, ledger.name)
    sheet, choices = grades.sheet, _with_remembered(given, memory.choices, grades, ledger.name)
    matches = grades.match(choices.match)
    column = _column(grades, ledger.name, choices.column)
    if column == matches.column:
        raise ValueError(
            f"{sheet.header[column]!r} holds the students' IDs. Choose another column."
        )
    title = choices.column = sheet.header[column]
    asked = plain(memory.choices.column or ""), memory.out_of
    if given.scale is None and asked == (plain(title), grades.out_of(column)):
        choices.scale = memory.choices.scale
    factor = _factor(grades, column, ledger.scheme.points, choices.scale)
    note_states(ledger, grades, matches)
    filled, count = Filled([ledger.standing(student) for student in grades.students]), 0
    for standing in filled.standings:
        ours = memory.written.setdefault(plain(title), {}).setdefault(standing.student, [])
        rows, mark = (
            matches.rows.get(standing.student, []),
            round((standing.total or 0) * factor, 2),
        )
        held = [number_in(grades.entry(row, column)) for row in rows]
        if seen := [ours.index(number) for number in held if number in ours]:
            del ours[: min(seen)]  # the LMS has a later one, so those are no longer this tool's
        cause = standing.withheld(unmarked_as_zero) or matches.unmatched.get(standing.student, "")
        if not cause and standing.penalty and grades.has_late_policy:
            cause = "" if choices.lms_deducts is False else TWICE.format(ledger.name)
        if cause:
            stale = f" The cell still has the {ours[0]:g} exported earlier." if seen else ""
            filled.left_out[standing.label] = cause + stale
            continue
        causes = {row: _kept(grades, row, column, [mark, *ours], overwrite) for row in rows}
        if free := [row for row in rows if not causes[row]]:
            ours[:] = [*(each for each in ours if each != mark), mark]
        for row in free:
            sheet.put(row, column, mark)
        count += len(free)
        if kept := [f"Row {row + 1}: {cause}" for row, cause in causes.items() if cause]:
            filled.left_out[standing.label] = " ".join(kept)
    content = sheet.content()
    write_memory(
        ledger.course, ledger.name, replace(memory, choices=choices, out_of=grades.out_of(column))
    )
    write_whole(out, content)
    scaled = f", scaled to {shown(ledger.scheme.points * factor)}" if factor != 1 else ""
    filled.remarks.append(
        f"Put {count} mark{'s' * (count != 1)} under {title!r}, "
        f"by {sheet.header[matches.column]!r}{scaled}. Every other cell is as it was."
    )
    return filled


def _with_remembered(
    given: Choices, earlier: Choices, grades: Gradesheet, assignment: str
) -> Choices:
    """A remembered title counts only in a sheet that has it, or may gain it."""
    titles = set(map(plain, grades.sheet.header))
    if grades.may_grow and grades.default_column(assignment) is None:
        titles.add(plain(assignment))
    match, column = (
        t if t and plain(t) in titles else None for t in (earlier.match, earlier.column)
    )
    deducts = earlier.lms_deducts if given.lms_deducts is None else given.lms_deducts
    return Choices(given.match or match, given.column or column, given.scale, deducts)


def _column(grades: Gradesheet, assignment: str, title: str | None) -> int:
    sheet = grades.sheet
    if title is None:
        if (column := grades.default_column(assignment)) is not None:
            return column
        raise ValueError(
            f"It is not plain which column of {sheet.name} is for {assignment}. Choose with "
            f"--column TITLE{f', or add one with --column {assignment}' * grades.may_grow}. "
            f"{sheet.columns()}"
        )
    found = grades.columns_called(title)
    if not found and title == assignment and grades.may_grow:
        return sheet.add_column(title)
    return found[0] if len(found) == 1 else sheet.column_named(title)


def _factor(grades: Gradesheet, column: int, points: float, scale: bool | None) -> float:
    most = grades.out_of(column)
    if scale and not (most and points):
        title = grades.sheet.header[column]
        raise ValueError(f"--scale needs a sheet that says what {title!r} is out of.")
    doubts = [grades.unit_in_doubt(column)]
    if most and points and abs(most - points) > 0.005:
        doubts.append(
            f"The sheet's column is out of {shown(most)}, and the assignment is out of "
            f"{shown(points)}."
        )
    if any(doubts) and scale is None:
        advice = "Pass --scale to convert the marks, or --no-scale."
        raise ValueError(" ".join([*doubts, advice]).strip())
    return most / points if scale and most else 1.0


def _kept(grades: Gradesheet, row: int, column: int, ours: list[float], overwrite: bool) -> str:
    """Why the cell stays as it is. `ours` has the new mark, and then the earlier ones."""
    entry = grades.entry(row, column)
    foreign = entry and number_in(entry) not in ours and not overwrite
    return grades.obstacle(row, column, ours[0]) or (
        f"It holds {entry!r}, which svm-grader did not write. --overwrite puts {ours[0]:g} there."
        if foreign
        else ""
    )
