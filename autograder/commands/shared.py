"""Arguments and manners that the commands have in common."""

from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from autograder.marking.ledger import Ledger, open_ledger

NEEDS_ATTENTION = 3
"""An exit status. 1 is for an error, and 2 for a command that is misspelt."""
FOLDER = click.Path(file_okay=False, path_type=Path)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
course_option = click.option(
    "--course", type=FOLDER, default=".", help="The folder that init made. Default: this one."
)
match_option = click.option(
    "--match", metavar="TITLE", help="The sheet's column of student IDs, if that is in doubt."
)


def ledger_command(function: Callable[..., None]) -> click.Command:
    """A command that takes ASSIGNMENT and --course. The function gets their open ledger."""

    @click.command()
    @click.argument("assignment")
    @course_option
    @wraps(function)
    def command(assignment: str, course: Path, **rest: Any) -> None:
        with open_ledger(course, assignment) as ledger:
            function(ledger, **rest)

    return command


def students_of(ledger: Ledger) -> list[str]:
    if students := ledger.students():
        return students
    raise ValueError(
        f"Nobody has handed in {ledger.name}. Run: svm-grader grade {ledger.name} DOWNLOAD.zip"
    )


def say(lines: Iterable[str]) -> None:
    for line in lines:
        click.echo(harmless(line))


def harmless(text: str) -> str:
    """A student's file name or output could hold the codes that steer a terminal."""
    return "".join(each if each.isprintable() or each in "\n\t" else "?" for each in text)
