"""nbgrader's settings for this course. The folder may be moved or renamed."""

from pathlib import Path

from autograder.course.settings import configure

c = get_config()  # type: ignore[name-defined]  # noqa: F821
configure(c, Path(__file__).resolve().parent)

# Your own settings go below.
# nbgrader's exchange needs a name. Choose it before the first release, and keep it.
c.CourseDirectory.course_id = "svm"
