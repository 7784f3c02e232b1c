"""When the work is due, and when it came: policy, due, extend, times and accept."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from autograder.commands.shared import FILE, course_option, ledger_command, match_option, say
from autograder.course.folder import assignment_names
from autograder.course.opening import open_course
from autograder.course.people import Person, labels, require_class
from autograder.course.policy import Terms, read_policy, read_terms, write_policy
from autograder.export.times import import_times
from autograder.intake.download import write_origin
from autograder.marking.ledger import Ledger
from autograder.marking.tally import listed
from autograder.sheets.sheet import plain
from autograder.sheets.times import ORDERS, read_time, written, zone_named

zone_option = click.option(
    "--timezone", metavar="ZONE", help="The class's and the LMS's, as in Europe/Paris."
)
penalty_option = click.option(
    "--penalty", type=click.IntRange(0, 100), metavar="PERCENT",
    help="Of the mark earned, for each 24 hours begun.",
)  # fmt: skip


@click.command()
@course_option
@zone_option
@penalty_option
@click.option(
    "--grace", type=click.IntRange(0, 10_080), metavar="MINUTES",
    help="Lateness counts from this long after the due date.",
)  # fmt: skip
@click.option(
    "--slip-days", type=click.IntRange(0, 365), metavar="DAYS",
    help="How many late days each student has free, over the term.",
)  # fmt: skip
def policy(
    course: Path,
    timezone: str | None,
    penalty: int | None,
    grace: int | None,
    slip_days: int | None,
) -> None:
    """Show or set the time zone and the late policy of the whole course."""
    with open_course(course):
        if slip_days:
            require_class(course, "Counting slip days")
        old, zone = read_policy(course), zone_named(timezone) if timezone else None
        given: dict[str, Any] = {"zone": zone, "percent_a_day": penalty}
        given |= {"grace_minutes": grace, "slip_days": slip_days}
        new = replace(old, **{key: value for key, value in given.items() if value is not None})
        if new != old:
            write_policy(course, new)
        own = {n: _own(read_terms(course, n)) for n in assignment_names(course / "source")}
    say([f"The time zone is {new.zone or 'not set'}.", Terms(new).rules()])
    if new.slip_days and not new.percent_a_day:
        say(["Slip days are spent only where there is a penalty. Set one with --penalty."])
    title = "Otherwise, until you run svm-grader due ASSIGNMENT --follow-policy"
    say(listed(title, {name: text for name, text in own.items() if text}))


@ledger_command
@click.argument("time", required=False)
@zone_option
@penalty_option
@click.option("--follow-policy", is_flag=True, help="Drop its own time zone and penalty.")
def due(
    ledger: Ledger, time: str | None, timezone: str | None, penalty: int | None, follow_policy: bool
) -> None:
    """Show or set when ASSIGNMENT is due. TIME is like "2027-01-15 23:59", or none.

    A time zone or a penalty given here holds for it alone, in place of the course's policy.
    """
    terms = ledger.terms
    if follow_policy:
        terms.own_zone, terms.own_percent = "", None
    terms.own_zone = zone_named(timezone) if timezone else terms.own_zone
    terms.own_percent = terms.own_percent if penalty is None else penalty
    ledger.set_due(_deadline(ledger, time) if time else ledger.due)
    say(_terms(ledger))


@ledger_command
@click.argument("student")
@click.argument("time", required=False)
@click.option("--waive", is_flag=True, help="Take no penalty or slip days, however late it is.")
def extend(ledger: Ledger, student: str, time: str | None, waive: bool) -> None:
    """Give STUDENT a due date of their own, or waive their penalty. The TIME none takes it back.

    STUDENT is an ID. With a class list, it may also be an alias, an email or a whole name.
    """
    if waive == bool(time):
        raise click.UsageError("Give either a TIME or --waive.")
    if ledger.due is None:
        raise ValueError(f"{ledger.name} has no due date. Set one with svm-grader due.")
    own = _deadline(ledger, time) if time else None
    if own and own < ledger.due:
        raise ValueError(f"{time} is before the due date of the class.")
    if waive:
        require_class(ledger.course, "A waiver")
    if not (own or waive) and student in ledger.terms.extensions:
        ledger.extend(student, None)
    elif ledger.owners.people:
        ledger.extend(_person(ledger, student), own, waive)
    else:
        names = {each: origin.name for each, origin in ledger.origins().items()}
        meant = [each for each in names if plain(student) in (plain(each), plain(names[each]))]
        if own and meant and student not in names:
            raise ValueError(f"For {student}, give the ID: {' or '.join(meant)}.")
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


def _person(ledger: Ledger, text: str) -> Person:
    owners = ledger.owners
    found, authors = owners.people.called(text), owners.of.get(text, [])
    if not set(found) & set(authors):
        found += authors[:1]  # an extension for one of a group holds for its work
    if len(found) > 1:
        raise ValueError(f"{text} could be {labels(found, ' or ')}. Give their ID or email.")
    if not found:
        advice = owners.unknown.get(text, "svm-grader class shows it.")
        raise ValueError(f"There is no {text!r} in the class list. {advice}")
    return found[0]


def _own(terms: Terms) -> str:
    """Where an assignment departs from the course's policy."""
    zone = [terms.zone] * (terms.zone != terms.policy.zone)
    differs = terms.percent_a_day != terms.policy.percent_a_day
    return ", ".join(zone + [f"a penalty of {terms.percent_a_day:g}%"] * differs)


def _deadline(ledger: Ledger, time: str) -> datetime | None:
    return None if time.lower() == "none" else read_time(time, ledger.terms.zone, deadline=True)


def _terms(ledger: Ledger) -> Iterator[str]:
    time, terms = ledger.due, ledger.terms
    if time is None:
        yield f"{ledger.name} has no due date."
        return
    both = dict.fromkeys([written(time, terms.zone), written(time, "UTC")])
    yield f"{ledger.name} is due at {', which is '.join(both)}."
    yield terms.rules()
    known = set(ledger.students())
    own = {
        student: written(datetime.fromisoformat(until), terms.zone)
        + ("" if student in known else " (no work has come in under this ID yet)")
        for student, until in terms.extensions.items()
    }
    given = {
        who: written(datetime.fromisoformat(until), terms.zone)
        for who, until in terms.personal.items()
    }
    for who, what in (given | dict.fromkeys(terms.waived, "the penalty is waived")).items():
        own[labels(ledger.owners.people.called(who)) or f"{who} (not in the class list)"] = what
    yield from listed("Extensions", own)
