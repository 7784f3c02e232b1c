"""When a submission came, and what that costs."""

import logging
from typing import TYPE_CHECKING

from nbformat.v4 import new_notebook
from nbgrader.api import SubmittedAssignment
from nbgrader.preprocessors import AssignLatePenalties

from autograder.deadlines import handed_in
from autograder.intake.download import read_origin
from autograder.marking.standing import Standing
from autograder.times import written

if TYPE_CHECKING:
    from autograder.marking.ledger import Ledger

LATE_WITHOUT_TIME = (
    "Canvas marks it late, but gives no time. Supply one with svm-grader times, "
    "or waive the penalty with svm-grader due --penalty 0."
)


def settle_lateness(ledger: "Ledger", standing: Standing, submission: SubmittedAssignment) -> None:
    folder, due, zone = (
        ledger.folder(standing.student),
        ledger.assignment.duedate,
        ledger.terms.zone,
    )
    try:
        submission.timestamp = handed_in(folder, zone)
    except ValueError:
        if due:
            raise
    ledger.terms.extend(submission)
    submission.notebooks[0].late_submission_penalty = None
    late = standing.seconds_late = submission.total_seconds_late
    standing.due = written(submission.duedate, zone) if due else ""
    standing.handed_in = written(submission.timestamp, zone) if submission.timestamp else ""
    ledger.gradebook.db.commit()
    if late:
        who = {"notebook": ledger.name, "assignment": ledger.name, "student": standing.student}
        quiet = logging.Logger("lateness", logging.ERROR)
        assign = AssignLatePenalties(config=ledger.config, log=quiet)
        assign.preprocess(new_notebook(), {"nbgrader": who | {"db_url": ledger.url}})
        ledger.gradebook.db.expire_all()
        standing.penalty = submission.late_submission_penalty
    elif due and ledger.terms.percent_a_day and not standing.handed_in and read_origin(folder).late:
        raise ValueError(LATE_WITHOUT_TIME)
