"""What next year's course takes from this one. All is listed, so no student's data can follow."""

from pathlib import Path
from urllib.parse import unquote

from autograder.course.folder import LECTURES, LECTURES_OFFERED, SEED, assignment_names, files_in
from autograder.course.policy import POLICY
from autograder.course.settings import CONFIG, configured
from course_lib._course.files import write_whole
from course_lib._course.homework import progress_file
from course_lib._course.practice import results

FOLDERS = LECTURES, "questions"
FILES = LECTURES_OFFERED, POLICY, "[!.]*.py", "source/[!.]*.*", "tasks/[!.]*.*"
"""With nbgrader_config.py come the plugins, headers and footers that it may name."""


def require_inheritable(earlier: Path, course: Path, adding: bool) -> None:
    """`adding` is whether assignments were named, which an existing course can take too."""
    if not assignment_names(earlier / "source"):
        raise ValueError(f"{earlier} is not a course with assignments. Give --from last year's.")
    if course.resolve().is_relative_to(earlier.resolve()):
        raise ValueError(f"The new course must lie outside {earlier}. Choose another folder.")
    if (course / SEED).exists() and not adding:
        raise ValueError(
            f"{course} is a course already. Choose a new folder, or name with --assignment what "
            f"to add to it from {earlier}."
        )


def inherit(earlier: Path, draft: Path) -> None:
    """All but the assignments. The earlier course is only read: opening it could migrate it."""
    files = [file for name in FOLDERS for file in files_in(earlier / name).values()]
    files += [file for pattern in FILES for file in earlier.glob(pattern) if file.is_file()]
    for file in files:
        if file.name not in (progress_file.NAME, results.NAME):
            write_whole(draft / file.relative_to(earlier), file.read_bytes())
    with configured(here := draft.resolve()) as config:
        for setting in "root", "db_url":
            value = config.CourseDirectory[setting]
            if str(here) not in value and str(here) not in unquote(value):
                raise ValueError(
                    f"{earlier / CONFIG} sets CourseDirectory.{setting} to {value}, so both "
                    "courses would use it. Comment that line out while you run this."
                )
