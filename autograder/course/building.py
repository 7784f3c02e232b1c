"""Bring an assignment's cases, student version and gradebook cells up to date with its sources."""

import shutil
from collections.abc import Callable, Collection, Iterable
from copy import deepcopy
from pathlib import Path

import nbformat
from nbgrader.api import InvalidEntry
from sqlalchemy.exc import SQLAlchemyError

from autograder.course.folder import CASES, SEED, Course, draft_in, files_in, masters_in, tasks_of
from autograder.course.generating import Generator
from autograder.course.points import set_points
from autograder.course.recording import VISIBLE_SEED, record
from autograder.course.stamps import Stamp, read_stamp, take_stamp, write_stamp
from autograder.task import Task
from course_lib._course.checking.record import to_json
from course_lib._course.files import write_whole
from course_lib._course.homework.assignment import Assignment, answers_in, marking, read_notebook
from course_lib._course.notebook import trial
from course_lib._course.notebook.names import names_in
from course_lib._course.notebook.questions import read_questions
from course_lib._course.notebook.reading import read_cells
from course_lib._course.notebook.rebuild import Rebuilt


def update(course: Course, *names: str) -> None:
    for_each(names, lambda name: build(course, name, read_stamp(course.folder, name)))


def for_each(names: Iterable[str], step: Callable[[str], None]) -> None:
    """One assignment's fault does not stop the others. Each gets its line at the end."""
    faults = []
    for name in names:
        try:
            step(name)
        except (OSError, SQLAlchemyError, InvalidEntry):  # trouble with the disk stops them all
            raise
        except Exception as error:  # an edit can make nbgrader raise anything
            plain = isinstance(error, ValueError | RuntimeError)
            cause = str(error) if plain else f"{type(error).__name__}: {error}"
            faults.append(f"{name}: " + cause.partition("\n")[0])
    if faults:
        raise ValueError("\n".join(faults))


def build(course: Course, name: str, built: Stamp, removing: Collection[str] = ()) -> None:
    """What is not as `built` says. Nothing is replaced until all is ready.

    The cells whose IDs are in `removing` may leave the gradebook, with their marks.
    """
    if built == take_stamp(course, name):
        return
    folder = course.folder
    set_points(folder / "source" / name, {})
    before = take_stamp(course, name)
    stale = (built.tasks, built.cases) != (before.tasks, before.cases)
    with draft_in(folder) as draft:
        if stale:
            _record(tasks_of(folder, name).values(), folder / SEED, draft)
        cases = draft if stale else folder
        (generator := Generator(course, name, draft)).start()
        for file, master in masters_in(folder / "source" / name).items():
            whole = Assignment(name, generator.unsaved[file.stem])
            _require_passing(master, whole, generator.release / file.name, cases)
        generator.save_cells(removing)
        if (release := folder / "release" / name).exists():
            shutil.move(release, draft / ".replaced")
    # An edit made meanwhile, like a build that is cut short, leaves it stale.
    after = take_stamp(course, name)
    write_stamp(folder, name, before._replace(cases=after.cases, release=after.release))


def _record(tasks: Iterable[Path], seed_file: Path, draft: Path) -> None:
    if not (secret := seed_file.read_bytes().strip()).isdigit():
        raise ValueError(f"{seed_file} must hold one whole number. Restore it, or write a new one.")
    for task in map(Task, tasks):
        for kind, seed in zip(CASES, (VISIBLE_SEED, int(secret)), strict=True):
            write_whole(draft / kind / f"{task.name}.json", to_json(record(task, seed)) + "\n")


def _require_passing(master: Assignment, whole: Assignment, file: Path, cases: Path) -> None:
    """Marks the student version in that file, filled in with the master's answers, as a student's.

    A question that is worth nothing may fail, since that is how a faulty one is voided.
    """
    released = Assignment(master.name, read_notebook(file))
    solved, answers = deepcopy(released), answers_in(master.notebook)
    for key, cell in solved.cells.items():
        if marking(cell).get("grade") and "check_hidden" in names_in(cell.source).reads:
            raise ValueError(f"The cell {key} has a check_hidden outside ### BEGIN HIDDEN TESTS.")
        cell.source = answers.get(key, cell.source)
    tests = {key: cell.source for key, cell in whole.cells.items()}
    questions = read_questions(released, tests, *(cases / kind for kind in CASES))
    files = {name: each.read_bytes() for name, each in files_in(file.parent).items()}
    handed_in = read_cells(nbformat.writes(solved.notebook).encode())
    result = trial.mark(Rebuilt(handed_in, released), questions, files)
    if result.report.problem:
        raise ValueError(f"The master could not be run. {result.report.problem}")
    for key, mark in result.marks.items():
        question, cause = questions[key], mark.doubt or mark.summary
        if cause and question.points and not question.by_hand:
            words = " ".join([cause, *result.errors[:1]])
            raise ValueError(f"The master's own solution fails {key}: {words}")
