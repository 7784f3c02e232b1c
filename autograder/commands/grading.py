"""Once the work is in: grade and appeal."""

import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from textwrap import indent
from typing import Any

import click
from tqdm import tqdm

from autograder.commands.receiving import LMS, take_in
from autograder.commands.shared import NEEDS_ATTENTION, ledger_command, say, students_of
from autograder.execution.workers import workers
from autograder.lms.base import Answers
from autograder.marking.fairness import Decisions
from autograder.marking.ledger import Ledger
from autograder.marking.run import Options, grade_class
from autograder.marking.standing import Standing, shown
from autograder.marking.tally import listed, roll_call
from autograder.pages import write_pages
from autograder.sheets.sheet import plain
from course_lib._course.notebook.job import Job

SHARES = {"full": 1.0, "zero": 0.0}


@ledger_command
@click.argument("submissions", required=False, type=click.Path(exists=True, path_type=Path))
@click.option("--lms", type=LMS, help="What SUBMISSIONS is, if its names leave that in doubt.")
@click.option(
    "--groups/--no-groups", default=None,
    help="Whether Canvas's names are those of groups, if they leave that in doubt.",
)  # fmt: skip
@click.option("--title", help="The title in Blackboard's names, if no receipt shows where it ends.")
@click.option("--no-sandbox", is_flag=True, help="Run students' code with your own permissions.")
@click.option("--figures", is_flag=True, help="Also draw the assignment's plots, for formgrader.")
@click.option(
    "--keep-higher/--lower", default=None,
    help="Whether unchanged work keeps its marks, if a mended task would lower them.",
)  # fmt: skip
@click.option(
    "--added-tasks", type=click.Choice(list(SHARES)),
    help="What a task earns in work that was done before the task was added.",
)  # fmt: skip
@click.option("--force", is_flag=True, help="Run unchanged submissions again too.")
@click.option(
    "--time-limit", type=click.FloatRange(0.5, 300), default=Options.seconds, show_default=True,
    metavar="SECONDS", help="Of CPU time, for each set of cases. A cell gets 2.5 times as long.",
)  # fmt: skip
@click.option(
    "--jobs", type=click.IntRange(1), help="How many at once. Default: one for each core."
)
@click.option("--scheduler", metavar="ADDRESS", help="Run the jobs on this Dask cluster.")
def grade(
    ledger: Ledger,
    submissions: Path | None,
    no_sandbox: bool,
    figures: bool,
    keep_higher: bool | None,
    added_tasks: str | None,
    force: bool,
    time_limit: float,
    jobs: int | None,
    scheduler: str | None,
    **answers: Any,
) -> None:
    """Grade ASSIGNMENT, and write each student's feedback and a class report.

    SUBMISSIONS is a download from Canvas, Moodle, Blackboard or Brightspace, or a folder with a
    folder for each student. Without it, the course's submitted/ is graded. Stop it at any time, and
    run it again to go on. It exits with 3 if some work needs attention.
    """
    options, course = Options(not no_sandbox, figures, time_limit), ledger.course
    with workers(options.sandbox, [str(course)], jobs, scheduler) as (run, width):
        if submissions:
            run(Job([]))  # if no job can run, stop before any work is replaced
        take_in(ledger, submissions, Answers(**answers))

        def graded(students: list[str], decisions: Decisions) -> Iterable[Standing]:
            each = grade_class(ledger, students, run, width, options, force, decisions)
            pause = 0.1 if sys.stderr.isatty() else 15  # a log needs few lines
            return tqdm(each, total=len(students), unit=" students", leave=False, mininterval=pause)

        decisions = Decisions(keep_higher, SHARES.get(added_tasks or ""))
        tally = write_pages(ledger, _asking(graded, students_of(ledger), decisions))
    say([*tally.summary(), *roll_call(ledger)])
    if tally.troubled:
        place = ledger.folder("ID")
        say([f"\nMend a student's files in {place} and grade again, or mark in formgrader."])
    report = course / "reports" / f"{ledger.name}.html"
    say([f"\nThe class report is {report}, and the students' pages are in {course / 'feedback'}."])
    raise SystemExit(NEEDS_ATTENTION if tally.attention or ledger.owners.unknown else 0)


def on_a_terminal() -> bool:
    """So that someone sees a question, and can answer it."""
    return sys.stdin.isatty() and sys.stdout.isatty()


def _asking(
    graded: Callable[[list[str], Decisions], Iterable[Standing]],
    students: list[str],
    decisions: Decisions,
) -> Iterator[Standing]:
    """Those who would lose marks come last, after one question about them all."""
    held = []
    for standing in graded(students, decisions):
        if standing.student in decisions.held:
            held.append(standing)
        else:
            yield standing
    answer = "later"
    if held and on_a_terminal():
        losses = {each.label: decisions.held[each.student] for each in held}
        say(listed("The tests have changed, and unchanged work would lose marks", losses))
        question = "Keep the higher marks, lower them, or decide later?"
        answer = click.prompt(question, type=click.Choice(["keep", "lower", "later"]))
    if answer == "later":
        yield from held
    else:
        yield from graded(list(decisions.held), Decisions(answer == "keep", decisions.added))


@ledger_command
@click.argument("student")
@click.argument("task", required=False)
def appeal(ledger: Ledger, student: str, task: str | None) -> None:
    """Show why STUDENT lost each mark, or that of TASK, with the hidden input that failed."""
    standing = ledger.standing(_one_student(ledger, student))
    if not (standing.result.work and standing.lines):
        raise ValueError(f"svm-grader grade has not graded {standing.label}.")
    names = [line.name for line in standing.lines.values()]
    if task and task not in names:
        raise ValueError(f"There is no task {task!r}. Choose from: {', '.join(names)}.")
    say(_account(standing, task))


def _one_student(ledger: Ledger, wanted: str) -> str:
    names = {each: origin.name for each, origin in ledger.origins().items()}
    if wanted in students_of(ledger):
        return wanted
    found = [each for p in ledger.owners.people.called(wanted) for each in ledger.owners.work[p]]
    found = found or [s for s, name in names.items() if plain(wanted) in plain(f"{s} {name}")]
    if len(found) != 1:
        some = ", ".join(f"{each} {names[each]}".strip() for each in (found or list(names))[:8])
        raise ValueError(f"{len(found)} students match {wanted!r}. Give an ID, such as: {some}.")
    return found[0]


def _account(standing: Standing, task: str | None) -> Iterator[str]:
    yield f"{standing.label}: {standing.attention or shown(standing.total)}"
    for line in (each for each in standing.lines.values() if task in (None, each.name)):
        yield f"\n{line.name}: {shown(line.earned)} of {shown(line.question.points)}"
        answer = standing.result.answers.get(line.question.answer, "") if task else ""
        parts = answer, line.mark.summary, line.mark.evidence, line.mark.hidden_evidence
        yield from (indent(part, "    ") for part in parts if part)
    yield from standing.result.errors + standing.result.repairs
