"""What lies where in a course's folder."""

import re
from dataclasses import dataclass
from pathlib import Path

from nbformat import NotebookNode
from nbgrader.api import Gradebook
from traitlets.config import Config

from autograder.course import CourseError, command
from course_lib._course.files import wanted
from course_lib._course.homework.assignment import Assignment, read_notebook

ASSIGNMENTS = Path(__file__).parent.with_name("assignments")
SEED = "hidden/seed.txt"
CASES = "visible", "hidden"
TASK_IN_CODE = re.compile(r"""(?m)^\s*(?:check|check_hidden|hint)\(\s*["'](\w+)["']""")


@dataclass
class Course:
    folder: Path
    config: Config
    """nbgrader's."""
    url: str
    gradebook: Gradebook


def require_course(course: Path) -> None:
    if not (course / SEED).exists():
        raise CourseError(f"{course} is not a course. Make one with: {command('init', course)}")


def secret_seed(course: Path) -> int:
    if not (seed := (course / SEED).read_bytes().strip()).isdigit():
        raise CourseError(
            f"{course / SEED} must hold one whole number. Restore it, or write a new one."
        )
    return int(seed)


def assignment_in(course: Path, name: str) -> str:
    """The full name of one of the course's assignments, from a name such as a1."""
    require_course(course)
    return full_name(name, assignment_names(course / "source"))


def full_name(name: str, names: list[str]) -> str:
    for full in names:
        if name.lower() in (full.lower(), full.lower().partition("_")[0]):
            return full
    raise CourseError(f"There is no assignment {name!r}. Choose from: {', '.join(names)}.")


def assignment_names(source: Path) -> list[str]:
    return sorted({file.parent.name for file in source.glob("[!.]*/[!.]*.ipynb")})


def masters_in(folder: Path) -> dict[Path, Assignment]:
    """Of one assignment. nbgrader allows it several notebooks."""
    files = sorted(folder.glob("[!.]*.ipynb"))
    return {file: Assignment(folder.name, read_notebook(file)) for file in files}


def bundled_masters() -> list[Assignment]:
    folders = (ASSIGNMENTS / name for name in assignment_names(ASSIGNMENTS))
    return [master for folder in folders for master in masters_in(folder).values()]


def tasks_of(course: Path, name: str) -> dict[str, Path]:
    """The files of an assignment's own tasks, and of any others that its master uses."""
    masters = masters_in(course / "source" / name).values()
    used = {task for master in masters for task in tasks_named(master.notebook)}
    own = {file.stem for file in (course / "tasks" / name).glob("[!.]*.py")}
    return {task: task_file(course / "tasks", name, task) for task in sorted(own | used)}


def task_file(tasks: Path, assignment: str, task: str) -> Path:
    files = sorted(file for file in tasks.glob("[!.]*/*.py") if file.stem == task)
    if not files:
        raise CourseError(f"{tasks / assignment / task}.py is missing, and the master uses it.")
    if len(files) > 1:
        raise CourseError(f"Two tasks have one name: {files[0]} and {files[1]}.")
    return files[0]


def tasks_named(notebook: NotebookNode) -> set[str]:
    code = (cell.source for cell in notebook.cells if cell.cell_type == "code")
    return {task for source in code for task in TASK_IN_CODE.findall(source)}


def files_in(folder: Path) -> dict[str, Path]:
    """By their path from there. These are the instructor's, so a link to a file counts."""
    places = {file.relative_to(folder): file for file in sorted(folder.rglob("*"))}
    return {p.as_posix(): file for p, file in places.items() if wanted(p.parts) and file.is_file()}
