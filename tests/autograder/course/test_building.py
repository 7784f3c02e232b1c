"""A course stays whole and current, whatever is edited and wherever a command is cut short."""

import errno
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import nbformat
import pytest

from autograder.course import building
from autograder.course.folder import ASSIGNMENTS, assignment_names, files_in
from autograder.course.making import init_course
from autograder.marking.ledger import open_ledger
from tests.autograder.classroom import (
    A1,
    FILE,
    FULL,
    SUMMED,
    Classroom,
    add_shortened,
    needs_sandbox,
)
from tests.autograder.students import filled_in, grader, nbgrader, submit, version

pytestmark = pytest.mark.slow
A2 = "a2_linear_svm"
MASTER, TASK = f"source/{A1}/{FILE}", f"tasks/{A1}/hinge_loss.py"
GENERATED = "release", "visible", "hidden"


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    """Graded by version 0.1.0, with a1 and a2."""
    with tarfile.open(Path(__file__).parents[2] / "data/course_2dd47e8.tar.xz") as archive:
        archive.extractall(folder := tmp_path_factory.mktemp("stored"), filter="data")
    return folder / "course"


@pytest.fixture
def room(short_course, tmp_path):
    return Classroom(short_course, tmp_path)


@pytest.fixture(scope="module")
def two_graded(short_course, tmp_path_factory):
    room = Classroom(short_course, tmp_path_factory.mktemp("graded"))
    add_shortened(room.course, A2, ["slacks"])
    room.hand_in("ann", room.work(hinge_loss=SUMMED))
    submit(room.course, "ann", filled_in(room.course, A2, {}))
    for name in A1, A2:
        assert grader("grade", name, "--no-sandbox", "--course", room.course).exit_code == 0
    return room.course


@pytest.fixture
def old(stored, tmp_path):
    return Classroom(stored, tmp_path)


@pytest.fixture
def graded(two_graded, tmp_path):
    return Classroom(two_graded, tmp_path)


def contents(course, *folders):
    return {
        f"{folder}/{name}": file.read_bytes()
        for folder in folders
        for name, file in files_in(course / folder).items()
    }


def handed_out(room, name):
    result = grader("handout", room.folder / "out.zip", "--course", room.course)
    assert result.exit_code == 0, result.output
    with zipfile.ZipFile(room.folder / "out.zip") as archive:
        return archive.read(f"svm-course/{name}").decode()


def one_line(result):
    assert isinstance(result.exception, SystemExit), result.exception
    assert (result.exit_code, result.output.count("\n")) == (1, 1), result.output
    return result.output


def with_cells(change):
    def edit(room):
        master = version(room.course, "source", A1)
        change(master.notebook.cells, master.cells)
        nbformat.write(master.notebook, room.course / MASTER)

    return edit


def read_only(name):
    kind = {"grade": False, "solution": False, "locked": True, "schema_version": 3}
    return nbformat.v4.new_markdown_cell("Note.", metadata={"nbgrader": kind | {"grade_id": name}})


def test_a_handout_has_the_latest_edits(room):
    room.edit(MASTER, "three hours", "three days")
    assert "three days" in handed_out(room, f"notebooks/assignments/{FILE}")
    room.edit(TASK, "it ignores y", "y is missing")
    assert "y is missing" in handed_out(room, "course_lib/_course/checking/cases/hinge_loss.json")


@pytest.mark.parametrize(
    "lost", ["release", "visible/hinge_loss.json", "hidden/hinge_loss.json", "gradebook.db"]
)
def test_what_was_generated_comes_back_if_it_is_lost(room, lost):
    before = contents(room.course, *GENERATED)
    (room.course / lost).rename(room.folder / "bin")
    with open_ledger(room.course, "a1"):
        assert contents(room.course, *GENERATED) == before
    assert room.points("hinge_loss") == 2


def test_answers_saved_in_the_student_version_are_not_handed_out(room):
    (room.course / "release" / A1 / FILE).write_bytes(bytes(room.work()))
    assert "BEGIN SOLUTION" not in handed_out(room, f"notebooks/assignments/{FILE}")


def test_an_unchanged_course_is_not_built_again(room, monkeypatch):
    (checkpoints := room.course / "source" / A1 / ".ipynb_checkpoints").mkdir()
    shutil.copy(room.course / MASTER, checkpoints)
    monkeypatch.delattr(building, "Generator")
    with open_ledger(room.course, "a1") as ledger:
        assert ledger.name == A1
    assert grader("init", room.course, "-a", "a1").exit_code == 0
    assert "Generator" in one_line(grader("init", room.course))  # which builds all afresh


OTHER_LABELS = """
def hidden_inputs(random):
    yield from inputs(random)
    yield np.array([-5.0]), np.array([7])
def hinge_loss(scores, y):
    return np.maximum(0, 1 - np.sign(y) * scores).mean()
"""
BAD_EDITS = {
    "a task that does not run": (lambda room: room.edit(TASK, "def ", "def def "), "SyntaxError"),
    "a task that is gone": (lambda room: (room.course / TASK).unlink(), "hinge_loss.py is missing"),
    "a task that is there twice": (
        lambda room: shutil.copy(room.course / TASK, room.course / "tasks/x"),
        "Two tasks have one name",
    ),
    "a master cut short": (lambda room: room.edit(MASTER, "{", ""), "not a whole Jupyter notebook"),
    "a solution with no end": (
        lambda room: room.edit(MASTER, "### END SOLUTION", ""),
        "no end solution statement",
    ),
    "a task that the master's solution fails": (
        lambda room: room.edit(TASK, "return np.maximum(0, 1 -", "return np.maximum(0, 2 -"),
        "own solution fails hinge_loss_test",
    ),
    "a task that it fails on the hidden cases alone": (
        lambda room: room.edit(TASK, "def inputs(", OTHER_LABELS + "def inputs("),
        "On the hidden ones",
    ),
    "a slip in the master's solution": (
        lambda room: room.edit(MASTER, "return np.mean(", "return np.sum("),
        "own solution fails hinge_loss_test: it returns the sum",
    ),
    "a test that is not Python": (
        lambda room: room.edit(MASTER, "check_hidden(", "check_hidden(("),
        "is not valid Python",
    ),
    "a hidden check that is not hidden": (
        lambda room: [room.edit(MASTER, f"### {end} HIDDEN TESTS", "") for end in ("BEGIN", "END")],
        "linear_scores_test has a check_hidden outside",
    ),
    "one ID twice": (
        with_cells(lambda cells, _: cells.append(read_only("title"))),
        "Duplicate grade id: title",
    ),
    "a cell removed": (
        with_cells(lambda cells, named: cells.remove(named["a1_written"])),
        "for: a1_written.",
    ),
}


@pytest.mark.parametrize("edit", BAD_EDITS)
def test_a_bad_edit_gets_one_line_and_harms_nothing(graded, edit):
    (graded.course / "tasks/x").mkdir()
    change, words = BAD_EDITS[edit]
    totals, sources = graded.totals(), contents(graded.course, "source", "tasks")
    kept = contents(graded.course, "release", "visible", "results")
    change(graded)
    for command in ("export", "a1"), ("handout", graded.folder / "out.zip"):
        said = one_line(grader(*command, "--course", graded.course))
        assert said.startswith(f"Error: {A1}: ")
        assert words in said
    assert not (graded.folder / "out.zip").exists()
    assert grader("export", "a2", "--course", graded.course).exit_code == 0
    assert grader("solution", "slacks", "--course", graded.course).exit_code == 0
    assert contents(graded.course, "release", "visible", "results") == kept
    shutil.rmtree(graded.course / "tasks/x")
    for name, content in sources.items():
        (graded.course / name).write_bytes(content)
    assert graded.totals() == totals


def test_a_task_that_the_master_fails_grades_nobody_until_it_is_voided(room):
    room.hand_in("ann", room.work())
    room.edit(MASTER, "return np.mean(", "return np.sum(")
    assert "own solution fails" in room.run("grade", "--no-sandbox", status=1)
    assert not (room.course / "results").exists()
    assert grader("init", room.course, "--points", "hinge_loss=0").exit_code == 0
    assert room.points("hinge_loss") == 0


def test_the_masters_solution_may_use_the_files_beside_it(room):
    room.edit(MASTER, "return np.mean(", "return float(open('one.txt').read()) * np.mean(")
    (room.course / "source" / A1 / "one.txt").write_text("1")
    assert handed_out(room, "notebooks/assignments/one.txt") == "1"
    (room.course / "source" / A1 / "one.txt").write_text("2")
    assert "own solution fails hinge_loss_test" in room.run("export", status=1)


def test_init_builds_the_other_assignments_after_a_bad_one(graded):
    graded.edit(MASTER, "{", "")
    assert A1 in one_line(grader("init", graded.course, "--points", "slacks=7"))
    assert version(graded.course, "release", A2).points["slacks"] == 7


def test_cells_may_come_and_go_until_work_is_graded(room):
    with_cells(lambda cells, named: cells.remove(named["a1_written"]))(room)
    with_cells(lambda cells, _: cells.append(read_only("note")))(room)
    with open_ledger(room.course, "a1"), room.gradebook() as book:
        saved = [cell.name for cell in book.find_notebook(A1, A1).source_cells]
    assert set(saved) == set(version(room.course, "source", A1).cells)


def test_a_cell_with_no_id_may_be_added_after_grading(graded):
    totals = graded.totals()
    with_cells(lambda cells, _: cells.append(nbformat.v4.new_markdown_cell("Good luck!")))(graded)
    assert "Good luck!" in handed_out(graded, f"notebooks/assignments/{FILE}")
    assert graded.totals() == totals


def test_a_course_of_the_last_release_keeps_its_cases_and_marks(old, monkeypatch):
    monkeypatch.delattr(building, "record")  # another processor would record other last digits
    cases = contents(old.course, "visible", "release")
    for name, status in (A1, 3), (A2, 0):
        sheet = old.course / "exports" / f"{name}.csv"
        before = sheet.read_bytes()
        sheet.unlink()
        assert grader("export", name, "--course", old.course).exit_code == status
        rows = [row.rpartition(b",") for row in sheet.read_bytes().split(b"\r\n")]
        assert [row[0] for row in rows] == before.split(b"\r\n")
        comments = [b"comments", *[b"a1_written: Part (c) is **thin**."] * (name == A1)]
        assert [row[2] for row in rows if row[2]] == comments
    assert contents(old.course, "visible", "release") == cases


def test_marks_that_the_last_release_kept_outside_a_path_with_a_question_mark_are_found(old):
    old.course = old.course.rename(old.folder / "svm? yes")
    (old.course / "gradebook.db").rename(old.folder / "svm")
    assert old.totals() == {"ann": 26.5, "bob": 21.6, "cat": 23, "dan": 8, "eve": None}
    assert (old.course / "gradebook.db").exists()


def test_an_edit_made_under_the_last_release_is_noticed(old):
    old.edit(TASK, "it ignores y", "y is missing")
    assert "y is missing" in handed_out(old, "course_lib/_course/checking/cases/hinge_loss.json")


def test_nbgraders_settings_reach_the_student_version(room):
    with (room.course / "nbgrader_config.py").open("a") as file:
        file.write('c.IncludeHeaderFooter.header = "source/header.ipynb"\n')
    header = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell("Work alone.")])
    nbformat.write(header, room.course / "source/header.ipynb")
    ours = handed_out(room, f"notebooks/assignments/{FILE}")
    assert "Work alone." in ours
    nbgrader(room.course, "generate_assignment", A1, "--force")
    assert (room.course / "release" / A1 / FILE).read_text("utf-8") == ours
    room.edit("source/header.ipynb", "alone", "in pairs")
    assert "Work in pairs." in handed_out(room, f"notebooks/assignments/{FILE}")


@pytest.mark.parametrize("writes", [0, 1, 2, 20, 45])
def test_init_goes_on_after_a_full_disk(writes, tmp_path, monkeypatch):
    room, write = iter(range(writes)), Path.write_bytes

    def until_full(file, content):
        if next(room, None) is None:
            write(file, content[:3])
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return write(file, content)

    with monkeypatch.context() as full:
        full.setattr(Path, "write_bytes", until_full)
        assert "No space left" in one_line(grader("init", tmp_path))
    monkeypatch.setattr("autograder.course.making.build", lambda *_: None)  # slow, for all seven
    names = [master.name for master in init_course(tmp_path)]
    assert names == assignment_names(ASSIGNMENTS)
    assert len(contents(tmp_path, "source", "tasks")) == len(files_in(ASSIGNMENTS))


@pytest.mark.skipif(sys.platform == "win32", reason="needs ulimit")
def test_a_gradebook_that_cannot_grow_gets_one_line_and_is_finished_later(room):
    course, built = room.course, contents(room.course, "release", "visible")
    (course / "gradebook.db").unlink()
    command = [sys.executable, "-B", "-m", "autograder.commands.cli", "init", course, "-a", "a1"]
    limited = ["bash", "-c", 'ulimit -f 60; exec "$@"', "bash", *command]
    result = subprocess.run(limited, capture_output=True, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1), result.stderr
    assert "The gradebook cannot be used" in result.stderr
    assert grader("init", course, "-a", "a1").exit_code == 0
    assert contents(course, "release", "visible") == built
    assert room.points("hinge_loss") == 2
    nbgrader(course, "db", "upgrade")


def test_a_swap_that_is_cut_short_is_finished_by_the_next_command(room, monkeypatch):
    def move_the_old_version_alone(source, target):
        source.rename(target) if source.is_dir() else sys.exit(9)

    room.edit(MASTER, "three hours", "three days")
    with monkeypatch.context() as killed:
        killed.setattr(shutil, "move", move_the_old_version_alone)
        assert grader("handout", room.folder / "out.zip", "--course", room.course).exit_code == 9
    room.edit(MASTER, "three days", "three hours")
    assert "three hours" in handed_out(room, f"notebooks/assignments/{FILE}")
    with room.gradebook() as book:
        assert "three hours" in book.find_source_cell("title", A1, A1).source


@needs_sandbox
def test_a_path_may_look_like_a_url_or_a_pattern(room):
    room.course = room.folder / "svm%20class? [2027] #1"
    assert grader("init", room.course, "-a", "a1").exit_code == 0
    room.hand_in("ann", room.work())
    room.run("grade")
    assert room.totals() == {"ann": FULL}
    assert "gradebook.db" in {file.name for file in room.course.iterdir()}
    assert {file.name for file in room.folder.iterdir()} == {"cours d'été", room.course.name}


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (["autograder.commands.cli", "solution", "line_from_alpha"], r"because \u03b1 is signed"),
        (["course_lib._course.cli", "check", ASSIGNMENTS / A1 / FILE], r"\u2713 hinge_loss"),
    ],
)
def test_output_may_be_redirected_under_a_code_page(command, words, tmp_path):
    command = [shutil.copy(each, tmp_path) if isinstance(each, Path) else each for each in command]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    result = subprocess.run([sys.executable, "-m", *command], capture_output=True, env=environment)
    assert result.stderr == b""
    assert words in result.stdout.decode("cp1252")


def test_a_master_that_an_older_jupyter_saved_without_cell_ids_builds(room):
    master = nbformat.read(file := room.course / "source" / A1 / FILE, 4)
    master.cells.append(nbformat.v4.new_markdown_cell("Due on Friday."))
    master.nbformat_minor = 4
    for cell in master.cells:
        del cell["id"]
    nbformat.write(master, file)
    room.run("due")
    assert "Due on Friday." in (room.course / "release" / A1 / FILE).read_text("utf-8")


def test_after_grading_a_master_may_gain_an_unlocked_cell_and_another_kernel(graded):
    totals, note = graded.totals(), read_only("note")
    note.metadata.nbgrader.locked = False
    with_cells(lambda cells, _: cells.append(note))(graded)
    graded.edit(f"source/{A1}/{FILE}", '"name": "python3"', '"name": "svm"')
    graded.run("grade")
    assert graded.totals() == totals
    with graded.gradebook() as book:
        assert '"svm"' in book.find_notebook(A1, A1).kernelspec
