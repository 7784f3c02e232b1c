"""Start a task or an assignment that already builds and passes, for its author to rewrite."""

import builtins
import keyword
import re
from contextlib import suppress
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from autograder.course.building import update
from autograder.course.folder import (
    ASSIGNMENTS,
    Course,
    assignment_names,
    command,
    draft_in,
    full_name,
    masters_in,
)
from course_lib._course.files import write_whole
from course_lib._course.homework.assignment import Assignment, grade_id, marking, read_notebook
from course_lib._course.notebook.names import names_in

NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]{0,49}")
NUMBER = re.compile(r"(?m)(?<=^## )\d+(?=\. )")
"""In a question's heading."""
RESERVED = {"inputs", "hidden_inputs", "answer_key", "flaw", "essence", "mistake", "x"}
"""In a task's file, these mean something else."""
ENDINGS = "_text", "_test", "_faulty"
"""Of the IDs of a task's other cells."""
MODEL = ASSIGNMENTS / "a1_perceptron/a1_perceptron.ipynb"
"""A new assignment takes its set-up and its Save and check cell from here."""

TITLE = """\
# {name}

Say here what the assignment is about. **Points:** 0 for code and 0 for writing.

Write each function in the cell that holds `raise NotImplementedError()`, in place of that line. \
Run the cell, then run the `check` below it. If you are stuck, add a cell and call `hint` with the \
task's name in quotes.

A task earns all of its points or none. It is graded on the inputs that `check` uses and on more \
of the same kind. A function that calls a loss, solver or model of `course_lib` or scikit-learn \
earns nothing, unless its task allows that."""
TEXT = """\
## {number}. {title} (2 points)

Given an array `x` of shape `(N,)`, return an array in which each entry is doubled.

*Example.* For $(1, -3)$, return $(2, -6)$."""
ANSWER = '''\
def {name}(x):
    """Twice x, with shape (N,)."""
    ### BEGIN SOLUTION
    return 2 * x
    ### END SOLUTION'''
TEST = """\
check("{name}", {name})
### BEGIN HIDDEN TESTS
check_hidden("{name}", {name})
### END HIDDEN TESTS"""
QUESTION = """\
## 1. Written question (2 points)

Answer each part in two or three sentences, in the cell below. Double-click it to write.

**(a)** Why does doubling an array need no loop?

**(b)** What would `2 * x` be if `x` were a list?"""
RUBRIC = """\
One point for each part that has the idea in bold.

**(a)** NumPy **multiplies every entry** by the number.

**(b)** It would be **the list twice over**."""


def scaffold(course: Course, assignment: str, task: str | None) -> tuple[Path, Path]:
    """Returns the master and the task's file. An assignment that the course lacks is started."""
    folder = course.folder
    try:
        name = full_name(assignment, folder / "source")
    except ValueError:
        _require_free_assignment(course, name := assignment)
        file, master = folder / "source" / name / f"{name}.ipynb", _empty_master(name)
        task = task or f"{_short(name)}_task"
    else:
        if not task:
            raise ValueError(f"{name} exists. To add a task: {command('new', name, 'TASK')}")
        update(course, name)  # a fault of its own shows before anything is written
        file, master = only_master(folder, name)
    _require_free_task(folder, master, task)
    _insert(master, task)
    code = Path(__file__).with_name("task_template.txt").read_text("utf-8").replace("NAME", task)
    task_file = Path("tasks", name, f"{task}.py")
    with draft_in(folder) as draft:
        write_whole(draft / task_file, code)
        write_whole(draft / file.relative_to(folder), nbformat.writes(master.notebook) + "\n")
    update(course, name)
    return file, folder / task_file


def only_master(course: Path, name: str) -> tuple[Path, Assignment]:
    first, *others = masters_in(course / "source" / name).items()
    if others:
        raise ValueError(f"{name} has several notebooks, and this command needs it to have one.")
    return first


def renumber(cells: list[NotebookNode], step: int) -> None:
    for cell in (each for each in cells if each.cell_type == "markdown"):
        if not marking(cell).get("solution"):
            cell.source = NUMBER.sub(lambda number: str(int(number[0]) + step), cell.source)


def _short(name: str) -> str:
    return name.lower().partition("_")[0]


def _require_free_assignment(course: Course, name: str) -> None:
    if not NAME.fullmatch(name):
        raise ValueError(
            f"{name!r} cannot name an assignment. Use up to 50 letters, digits and _, "
            "beginning with a letter, as in a10_trees."
        )
    bundled = ""
    with suppress(ValueError):
        bundled = full_name(name, ASSIGNMENTS)
    for other in assignment_names(course.folder / "source"):
        if _short(other) == _short(name):
            raise ValueError(
                f"There is no assignment {name!r}, and a new one cannot be called that, since "
                f"{_short(name)} is short for {other}. Begin its name differently."
            )
    if bundled:
        raise ValueError(
            f"{bundled} comes with svm-grader, and is not in this course. Choose another name, "
            f"or add it with: {command('init', course.folder, '-a', bundled)}"
        )
    if any(each.submissions for each in course.saved_notebooks(name)):
        raise ValueError(f"The gradebook has marks for an earlier {name}. Choose another name.")


def _require_free_task(course: Path, master: Assignment, task: str) -> None:
    if not NAME.fullmatch(task) or task != task.lower() or task.endswith(ENDINGS):
        raise ValueError(
            f"{task!r} cannot name a task. Use up to 50 small letters, digits and _, beginning "
            f"with a letter, as in ramp_loss. It cannot end in {' or '.join(ENDINGS)}."
        )
    # Cases are filed by the task's name alone, so it must be free in any assignment added later.
    for file in [*course.glob("tasks/[!.]*/*.py"), *ASSIGNMENTS.glob("*/*.py")]:
        if file.stem.lower() == task:
            raise ValueError(f"There is already a task {task}, in {file}. Choose another name.")
    cells = master.notebook.cells
    taken = {*RESERVED, *keyword.kwlist, *dir(builtins)}
    for names in (names_in(cell.source) for cell in cells if cell.cell_type == "code"):
        taken |= names.sets
    ids = {each for cell in cells for each in (grade_id(cell), cell.get("id"))}
    if task in taken or ids & {task, *(task + ending for ending in ENDINGS)}:
        raise ValueError(
            f"{task} already means something in Python, in a task's file or in {master.name}. "
            "Choose another name."
        )


def _empty_master(name: str) -> Assignment:
    model, written = Assignment(name, read_notebook(MODEL)), f"{_short(name)}_written"
    cells = [
        _tagged(new_markdown_cell(TITLE.format(name=name)), "title", locked=True),
        model.cells["setup"],
        _tagged(new_markdown_cell(QUESTION), f"{written}_text", locked=True),
        _tagged(new_markdown_cell(RUBRIC), written, grade=True, solution=True, points=2),
        model.cells["hand_in"],
        model.cells["hand_in_button"],
    ]
    return Assignment(name, new_notebook(cells=cells, metadata=model.notebook.metadata))


def _insert(master: Assignment, name: str) -> None:
    """After the other tasks and what is built on them, and before the closing sections."""
    cells = master.notebook.cells
    closing = {"hand_in", "hand_in_button", *master.written}
    closing |= {f"{written}_text" for written in master.written}
    tests = [n for n, cell in enumerate(cells) if cell in master.tests.values()]
    after = range(max(tests, default=-1) + 1, len(cells))
    place = next((n for n in after if grade_id(cells[n]) in closing), len(cells))
    above = (cell.source for cell in cells[:place] if cell.cell_type == "markdown")
    number = max((int(each) for text in above for each in NUMBER.findall(text)), default=0) + 1
    renumber(cells[place:], +1)
    text = TEXT.format(number=number, title=name.replace("_", " ").capitalize())
    cells[place:place] = new = [
        _tagged(new_markdown_cell(text), f"{name}_text", locked=True),
        _tagged(new_code_cell(ANSWER.format(name=name)), name, solution=True),
        _tagged(
            new_code_cell(TEST.format(name=name)), f"{name}_test", grade=True, locked=True, points=2
        ),
    ]
    for cell in new if master.notebook.nbformat_minor < 5 else ():
        del cell["id"]


def _tagged(cell: NotebookNode, name: str, **kind: float) -> NotebookNode:
    usual = dict.fromkeys(("grade", "locked", "solution", "task"), False)
    cell.id = name
    cell.metadata = {"nbgrader": {**usual, **kind, "grade_id": name, "schema_version": 3}}
    return cell
