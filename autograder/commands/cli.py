"""svm-grader, the instructor's command."""

import logging
from typing import Any

import click
from nbgrader.api import InvalidEntry
from sqlalchemy.exc import DatabaseError

from autograder.commands.authoring import new, remove
from autograder.commands.enrolling import class_list
from autograder.commands.examining import exam, kinds
from autograder.commands.exporting import export, totals
from autograder.commands.gradescope import gradescope
from autograder.commands.grading import appeal, grade
from autograder.commands.lateness import accept, due, extend, policy, times
from autograder.commands.receiving import sample_class
from autograder.commands.releasing import handout, init, solution
from autograder.commands.shared import harmless
from autograder.commands.sharing import marks
from course_lib._course.commands import Commands


class Explained(Commands):
    """What the instructor can mend is raised as a ValueError, and shown without a traceback."""

    def invoke(self, context: click.Context) -> Any:
        # nbgrader logs a traceback there for each error of the database, which it also raises.
        logging.getLogger("tornado.application").disabled = True
        try:
            return super().invoke(context)
        except (DatabaseError, InvalidEntry) as error:
            cause = harmless(str(error).partition("\n")[0])  # the rest is SQL
            raise click.ClickException(f"The gradebook cannot be used: {cause}") from error
        except ValueError as error:
            raise click.ClickException(harmless(str(error))) from error


main = Explained(
    "svm-grader",
    [
        init,
        new,
        remove,
        handout,
        solution,
        sample_class,
        class_list,
        policy,
        due,
        extend,
        times,
        accept,
        grade,
        appeal,
        marks,
        export,
        totals,
        gradescope,
        exam,
        kinds,
    ],
    help="Release and grade the support vector machine course's assignments, and set exams.",
)

if __name__ == "__main__":
    main(prog_name="svm-grader")
