"""From a rebuilt notebook to its marks: plan a job, have it run, and score each question."""

from collections.abc import Callable
from dataclasses import dataclass, field

from nbformat import NotebookNode

from course_lib._course.checking import VISIBLE_BESIDE
from course_lib._course.checking.calls import SECONDS
from course_lib._course.guard import STOPPED
from course_lib._course.homework.assignment import grade_id, marking
from course_lib._course.notebook.job import Call, Cell, Job, Report, execute
from course_lib._course.notebook.names import UNSEEN, names_in, needed_for
from course_lib._course.notebook.questions import Question
from course_lib._course.notebook.reading import code_in
from course_lib._course.notebook.rebuild import Rebuilt, described
from course_lib._course.notebook.scoring import NO_RESPONSE, Mark, asserted, checked

DRAWING = {"plots", "labs", "plt"}
CELL_OVER_CHECK = 2.5
"""With the usual limit for a check, a cell gets nbgrader's 30 seconds."""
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
    cells = work.notebook.cells
    job = _without_drawing(plan(work.notebook, questions, files, seconds), cells)
    if (report := run(job)).problem:
        return Trial(report)
    trial, places = Trial(report), {grade_id(cell): place for place, cell in enumerate(cells)}
    for key, question in questions.items():
        if key in work.doubtful:
            trial.marks[key] = Mark(None, doubt=f"The written answer {key} was not found.")
        elif question.by_hand:
            trial.marks[key] = Mark(0.0, NO_RESPONSE) if key in work.blank else Mark(None)
        else:
            given = _score(question, places[key], job, report, run)
            doubt = given.summary and _hindrance(question, places[key], cells, report)
            trial.marks[key] = Mark(None, doubt=doubt) if doubt else given
    for place, outcome in report.cells.items():
        own = not marking(cells[place]).get("locked")
        if own and outcome.error not in ("", "NotImplementedError") and len(trial.errors) < 10:
            raised = f"raised {outcome.error}: {outcome.details[:200]}".strip(": ")
            trial.errors.append(f"{described(cells[place])} {STOPPED.get(outcome.error, raised)}")
    return trial


def plan(
    notebook: NotebookNode, questions: dict[str, Question], files: dict[str, bytes], seconds: float
) -> Job:
    """Visible checks run in their place. Hidden ones run last, where no output can show them."""
    job, hidden = Job([], dict(files)), []
    for place, cell in enumerate(notebook.cells):
        question = questions.get(grade_id(cell))
        if question and not question.by_hand:
            job.steps.append(Cell(place, question.asserts, CELL_OVER_CHECK * seconds, tested=True))
            for number, check in enumerate(question.checks):
                task = check.cases, check.record.allowed, check.hidden
                call = Call(place, check.function, seconds, number, *task)
                if check.hidden:
                    hidden.append(call)
                else:
                    job.steps.append(call)
                    job.files[f"{VISIBLE_BESIDE}/{check.file.name}"] = check.file.read_bytes()
        elif cell.cell_type == "code":
            job.steps.append(Cell(place, cell.source, CELL_OVER_CHECK * seconds))
    job.steps += hidden
    return job


def cells_behind(question: Question, place: int, cells: list[NotebookNode]) -> list[int]:
    """The student's cells on which the test at this place may depend."""
    code = {n: cell for n, cell in enumerate(cells[:place]) if cell.cell_type == "code"}
    own = {n: cell.source for n, cell in code.items() if not marking(cell).get("locked")}
    # Importing NumPy once more does not make every answer depend on that cell.
    given = {name for n in code.keys() - own.keys() for name in names_in(code[n].source).sets}
    test = "\n".join([question.asserts, *(check.function for check in question.checks)])
    return sorted(needed_for(names_in(test).reads, own, given))


def _without_drawing(job: Job, cells: list[NotebookNode]) -> Job:
    """Leave out the assignment's own cells that draw, or build on one that does, unless another
    cell needs them. They take most of an honest notebook's time, and no mark depends on them."""
    drawing, drawn = {}, set(DRAWING)
    for step in job.steps:
        kind, names = marking(cells[step.place]), names_in(step.source)
        if kind.get("locked") and not kind.get("grade") and names.reads & drawn:
            drawing[step.place] = step.source
            drawn |= names.sets
    rest = [step.source for step in job.steps if step.place not in drawing]
    if any(map(UNSEEN.search, rest)):
        rest += [source for file in job.files.items() for source in code_in(*file)]
    wanted = {name for source in rest for name in names_in(source).reads}
    idle = drawing.keys() - needed_for(wanted, drawing)
    return Job([step for step in job.steps if step.place not in idle], job.files)


def _score(question: Question, place: int, job: Job, report: Report, run: Run) -> Mark:
    for call in (step for step in job.steps if isinstance(step, Call) and step.place == place):
        check, outcomes = question.checks[call.number], report.calls[place, call.number]
        failure = checked(check, outcomes)
        if failure and call.late and not failure.doubt and outcomes[-1].error not in STOPPED:
            # A cell further down may have changed, in place, something that the function uses.
            above = [step for step in job.steps if isinstance(step, Cell) and step.place <= place]
            if (again := run(Job([*above, call], job.files))).problem:
                return Mark(None, doubt=again.problem)
            failure = checked(check, again.calls[place, call.number])
        if failure:
            return failure
    return asserted(question, report.cells[place])


def _hindrance(question: Question, place: int, cells: list[NotebookNode], report: Report) -> str:
    """A failure is no verdict if a cell that it depends on could not run on this machine."""
    given = [n for n in range(place) if marking(cells[n]).get("locked")]
    for n in [*given, *cells_behind(question, place, cells)]:
        if n in report.cells and (cause := report.cells[n].hindrance):
            return f"{described(cells[n])} {cause}"
    return ""
