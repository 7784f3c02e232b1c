from functools import cache

import pytest
from filelock import FileLock

from course_lib._course.files import write_whole
from tests.autograder.students import grader


@pytest.fixture(scope="session")
def course_with(once):
    """`course_with(name)` is one shared course, to which that assignment has been added."""
    course = once("every assignment", lambda new: write_whole(new / "hidden/seed.txt", str(2**100)))

    @cache
    def add(name):
        with FileLock(course.with_name("adding.lock")):
            if not (course / "release" / name).exists():
                result = grader("init", course, "-a", name)
                assert result.exit_code == 0, result.output
        return course

    return add
