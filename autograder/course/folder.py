"""What lies where in a course's folder."""

import re
import shlex
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from nbformat import NotebookNode
from nbgrader.api import Gradebook, Notebook
from traitlets.config import Config

from course_lib._course.files import wanted
from course_lib._course.homework.assignment import Assignment, read_notebook

ASSIGNMENTS = Path(__file__).parent.with_name("assignments")
SEED = "hidden/seed.txt"
LECTURES = "lectures"
LECTURES_OFFERED = "hidden/lectures/offered.json"
"""The version of each that the course was last offered. It outlives a lecture that is deleted."""
CASES = "visible", "hidden"
TASK_IN_CODE = re.compile(r"""(?m)^\s*(?:check|check_hidden|hint)\(\s*["'](\w+)["']""")


@dataclass
class Course:
    folder: Path
    config: Config
    """nbgrader's."""
    gradebook: Gradebook

    def saved_notebooks(self, name: str) -> list[Notebook]:
        """Those of an assignment, as the gradebook has them."""
        found = (each for each in self.gradebook.assignments if each.name == name)
        return [notebook for assignment in found for notebook in assignment.notebooks]


def command(*arguments: object) -> str:
    """One to suggest. It can be pasted into a shell, whatever its paths hold."""
    return shlex.join(["svm-grader", *map(str, arguments)])


def require_course(course: Path) -> None:
    if not (course / SEED).exists():
        raise ValueError(f"{course} is not a course. Make one with: {command('init', course)}")


def full_name(name: str, source: Path) -> str:
    """Of one of the assignments in that folder, from a name such as a1."""
    for full in (names := assignment_names(source)):
        if name.lower() in (full.lower(), full.lower().partition("_")[0]):
            return full
    raise ValueError(f"There is no assignment {name!r}. Choose from: {', '.join(names)}.")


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
        raise ValueError(f"{tasks / assignment / task}.py is missing, and the master uses it.")
    if len(files) > 1:
        raise ValueError(f"Two tasks have one name: {files[0]} and {files[1]}.")
    return files[0]


def tasks_named(notebook: NotebookNode) -> set[str]:
    code = (cell.source for cell in notebook.cells if cell.cell_type == "code")
    return {task for source in code for task in TASK_IN_CODE.findall(source)}


def files_in(folder: Path) -> dict[str, Path]:
    """By their path from there. These are the instructor's, so a link to a file counts."""
    places = {file.relative_to(folder): file for file in sorted(folder.rglob("*"))}
    return {p.as_posix(): file for p, file in places.items() if wanted(p.parts) and file.is_file()}


@contextmanager
def draft_in(course: Path) -> Iterator[Path]:
    """A place to prepare files. They move into the course at the end, unless something failed."""
    draft = course / ".draft"  # on the same disk, so that moving a file takes no more room
    shutil.rmtree(draft, ignore_errors=True)  # left by a command that was killed
    draft.mkdir(mode=0o700)
    try:
        yield draft
        files = files_in(draft)
        for name in files:  # first, since a new folder does take room
            (course / name).parent.mkdir(parents=True, exist_ok=True)
        for name, file in reversed(files.items()):  # tasks/ before the source/ that needs them
            shutil.move(file, course / name)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
