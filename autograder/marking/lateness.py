"""When a submission came, and what that costs."""

import logging
import shlex
from collections.abc import Iterator
from typing import TYPE_CHECKING

from nbformat.v4 import new_notebook
from nbgrader.api import SubmittedAssignment
from nbgrader.preprocessors import AssignLatePenalties

from autograder.intake.download import read_origin
from autograder.lms import canvas
from autograder.lms.base import NO_DUE_DATE
from autograder.marking.deadlines import handed_in
from autograder.marking.standing import Standing
from autograder.sheets.times import read_time, written

if TYPE_CHECKING:
    from autograder.marking.ledger import Ledger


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
    if doubts := list(_doubts(ledger, standing)):
        raise ValueError(" ".join(doubts))


def _doubts(ledger: "Ledger", standing: Standing) -> Iterator[str]:
    origin, terms = read_origin(ledger.folder(standing.student)), ledger.terms
    who = f"{ledger.name} {shlex.quote(standing.student)}"
    if origin.draft and not origin.accepted:
        yield (
            f"Its status in {origin.lms or 'the LMS'} is {origin.draft!r}. "
            f"If it counts all the same, run: svm-grader accept {who}"
            " (or give that status in place of the ID, for all who have it)."
        )
    if standing.penalty and standing.student not in terms.extensions:
        later = origin.due and (
            origin.due == NO_DUE_DATE
            or read_time(origin.due, terms.zone) > ledger.assignment.duedate
        )
        if shown := origin.extension or (later and f"Due: {origin.due}"):
            yield (
                f"It is late, but the LMS shows {shown!r}. "
                f"Give the date that holds: svm-grader extend {who} DATE"
            )
    on_time = origin.lms == canvas.NAME and not origin.late  # Canvas tells only that much
    if standing.due and terms.percent_a_day and not (standing.handed_in or on_time):
        yield (
            f"{'Canvas marks it late, but gives' if origin.late else 'It has'} no time of "
            "submission. Supply one with svm-grader times, or do without the penalty: "
            f"svm-grader due {ledger.name} --penalty 0"
        )
