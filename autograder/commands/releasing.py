"""Before the work comes in: init, handout and solution."""

from math import isfinite
from pathlib import Path

import click

from autograder.commands.shared import FOLDER, course_option, say
from autograder.course.folder import command
from autograder.course.handout import write_handout
from autograder.course.making import init_course
from autograder.course.solution import worked_solution
from course_lib._course.homework.assignment import marking


def _points(_: click.Context, __: click.Parameter, pairs: tuple[str, ...]) -> dict[str, float]:
    points = {}
    for pair in pairs:
        task, _sign, number = pair.partition("=")
        if not number.replace(".", "", 1).isdecimal() or not isfinite(float(number)):
            raise click.BadParameter(f"write TASK=N with N at least 0, not {pair!r}.")
        points[task] = float(number)
    return points


def _tell(line: str) -> None:
    say([line])


@click.command()
@click.argument("course", type=FOLDER)
@click.option(
    "--assignment", "-a", "assignments", multiple=True, metavar="NAME",
    help="Add this one, such as a2. Repeat for more. Without it, a new course gets them all.",
)  # fmt: skip
@click.option(
    "--lecture", "-l", "lectures", multiple=True, metavar="NUMBER",
    help="Add this one, such as 03. Repeat for more. Without it, a new course gets them all.",
)  # fmt: skip
@click.option(
    "--from", "earlier", type=FOLDER, metavar="OLD",
    help="Start from this course's material and settings, with a new seed and no students.",
)  # fmt: skip
@click.option(
    "--points", multiple=True, metavar="TASK=N", callback=_points,
    help="Set what a task or a written question is worth. Repeat for more.",
)  # fmt: skip
@click.option("--variants-only", is_flag=True, help="Give 0 for tasks that course_lib answers.")
def init(
    course: Path,
    assignments: tuple[str, ...],
    lectures: tuple[str, ...],
    earlier: Path | None,
    points: dict[str, float],
    variants_only: bool,
) -> None:
    """Make an nbgrader course in the folder COURSE, with its lectures and assignments.

    On a course that exists, it keeps your edits, the seed and the grades.
    """
    if earlier and lectures:
        raise click.UsageError(
            "--from brings that course's lectures. Add or delete some afterwards."
        )
    masters = init_course(course, assignments, points, variants_only, lectures, earlier, _tell)
    for master in masters:
        click.echo(master.name)
        for name, cell in (master.tests | master.written).items():
            click.echo(f"  {marking(cell).points:4g}  {name}")
    where = "--course", course
    click.echo(f"\nFor students, run: {command('handout', 'handout.zip', *where)}")
    click.echo(f"To grade, run: {command('grade', masters[0].name, 'DOWNLOAD.zip', *where)}")


@click.command()
@click.argument("target", metavar="OUT.zip", type=click.Path(dir_okay=False, path_type=Path))
@course_option
def handout(target: Path, course: Path) -> None:
    """Write what a class gets: the library, and the course's lectures and assignments."""
    if target.suffix.lower() != ".zip":
        raise click.BadParameter("its name must end in .zip.", param_hint="OUT.zip")
    names = write_handout(target, course, _tell)
    click.echo(f"Wrote {target}, with {', '.join(names)}.")
    click.echo("Students unpack it and run: python start.py")
    click.echo(f"Those who have an earlier one run: python start.py update {target.name}")


@click.command()
@click.argument("task")
@click.option("--course", type=FOLDER, help="Show this course's version of the task.")
def solution(task: str, course: Path | None) -> None:
    """Explain a worked solution of TASK, such as hinge_loss, or a1_written for the rubric."""
    click.echo(worked_solution(task, course))
