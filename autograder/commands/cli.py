"""svm-grader, the instructor's command."""

import logging

import click

from autograder.commands.exporting import export
from autograder.commands.grading import appeal, grade
from autograder.commands.lateness import accept, due, extend, times
from autograder.commands.receiving import sample_class
from autograder.commands.releasing import handout, init, solution
from course_lib._course.commands import Commands


@click.group(
    cls=Commands,
    commands=[
        init, handout, solution, sample_class, due, extend, times, accept, grade, appeal, export,
    ],
)  # fmt: skip
def main() -> None:
    """Release and grade the support vector machine course's assignments."""
    # nbgrader logs a traceback there for each error of the database, which it also raises.
    logging.getLogger("tornado.application").disabled = True


if __name__ == "__main__":
    main(prog_name="svm-grader")
