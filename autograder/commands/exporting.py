"""Once the work is marked: export and totals."""

from contextlib import suppress
from math import isfinite
from pathlib import Path
from typing import Any

import click

from autograder.commands.shared import (
    FILE,
    NEEDS_ATTENTION,
    course_option,
    ledger_command,
    match_option,
    say,
    students_of,
)
from autograder.course.folder import full_name
from autograder.course.opening import open_course
from autograder.course.people import CLASS, require_class
from autograder.course.policy import read_policy, write_policy
from autograder.export import write_plain
from autograder.export.feedback import write_feedback
from autograder.export.roster import Choices, Roster
from autograder.export.totals import Totals
from autograder.marking.ledger import Ledger
from autograder.marking.tally import listed, roll_call
from autograder.pages import write_pages


@ledger_command
@click.option("--roster", type=FILE, help="The LMS's grade sheet, as CSV or .xlsx, to fill in.")
@click.option(
    "--out", "-o", type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write. Default: in the course's exports/.",
)  # fmt: skip
@match_option
@click.option("--column", metavar="TITLE", help="The sheet's column for the marks.")
@click.option("--scale/--no-scale", default=None, help="Convert to what that column is out of.")
@click.option("--overwrite", is_flag=True, help="Also replace marks that svm-grader did not write.")
@click.option(
    "--canvas-policy-on/--canvas-policy-off", "lms_deducts", default=None,
    help="Whether Canvas takes a late penalty of its own from the marks that it imports.",
)  # fmt: skip
@click.option("--unmarked-as-zero", is_flag=True, help="Count writing not marked yet as 0.")
def export(
    ledger: Ledger,
    roster: Path | None,
    out: Path | None,
    overwrite: bool,
    unmarked_as_zero: bool,
    **answers: Any,
) -> None:
    """Write the marks of ASSIGNMENT into a copy of the roster, or else as a plain CSV.

    It also writes the feedback, with the markers' comments, as a zip to upload. It exits with 3 if
    some student's mark was left out. The course remembers the options that describe the roster.
    """
    if not roster and (Choices(**answers) != Choices() or overwrite):
        raise click.UsageError("The options that describe a sheet need --roster.")
    default = f"{ledger.name}-roster{roster.suffix}" if roster else f"{ledger.name}.csv"
    out, students = out or ledger.course / "exports" / default, students_of(ledger)
    if roster and out.suffix.lower() != roster.suffix.lower():
        raise ValueError(f"The copy keeps the roster's format, so end its name in {roster.suffix}.")
    if roster and out.exists() and out.samefile(roster):
        raise ValueError(f"The copy would replace {roster}. Give it another name, with --out.")
    _require_not_class_list(out, ledger.course)
    sheet = Roster(ledger, roster, Choices(**answers)) if roster else None
    standings, left_out = [ledger.standing(student) for student in students], {}
    counting = [each for each in standings if not ledger.owners.set_aside(each.student)]
    for each in counting:
        withheld = each.withheld(unmarked_as_zero)
        if cause := sheet.enter(each, withheld, overwrite) if sheet else withheld:
            left_out[each.label] = cause
    if sheet:
        say([sheet.save(out)])
    else:
        write_plain(out, ledger, standings, unmarked_as_zero)
    tally = write_pages(ledger, standings)
    say([f"Wrote {out}."])
    say(write_feedback(ledger, (each for each in counting if not each.withheld(unmarked_as_zero))))
    say([*tally.remarks(), *listed("Left out", left_out)])
    say(
        [*listed("Comments left out", sheet.comments_left_out if sheet else {}), *roll_call(ledger)]
    )
    if not unmarked_as_zero and any(each.unmarked for each in standings):
        say(["\nMark the writing, in formgrader or with marks, or pass --unmarked-as-zero."])
    raise SystemExit(NEEDS_ATTENTION if left_out or ledger.owners.unknown else 0)


@click.command()
@course_option
@click.option(
    "--weight", "given", multiple=True, metavar="ASSIGNMENT=NUMBER",
    help="As in a1=15. The course remembers it. 0 leaves it out, and none takes it back.",
)  # fmt: skip
@click.option(
    "--out", "-o", type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write. Default: the course's exports/totals.csv.",
)  # fmt: skip
@click.option("--unmarked-as-zero", is_flag=True, help="Count writing not marked yet as 0.")
def totals(course: Path, given: tuple[str, ...], out: Path | None, unmarked_as_zero: bool) -> None:
    """Write a row for each student, with each assignment's mark and a total out of 100.

    Without weights, an assignment counts by its points. Nothing handed in counts as 0. A student
    with a mark that is withheld has no total, and the command then exits with 3.
    """
    _require_not_class_list(out := out or course / "exports" / "totals.csv", course)
    with open_course(course) as opened:
        require_class(course, "A total")
        policy = read_policy(course)
        for name, _, number in (each.partition("=") for each in given):
            policy.weights.pop(name := full_name(name, course / "source"), None)
            policy.weights |= {} if number.lower() == "none" else {name: _weight(name, number)}
        if given:
            write_policy(course, policy)
        table = Totals(opened, policy.weights, unmarked_as_zero)
        withheld = table.write(out)
    whole = sum(column.weight for column in table.columns)
    shares = (f"{column.name} {100 * column.weight / whole:.3g}%" for column in table.columns)
    say([f"Wrote {out}. The total is of {', '.join(shares)}."])
    if table.waiting:
        say([f"Not counted, since no work has come in: {', '.join(table.waiting)}."])
    say([*listed("No total", withheld), *listed("Matches nobody in the class list", table.unknown)])
    say(listed("Changed since it was put in a grade sheet, so export again", table.changed))
    raise SystemExit(NEEDS_ATTENTION if withheld or table.unknown else 0)


def _weight(name: str, text: str) -> float:
    with suppress(ValueError):
        if isfinite(weight := float(text.removesuffix("%").replace(",", "."))) and weight >= 0:
            return weight
    raise ValueError(f"{text!r} is no weight. Write a number from 0 up, as in --weight {name}=15.")


def _require_not_class_list(out: Path, course: Path) -> None:
    if out.resolve() == (course / CLASS).resolve():
        raise ValueError("--out names the class list. Choose another name.")
