"""From the gradebook to the grade sheet of an LMS, or to a plain table."""

from pathlib import Path

from autograder.marking.scheme import Scheme
from autograder.marking.standing import Standing, shown
from autograder.sheets.sheet import write_table


def write_plain(
    file: Path, scheme: Scheme, standings: list[Standing], unmarked_as_zero: bool
) -> None:
    questions = [key.removesuffix("_test") for key in scheme.questions]
    rows: list[list[object]] = [
        ["student", "name", "total", "out_of", *questions, "late_penalty", "handed_in", "status"]
    ]
    for each in standings:
        earned = [None if each.attention else each.lines[key].earned for key in scheme.questions]
        status = "graded; writing not marked yet" if each.unmarked else "graded"
        status = f"needs attention: {each.attention}" if each.attention else status
        final = [each.total, each.penalty]
        total, penalty = [None, None] if each.withheld(unmarked_as_zero) else final
        numbers = [total, scheme.points, *earned, penalty]
        texts = ("" if number is None else shown(number) for number in numbers)
        rows.append([each.student, each.name, *texts, each.handed_in, status])
    write_table(file, rows)
