"""Arguments and manners that the commands have in common."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from nbgrader.api import InvalidEntry
from sqlalchemy.exc import DatabaseError

from autograder.marking.ledger import Ledger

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


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except (DatabaseError, InvalidEntry) as error:
        cause = str(error).partition("\n")[0]  # the rest is SQL
        raise click.ClickException(f"The gradebook cannot be used: {_harmless(cause)}") from error
    except (ValueError, OSError) as error:
        raise click.ClickException(_harmless(str(error))) from error


def students_of(ledger: Ledger) -> list[str]:
    if students := ledger.students():
        return students
    raise ValueError(
        f"Nobody has handed in {ledger.name}. Run: svm-grader grade {ledger.name} DOWNLOAD.zip"
    )


def say(lines: Iterable[str]) -> None:
    for line in lines:
        click.echo(_harmless(line))


def _harmless(text: str) -> str:
    """A student's file name or output could hold the codes that steer a terminal."""
    return "".join(each if each.isprintable() or each in "\n\t" else "?" for each in text)
