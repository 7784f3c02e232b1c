"""The way into a course, for every command that uses what is generated in it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

from filelock import FileLock, Timeout
from nbgrader.api import Gradebook
from traitlets.config import Config

from autograder.course import CourseError
from autograder.course.folder import assignment_in
from autograder.course.making import edited_since_init, init_course
from autograder.course.settings import load_config


@dataclass
class Course:
    folder: Path
    config: Config
    """nbgrader's."""
    url: str
    gradebook: Gradebook


@contextmanager
def open_assignment(folder: Path, assignment: str) -> Iterator[tuple[Course, str, bool]]:
    """The course, locked; the assignment's full name; and whether it had to be generated afresh."""
    name, folder = assignment_in(folder, assignment), folder.resolve()
    try:
        lock = FileLock(folder / ".lock").acquire(blocking=False)
    except Timeout as error:
        raise CourseError(f"Another svm-grader is working on {folder}. Wait for it.") from error
    with lock:
        if edited := edited_since_init(folder):
            init_course(folder)
        with patch.dict(os.environ):  # the file sets variables that only nbgrader's kernels need
            config = load_config(folder)
        url = config.CourseDirectory.db_url
        with Gradebook(url, config.CourseDirectory.get("course_id", "default_course")) as gradebook:
            yield Course(folder, config, url, gradebook), name, edited
