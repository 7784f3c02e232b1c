"""Once the work is in: grade and appeal."""

import sys
from collections.abc import Iterator
from pathlib import Path
from textwrap import indent

import click
from tqdm import tqdm

from autograder.commands.receiving import groups_option, lms_option, take_in, title_option
from autograder.commands.shared import (
    NEEDS_ATTENTION,
    course_option,
    explained,
    say,
    students_of,
)
from autograder.execution.workers import workers
from autograder.intake.download import read_origin
from autograder.lms import Answers
from autograder.marking.ledger import Ledger, open_ledger
from autograder.marking.run import Options, grade_class
from autograder.marking.standing import Standing, shown
from autograder.marking.tally import Tally
from autograder.pages import write_feedback, write_report
from autograder.sheets.sheet import plain


@click.command()
@click.argument("assignment")
@click.argument("submissions", required=False, type=click.Path(exists=True, path_type=Path))
@course_option
@lms_option
@groups_option
@title_option
@click.option("--no-sandbox", is_flag=True, help="Run students' code with your own permissions.")
@click.option("--figures", is_flag=True, help="Also draw the assignment's plots, for formgrader.")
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
    assignment: str,
    submissions: Path | None,
    course: Path,
    lms: str | None,
    groups: bool | None,
    title: str | None,
    no_sandbox: bool,
    figures: bool,
    force: bool,
    time_limit: float,
    jobs: int | None,
    scheduler: str | None,
) -> None:
    """Grade ASSIGNMENT, and write each student's feedback and a class report.

    SUBMISSIONS is a download from Canvas, Moodle or Blackboard, or a folder with a folder for each
    student. Without it, the course's submitted/ is graded. Stop it at any time, and run it again to
    go on. It exits with 3 if some work needs attention.
    """
    options = Options(not no_sandbox, figures, time_limit)
    with (
        explained(),
        open_ledger(course, assignment) as ledger,
        workers(options.sandbox, [str(ledger.course)], jobs, scheduler) as (run, width),
    ):
        if ledger.regenerated:
            say(["A master or a task had been edited, so the assignment was built afresh."])
        take_in(ledger, submissions, Answers(lms, groups, title))
        tally, count = Tally(ledger.scheme), len(students_of(ledger))
        graded = grade_class(ledger, run, width, options, force)
        pause = 0.1 if sys.stderr.isatty() else 15  # a log needs few lines
        progress = tqdm(graded, total=count, unit=" students", leave=False, mininterval=pause)
        troubled = False
        for standing, fresh in progress:
            troubled |= bool(standing.attention and standing.result.troubled)
            write_feedback(ledger.course, ledger.scheme, standing)
            tally.add(standing, fresh)
        report = write_report(course, tally)
    say(tally.summary())
    if troubled:
        place = course / "submitted" / "ID" / ledger.name
        say([f"\nMend a student's files in {place} and grade again, or mark in formgrader."])
    say([f"\nThe class report is {report}, and the students' pages are in {course / 'feedback'}."])
    raise SystemExit(NEEDS_ATTENTION if tally.attention else 0)


@click.command()
@click.argument("assignment")
@click.argument("student")
@click.argument("task", required=False)
@course_option
def appeal(assignment: str, student: str, task: str | None, course: Path) -> None:
    """Show why STUDENT lost each mark, or that of TASK, with the hidden input that failed."""
    with explained(), open_ledger(course, assignment) as ledger:
        standing = ledger.standing(_one_student(ledger, student))
        if not standing.result.work:
            raise ValueError(f"svm-grader grade has not graded {standing.label}.")
        names = [key.removesuffix("_test") for key in ledger.scheme.questions]
        if task and task not in names:
            raise ValueError(f"There is no task {task!r}. Choose from: {', '.join(names)}.")
    say(_account(standing, task))


def _one_student(ledger: Ledger, wanted: str) -> str:
    names = {each: read_origin(ledger.folder(each)).name for each in students_of(ledger)}
    if wanted in names:
        return wanted
    found = [each for each, name in names.items() if plain(wanted) in plain(f"{each} {name}")]
    if len(found) != 1:
        some = ", ".join(f"{each} {names[each]}".strip() for each in (found or list(names))[:8])
        raise ValueError(f"{len(found)} students match {wanted!r}. Give an ID, such as: {some}.")
    return found[0]


def _account(standing: Standing, task: str | None) -> Iterator[str]:
    yield f"{standing.label}: {standing.attention or shown(standing.total)}"
    for key, line in standing.lines.items():
        name, mark = key.removesuffix("_test"), line.mark
        if task in (None, name):
            yield f"\n{name}: {shown(line.earned)} of {shown(line.question.points)}"
            answer = standing.result.answers.get(line.question.answer, "") if task else ""
            parts = answer, mark.summary, mark.evidence, mark.hidden_evidence
            yield from (indent(part, "    ") for part in parts if part)
    yield from standing.result.errors + standing.result.repairs
