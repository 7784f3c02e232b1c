"""Make an ordinary nbgrader course from the masters and the tasks, or add to one."""

import secrets
from collections.abc import Iterable, Sequence
from pathlib import Path

from autograder.course.building import build, for_each
from autograder.course.folder import (
    ASSIGNMENTS,
    SEED,
    assignment_names,
    draft_in,
    files_in,
    full_name,
    masters_in,
    tasks_of,
)
from autograder.course.opening import open_course
from autograder.course.points import set_points
from autograder.course.stamps import Stamp, read_stamp
from autograder.task import Task
from course_lib._course.files import write_whole
from course_lib._course.homework.assignment import Assignment


def init_course(
    folder: Path,
    assignments: Sequence[str] = (),
    points: dict[str, float] | None = None,
    variants_only: bool = False,
) -> list[Assignment]:
    """Add what the course lacks, and build it. Unless names or points are given, all afresh.

    A new course gets every assignment, unless some are named. An existing one gains only those
    named. Its masters, tasks, settings and seed stay as they are, apart from the points given.
    """
    present, afresh = assignment_names(folder / "source"), not (assignments or points)
    new = [full_name(name, ASSIGNMENTS) for name in assignments]
    new = new if new or present else assignment_names(ASSIGNMENTS)
    homes = dict.fromkeys(new, ASSIGNMENTS) | dict.fromkeys(present, folder / "source")
    _require_questions(points := points or {}, (home / name for name, home in homes.items()))
    if not (folder / SEED).exists():
        _start(folder)
    with open_course(folder) as course:

        def renew(name: str) -> None:
            tasks = map(Task, tasks_of(folder, name).values() if variants_only else ())
            answered = {task.name: 0.0 for task in tasks if not task.variant}
            set_points(folder / "source" / name, answered | points)
            build(course, name, Stamp() if afresh else read_stamp(folder, name))

        (folder / "submitted").mkdir(exist_ok=True)
        _add(new, folder)
        for_each(names := sorted(homes), renew)
    return [each for name in names for each in masters_in(folder / "source" / name).values()]


def _require_questions(points: dict[str, float], folders: Iterable[Path]) -> None:
    known: list[str] = []
    unread = ""
    for folder in folders if points else ():
        try:
            known += [q for each in masters_in(folder).values() for q in each.tests | each.written]
        except ValueError as error:
            unread = str(error)
    if unknown := [name for name in points if name not in known]:
        listed = f"This course has no task {unknown[0]!r}. It has: {', '.join(known)}."
        raise ValueError(unread or listed)


def _start(folder: Path) -> None:
    if {entry.name for entry in folder.glob("[!.]*")} - {"hidden"}:
        raise ValueError(f"{folder} holds other files and no {SEED}. Choose a new or empty folder.")
    (folder / SEED).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_whole(folder / SEED, f"{secrets.randbits(128)}\n")


def _add(names: list[str], folder: Path) -> None:
    """All or none, since a course that has some assignments is taken to want no others."""
    with draft_in(folder) as draft:
        for name in names:
            for path, file in files_in(ASSIGNMENTS / name).items():
                # Tasks lie apart: nbgrader copies whatever is beside the master to the students.
                place = Path("tasks" if file.suffix == ".py" else "source", name, path)
                if not (folder / place).exists():
                    write_whole(draft / place, file.read_bytes())
