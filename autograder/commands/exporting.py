"""Once the work is marked: export."""

from pathlib import Path

import click

from autograder.commands.shared import (
    FILE,
    NEEDS_ATTENTION,
    course_option,
    explained,
    match_option,
    say,
    students_of,
)
from autograder.export.grades import Filled, fill_roster, write_plain
from autograder.marking.ledger import open_ledger
from autograder.marking.tally import listed
from autograder.pages import write_pages


@click.command()
@click.argument("assignment")
@course_option
@click.option("--roster", type=FILE, help="The LMS's grade sheet, as CSV or .xlsx, to fill in.")
@click.option(
    "--out", "-o", type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write. Default: in the course's exports/.",
)  # fmt: skip
@match_option
@click.option("--column", metavar="TITLE", help="The sheet's column for the marks.")
@click.option("--scale/--no-scale", default=None, help="Convert to what that column is out of.")
def export(
    assignment: str,
    course: Path,
    roster: Path | None,
    out: Path | None,
    match: str | None,
    column: str | None,
    scale: bool | None,
) -> None:
    """Write the marks of ASSIGNMENT into a copy of the roster, or else as a plain CSV.

    It also brings the feedback up to date with the marks given in formgrader. It exits with 3 if
    some student's mark was left out.
    """
    if not roster and (match or column or scale is not None):
        raise click.UsageError("--match, --column and --scale need --roster.")
    with explained(), open_ledger(course, assignment) as ledger:
        default = f"{ledger.name}-roster{roster.suffix}" if roster else f"{ledger.name}.csv"
        out, filled = out or course / "exports" / default, Filled()
        standings = [ledger.standing(student) for student in students_of(ledger)]
        if roster and out.suffix.lower() != roster.suffix.lower():
            raise ValueError(
                f"The copy keeps the roster's format, so end its name in {roster.suffix}."
            )
        if roster and out.exists() and out.samefile(roster):
            raise ValueError("--out names the roster itself. Give the copy another name.")
        if roster:
            filled = fill_roster(roster, out, ledger.scheme, standings, match, column, scale)
        else:
            write_plain(out, ledger.scheme, standings)
        tally = write_pages(ledger.course, ledger.scheme, standings)
    say([f"Wrote {out}.", *filled.remarks, *tally.remarks()])
    say(listed("Left out, since the work needs attention", tally.attention))
    say(listed("Left out, since no one row is theirs", filled.unmatched))
    raise SystemExit(NEEDS_ATTENTION if tally.attention or filled.unmatched else 0)
