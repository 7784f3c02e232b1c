"""The marks that `svm-course check` shows are those that `svm-grader grade` gives."""

import re
from functools import cache
from random import Random

import nbformat
import pytest
from click.testing import CliRunner

from course_lib._course.cli import main
from tests.autograder.classroom import (
    FILE,
    FULL,
    LESS_HINGE,
    SUMMED,
    Classroom,
    hinge,
    needs_sandbox,
)

pytestmark = [pytest.mark.slow, needs_sandbox]

WITH_FSUM = "def hinge_loss(s, y):\n    return fsum(np.maximum(0, 1 - y * s)) / len(y)"
COUNTED = "calls = []\n" + hinge("calls.append(1)")
WITH_SETTING = """setting = {"margin": 1}
def hinge_loss(scores, y):
    return np.mean(np.maximum(0, setting["margin"] - y * scores))"""
DAMAGES = 16


def notebook_of(*sources):
    cells = list(map(nbformat.v4.new_code_cell, sources))
    return nbformat.writes(nbformat.v4.new_notebook(cells=cells)).encode()


def with_line(work, name, line):
    return work.change(name, source=f"{work.cells[name].source}\n{line}")


def all_in_a_helper(room):
    work = room.work()
    tasks = [name for name in work.cells if f"{name}_test" in work.cells]
    helpers = notebook_of(*(work.cells[task].source for task in tasks))
    for task in tasks:
        work.change(task, source="")
    return {FILE: work.add("%run helpers.ipynb"), "helpers.ipynb": helpers}


def damaged(room, seed):
    random, work = Random(seed), room.work(**({"hinge_loss": SUMMED} if seed % 2 else {}))
    names = [name for name, cell in work.cells.items() if cell.cell_type == "code"]
    stays = names.pop(names.index("descent_step_faulty"))
    for name in random.sample(names, 7):
        source = work.cells[name].source
        match random.randrange(7):
            case 0:
                work.delete(name)
            case 1 | 2:
                work.move(name, after=random.choice(["title", stays, "hand_in"]))
            case 3:
                work.duplicate(name, source.replace("+", "-"))
            case 4:
                work.change(name, cell_type="markdown")
            case 5:
                work.change(name, source=f"1 / 0\n{source}")
            case 6:
                work.add(random.choice(["del np", "import os; os._exit(0)", SUMMED]), after=name)
    return work.stripped() if seed % 5 == 0 else work


MARKED = {
    "import in the set-up": (
        FULL,
        lambda r: with_line(r.work(hinge_loss=WITH_FSUM), "setup", "from math import fsum"),
    ),
    "import in a check": (
        FULL,
        lambda r: with_line(
            r.work(hinge_loss=WITH_FSUM), "linear_scores_test", "from math import fsum"
        ),
    ),
    "runs a notebook": (
        FULL,
        lambda r: {
            FILE: r.work(hinge_loss="%run helpers.ipynb"),
            "helpers.ipynb": notebook_of("margin = 1", hinge()),
        },
    ),
    "a helper needs a cell that draws": (
        FULL,
        lambda r: {
            FILE: r.work(averaged_perceptron="%run helpers.ipynb"),
            "helpers.ipynb": notebook_of(
                "assert len(X_train)\n" + r.work().cells["averaged_perceptron"].source
            ),
        },
    ),
    "all in a helper": (FULL, all_in_a_helper),
    "reads a file": (
        FULL,
        lambda r: {
            FILE: r.work(hinge_loss=hinge("np.loadtxt('data/one (1).txt')")),
            "data/one (1).txt": b"1",
            "unused.txt": b"2",
        },
    ),
    "a module named as one of ours": (
        FULL,
        lambda r: {
            FILE: r.work(hinge_loss="from tools import hinge_loss"),
            "tools.py": f"import numpy as np\n{hinge()}".encode(),
        },
    ),
    "a backend for a screen": (FULL, lambda r: r.work(hinge_loss=f"%matplotlib widget\n{hinge()}")),
    "changes a global": (FULL, lambda r: r.work(hinge_loss=COUNTED)),
    "needs what its check changed": (
        FULL,
        lambda r: r.work(hinge_loss=COUNTED).add("assert calls", after="hinge_loss_test"),
    ),
    "right only at first": (
        LESS_HINGE,
        lambda r: r.work(
            hinge_loss="calls = []\n" + hinge("calls.append(1)", "y = y * len(calls)")
        ),
    ),
    "changed further down": (
        FULL,
        lambda r: r.work(hinge_loss=WITH_SETTING).add("setting['margin'] = 2", after="lab"),
    ),
    "checks before defining": (
        FULL,
        lambda r: r.work(hinge_loss=f"check('linear_scores', linear_scores)\n{hinge()}"),
    ),
    "seaborn for a plot": (
        LESS_HINGE,
        lambda r: r.work(hinge_loss=SUMMED).add("import numpy as np\nimport seaborn as sns"),
    ),
    "installed, but not ours": (FULL, lambda r: r.work(hinge_loss=f"import pytest\n{hinge()}")),
}
IN_DOUBT = {
    "seaborn": ("imports seaborn", lambda r: r.work(hinge_loss=f"import seaborn\n{hinge()}")),
    "installs seaborn": (
        "imports seaborn",
        lambda r: r.work(hinge_loss=f"%pip install seaborn\nimport seaborn\n{hinge()}"),
    ),
    "seaborn inside": ("imports seaborn", lambda r: r.work(hinge_loss=hinge("import seaborn"))),
    "seaborn above": (
        "imports seaborn",
        lambda r: r.work(hinge_loss=WITH_FSUM).add("import seaborn\nfrom math import fsum"),
    ),
    "seaborn in a script": (
        "imports seaborn",
        lambda r: {FILE: r.work(hinge_loss="%run mine.py"), "mine.py": b"import seaborn"},
    ),
    "another version": (
        "cannot import name 'newer'",
        lambda r: r.work(hinge_loss=f"from numpy import newer\n{hinge()}"),
    ),
    "helper left at home": ("helpers.ipynb", lambda r: r.work(hinge_loss="%run helpers.ipynb")),
    "data left at home": ("the file w.csv", lambda r: r.work(hinge_loss=hinge("open('w.csv')"))),
}


@pytest.fixture(scope="module")
def graded(course, tmp_path_factory):
    room = Classroom(course, tmp_path_factory.mktemp("class"))
    works = {student: make(room) for student, (_, make) in (MARKED | IN_DOUBT).items()}
    works |= {f"damaged {seed}": damaged(room, seed) for seed in range(DAMAGES)}
    room.folders = {student: room.hand_in(student, work) for student, work in works.items()}
    room.run("grade", status=3)
    room.exported = room.rows()
    return room


@cache
def own_check(room, student):
    """What the student is told. The marks in it must be the grader's."""
    result = CliRunner().invoke(main, ["check", str(room.folders[student] / FILE)])
    shown = dict(re.findall(r"(?m)^[✓✗?] (\w+) +(\S+) / ", result.output))
    given = room.result(student)["marks"]
    del given["a1_written"]
    assert shown == {
        key.removesuffix("_test"): "?" if mark["points"] is None else f"{mark['points']:g}"
        for key, mark in given.items()
    }
    return result.output


@pytest.mark.parametrize("student", MARKED)
def test_both_give_the_right_mark(graded, student):
    assert f"Visible marks: {MARKED[student][0]} / {FULL}" in own_check(graded, student)
    assert graded.exported[student]["total"] == str(MARKED[student][0])


@pytest.mark.parametrize("student", IN_DOUBT)
def test_what_the_machine_lacks_is_named_and_costs_no_other_task(graded, student):
    cause, told = IN_DOUBT[student][0], own_check(graded, student)
    assert cause in told
    assert f"Visible marks: {LESS_HINGE} / {FULL}" in told
    assert graded.exported[student]["total"] == ""
    assert cause in graded.exported[student]["status"]


def test_both_agree_on_damaged_and_reordered_notebooks(graded):
    told = [own_check(graded, f"damaged {seed}") for seed in range(DAMAGES)]
    assert len({re.search(r"Visible marks: \d+", text)[0] for text in told}) > 3


def test_the_student_learns_beforehand_what_the_grader_will_lack(graded):
    assert "answers need:\n  pytest\n" in own_check(graded, "installed, but not ours")
    assert "answers need" not in own_check(graded, "seaborn for a plot")
    assert "with it:\n  data/one (1).txt\n\n" in own_check(graded, "reads a file")
    assert "with it:\n  helpers.ipynb\n\n" in own_check(graded, "runs a notebook")
