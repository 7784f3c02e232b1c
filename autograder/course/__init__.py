"""A course's folder: make it, keep it whole and current, and hand it out."""

import shlex


class CourseError(ValueError):
    """Something that the instructor can mend."""


def command(*arguments: object) -> str:
    """One to suggest. It can be pasted into a shell, whatever its paths hold."""
    return shlex.join(["svm-grader", *map(str, arguments)])
