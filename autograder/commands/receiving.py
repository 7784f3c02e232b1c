"""A download coming into the course, and sample-class, which makes one up."""

from pathlib import Path

import click

from autograder.commands.shared import FOLDER, course_option, explained, say
from autograder.course.opening import open_assignment
from autograder.intake.download import receive
from autograder.marking.ledger import Ledger
from autograder.sample_class import DOWNLOAD_NAMES, write_sample_class


def take_in(ledger: Ledger, download: Path) -> None:
    say(receive(download, ledger.course, ledger.name))


@click.command()
@click.argument("assignment")
@click.argument("folder", type=FOLDER)
@course_option
@click.option("--students", type=click.IntRange(1, 10_000), default=30, show_default=True)
@click.option(
    "--lms", type=click.Choice(list(DOWNLOAD_NAMES), case_sensitive=False), default="canvas",
    show_default=True,
)  # fmt: skip
def sample_class(assignment: str, folder: Path, course: Path, students: int, lms: str) -> None:
    """Write a synthetic class's download and grade sheet into FOLDER.

    Grading it adds its students to the gradebook, so use a course made for the trial.
    """
    with explained(), open_assignment(course, assignment) as (_, name, _):
        download, roster = write_sample_class(course, name, folder, students, lms)
    click.echo(f"Wrote {download} and {roster}. Try:")
    click.echo(f"  svm-grader grade {assignment} {download} --course {course}")
    click.echo(f"  svm-grader export {assignment} --roster {roster} --course {course}")
