"""Make an ordinary nbgrader course from the masters and the tasks, or add to one."""

import secrets
from collections.abc import Callable, Iterable, Sequence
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
from autograder.course.inheriting import inherit, require_inheritable
from autograder.course.lectures import keep_lectures, lectures_named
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
    lectures: Sequence[str] = (),
    earlier: Path | None = None,
    tell: Callable[[str], None] = lambda line: None,
) -> list[Assignment]:
    """Add what the course lacks, and build it. Unless names or points are given, all afresh.

    A new course gets every assignment and lecture, unless some are named. An existing one gains
    only those named. Its masters, tasks, settings and seed stay as they are, apart from the points
    given. With an `earlier` course, the material comes from there.
    """
    present, afresh = assignment_names(folder / "source"), not (assignments or points or lectures)
    chosen, bank = lectures_named(lectures), earlier / "source" if earlier else ASSIGNMENTS
    if earlier:
        require_inheritable(earlier, folder, bool(assignments))
    new = [full_name(name, bank) for name in assignments]
    new = new if new or present else assignment_names(bank)
    homes = dict.fromkeys(new, bank) | dict.fromkeys(present, folder / "source")
    _require_questions(points := points or {}, (home / name for name, home in homes.items()))
    if not (folder / SEED).exists():
        _start(folder, earlier, new)
    with open_course(folder) as course:

        def renew(name: str) -> None:
            tasks = map(Task, tasks_of(folder, name).values() if variants_only else ())
            answered = {task.name: 0.0 for task in tasks if not task.variant}
            set_points(folder / "source" / name, answered | points)
            build(course, name, Stamp() if afresh else read_stamp(folder, name))

        (folder / "submitted").mkdir(exist_ok=True)
        with draft_in(folder) as draft:
            _add(new, earlier, folder, draft)
        for line in keep_lectures(folder, chosen):
            tell(line)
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


def _start(folder: Path, earlier: Path | None, names: list[str]) -> None:
    if {entry.name for entry in folder.glob("[!.]*")} - {"hidden"}:
        raise ValueError(f"{folder} holds other files and no {SEED}. Choose a new or empty folder.")
    (folder / SEED).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if earlier:  # before the seed, so that half a copy never passes for a course
        with draft_in(folder) as draft:
            inherit(earlier, draft)
            _add(names, earlier, folder, draft)
    write_whole(folder / SEED, f"{secrets.randbits(128)}\n")


def _add(names: list[str], earlier: Path | None, folder: Path, draft: Path) -> None:
    """All or none, since a course that has some assignments is taken to want no others."""
    for name in names:
        for place, file in _files_of(name, earlier).items():
            if not (folder / place).exists():
                write_whole(draft / place, file.read_bytes())


def _files_of(name: str, earlier: Path | None) -> dict[Path, Path]:
    """An assignment's master, data and tasks, by their place in a course."""
    if earlier:
        own = [*files_in(earlier / "source" / name).values()]
        own += [*files_in(earlier / "tasks" / name).values(), *tasks_of(earlier, name).values()]
        return {file.relative_to(earlier): file for file in own}
    # Tasks lie apart: nbgrader copies whatever is beside the master to the students.
    files = files_in(ASSIGNMENTS / name).items()
    return {Path("tasks" if f.suffix == ".py" else "source", name, path): f for path, f in files}
