"""From a rebuilt notebook to its marks. svm-course check and svm-grader grade both come here."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from nbformat import NotebookNode

from course_lib._course.checking.calls import SECONDS
from course_lib._course.homework.assignment import grade_id, marking
from course_lib._course.notebook.job import Call, Job, Report, execute
from course_lib._course.notebook.names import names_in, needed_by
from course_lib._course.notebook.plan import plan
from course_lib._course.notebook.questions import Question
from course_lib._course.notebook.rebuild import Rebuilt, described
from course_lib._course.notebook.scoring import (
    NO_RESPONSE,
    STOPPED,
    Mark,
    asserted,
    checked,
    hindrance,
)

Run = Callable[[Job], Report]


@dataclass
class Trial:
    report: Report
    marks: dict[str, Mark] = field(default_factory=dict)
    """Empty if the report has a problem."""
    errors: list[str] = field(default_factory=list)
    """From the cells that the student wrote. One may explain a lost task."""


def mark(
    work: Rebuilt,
    questions: dict[str, Question],
    files: dict[str, bytes],
    seconds: float = SECONDS,
    run: Run = execute,
) -> Trial:
    notebook, marks = work.notebook, {}
    report = run(job := plan(notebook, questions, files, seconds))
    if report.problem:
        return Trial(report)
    for place, cell in enumerate(notebook.cells):
        if (question := questions.get(key := grade_id(cell))) is None:
            continue
        if key in work.doubtful:
            marks[key] = Mark(None, doubt=f"The written answer {key} was not found.")
        elif question.by_hand:
            marks[key] = Mark(0.0, NO_RESPONSE) if key in work.blank else Mark(None)
        else:
            failure = next(_failures(question, place, job, report, run), None)
            marks[key] = failure or asserted(question, report.cells[place])
            if marks[key].summary and (doubt := _hindered(question, place, notebook, report)):
                marks[key] = Mark(None, doubt=doubt)
    errors = list(_errors(notebook, report))[:10]
    return Trial(report, {key: marks[key] for key in questions}, errors)


def cells_behind(question: Question, place: int, notebook: NotebookNode) -> list[int]:
    """The student's cells on which the test at this place may depend."""
    code = {n: cell for n, cell in enumerate(notebook.cells[:place]) if cell.cell_type == "code"}
    own = {n: cell.source for n, cell in code.items() if not marking(cell).get("locked")}
    # Importing NumPy once more does not make every answer depend on that cell.
    given = frozenset().union(*(names_in(code[n].source).set for n in code.keys() - own.keys()))
    test = "\n".join([question.asserts, *(check.function for check in question.checks)])
    return sorted(needed_by(test, own, given - names_in(test).read))


def _failures(question: Question, place: int, job: Job, report: Report, run: Run) -> Iterator[Mark]:
    calls = [step for step in job.steps if isinstance(step, Call) and step.place == place]
    for call in calls:
        check, key = question.checks[call.number], (place, call.number)
        failure = checked(check, report.calls[key])
        if failure and call.late and _worth_repeating(failure, report.calls[key][-1].error):
            # A cell further down may have changed, in place, something that the function uses.
            above = [s for s in job.steps if s.place <= place and not isinstance(s, Call)]
            again = run(replace(job, steps=[*above, call]))
            failure = Mark(None, doubt=again.problem) if again.problem else None
            failure = failure or checked(check, again.calls[key])
        if failure:
            yield failure


def _worth_repeating(failure: Mark, error: str) -> bool:
    return not failure.doubt and error not in STOPPED


def _hindered(question: Question, place: int, notebook: NotebookNode, report: Report) -> str:
    """A failure is no verdict if a cell that it depends on could not run on this machine."""
    causes = {n: cause for n, run in report.cells.items() if (cause := hindrance(run))}
    if not causes:
        return ""
    given = [n for n in causes if n < place and marking(notebook.cells[n]).get("locked")]
    for n in [*given, *cells_behind(question, place, notebook)]:
        if n in causes:
            return f"{described(notebook.cells[n])} {causes[n]}"
    return ""


def _errors(notebook: NotebookNode, report: Report) -> Iterator[str]:
    for place, run in report.cells.items():
        cell = notebook.cells[place]
        if run.error not in ("", "NotImplementedError") and not marking(cell).get("locked"):
            raised = f"raised {run.error}: {run.details[:200]}".strip(": ")
            yield f"{described(cell)} {STOPPED.get(run.error, raised)}"
