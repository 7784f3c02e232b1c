"""Once the work is marked: export."""

from pathlib import Path
from typing import Any

import click

from autograder.commands.shared import (
    FILE,
    NEEDS_ATTENTION,
    ledger_command,
    match_option,
    say,
    students_of,
)
from autograder.export import write_plain
from autograder.export.roster import Choices, Roster
from autograder.marking.ledger import Ledger
from autograder.marking.tally import listed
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

    It also brings the feedback up to date with the marks given in formgrader. It exits with 3 if
    some student's mark was left out. The course remembers the options that describe the roster.
    """
    if not roster and (Choices(**answers) != Choices() or overwrite):
        raise click.UsageError("The options that describe a sheet need --roster.")
    default = f"{ledger.name}-roster{roster.suffix}" if roster else f"{ledger.name}.csv"
    out, students = out or ledger.course / "exports" / default, students_of(ledger)
    if roster and out.suffix.lower() != roster.suffix.lower():
        raise ValueError(f"The copy keeps the roster's format, so end its name in {roster.suffix}.")
    if roster and out.exists() and out.samefile(roster):
        raise ValueError("--out names the roster itself. Give the copy another name.")
    sheet = Roster(ledger, roster, Choices(**answers)) if roster else None
    standings, left_out = [ledger.standing(student) for student in students], {}
    for each in standings:
        withheld = each.withheld(unmarked_as_zero)
        if cause := sheet.enter(each, withheld, overwrite) if sheet else withheld:
            left_out[each.label] = cause
    if sheet:
        say([sheet.save(out)])
    else:
        write_plain(out, ledger.scheme, standings, unmarked_as_zero)
    tally = write_pages(ledger, standings)
    say([f"Wrote {out}.", *tally.remarks(), *listed("Left out", left_out)])
    if not unmarked_as_zero and any(each.unmarked for each in standings):
        say(["\nMark the writing in formgrader, or count it as 0 with --unmarked-as-zero."])
    raise SystemExit(NEEDS_ATTENTION if left_out else 0)
