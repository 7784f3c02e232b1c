"""A download coming into the course, and sample-class, which makes one up."""

from pathlib import Path

import click

from autograder.commands.shared import FOLDER, ledger_command, say
from autograder.course.folder import command
from autograder.export.feedback import feedback_zip
from autograder.intake.download import read_download, receive
from autograder.lms import SYSTEMS
from autograder.lms.base import Answers
from autograder.marking.ledger import Ledger
from autograder.samples.clearing import remove_samples, require_no_real_work
from autograder.samples.making import write_sample_class

LMS = click.Choice(list(SYSTEMS), case_sensitive=False)


def take_in(ledger: Ledger, path: Path | None, answers: Answers) -> None:
    """Without a download, the work is what nbgrader collect or the instructor put in submitted/."""
    download = path and read_download(path, ledger.course, answers)
    if download and download.sample:
        require_no_real_work(ledger.course)
    say(remove_samples(ledger, real_work_comes=bool(download and not download.sample)))
    if (stale := feedback_zip(ledger)).exists():
        stale.unlink()
        say([f"Removed {stale}, since marks may change. svm-grader export writes it again."])
    if download:
        say(receive(download, ledger.course, ledger.name))


@ledger_command
@click.argument("folder", type=FOLDER)
@click.option("--students", type=click.IntRange(1, 10_000), default=30, show_default=True)
@click.option("--lms", type=LMS, default="canvas", show_default=True)
def sample_class(ledger: Ledger, folder: Path, students: int, lms: str) -> None:
    """Write a synthetic class's download and grade sheet into FOLDER.

    Only a course without real work takes it, and its students are removed when real work comes.
    """
    course, assignment = ledger.course, ledger.name
    download, roster = write_sample_class(ledger, folder, students, lms)
    click.echo(f"Wrote {download} and {roster}. Try:")
    click.echo(f"  {command('grade', assignment, download, '--course', course)}")
    click.echo(f"  {command('export', assignment, '--roster', roster, '--course', course)}")
