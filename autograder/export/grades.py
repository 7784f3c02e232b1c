"""Gather a class's final marks, and write them out."""

from dataclasses import dataclass, field
from pathlib import Path

from autograder.export.columns import grade_column, out_of
from autograder.export.matching import match_students
from autograder.export.plain import write_table
from autograder.export.sheet import read_sheet
from autograder.marking.scheme import Scheme
from autograder.marking.standing import Standing, shown
from course_lib.files import write_whole


@dataclass
class Filled:
    remarks: list[str] = field(default_factory=list)
    unmatched: dict[str, str] = field(default_factory=dict)


def write_plain(file: Path, scheme: Scheme, standings: list[Standing]) -> None:
    questions = [key.removesuffix("_test") for key in scheme.questions]
    rows: list[list[object]] = [
        ["student", "name", "total", "out_of", *questions, "late_penalty", "handed_in", "status"]
    ]
    for each in standings:
        earned = [None if each.attention else each.lines[key].earned for key in scheme.questions]
        status = "graded; writing not marked yet" if each.unmarked else "graded"
        status = f"needs attention: {each.attention}" if each.attention else status
        numbers = [each.total, scheme.points, *earned, None if each.attention else each.penalty]
        texts = ("" if number is None else shown(number) for number in numbers)
        rows.append([each.student, each.name, *texts, each.handed_in, status])
    write_table(file, rows)


def fill_roster(
    roster: Path,
    file: Path,
    scheme: Scheme,
    standings: list[Standing],
    match: str | None = None,
    column: str | None = None,
    scale: bool | None = None,
) -> Filled:
    sheet = read_sheet(roster)
    matches = match_students(sheet, {each.student: each.lms for each in standings}, match)
    moodle = any(each.lms == "Moodle" for each in standings)
    target = grade_column(sheet, scheme.released.name, moodle, column)
    if target == matches.column:
        raise ValueError(
            f"{sheet.header[target]!r} holds the students' IDs. Choose another column."
        )
    most, factor = out_of(sheet, target, moodle), 1.0
    if scale and not (most and scheme.points):
        raise ValueError(
            f"--scale needs a sheet that says what {sheet.header[target]!r} is out of."
        )
    if most and scheme.points and abs(most - scheme.points) > 0.005:
        if scale is None:
            raise ValueError(
                f"The sheet's column is out of {shown(most)}, and the assignment is out of "
                f"{shown(scheme.points)}. Pass --scale to convert the marks, or --no-scale."
            )
        factor = most / scheme.points if scale else 1.0
    filled, count = Filled(), 0
    for each in standings:
        if each.student in matches.unmatched:
            filled.unmatched[each.label] = matches.unmatched[each.student]
        elif each.total is not None:
            sheet.put(matches.rows[each.student], target, round(each.total * factor, 2))
            count += 1
    write_whole(file, sheet.content())
    filled.remarks.append(
        f"Put {count} marks under {sheet.header[target]!r}, by {sheet.header[matches.column]!r}"
        + (f", scaled to {shown(most)}." if factor != 1 else ".")
        + " Every other cell is as it was."
    )
    return filled
