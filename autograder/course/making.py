"""Make an ordinary nbgrader course from the masters and the tasks."""

import secrets
import subprocess
import sys
from collections.abc import Sequence
from copy import deepcopy
from hashlib import sha256
from pathlib import Path

import nbformat

from autograder.course import CourseError
from autograder.course.folder import ASSIGNMENTS, SEED, _full_name, _masters
from autograder.course.points import set_points
from autograder.course.recording import VISIBLE_SEED, record, write_records
from autograder.course.settings import CONFIG, TEMPLATE
from autograder.task import Task, task_files
from course_lib.files import copy_if_missing, write_whole
from course_lib.homework.assignment import Assignment

BUILT_FROM = "hidden/built_from.txt"


def init_course(
    course: Path,
    assignments: Sequence[str] = (),
    points: dict[str, float] | None = None,
    variants_only: bool = False,
) -> list[Assignment]:
    """Add what the course lacks, then record its cases and generate its assignments.

    A new course gets every assignment, unless some are named. An existing one gains only those
    named. Its masters, tasks, settings and seed stay as they are, apart from the points given.
    """
    bundled = _masters(ASSIGNMENTS)
    wanted = [_full_name(name, [file.parent.name for file in bundled]) for name in assignments]
    present = _masters(course / "source")
    new = {file: bundled[file] for file in bundled if file.parent.name in wanted}
    new = new or ({} if present else bundled)
    _require_questions(points or {}, [*present.values(), *new.values()])
    seed = _secret_seed(course)
    copy_if_missing(TEMPLATE, course / CONFIG)
    (course / "submitted").mkdir(exist_ok=True)
    for master in new:
        # Not beside the master: nbgrader copies whatever is there to the students.
        for file in master.parent.glob("*.py"):
            copy_if_missing(file, course / "tasks" / file.relative_to(ASSIGNMENTS))
        copy_if_missing(master, course / "source" / master.relative_to(ASSIGNMENTS))
    masters = _masters(course / "source")
    tasks = _record_tasks(course, seed, masters)
    answered = {task.name: 0.0 for task in tasks if variants_only and not task.variant}
    for file, each in masters.items():
        before = deepcopy(each.notebook)
        set_points(each, answered | (points or {}))
        if each.notebook != before:
            write_whole(file, nbformat.writes(each.notebook) + "\n")
    _nbgrader(course, "generate_assignment", "*", "--force")
    write_whole(course / BUILT_FROM, _digest(course))
    return list(masters.values())


def edited_since_init(course: Path) -> bool:
    stamp = course / BUILT_FROM
    return not stamp.exists() or stamp.read_text() != _digest(course)


def _digest(course: Path) -> str:
    sources = [file for file in sorted(course.glob("source/[!.]*/[!.]*")) if file.is_file()]
    files = [course / SEED, *sources, *task_files(course / "tasks").values()]
    return sha256(b"".join(file.name.encode() + file.read_bytes() for file in files)).hexdigest()


def _require_questions(points: dict[str, float], masters: list[Assignment]) -> None:
    known = dict.fromkeys(name for master in masters for name in master.tests | master.written)
    if unknown := [name for name in points if name not in known]:
        raise CourseError(f"This course has no task {unknown[0]!r}. It has: {', '.join(known)}.")


def _record_tasks(course: Path, seed: int, masters: dict[Path, Assignment]) -> list[Task]:
    files = task_files(course / "tasks")
    for master in masters.values():
        if lacking := [name for name in master.tests if name not in files]:
            file = course / "tasks" / master.name / f"{lacking[0]}.py"
            raise CourseError(f"{master.name} checks the task {lacking[0]}, and {file} is missing.")
    tasks = [Task(file) for file in files.values()]
    seeds = {"visible": VISIBLE_SEED, "hidden": seed}
    records = {kind: [record(task, seeds[kind]) for task in tasks] for kind in seeds}
    for kind, recorded in records.items():  # only now, so that a faulty task changes nothing
        write_records(recorded, course / kind)
    return tasks


def _secret_seed(course: Path) -> int:
    file = course / SEED
    if not file.exists():
        if course.exists() and any(not entry.name.startswith(".") for entry in course.iterdir()):
            raise CourseError(
                f"{course} holds other files and has no {SEED}. Choose a new or empty folder."
            )
        file.parent.mkdir(mode=0o700, parents=True)
        file.write_text(f"{secrets.randbits(128)}\n")
    seed = file.read_text().strip()
    if not seed.isdecimal():
        raise CourseError(f"{file} must hold one whole number. Restore it, or write a new one.")
    return int(seed)


def _nbgrader(course: Path, *arguments: str) -> None:
    command = [sys.executable, "-X", "utf8", "-m", "nbgrader", *arguments]
    result = subprocess.run(command, cwd=course, capture_output=True, encoding="utf-8")
    if result.returncode:
        raise CourseError(f"nbgrader {' '.join(arguments)} failed:\n{result.stderr}")
