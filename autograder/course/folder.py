"""What lies where in a course's folder."""

from pathlib import Path

from autograder.course import CourseError
from autograder.task import task_files
from course_lib.homework.assignment import Assignment, read_notebook

ASSIGNMENTS = Path(__file__).parent.with_name("assignments")
SEED = "hidden/seed.txt"


def assignment_in(course: Path, name: str) -> str:
    """The full name of one of the course's assignments, from a name such as a1."""
    require_course(course)
    return _full_name(name, [file.parent.name for file in _master_files(course / "source")])


def require_course(course: Path) -> None:
    if not (course / SEED).exists():
        raise CourseError(f"{course} is not a course. Make one with: svm-grader init {course}")


def masters_and_tasks(course: Path | None) -> tuple[list[Assignment], dict[str, Path]]:
    """A course's, or else the ones that come with the project."""
    if course is None:
        return list(_masters(ASSIGNMENTS).values()), task_files(ASSIGNMENTS)
    require_course(course)
    return list(_masters(course / "source").values()), task_files(course / "tasks")


def _master_files(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!.]*/[!.]*.ipynb"))


def _masters(folder: Path) -> dict[Path, Assignment]:
    return {f: Assignment(f.parent.name, read_notebook(f)) for f in _master_files(folder)}


def _full_name(name: str, names: list[str]) -> str:
    for full in names:
        if name.lower() in (full.lower(), full.lower().partition("_")[0]):
            return full
    raise CourseError(f"There is no assignment {name!r}. Choose from: {', '.join(names)}.")
