"""When the work is due, and when it came: due, extend, times and accept."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import click

from autograder.commands.shared import FILE, ledger_command, match_option, say
from autograder.export.times import import_times
from autograder.intake.download import write_origin
from autograder.marking.ledger import Ledger
from autograder.marking.tally import listed
from autograder.sheets.sheet import plain
from autograder.sheets.times import ORDERS, read_time, written, zone_named


@ledger_command
@click.argument("time", required=False)
@click.option("--timezone", metavar="ZONE", help="The class's and the LMS's, as in Europe/Paris.")
@click.option(
    "--penalty", type=click.IntRange(0, 100), metavar="PERCENT",
    help="Of the mark earned, for each 24 hours begun.",
)  # fmt: skip
def due(ledger: Ledger, time: str | None, timezone: str | None, penalty: int | None) -> None:
    """Show or set when ASSIGNMENT is due. TIME is like "2027-01-15 23:59", or none."""
    terms = ledger.terms
    terms.zone = zone_named(timezone) if timezone else terms.zone
    terms.percent_a_day = terms.percent_a_day if penalty is None else penalty
    ledger.set_due(_deadline(ledger, time) if time else ledger.due)
    say(_terms(ledger))


@ledger_command
@click.argument("student")
@click.argument("time")
def extend(ledger: Ledger, student: str, time: str) -> None:
    """Give STUDENT, by ID, a due date of their own. The TIME none takes it back."""
    if ledger.due is None:
        raise ValueError(f"{ledger.name} has no due date. Set one with svm-grader due.")
    if own := _deadline(ledger, time):
        names = {each: origin.name for each, origin in ledger.origins().items()}
        meant = [each for each in names if plain(student) in (plain(each), plain(names[each]))]
        if meant and student not in names:
            raise ValueError(f"For {student}, give the ID: {' or '.join(meant)}.")
        if own < ledger.due:
            raise ValueError(f"{time} is before the due date of the class.")
    ledger.extend(student, own)
    say(_terms(ledger))


@ledger_command
@click.argument("sheet", type=FILE)
@match_option
@click.option("--column", metavar="TITLE", help="The sheet's column of times.")
@click.option(
    "--date-order", type=click.Choice(ORDERS, case_sensitive=False),
    help="Of day, month and year, if dates such as 01/02/2027 leave it in doubt.",
)  # fmt: skip
def times(
    ledger: Ledger, sheet: Path, match: str | None, column: str | None, date_order: str | None
) -> None:
    """Take the times of submission from SHEET, such as Moodle's grading worksheet."""
    if not ledger.students():
        raise ValueError("Run svm-grader grade on the download first.")
    count, others = import_times(ledger, sheet, match, column, date_order)
    say([f"Set {count} times. The next grade or export applies them.", *listed("Not set", others)])


@ledger_command
@click.argument("students", nargs=-1, required=True)
def accept(ledger: Ledger, students: tuple[str, ...]) -> None:
    """Count the work of STUDENTS, although Moodle does not show it as submitted.

    Give each by ID, or give a status, for all who have it.
    """
    origins = ledger.origins()
    if unknown := set(students) - {*origins, *(each.draft for each in origins.values())}:
        raise ValueError(f"No work has come in under the ID or status {min(unknown)!r}.")
    chosen = [s for s, origin in origins.items() if {s, origin.draft or s} & set(students)]
    for student in chosen:
        write_origin(ledger.folder(student), replace(origins[student], accepted=True))
    say([f"Accepted the work of {', '.join(chosen)}, until it is replaced."])


def _deadline(ledger: Ledger, time: str) -> datetime | None:
    return None if time.lower() == "none" else read_time(time, ledger.terms.zone, deadline=True)


def _terms(ledger: Ledger) -> Iterator[str]:
    time, terms = ledger.due, ledger.terms
    if time is None:
        yield f"{ledger.name} has no due date."
        return
    both = dict.fromkeys([written(time, terms.zone), written(time, "UTC")])
    yield f"{ledger.name} is due at {', which is '.join(both)}."
    yield f"Late work loses {terms.percent_a_day:g}% of its mark for each 24 hours begun."
    known = set(ledger.students())
    own = {
        student: written(datetime.fromisoformat(until), terms.zone)
        + ("" if student in known else " (no work has come in under this ID yet)")
        for student, until in terms.extensions.items()
    }
    yield from listed("Extensions", own)
