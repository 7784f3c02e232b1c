"""Bring an assignment's cases, student version and gradebook cells up to date with its sources."""

import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from nbgrader.api import InvalidEntry
from sqlalchemy.exc import SQLAlchemyError

from autograder.course import CourseError
from autograder.course.cells import copy_cells, require_same_cells
from autograder.course.draft import draft_in, move_files
from autograder.course.folder import CASES, Course, masters_in, secret_seed, tasks_of
from autograder.course.generating import generate
from autograder.course.own_solution import require_passing
from autograder.course.points import set_points
from autograder.course.recording import VISIBLE_SEED, record
from autograder.course.stamps import Stamp, read_stamp, take_stamp, write_stamp
from autograder.task import Task
from course_lib._course.checking.record import to_json
from course_lib._course.files import write_whole


def update(course: Course, name: str) -> bool:
    """Build the assignment unless it is current. Returns whether it had been edited."""
    with faults_of(name):
        built, now = read_stamp(course.folder, name), take_stamp(course, name)
        if built == now:
            return False
        recorded = Stamp(now.tasks, now.cases)
        build(course, name, {}, keep_cases=Stamp(built.tasks, built.cases) == recorded)
    return built != recorded


def build(course: Course, name: str, points: dict[str, float], keep_cases: bool = False) -> None:
    """Nothing is replaced until all is ready. If that is cut short, the stamp shows it."""
    folder = course.folder
    set_points(folder / "source" / name, points)
    before = take_stamp(course, name)
    with draft_in(folder) as draft:
        for task in tasks_of(folder, name).values():
            (_copy_cases if keep_cases else _record_cases)(task, folder, draft)
        with generate(folder, name, draft) as cells:
            require_same_cells(cells, course.gradebook, name)
            for file, master in masters_in(folder / "source" / name).items():
                require_passing(file, master, draft, cells)
            copy_cells(cells, course.gradebook, name)
        if (release := folder / "release" / name).exists():
            shutil.move(release, draft / "replaced")
        move_files(draft, folder, "release", *CASES)
    after = take_stamp(course, name)
    write_stamp(folder, name, replace(after, tasks=before.tasks, source=before.source))


def for_each(names: Iterable[str], step: Callable[[str], object]) -> None:
    """One assignment's fault does not stop the others. Each gets its line at the end."""
    faults = []
    for name in names:
        try:
            step(name)
        except CourseError as fault:
            faults.append(str(fault))
    if faults:
        raise CourseError("\n".join(faults))


@contextmanager
def faults_of(name: str) -> Iterator[None]:
    """An edit can make nbgrader raise anything. Trouble with the disk is no fault of an edit."""
    try:
        yield
    except (OSError, SQLAlchemyError, InvalidEntry):
        raise
    except Exception as error:
        plain = isinstance(error, ValueError | RuntimeError)
        cause = str(error) if plain else f"{type(error).__name__}: {error}"
        raise CourseError(f"{name}: " + cause.partition("\n")[0]) from error


def _record_cases(file: Path, course: Path, draft: Path) -> None:
    task = Task(file)
    for kind, seed in zip(CASES, (VISIBLE_SEED, secret_seed(course)), strict=True):
        write_whole(draft / kind / f"{task.name}.json", to_json(record(task, seed)) + "\n")


def _copy_cases(file: Path, course: Path, draft: Path) -> None:
    for cases in (f"{kind}/{file.stem}.json" for kind in CASES):
        write_whole(draft / cases, (course / cases).read_bytes())
