"""Tasks that are added, removed or mended after work has been graded."""

import nbformat
import pytest
from click.testing import CliRunner
from nbgrader.api import Comment, Grade

from autograder.commands import grading
from autograder.commands.cli import main
from autograder.course import cells
from autograder.marking.fairness import KEPT, settle_lowered
from autograder.marking.ledger import open_ledger
from autograder.marking.result import Result
from autograder.nbgrader_plugins.formgrader import _grade
from course_lib._course.notebook.scoring import Mark
from tests.autograder.classroom import A1, FILE, FULL, LESS_HINGE, Classroom, needs_sandbox
from tests.autograder.students import grader, marks, nbgrader, version

pytestmark = [pytest.mark.slow, needs_sandbox]
TASK = f"tasks/{A1}/hinge_loss.py"
NEARLY = "def hinge_loss(s, y):\n    return np.mean(np.maximum(0, 1 - y * s)) + 5e-7"
BOB = FULL + 3.5


@pytest.fixture(scope="module")
def graded(short_course, tmp_path_factory):
    """ann's hinge_loss is a little off. bob has a hand mark, extra credit and a comment."""
    room = Classroom(short_course, tmp_path_factory.mktemp("graded"))
    room.hand_in("ann", room.work(hinge_loss=NEARLY))
    room.hand_in("bob", room.work(a1_written="Because."))
    room.run("grade")
    room.mark_by_hand("bob", a1_written=3)
    with room.gradebook() as book:
        book.find_grade("descent_step_test", A1, A1, "bob").extra_credit = 0.5
        book.find_comment("descent_step", A1, A1, "bob").manual_comment = "=Neat."
        book.db.commit()
    return room.course


@pytest.fixture
def room(graded, tmp_path):
    return Classroom(graded, tmp_path)


def mend(room):
    room.edit(TASK, "SECTION =", "TOLERANCE = 1e-8\nSECTION =")


def set_points(room, points):
    assert grader("init", room.course, "--points", f"hinge_loss={points}").exit_code == 0


def rows(room):
    with room.gradebook() as book:
        grades = {
            (g.id, g.auto_score, g.manual_score, g.extra_credit) for g in book.db.query(Grade)
        }
        return grades | {(each.id, each.manual_comment) for each in book.db.query(Comment)}


def test_work_from_before_a_task_was_added_waits_for_a_decision(room):
    before, old = rows(room), room.work()
    assert "withheld until you grade again" in room.run("new", "ramp")
    assert before < rows(room) and len(rows(room) - before) == 4
    room.hand_in("cat", old)
    room.hand_in("dan", room.work(ramp=room.blank().cells["ramp"].source))
    assert "ann: ramp was added to the assignment later" in room.run("grade", status=3)
    assert room.totals() == {"ann": None, "bob": None, "cat": None, "dan": FULL}
    room.mark_by_hand("ann", ramp_test=1)
    room.hand_in("cat", room.work())
    room.run("grade", "--added-tasks", "full")
    assert "ramp was missing" not in room.feedback("bob")
    assert "added to the assignment later" in room.run("appeal", "bob", "ramp")
    assert list(_grade(room.course, "a1", "bob")) == [f"bob: {BOB + 2}"]
    assert room.totals() == {"ann": FULL + 1, "bob": BOB + 2, "cat": FULL + 2, "dan": FULL}
    assert "=Neat." in room.feedback("bob")


def test_a_change_of_cells_that_fails_halfway_changes_no_row(room, monkeypatch):
    def full_disk(**_):
        raise OSError(28, "No space left on device")

    before = rows(room)
    with monkeypatch.context() as patched:
        patched.setattr(cells, "Comment", full_disk)
        assert "No space left" in room.run("new", "ramp", status=1)
    assert rows(room) == before
    room.run("grade", "--added-tasks", "zero")
    assert room.totals() == {"ann": FULL, "bob": BOB}
    assert "added to the assignment later" in room.feedback("ann")


def test_a_removal_asks_before_it_discards_what_a_person_gave(room):
    before, master = rows(room), version(room.course, "source", A1)
    assert "has no task 'hinge'" in room.run("remove", "hinge", status=1)
    assert "for bob. Nothing was changed" in room.run("remove", "descent_step", status=1)
    master.notebook.cells.append(nbformat.v4.new_code_cell("hinge_loss(np.ones(1), np.ones(1))"))
    master.notebook.cells.remove(master.cells["descent_step_test"])
    nbformat.write(master.notebook, room.course / "source" / A1 / FILE)
    assert "Other cells of the master use hinge_loss" in room.run("remove", "hinge_loss", status=1)
    assert f"svm-grader remove {A1} descent_step" in room.run("grade", status=1)
    assert rows(room) == before
    room.run("remove", "descent_step", "--discard-marks")
    assert rows(room) < before and len(before - rows(room)) == 4
    shelf = room.course / "removed" / A1 / "1"
    assert {file.name for file in shelf.iterdir()} == {FILE, "descent_step.py", "marks.csv"}
    assert (shelf / "marks.csv").read_text("utf-8-sig").splitlines()[1:] == [
        "bob,descent_step_test,,0.5,",
        "bob,descent_step,,,'=Neat.",
    ]
    assert not list(room.course.glob("*/descent_step.json"))
    nbgrader(room.course, "generate_feedback", A1, "--force")
    room.run("grade")
    assert room.totals() == {"ann": FULL - 3, "bob": FULL}
    assert room.result("ann")["errors"] == []
    ours = marks(room.course, "ann", A1)
    nbgrader(room.course, "autograde", A1, "--force", "--student", "ann")
    assert marks(room.course, "ann", A1) == ours


def test_a_mended_task_lowers_nothing_unasked_and_a_kept_mark_lasts(room):
    mend(room)
    said = room.run("grade", status=3)
    assert "ann: The tests have changed, and this unchanged work would lose marks" in said
    assert "hinge_loss 2 → 0" in said and "--keep-higher or --lower" in said
    assert "Nothing was lowered" in next(_grade(room.course, "a1", "ann"))
    assert marks(room.course, "ann", A1)["hinge_loss"] == 2
    assert room.totals() == {"ann": None, "bob": BOB}
    room.run("grade", "--keep-higher")
    assert room.totals() == {"ann": FULL, "bob": BOB}
    assert f"2 of 2\n    {KEPT} With the new tests, " in room.run("appeal", "ann")
    assert KEPT in room.feedback("ann")
    set_points(room, 5)
    room.run("grade", "--lower")
    assert room.totals()["ann"] == LESS_HINGE + 5
    room.hand_in("ann", room.work(hinge_loss=NEARLY + "  # again"))
    room.run("grade")
    assert room.totals()["ann"] == LESS_HINGE


def test_a_terminal_is_asked_about_marks_that_plain_nbgrader_gave_too(room, monkeypatch):
    (room.course / "results" / A1 / "ann.json").unlink()  # as plain nbgrader leaves it
    mend(room)
    monkeypatch.setattr(grading, "on_a_terminal", lambda: True)
    result = CliRunner().invoke(main, ["grade", "a1", "--course", str(room.course)], "lower\n")
    assert result.exit_code == 0, result.output
    assert "would lose marks (1):\n  ann: hinge_loss 2 → 0\nKeep the higher" in result.output
    assert room.totals() == {"ann": LESS_HINGE, "bob": BOB}


def test_what_was_earned_is_remembered_while_a_task_is_void_or_in_doubt(graded):
    with open_ledger(graded, "a1") as ledger:
        scheme, key = ledger.scheme, "hinge_loss_test"

    def regrade(before, points, mark, by_hand=(), keep=None):
        scheme.questions[key].points = points
        result = Result(tests=before.tests + "+", marks={key: mark})
        return result, settle_lowered(result, before, scheme, set(by_hand), keep)

    passed, failed = Result(marks={key: Mark(2)}), Mark(0, "it is wrong.")
    assert regrade(passed, 1, Mark(1))[1] == ""
    assert regrade(passed, 2, failed, by_hand=[key])[1] == ""
    for points, mark in (0, failed), (2, Mark(None, doubt="It stalled.")):
        between, losses = regrade(passed, points, mark)
        assert losses == ""
        assert regrade(between, 3, failed)[1] == "hinge_loss 3 → 0"
    lowered, _ = regrade(passed, 2, failed, keep=False)
    assert regrade(lowered, 4, failed)[1] == ""
    half, _ = regrade(Result(), 2, partly := Mark(1, "less than full credit."))
    assert regrade(half, 4, partly)[1] == ""
    assert regrade(half, 4, failed, keep=True)[0].marks[key].points == 2
