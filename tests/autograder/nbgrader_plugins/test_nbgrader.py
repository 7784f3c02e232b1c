"""What an instructor does with a course."""

import shutil

import nbformat
import pytest

from autograder.course.folder import ASSIGNMENTS
from tests.autograder.classroom import add_shortened
from tests.autograder.students import filled_in, grader, marks, nbgrader, solution, submit, version

pytestmark = pytest.mark.slow
NAME = "a1_perceptron"
FILE = f"{NAME}/{NAME}.ipynb"


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    (course := tmp_path_factory.mktemp("graded") / "cours d'été").mkdir()
    add_shortened(course, NAME, [file.stem for file in (ASSIGNMENTS / NAME).glob("*.py")])
    right = solution(course, NAME)
    slips = {
        # Right, but with a NumPy warning.
        "linear_scores": right["linear_scores"].replace("+ b", "+ b + 1 / (np.ones(1) / 0)"),
        "hinge_loss": right["hinge_loss"].replace("np.mean", "np.sum"),
        "perceptron_update": right["perceptron_update"].replace("> 0", ">= 0"),
        "train_perceptron": "from course_lib import solvers\n"
        "def train_perceptron(X, y, eta, epochs, update):\n"
        "    return solvers.perceptron(X, y, eta, max_epochs=epochs)[:3]",
        # Right for as long as the visible cases last, and wrong on the hidden ones.
        "averaged_perceptron": right["averaged_perceptron"].replace(
            "return w_sum", "calls.append(1)\n    return (len(calls) > 30) + w_sum"
        )
        + "\ncalls = []",
    }
    submit(course, "partial", filled_in(course, NAME, right | slips))
    nbgrader(course, "autograde", NAME)
    return course


@pytest.fixture
def copy(graded, tmp_path):
    return shutil.copytree(graded, tmp_path / "course")


def test_a_partly_right_notebook_loses_only_its_wrong_tasks(graded):
    kept = {"linear_scores": 2, "pocket_perceptron": 7, "descent_step": 3, "a1_written": None}
    assert {k: v for k, v in marks(graded, "partial", NAME).items() if v != 0} == kept


def test_feedback_names_the_mistake_and_keeps_the_secrets(graded):
    nbgrader(graded, "generate_feedback", NAME, "--student", "partial")
    (page,) = (graded / "feedback/partial" / NAME).iterdir()
    text = page.read_text(encoding="utf-8")
    for words in "returns the sum of the losses", "from scratch", "on the hidden cases":
        assert words in text
    assert (graded / "hidden/seed.txt").read_text().strip() not in text


def test_init_again_keeps_edits_seed_selection_and_grades(graded, copy):
    task, master = copy / "tasks" / NAME / "hinge_loss.py", copy / "source" / FILE
    task.write_text(task.read_text("utf-8").replace("it ignores y", "y is missing"), "utf-8")
    master.write_text(master.read_text("utf-8").replace("three hours", "three days"), "utf-8")
    assert grader("init", copy).exit_code == 0
    for cases in "hidden", "visible":
        assert "y is missing" in (copy / cases / "hinge_loss.json").read_text("utf-8")
    assert "three days" in (copy / "release" / FILE).read_text("utf-8")
    assert [folder.name for folder in (copy / "release").iterdir()] == [NAME]
    untouched = "hidden/linear_scores.json"
    assert (copy / untouched).read_bytes() == (graded / untouched).read_bytes()
    assert marks(copy, "partial", NAME) == marks(graded, "partial", NAME)


def test_points_reach_the_students_text_and_the_marks(copy):
    points = "--points", "linear_scores=0.5", "--points", "a1_written=1"
    assert grader("init", copy, "--variants-only", *points).exit_code == 0
    released = version(copy, "release", NAME)
    worth = {"linear_scores": 0.5, "pocket_perceptron": 7, "averaged_perceptron": 5}
    assert {task: points for task, points in released.points.items() if points} == worth
    assert "**Points:** 12.5 for code and 1 for writing" in released.cells["title"].source
    assert "Scores (0.5 points)" in released.cells["linear_scores_text"].source
    assert "question (1 point)" in released.cells["a1_written_text"].source
    nbgrader(copy, "autograde", NAME, "--force")
    assert sum(filter(None, marks(copy, "partial", NAME).values())) == 7.5


def test_a_task_added_as_the_manual_says_is_graded(short_course, tmp_path, request):
    manual = (
        (request.config.rootpath / "docs/adding.md").read_text("utf-8").partition("## A task\n")[2]
    )
    manual = manual.partition("\n## A question\n")[0]
    task, test = (block.partition("```")[0] for block in manual.split("```python\n")[1:])
    shutil.copytree(short_course, tmp_path, dirs_exist_ok=True)
    master = version(tmp_path, "source", NAME)
    answer = "def double(x):\n    ### BEGIN SOLUTION\n    return x + x\n    ### END SOLUTION"
    for suffix, source in ("", answer), ("_test", test):
        marking = master.cells[f"hinge_loss{suffix}"].metadata.nbgrader
        metadata = {"nbgrader": marking | {"grade_id": f"double{suffix}"}}
        master.notebook.cells.append(nbformat.v4.new_code_cell(source, metadata=metadata))
    nbformat.write(master.notebook, tmp_path / "source" / FILE)
    assert "double.py is missing" in grader("init", tmp_path).output
    (tmp_path / "tasks" / NAME / "double.py").write_text(task, encoding="utf-8")
    assert grader("init", tmp_path).exit_code == 0
    submit(tmp_path, "ada", filled_in(tmp_path, NAME, {"double": answer}))
    nbgrader(tmp_path, "autograde", NAME)
    assert marks(tmp_path, "ada", NAME)["double"] == 2
    assert "no loop is needed" in grader("solution", "double", "--course", tmp_path).output


def test_each_course_has_its_own_hidden_cases(course, tmp_path):
    assert grader("init", tmp_path, "-a", "A1").exit_code == 0
    for cases, same in ("visible", True), ("hidden", False):
        one, other = (
            (root / cases / "hinge_loss.json").read_bytes() for root in (course, tmp_path)
        )
        assert (one == other) == same


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-a", "a0"], "Choose from: a1_perceptron"),
        (["-a", "a1", "--points", "margin_width=1"], "no task 'margin_width'"),
        (["--points", "hinge_loss=-1"], "at least 0"),
        (["--points", "hinge_loss=nan"], "at least 0"),
    ],
)
def test_bad_options_make_nothing(options, message, tmp_path):
    result = grader("init", tmp_path / "new", *options)
    assert (result.exit_code > 0, list(tmp_path.iterdir())) == (True, [])
    assert message in result.output


def test_init_refuses_someone_elses_folder(tmp_path):
    (tmp_path / "thesis.tex").touch()
    result = grader("init", tmp_path)
    assert (result.exit_code, [file.name for file in tmp_path.iterdir()]) == (1, ["thesis.tex"])
    assert "new or empty folder" in result.output


def test_a_solution_is_shown_and_explained():
    shown = grader("solution", "hinge_loss").output
    assert "    return np.mean(" in shown
    for words in "falls short of y f = 1", "lecture 01, section 2":
        assert words in shown.replace("\n", " ")
    assert "SOLUTION" not in shown
    assert "One point for each part" in grader("solution", "a1_written").output
    assert "a1_perceptron: linear_scores, hinge_loss" in grader("solution", "hinge").output
