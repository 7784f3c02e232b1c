"""Digests of what an assignment was built from and into, which tell whether it is current."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from autograder.course.folder import CASES, SEED, Course, assignment_names, files_in, tasks_of
from autograder.course.settings import CONFIG
from course_lib._course.files import Damaged, read_stored, write_stored

FIRST_STAMP = "hidden/built_from.txt"


class Stamp(NamedTuple):
    tasks: str = ""
    cases: str = ""
    """Recorded from the tasks."""
    source: str = ""
    release: str = ""
    """Generated from the source, with its cells in the gradebook."""


def take_stamp(course: Course, name: str) -> Stamp:
    folder, tasks = course.folder, tasks_of(course.folder, name)
    homes = sorted({file.parent for file in tasks.values()})
    cases = [folder / kind / f"{task}.json" for task in tasks for kind in CASES]
    frame = map(course.config.IncludeHeaderFooter.get, ("header", "footer"))
    settings = [(folder / file).read_bytes() for file in (CONFIG, *frame) if file]
    saved = course.saved_notebooks(name)
    texts = [(c.name, c.source, c.checksum) for each in saved for c in each.source_cells]
    points = [(c.name, c.max_score) for each in saved for c in each.grade_cells + each.task_cells]
    return Stamp(
        _digest((folder / SEED).read_bytes(), *map(_contents, homes)),
        _digest(*(file.exists() and file.read_bytes() for file in cases)),
        _digest(*settings, _contents(folder / "source" / name)),
        _digest(sorted(texts), sorted(points), _contents(folder / "release" / name)),
    )


def read_stamp(course: Path, name: str) -> Stamp:
    """Without one that can be read, the assignment is built again."""
    with suppress(Damaged):
        return read_stored(course / "hidden/stamps" / f"{name}.json", Stamp) or Stamp()
    return Stamp()


def write_stamp(course: Path, name: str, stamp: Stamp) -> None:
    write_stored(course / "hidden/stamps" / f"{name}.json", stamp._asdict())


def migrate_stamp(course: Course) -> None:
    """Version 0.1.0 kept one digest for the whole course. If it holds, the recorded cases stay,
    since another processor might record other last digits, and so outdate every mark."""
    folder = course.folder
    if not (first := folder / FIRST_STAMP).exists():
        return
    sources = filter(Path.is_file, sorted(folder.glob("source/[!.]*/[!.]*")))
    files = [folder / SEED, *sources, *sorted(folder.glob("tasks/[!.]*/[!.]*.py"))]
    digest = sha256(b"".join(file.name.encode() + file.read_bytes() for file in files))
    if first.read_bytes() == digest.hexdigest().encode():
        for name in assignment_names(folder / "source"):
            with suppress(ValueError):  # building it will name the fault
                write_stamp(folder, name, take_stamp(course, name)._replace(source="", release=""))
    first.unlink()


def _contents(folder: Path) -> dict[str, bytes]:
    return {name: sha256(file.read_bytes()).digest() for name, file in files_in(folder).items()}


def _digest(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()
