"""A place to prepare changes to a course, so that a failure leaves the course as it was."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from autograder.course.folder import files_in


@contextmanager
def draft_in(course: Path) -> Iterator[Path]:
    """It is on the course's own disk, so that moving a file out of it takes no more room."""
    draft = course / ".draft"
    shutil.rmtree(draft, ignore_errors=True)  # left by a command that was killed
    draft.mkdir(mode=0o700)
    try:
        yield draft
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def move_files(draft: Path, course: Path, *folders: str) -> None:
    moves = {
        file: course / folder / name
        for folder in folders
        for name, file in files_in(draft / folder).items()
    }
    for target in moves.values():  # first, since a new folder does take room
        target.parent.mkdir(parents=True, exist_ok=True)
    for file, target in moves.items():
        shutil.move(file, target)
