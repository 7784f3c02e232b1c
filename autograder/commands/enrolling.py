"""Who is in the class: class."""

from collections.abc import Iterator
from pathlib import Path

import click

from autograder.commands.shared import FILE, NEEDS_ATTENTION, course_option, say
from autograder.course.enrolling import GROUP, enroll, people_in, set_groups, titled
from autograder.course.folder import assignment_names, full_name
from autograder.course.opening import open_course
from autograder.course.people import (
    CLASS,
    labels,
    read_class,
    require_accents,
    require_class,
    write_class,
)
from autograder.course.policy import counted
from autograder.marking.owners import Owners
from autograder.marking.tally import listed
from autograder.sheets import read_sheet


@click.command("class")
@click.argument("roster", required=False, type=FILE)
@course_option
@click.option(
    "--groups", multiple=True, metavar="ASSIGNMENT",
    help="The roster's groups share a mark in this assignment. It may be repeated.",
)  # fmt: skip
@click.option("--group-column", metavar="TITLE", help="The roster's column of groups.")
@click.option("--id-column", metavar="TITLE", help="Its column of student numbers or usernames.")
@click.option(
    "--name-column", multiple=True, metavar="TITLE",
    help="Its column of names. Give it twice for first and last names.",
)  # fmt: skip
def class_list(
    roster: Path | None,
    course: Path,
    groups: tuple[str, ...],
    group_column: str | None,
    id_column: str | None,
    name_column: tuple[str, ...],
) -> None:
    """Add the students in ROSTER to the course's class.csv, or show the class.

    ROSTER is an LMS's grade sheet or list of participants, or a sheet of your own. Nobody is ever
    dropped, or given another ID. It exits with 3 if it is in doubt whose some work is.
    """
    if not roster and (groups or group_column or id_column or name_column):
        raise click.UsageError("The options that describe a roster need ROSTER.")
    if group_column and not groups:
        raise click.UsageError("Say in which assignment they share a mark: --groups ASSIGNMENT")
    with open_course(course):
        if roster:
            names = [full_name(name, course / "source") for name in groups]
            say(list(_take_in(course, roster, names, group_column, id_column, name_column)))
        people = require_class(course, "Showing the class")
        doubts: dict[str, str] = {}
        say(
            [] if roster else (f"{person.label} {person.email}".strip() for person in people.people)
        )
        say([f"{course / CLASS} has {counted(len(people.people), 'student')}."])
        for name in assignment_names(course / "source"):
            owners = Owners(course, name, people)
            own = people.groups(name).values()
            say(listed(f"Groups in {name}", {each[0].group(name): labels(each) for each in own}))
            causes = owners.unknown | {student: owners.rivalry(student) for student in owners.of}
            doubts |= {f"{name}, {student}": why for student, why in causes.items() if why}
    say(listed("Work in doubt", doubts))
    raise SystemExit(NEEDS_ATTENTION if doubts else 0)


def _take_in(
    course: Path,
    roster: Path,
    assignments: list[str],
    groups: str | None,
    ids: str | None,
    names: tuple[str, ...],
) -> Iterator[str]:
    if (course / CLASS).exists() and roster.samefile(course / CLASS):
        raise ValueError(f"{CLASS} is the class list itself. Your edits to it count at once.")
    sheet, people = require_accents(read_sheet(roster)), read_class(course)
    entries = people_in(sheet, ids, names)
    if not any(entry.name for entry in entries.values()) and not (entries and (people or ids)):
        raise ValueError(
            f"No students' names were found in {sheet.name}. Choose their column with "
            f"--name-column TITLE. {sheet.columns()}"
        )
    before = {person: dict(person.cells) for person in people.people}
    whose = enroll(people, sheet, entries)
    if assignments:
        set_groups(sheet, whose, assignments, groups)
    elif titled(sheet, *GROUP):
        yield "Its groups were not taken. If they share a mark, add --groups ASSIGNMENT."
    write_class(course, everyone := list(dict.fromkeys([*before, *whose.values()])))
    changed = sum(person.cells != cells for person, cells in before.items())
    yield f"Added {len(everyone) - len(before)}, and updated {changed}."
    if kept := [person for person in before if person not in whose.values()]:
        yield f"Kept, although they are not in this roster: {labels(kept)}."
