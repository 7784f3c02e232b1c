"""svm-grader new writes what builds and passes, and overwrites nothing."""

import nbformat
import pytest

from autograder.course.folder import ASSIGNMENTS, files_in, masters_in
from autograder.course.scaffolding import _insert
from tests.autograder.classroom import A1, Classroom, needs_sandbox
from tests.autograder.students import filled_in, grader, marks, submit, version

pytestmark = pytest.mark.slow


@needs_sandbox
def test_a_new_assignment_is_graded_as_it_comes(short_course, tmp_path):
    course = Classroom(short_course, tmp_path).course
    for arguments in ["hw1_trees"], ["hw1", "gini_index"]:
        result = grader("new", *arguments, "--course", course)
        assert result.exit_code == 0, result.output
    released = version(course, "release", "hw1_trees")
    nbformat.validate(released.notebook)
    assert list(released.cells) == [
        *("title", "setup", "hw1_task_text", "hw1_task", "hw1_task_test"),
        *("gini_index_text", "gini_index", "gini_index_test"),
        *("hw1_written_text", "hw1_written", "hand_in", "hand_in_button"),
    ]
    assert "**Points:** 4 for code and 2 for writing" in released.cells["title"].source
    assert released.cells["gini_index_text"].source.startswith("## 2. Gini index (2 points)")
    assert released.cells["hw1_written_text"].source.startswith("## 3. Written")
    assert "2 * x" not in released.cells["gini_index"].source
    answers = {
        "hw1_task": "hw1_task = lambda x: x + x",
        "gini_index": "gini_index = lambda x: x**2",
    }
    submit(course, "ann", filled_in(course, "hw1_trees", answers))
    assert grader("grade", "hw1", "--course", course).exit_code == 0
    assert marks(course, "ann", "hw1_trees") == {"hw1_task": 2, "gini_index": 0, "hw1_written": 0}
    assert "it squares x" in grader("appeal", "hw1", "ann", "--course", course).output


def test_a_name_that_will_not_do_changes_nothing(short_course, tmp_path):
    course = Classroom(short_course, tmp_path).course
    before = {name: file.read_bytes() for name, file in files_in(course).items()}
    for *arguments, words in [
        ("a1", f"svm-grader new {A1} TASK"),
        ("a1", "hinge_loss", "already a task hinge_loss"),
        ("a1", "slacks", "already a task slacks"),
        *(("a1", name, "cannot name a task") for name in ("../x", "2x", "Big", "é", "my_test")),
        *(("a1", name, "already means") for name in ("sum", "lambda", "inputs", "np", "title")),
        ("a1_percepton", "ramp", f"a1 is short for {A1}"),
        ("a2", "ramp", "-a a2_linear_svm"),
        ("../hw", "cannot name an assignment"),
        ("hw1", "check", "already means"),
    ]:
        result = grader("new", *arguments, "--course", course)
        assert (result.exit_code, words in result.output) == (1, True), result.output
    assert {name: file.read_bytes() for name, file in files_in(course).items()} == before


@pytest.mark.parametrize("folder", sorted(ASSIGNMENTS.glob("a*")), ids=lambda folder: folder.name)
def test_a_task_goes_just_before_the_written_question(folder):
    (master,) = masters_in(folder).values()
    number, written = len(master.tests) + 1, f"{folder.name[:2]}_written_text"
    _insert(master, "ramp")
    ids = list(master.cells)
    assert ids[ids.index("ramp_text") :][:4] == ["ramp_text", "ramp", "ramp_test", written]
    assert master.cells["ramp_text"].source.startswith(f"## {number}. Ramp")
    assert f"## {number + 1}. " in master.cells[written].source
