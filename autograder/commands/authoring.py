"""Changing what an assignment asks: new and remove."""

from pathlib import Path

import click

from autograder.commands.grading import on_a_terminal
from autograder.commands.shared import course_option, harmless, say
from autograder.course.building import for_each
from autograder.course.folder import Course, assignment_names, command, full_name
from autograder.course.opening import open_course
from autograder.course.removing import remove_tasks
from autograder.course.scaffolding import scaffold


@click.command()
@click.argument("assignment")
@click.argument("task", required=False)
@course_option
def new(assignment: str, task: str | None, course: Path) -> None:
    """Add TASK to ASSIGNMENT, or start that assignment if the course lacks it.

    What you get is a small example that passes, for you to rewrite. Graded work keeps its marks.
    """
    with open_course(course) as opened:
        before = assignment_names(course / "source")
        master, file = scaffold(opened, assignment, task)
        name = master.parent.name
        done = (
            f"Added {file.stem} to {name}" if name in before else f"Started the assignment {name}"
        )
        say([f"{done}. Now write your own task in place of the example, in both of these:"])
        say([f"  {file}", f"  {master}"])
        _say_what_is_next(opened, name)


@click.command()
@click.argument("assignment")
@click.argument("tasks", metavar="TASK...", nargs=-1, required=True)
@click.option(
    "--discard-marks", is_flag=True, help="Even if a person has given marks or comments for it."
)
@course_option
def remove(assignment: str, tasks: tuple[str, ...], discard_marks: bool, course: Path) -> None:
    """Remove TASK, or a written question, from ASSIGNMENT. All other marks stay.

    Its file, the master as it was, and any marks or comments by a person are copied to removed/.
    """

    def confirm(students: list[str]) -> None:
        some = ", ".join(students[:8]) + (f" and {len(students) - 8} more" if students[8:] else "")
        loss = f"Removing {', '.join(tasks)} would discard hand marks or comments for {some}."
        if discard_marks or (on_a_terminal() and click.confirm(harmless(f"{loss} Go on?"))):
            return
        raise ValueError(f"{loss} Nothing was changed. To go on, add --discard-marks.")

    def step(name: str) -> None:
        shelf = remove_tasks(opened, name, tasks, confirm)
        say([f"Removed {', '.join(tasks)} from {name}. What was there is kept in {shelf}."])
        say(["Check whether the master's text still mentions it."])
        _say_what_is_next(opened, name)

    with open_course(course) as opened:
        for_each([full_name(assignment, course / "source")], step)


def _say_what_is_next(course: Course, name: str) -> None:
    say(["If the master is open in JupyterLab, choose File > Reload Notebook from Disk."])
    say([f"For students, run: {command('handout', 'handout.zip', '--course', course.folder)}"])
    if any(each.submissions for each in course.saved_notebooks(name)):
        again = command("grade", name, "--course", course.folder)
        say([f"Its marks are withheld until you grade again: {again}"])
