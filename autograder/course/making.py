"""Make an ordinary nbgrader course from the masters and the tasks, or add to one."""

import secrets
from collections.abc import Sequence
from pathlib import Path

from autograder.course import CourseError
from autograder.course.building import build, faults_of, for_each
from autograder.course.draft import draft_in, move_files
from autograder.course.folder import (
    ASSIGNMENTS,
    SEED,
    assignment_names,
    files_in,
    full_name,
    masters_in,
    tasks_of,
)
from autograder.course.opening import open_course
from autograder.task import Task
from course_lib._course.files import write_whole
from course_lib._course.homework.assignment import Assignment


def init_course(
    folder: Path,
    assignments: Sequence[str] = (),
    points: dict[str, float] | None = None,
    variants_only: bool = False,
) -> list[Assignment]:
    """Add what the course lacks, then record its cases and generate its assignments.

    A new course gets every assignment, unless some are named. An existing one gains only those
    named. Its masters, tasks, settings and seed stay as they are, apart from the points given.
    """
    source, bundled = folder / "source", assignment_names(ASSIGNMENTS)
    present = assignment_names(source)
    new = [full_name(name, bundled) for name in assignments] or ([] if present else bundled)
    masters = {name: ASSIGNMENTS / name for name in new} | {name: source / name for name in present}
    _require_questions(points := points or {}, masters)
    if not (folder / SEED).exists():
        _start(folder)
    with open_course(folder) as course:

        def renew(name: str) -> None:
            with faults_of(name):
                tasks = map(Task, tasks_of(folder, name).values() if variants_only else ())
                answered = {task.name: 0.0 for task in tasks if not task.variant}
                build(course, name, answered | points)

        (folder / "submitted").mkdir(exist_ok=True)
        _add(new, folder)
        for_each(sorted(masters), renew)
    return [each for name in sorted(masters) for each in masters_in(source / name).values()]


def _require_questions(points: dict[str, float], folders: dict[str, Path]) -> None:
    known: list[str] = []
    unread = ""
    for folder in folders.values() if points else ():
        try:
            known += [q for each in masters_in(folder).values() for q in each.tests | each.written]
        except ValueError as error:
            unread = str(error)
    if unknown := [name for name in points if name not in known]:
        listed = f"This course has no task {unknown[0]!r}. It has: {', '.join(known)}."
        raise CourseError(unread or listed)


def _start(folder: Path) -> None:
    if folder.exists() and any(not entry.name.startswith(".") for entry in folder.iterdir()):
        raise CourseError(
            f"{folder} holds other files and has no {SEED}. Choose a new or empty folder."
        )
    folder.mkdir(parents=True, exist_ok=True)
    with draft_in(folder) as draft:
        (hidden := (draft / SEED).parent).mkdir(mode=0o700)
        write_whole(draft / SEED, f"{secrets.randbits(128)}\n")
        hidden.rename(folder / hidden.name)


def _add(names: list[str], folder: Path) -> None:
    """All or none, since a course that has some assignments is taken to want no others."""
    with draft_in(folder) as draft:
        for name in names:
            for path, file in files_in(ASSIGNMENTS / name).items():
                # Tasks lie apart: nbgrader copies whatever is beside the master to the students.
                place = Path("tasks" if file.suffix == ".py" else "source", name, path)
                if not (folder / place).exists():
                    write_whole(draft / place, file.read_bytes())
        move_files(draft, folder, "tasks", "source")
