"""The learner's own copy of the notebooks."""

from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from course_lib._course.contents import (
    ASSIGNMENTS,
    DATA_FILES,
    LECTURES,
    NOTEBOOKS,
    REFERENCE_PAGES,
)
from course_lib._course.files import read_stored, write_stored, write_whole
from course_lib._course.homework import progress_file

RECORD = ".copied.json"
"""What each file held when it was copied. Without it, every file counts as changed."""


@dataclass
class Copied:
    """File names, from the top of the learner's folder."""

    new: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    outdated: list[str] = field(default_factory=list)
    """Changed by the learner, and so kept, though the course's version has changed too."""


def copy_notebooks(folder: Path) -> Copied:
    """Add the files that the folder lacks, and renew those that are still as we copied them."""
    recorded = read_stored(folder / RECORD, lambda sha256: dict(sha256)) or {}
    copied, digests = Copied(), dict(recorded)
    for source in [*LECTURES, *REFERENCE_PAGES, *ASSIGNMENTS, *DATA_FILES.values()]:
        name = source.relative_to(NOTEBOOKS).as_posix()
        target, latest = folder / name, _digest(source)
        theirs = _digest(target) if target.exists() else None
        if theirs in (latest, recorded.get(name), None):
            if theirs != latest:
                write_whole(target, source.read_bytes())
                (copied.updated if theirs else copied.new).append(name)
            digests[name] = latest
        elif recorded.get(name, latest) != latest:
            copied.outdated.append(name)
    if digests != recorded:
        write_stored(folder / RECORD, {"sha256": digests})
    if not (folder / progress_file.NAME).exists():
        progress_file.note(folder, {})
    return copied


def _digest(file: Path) -> str:
    return sha256(file.read_bytes()).hexdigest()
