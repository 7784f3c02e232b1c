"""Judge what came back from a job. This runs outside the student's process."""

from dataclasses import dataclass

import numpy as np

from course_lib._course.checking.calls import Outcome
from course_lib._course.checking.judge import judge
from course_lib._course.guard import STOPPED
from course_lib._course.notebook.questions import Check, Question

NO_RESPONSE = "No response."


@dataclass
class Mark:
    points: float | None
    """None if a person must decide."""
    summary: str = ""
    evidence: str = ""
    hidden_evidence: str = ""
    """For appeals. It shows a hidden input, so it is never in feedback."""
    mistake: str = ""
    reread: str = ""
    doubt: str = ""
    """Why the question needs attention."""


def checked(check: Check, outcomes: list[Outcome]) -> Mark | None:
    """None if the check passes."""
    if cause := outcomes[-1].hindrance:
        return Mark(None, doubt=f"{check.function} {cause}")
    try:
        with np.errstate(all="ignore"):
            failure = judge(check.record, outcomes)
    except Exception as error:  # a task's own flaw() or essence() met a value it did not foresee
        cause = f"{type(error).__name__}: {error}"
        return Mark(None, doubt=f"The judge of {check.record.task} failed with {cause[:200]}")
    if failure is None:
        return None
    mark = Mark(0.0, failure.summary, failure.evidence)
    if known := failure.mistake:
        mark.mistake, mark.reread = known.advice, known.reread
    if check.hidden:
        mark.summary = f"it passes the visible cases. On the hidden ones, {failure.summary}"
        mark.evidence, mark.hidden_evidence = "", mark.evidence
    return mark


def asserted(question: Question, run: Outcome) -> Mark:
    """As in nbgrader, a number at the end of a test cell is partial credit."""
    code, points = question.asserts, question.points
    if code and run.hindrance:
        return Mark(None, doubt=f"The test of {question.title} {run.hindrance}")
    if code and run.error:
        summary = f"it {STOPPED[run.error]}" if run.error in STOPPED else ""
        evidence = f"{code}\n\n{run.error}: {run.details}"
        return Mark(0.0, summary or f"a test stopped with {run.error}.", hidden_evidence=evidence)
    if not isinstance(run.value, float) or run.value == points:
        return Mark(points)
    if 0 <= run.value < points:
        return Mark(run.value, "the test gave less than full credit.", hidden_evidence=code)
    doubt = f"The test of {question.title} gave {run.value:g} of {points:g} points."
    return Mark(None, doubt=doubt)
