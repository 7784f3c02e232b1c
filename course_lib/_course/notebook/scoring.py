"""Judge what came back from a job. This runs outside the student's process."""

from dataclasses import dataclass

import numpy as np

from course_lib._course.checking.calls import Outcome
from course_lib._course.checking.judge import judge
from course_lib._course.notebook.questions import Check, Question
from course_lib._course.notebook.replies import CellRun
from course_lib._course.notebook.session import KILLED, NO_VERDICT, QUIT, STALLED, TOO_BIG, TOO_SLOW

STOPPED = {
    TOO_SLOW: "ran too long and was stopped.",
    TOO_BIG: "used too much memory and was stopped.",
    QUIT: "made Python quit.",
    STALLED: "stalled twice: it waits for something, or the machine was too busy to run it.",
    KILLED: "was killed twice, as happens when a machine runs out of memory.",
}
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


def hindrance(run: CellRun | Outcome) -> str:
    """Why the run says nothing about the code, if that is so. It completes a sentence."""
    return STOPPED[run.error] if run.error in NO_VERDICT else run.lacks


def checked(check: Check, outcomes: list[Outcome]) -> Mark | None:
    """None if the check passes."""
    if cause := hindrance(outcomes[-1]):
        return Mark(None, doubt=f"{check.function} {cause}")
    try:
        with np.errstate(all="ignore"):
            failure = judge(check.record, outcomes)
    except Exception as error:  # a task's own flaw() or essence() met a value it did not foresee
        cause = f"{type(error).__name__}: {error}"
        return Mark(None, doubt=f"The judge of {check.record.task} failed with {cause[:200]}")
    if failure is None:
        return None
    summary, last = failure.summary, outcomes[-1].error
    if last in (TOO_BIG, QUIT) and summary.startswith("it raised"):
        summary = f"it {STOPPED[last]}"
    mark = Mark(0.0, summary, failure.evidence)
    if known := failure.mistake:
        mark.mistake, mark.reread = known.advice, known.reread
    if check.hidden:
        mark.summary = f"it passes the visible cases. On the hidden ones, {summary}"
        mark.evidence, mark.hidden_evidence = "", mark.evidence
    return mark


def asserted(question: Question, run: CellRun) -> Mark:
    """As in nbgrader, a number at the end of a test cell is partial credit."""
    if not question.asserts:
        return Mark(question.points)
    if cause := hindrance(run):
        return Mark(None, doubt=f"The test of {question.title} {cause}")
    if run.error:
        summary = f"it {STOPPED[run.error]}" if run.error in STOPPED else ""
        evidence = f"{question.asserts}\n\n{run.error}: {run.details}"
        return Mark(0.0, summary or f"a test stopped with {run.error}.", hidden_evidence=evidence)
    if run.value is None or run.value == question.points:
        return Mark(question.points)
    if 0 <= run.value < question.points:
        return Mark(
            run.value, "the test gave less than full credit.", hidden_evidence=question.asserts
        )
    doubt = f"The test of {question.title} gave {run.value:g} of {question.points:g} points."
    return Mark(None, doubt=doubt)
