"""The way into a course, for every command that uses what is generated in it."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from nbgrader.api import Gradebook
from sqlalchemy import make_url

from autograder.course.folder import Course, draft_in, require_course
from autograder.course.settings import configured, sqlite_url
from autograder.course.stamps import FIRST_STAMP, migrate_stamp


@contextmanager
def open_course(folder: Path) -> Iterator[Course]:
    """Takes the course's lock, which the system frees if the process dies."""
    require_course(folder)
    folder = folder.resolve()
    try:
        lock = FileLock(folder / ".lock").acquire(blocking=False)
    except Timeout as error:
        raise ValueError(f"Another svm-grader is working on {folder}. Wait for it.") from error
    with lock:
        with configured(folder) as config:
            name = config.CourseDirectory.get("course_id", "default_course")
            gradebook = _gradebook(folder, config.CourseDirectory.db_url, name)
        with gradebook:
            migrate_stamp(course := Course(folder, config, gradebook))
            yield course


def _gradebook(folder: Path, url: str, course_id: str) -> Gradebook:
    """nbgrader makes a new one table by table, and would never finish one that was cut short."""
    if url == sqlite_url(file := folder / "gradebook.db") and not file.exists():
        with draft_in(folder) as draft:
            # Version 0.1.0 let a ? end the path, and so kept the marks outside such a course.
            stray = Path(make_url(f"sqlite:///{file}").database or file)
            if (folder / FIRST_STAMP).exists() and stray.is_file():
                shutil.copyfile(stray, draft / file.name)
            Gradebook(sqlite_url(draft / file.name), course_id).close()
    return Gradebook(url, course_id)
