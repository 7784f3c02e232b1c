"""svm-grader, the instructor's command."""

import click

from autograder.commands.exporting import export
from autograder.commands.grading import appeal, grade
from autograder.commands.lateness import due, extend, times
from autograder.commands.receiving import sample_class
from autograder.commands.releasing import handout, init, solution


@click.group(
    commands=[init, handout, solution, sample_class, due, extend, times, grade, appeal, export]
)
def main() -> None:
    """Release and grade the support vector machine course's assignments."""


if __name__ == "__main__":
    main(prog_name="svm-grader")
