"""From one handout to the next, in the same folder."""

import json
import os
import runpy
import shutil
import subprocess
import sys
import tarfile
import zipfile
from copy import deepcopy
from itertools import count
from pathlib import Path

import nbformat
import pytest
from click.testing import CliRunner
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from nbgrader.utils import compute_checksum

from course_lib import progress
from course_lib._course import cli, contents, report
from course_lib._course.files import EARLIER, in_folder, write_whole
from course_lib._course.handouts import MANIFEST, PENDING, manifest_for, prepare
from course_lib._course.homework.assignment import Assignment, grade_id
from course_lib._course.notebook.rebuild import Rebuilt
from course_lib._course.working_copy import copy_notebooks
from tests.autograder.classroom import hinge, zipped
from tests.autograder.students import grader

A1, LECTURE = "assignments/a1_perceptron.ipynb", "03_linear_svm.ipynb"
SHIPPED, START = contents.NOTEBOOKS, (contents.MATERIAL / "start.py").read_bytes()
FULL = nbformat.read(SHIPPED / A1, 4)
WRITING = "If a<b, then <b>this</b>: ![](attachment:a.png)"
PICTURE = {"a.png": {"image/png": "AAAA"}}
OUTPUT = new_output("stream", text="seen")


def edition(*tasks, **texts):
    kept = "title", "setup", "a1_written", "next_lecture", *tasks
    cells = [deepcopy(cell) for cell in FULL.cells if grade_id(cell).startswith(kept)]
    for cell in cells:
        cell.source = texts.get(grade_id(cell), cell.source)
        cell.metadata.nbgrader.checksum = compute_checksum(cell)
    return nbformat.writes(new_notebook(cells=cells, metadata=FULL.metadata)).encode()


def lecture(text):
    cells = [new_markdown_cell(text, id="a"), new_code_cell("1", id="b")]
    return nbformat.writes(new_notebook(cells=cells)).encode()


FIRST = {
    "start.py": START,
    "course_lib/kept.py": b"1",
    "course_lib/gone/old.py": b"1",
    f"notebooks/{A1}": edition("linear_scores", "hinge_loss"),
    f"notebooks/{LECTURE}": lecture("first"),
    "notebooks/04_noted.ipynb": lecture("first"),
    "notebooks/data/old.csv": b"1",
}
SECOND = {name: content for name, content in FIRST.items() if "old" not in name} | {
    "course_lib/kept.py": b"2",
    f"notebooks/{A1}": edition("hinge_loss", "descent_step"),
    f"notebooks/{LECTURE}": lecture("second"),
    "notebooks/04_noted.ipynb": lecture("second"),
    "notebooks/src/week 2/syllabus.md": b"2",
}


def pack(file, files, seed="1"):
    files = files | manifest_for(files, seed)
    file.write_bytes(zipped({f"svm-course/{name}": each for name, each in files.items()}))
    return file


def snapshot(folder):
    files = (file for file in folder.rglob("*") if file.is_file() and file.suffix != ".partial")
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def cells_of(file):
    return Assignment("", nbformat.read(file, 4)).cells


def sources(file):
    return [cell.source for cell in nbformat.read(file, 4).cells]


def work_on(file):
    work = Assignment("", nbformat.read(file, 4))
    work.cells["hinge_loss"].update(source=hinge(), outputs=[OUTPUT])
    work.cells["linear_scores"].source = "def linear_scores(w, b, X):\n    return X @ w + b"
    work.cells["a1_written"].update(source=WRITING, attachments=PICTURE)
    place = work.notebook.cells.index(work.cells["hinge_loss_test"]) + 1
    work.notebook.cells.insert(place, new_code_cell("mine = 1", outputs=[OUTPUT]))
    nbformat.write(work.notebook, file)


class Student:
    def __init__(self, folder):
        self.folder, self.root = folder, folder / "svm-course"
        self.mine = self.root / "my-course"
        zipfile.ZipFile(pack(folder / "first.zip", FIRST)).extractall(folder)
        copy_notebooks(self.mine)
        work_on(self.mine / A1)
        for name, added in (LECTURE, ""), ("04_noted.ipynb", "my note"):
            notebook = nbformat.read(self.mine / name, 4)
            notebook.cells[1].update(outputs=[OUTPUT], execution_count=1)
            notebook.cells.append(new_code_cell(added))
            nbformat.write(notebook, self.mine / name)
        (self.root / "course_lib/my_own.py").write_text("mine")

    def finish(self):
        runpy.run_path(str(self.root / "start.py"))["finish_update"]()

    def update(self, handout, anyway=False):
        if isinstance(handout, dict):
            handout = pack(self.folder / "new.zip", handout)
        self.finish()
        prepared = prepare(handout, self.root, self.mine, anyway)
        self.finish()
        assert copy_notebooks(self.mine)
        return prepared


@pytest.fixture
def student(tmp_path, monkeypatch):
    monkeypatch.setattr(contents, "NOTEBOOKS", tmp_path / "svm-course/notebooks")
    return Student(tmp_path)


def test_new_material_comes_and_the_students_work_stays(student, capsys):
    before, mine = (student.mine / A1).read_bytes(), student.mine
    student.update(SECOND)
    outside = {n: c for n, c in snapshot(student.root).items() if not n.startswith("my-course")}
    assert outside.pop(MANIFEST) and outside == SECOND | {"course_lib/my_own.py": b"mine"}
    assert not (student.root / "course_lib/gone").exists() and not (mine / "data").exists()
    assert (mine / "src/week 2/syllabus.md").read_text() == "2"
    assert (mine / LECTURE).read_bytes() == lecture("second")
    assert sources(mine / "04_noted.ipynb") == ["first", "1", "my note"]
    assert list(snapshot(mine / EARLIER).values()) == [before]
    assert not [file.name for file in in_folder(mine) if "before" in file.name]  # as graders list

    notebook, cells = nbformat.read(mine / A1, 4), cells_of(mine / A1)
    nbformat.validate(notebook)
    assert [grade_id(cell) or cell.source[:17] for cell in notebook.cells] == [
        *("title", "setup", "**Your answer to ", "def linear_scores"),
        *("hinge_loss_text", "hinge_loss", "hinge_loss_test", "mine = 1"),
        *("descent_step_text", "descent_step_faulty", "descent_step", "descent_step_test"),
        *("a1_written_text", "a1_written", "next_lecture"),
    ]
    assert (cells["hinge_loss"].source, cells["hinge_loss"].outputs) == (hinge(), [OUTPUT])
    assert (cells["a1_written"].source, cells["a1_written"].attachments) == (WRITING, PICTURE)
    assert notebook.cells[7].outputs == [OUTPUT] and "YOUR CODE" in cells["descent_step"].source
    released = Assignment("", nbformat.read(contents.NOTEBOOKS / A1, 4))
    assert Rebuilt(notebook, released).repairs == []
    said = capsys.readouterr().out
    assert "descent_step is new" in said and "linear_scores was removed" in said

    done = snapshot(student.root)
    assert not student.update(student.folder / "new.zip")
    assert snapshot(student.root) == done


def test_a_new_due_date_is_quiet(student, capsys):
    before = nbformat.read(student.mine / A1, 4)
    student.update(FIRST | {f"notebooks/{A1}": edition("linear", "hinge", title="Due Friday")})
    after = nbformat.read(student.mine / A1, 4)
    assert (after.cells[0].source, after.cells[1:]) == ("Due Friday", before.cells[1:])
    assert not (student.mine / EARLIER).exists()
    assert capsys.readouterr().out.endswith("(0 new, 1 updated).\n")


def test_new_starting_code_and_what_was_written_in_odd_places(student):
    work = Assignment("", nbformat.read(student.mine / A1, 4))
    work.cells["setup"].source += "\nimport math"
    work.cells["hinge_loss_text"].source += "\nask on Monday"
    work.cells["a1_written"].source = "YOUR ANSWER HERE"
    work.notebook.cells.insert(-1, new_code_cell("scratch = 2"))
    nbformat.write(work.notebook, student.mine / A1)
    stubs = {"hinge_loss": "def hinge_loss(f, y, c): ...", "a1_written": "WRITE HERE"}
    student.update(FIRST | {f"notebooks/{A1}": edition("linear", "hinge", **stubs)})
    cells, found = cells_of(student.mine / A1), sources(student.mine / A1)
    assert (cells["hinge_loss"].source, cells["a1_written"].source) == (hinge(), "WRITE HERE")
    assert stubs["hinge_loss"] in found[found.index(hinge()) - 1]
    assert {work.cells["setup"].source, work.cells["hinge_loss_text"].source} <= set(found)
    assert "scratch = 2" in found and "import math" not in cells["setup"].source


def test_an_editor_that_saves_the_old_version_over_the_new_loses_nothing(student):
    still_open = Assignment("", nbformat.read(student.mine / A1, 4))
    student.update(SECOND)
    still_open.cells["hinge_loss"].source = hinge("later = 1")
    nbformat.write(still_open.notebook, student.mine / A1)
    copy_notebooks(student.mine)
    cells = cells_of(student.mine / A1)
    assert cells["hinge_loss"].source == hinge("later = 1") and "descent_step" in cells
    assert len(snapshot(student.mine / EARLIER)) == 2


def test_a_folder_of_the_last_release_that_is_moved_into_a_new_handout(tmp_path):
    with tarfile.open(Path(__file__).parents[2] / "data/course_2dd47e8.tar.xz") as archive:
        old = archive.extractfile("course/release/a1_perceptron/a1_perceptron.ipynb").read()
    write_whole(tmp_path / A1, old)
    (tmp_path / contents.RECORD).write_text(json.dumps({"format": 1, "sha256": {A1: "then"}}))
    work_on(tmp_path / A1)
    copy_notebooks(tmp_path)
    cells = nbformat.read(tmp_path / A1, 4).cells
    assert [cell.source for cell in cells if not grade_id(cell)] == ["mine = 1"]
    assert [*filter(None, map(grade_id, cells))] == [*map(grade_id, FULL.cells)]
    assert {hinge(), WRITING} <= {cell.source for cell in cells}
    # A checkout's sources stay behind.
    assert {path.name for path in tmp_path.iterdir() if path.is_dir()} == {
        *("assignments", "reference", EARLIER)
    }


def test_an_unpacked_handout_serves_and_a_changed_file_of_ours_is_kept(student):
    zipfile.ZipFile(pack(student.folder / "new.zip", SECOND)).extractall(student.folder / "safari")
    (student.root / "course_lib/kept.py").write_text("my change")
    student.update(student.folder / "safari")
    assert (student.root / "course_lib/kept.py").read_text() == "2"
    assert b"my change" in snapshot(student.mine / EARLIER).values()


def test_what_is_refused_changes_nothing(student):
    folder = student.folder
    student.update(SECOND)
    whole = pack(folder / "whole.zip", FIRST).read_bytes()
    (folder / "elsewhere").mkdir()
    (student.root / "linked").symlink_to(folder / "elsewhere")
    unsafe = "../x", "/x", "a/../../x", "..\\x", "C:x", "My-Course/x", ".venv/x"
    refused = [
        (pack(folder / "it.zip", {name: b""}).read_bytes(), "may not|whole") for name in unsafe
    ]
    refused += [
        ((folder / "first.zip").read_bytes(), "is older"),
        (pack(folder / "it.zip", FIRST, seed="2").read_bytes(), "another course"),
        (pack(folder / "it.zip", SECOND | {"linked/x": b""}).read_bytes(), "A link leads"),
        (pack(folder / "it.zip", {"course_lib/my_own.py/x": b""}).read_bytes(), "in the way"),
        (whole[:-100], "not a whole handout"),
        (whole[:200] + bytes(50) + whole[250:], "not a whole handout"),
        (zipped({"essay.txt": b""}), "not one handout"),
    ]
    before = snapshot(student.root)
    for content, message in refused:
        (folder / "it.zip").write_bytes(content)
        with pytest.raises(ValueError, match=message):
            student.update(folder / "it.zip")
        assert snapshot(student.root) == before and not (folder / "x").exists()
    student.update(folder / "first.zip", anyway=True)
    assert "return X @ w + b" in cells_of(student.mine / A1)["linear_scores"].source


def test_a_checkout_or_an_installed_package_is_refused(tmp_path):
    result = CliRunner().invoke(cli.main, ["update", str(pack(tmp_path / "it.zip", SECOND))])
    assert result.exit_code == 1 and "git pull" in result.output


def test_a_file_that_windows_holds_open_only_delays_its_update(student, monkeypatch, capsys):
    held, replace = {student.root / "course_lib/kept.py", student.mine / A1}, Path.replace

    def unless_held(path, target):
        if target in held:
            raise PermissionError(13, "Access is denied", str(target))
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", unless_held)
    with pytest.raises(SystemExit, match=r"kept\.py.*\nClose any program"):
        student.update(SECOND)
    held.remove(student.root / "course_lib/kept.py")
    student.finish()
    assert not copy_notebooks(student.mine)
    assert f"{A1}: Access is denied" in capsys.readouterr().out
    held.clear()
    assert copy_notebooks(student.mine) and "descent_step" in cells_of(student.mine / A1)


def killed_at(write, action):
    """Run `action` in a child that dies, with no cleaning up, at this change to the disk."""
    if child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, 9)
        return status == 9
    writes, status = count(), 1

    def watch(event, details):
        writing = event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)
        if (writing or event in ("os.rename", "os.remove", "os.rmdir")) and next(writes) == write:
            if writing:
                os.close(os.open(details[0], details[2]))  # which leaves it empty
            os._exit(9)

    try:
        sys.addaudithook(watch)
        action()
        status = 0
    finally:
        os._exit(status)


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_killed_at_every_write_it_loses_nothing_and_can_be_finished(student):
    def state():
        return snapshot(student.root) | {f"my-course/{A1}": sources(student.mine / A1)}

    start = shutil.copytree(student.root, student.folder / "start")
    handout, before = pack(student.folder / "new.zip", SECOND), state()
    student.update(handout)
    after = state()
    for write in count():
        shutil.rmtree(student.root)
        shutil.copytree(start, student.root)
        if not killed_at(write, lambda: student.update(handout)):
            break
        assert {hinge(), WRITING, "mine = 1"} <= set(sources(student.mine / A1))
        student.finish()  # and then the copy, as a plain start.py does
        copy_notebooks(student.mine)
        assert state() in (before, after), write
        student.update(handout)
        assert state() == after, write
    assert write > 30


@pytest.mark.slow
def test_a_real_handout_through_both_commands(short_course, tmp_path):
    course = shutil.copytree(short_course, tmp_path / "course")
    assert grader("handout", tmp_path / "real.zip", "--course", course).exit_code == 0
    with zipfile.ZipFile(tmp_path / "real.zip") as archive:
        real = {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}
    real.pop(MANIFEST, None)
    first = real | {f"notebooks/{A1}": edition("linear_scores", "hinge_loss")}
    zipfile.ZipFile(pack(tmp_path / "first.zip", first)).extractall(tmp_path)
    root, mine = tmp_path / "svm-course", tmp_path / "svm-course/my-course"

    def run(*arguments, status=0):
        done = subprocess.run([sys.executable, *arguments], cwd=root, capture_output=True)
        assert done.returncode == status, done.stderr.decode()
        return (done.stdout + done.stderr).decode()

    # In place of an install, which start.py must not find a reason to repeat.
    start = runpy.run_path(str(root / "start.py"))
    write_whole(start["PYTHON"], f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')
    start["PYTHON"].chmod(0o755)
    start["STAMP"].write_text(start["fingerprint"]())
    command = "-m", "course_lib._course.cli"
    run(*command, "copy", mine)
    work_on(mine / A1)
    shutil.copy(mine / A1, stale := tmp_path / "a1_perceptron.ipynb")

    real["pyproject.toml"] += b"\n# Only a comment.\n"
    said = run("start.py", "update", pack(tmp_path / "second.zip", real))
    assert "descent_step is new" in said and "Installing" not in said
    said = run(*command, "check", stale, status=1)
    assert "earlier version" in said and "lacks the task descent_step" in said
    assert "amaged" not in said
    assert "set aside" in run(*command, "check", *(mine / EARLIER).iterdir(), status=1)

    real["notebooks/syllabus.md"] = b"Week 3"
    run(*command, "update", pack(tmp_path / "third.zip", real))
    assert (mine / "syllabus.md").read_text() == "Week 3"

    real["constraints.txt"] += b"six==1.0\n"
    prepare(pack(tmp_path / "fourth.zip", real), root, mine, False)
    assert "cut short" in run(*command, "copy", mine, status=1)
    start["finish_update"]()
    assert not start["installed"]() and not (root / PENDING).exists()


def test_a_handout_with_few_lectures_or_none(tmp_path, monkeypatch):
    launched = []
    monkeypatch.setattr(cli, "_launch", lambda *arguments: launched.append(arguments[1]))
    for lectures in [SHIPPED / LECTURE], []:
        for module in cli, report:
            monkeypatch.setattr(module, "LECTURES", lectures)
        assert CliRunner().invoke(cli.main, ["lab", str(tmp_path)]).exit_code == 0
        assert progress(tmp_path).data.count("#Practice") == len(lectures)
        assert "There is no lecture 07" in CliRunner().invoke(cli.main, ["present", "07"]).output
    assert launched == [LECTURE, ""]


def test_an_instructors_lecture_is_presented_where_it_is(tmp_path, monkeypatch):
    launched = []
    monkeypatch.setattr(cli, "_launch", lambda *arguments: launched.append(arguments[:2]))
    write_whole(tmp_path / "hidden/seed.txt", "1")
    write_whole(tmp_path / "lectures/07_mine.ipynb", lecture("mine"))
    before = snapshot(tmp_path)
    CliRunner().invoke(cli.main, ["present", "7", str(tmp_path)])
    monkeypatch.chdir(tmp_path)
    CliRunner().invoke(cli.main, ["present", "07", "--no-browser"])
    assert launched == [(tmp_path / "lectures", "07_mine.ipynb")] * 2
    assert snapshot(tmp_path) == before
