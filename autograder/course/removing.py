"""Take tasks or written questions out of an assignment, and put by all that goes with them."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

import nbformat

from autograder.course.building import build
from autograder.course.cells import KINDS, given_by_people
from autograder.course.folder import CASES, Course, command, masters_in, tasks_named
from autograder.course.scaffolding import ENDINGS, NUMBER, only_master, renumber
from autograder.course.stamps import read_stamp
from autograder.sheets.sheet import write_table
from course_lib._course.files import write_whole
from course_lib._course.homework.assignment import Assignment, defined_in, grade_id, marking
from course_lib._course.notebook.names import names_in

BY_NUMBER = re.compile(r"(?i)\b(task|question)s? \d")
COLUMNS = "student", "cell", "mark", "extra_credit", "comment"


def remove_tasks(
    course: Course, name: str, tasks: Sequence[str], confirm: Callable[[list[str]], None]
) -> Path:
    """Their cells may already be gone from the master. Returns the folder with the copies.

    `confirm` gets the students who have a person's marks or comments there, and may raise.
    """
    folder = course.folder
    file, master = only_master(folder, name)
    _require_known(course, master, tasks)
    cells = {task + ending for task in tasks for ending in ("", *ENDINGS)}
    _cut(master, cells, tasks)
    if given := given_by_people(course, name, cells):
        confirm(sorted({str(row[0]) for row in given}))
    unused = _unused_files(folder, name, tasks)
    before = {each: each.read_bytes() for each in (file, *unused)}
    shelf = next(p for n in count(1) if not (p := folder / "removed" / name / str(n)).exists())
    for each, content in before.items():
        write_whole(shelf / each.name, content)
    if given:
        write_table(shelf / "marks.csv", [COLUMNS, *given])
    write_whole(file, nbformat.writes(master.notebook) + "\n")
    for each in unused:
        each.unlink()
    try:
        build(course, name, read_stamp(folder, name), removing=cells)
    except Exception:
        for each, content in reversed(before.items()):
            write_whole(each, content)
        raise
    for kind, each in ((kind, each) for kind in CASES for each in unused):
        (folder / kind / f"{each.stem}.json").unlink(missing_ok=True)
    _unmark_graded_copies(folder, name, cells)
    return shelf


def _require_known(course: Course, master: Assignment, tasks: Sequence[str]) -> None:
    ids = [key for key, cell in master.cells.items() if any(map(marking(cell).get, KINDS))]
    for saved in course.saved_notebooks(master.name):
        ids += [cell.name for kind in KINDS for cell in getattr(saved, f"{kind}_cells")]
    ids += [file.stem for file in (course.folder / "tasks" / master.name).glob("[!.]*.py")]
    known = dict.fromkeys(key.removesuffix("_test") for key in ids)
    if unknown := [task for task in tasks if task not in known]:
        raise ValueError(f"{master.name} has no task {unknown[0]!r}. It has: {', '.join(known)}.")


def _cut(master: Assignment, ids: set[str], tasks: Sequence[str]) -> None:
    """A build would not notice a drawing cell that has lost its function, since it skips those."""
    cells = master.notebook.cells
    going = [cell for cell in cells if grade_id(cell) in ids]
    staying = [cell for cell in cells if grade_id(cell) not in ids]
    code = [cell for cell in staying if cell.cell_type == "code"]
    lost = {*tasks, *(name for cell in going for name in defined_in(cell))}
    lost -= {name for cell in code for name in names_in(cell.source).sets}
    if users := [cell for cell in code if names_in(cell.source).reads & lost]:
        called = (grade_id(cell) or f"number {cells.index(cell) + 1}" for cell in users)
        raise ValueError(
            f"Other cells of the master use {' or '.join(tasks)}: {', '.join(called)}. Change or "
            "delete those first. Or leave it in, for no points: "
            + command("init", ".", *(f"--points={task}=0" for task in tasks))
        )
    # Where the text speaks of "task 4", a gap in the numbers is the lesser evil.
    if not any(BY_NUMBER.search(cell.source) for cell in staying):
        for cell in going:
            if cell.cell_type == "markdown" and NUMBER.search(cell.source):
                renumber(cells[cells.index(cell) + 1 :], -1)
    master.notebook.cells = staying


def _unused_files(course: Path, name: str, tasks: Sequence[str]) -> list[Path]:
    """A task's file stays if another assignment uses it."""
    others = (each for each in course.glob("source/[!.]*/") if each.name != name)
    masters = (master for each in others for master in masters_in(each).values())
    shared = {task for master in masters for task in tasks_named(master.notebook)}
    files = (course / "tasks" / name / f"{task}.py" for task in dict.fromkeys(tasks))
    return [file for file in files if file.exists() and file.stem not in shared]


def _unmark_graded_copies(course: Path, name: str, ids: set[str]) -> None:
    """Formgrader and nbgrader's feedback look up every marked cell of these in the gradebook."""
    for student in course.glob("autograded/[!.]*/"):
        with suppress(ValueError):  # a damaged one is written afresh by grading
            for file, work in masters_in(student / name).items():
                for key in work.cells.keys() & ids:
                    del work.cells[key].metadata["nbgrader"]
                write_whole(file, nbformat.writes(work.notebook))
