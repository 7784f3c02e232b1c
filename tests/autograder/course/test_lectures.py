"""The course's own lectures, what of them reaches a class, and next year's course."""

import json
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from nbgrader.api import Gradebook
from nbgrader.utils import compute_checksum

from autograder.course.handout import write_handout
from autograder.course.lectures import VERSIONS, digest, installed
from autograder.course.material import WIDGET
from autograder.course.people import CLASS
from autograder.course.policy import Policy, read_policy, write_policy
from course_lib._course import contents
from course_lib._course.files import write_whole
from tests.autograder.classroom import A1, add_shortened
from tests.autograder.students import grader

pytestmark = pytest.mark.slow
START, FIRST, SECOND, THIRD = (file.name for file in contents.LECTURES[:4])


@pytest.fixture(scope="module")
def three_lectures(tmp_path_factory):
    folder = tmp_path_factory.mktemp("three lectures")
    add_shortened(folder, A1, ["hinge_loss"], "-l", "0", "-l", "02", "--lecture", THIRD)
    shutil.rmtree(folder / "lectures/reference")
    return folder


@pytest.fixture
def mine(three_lectures, tmp_path):
    return shutil.copytree(three_lectures, tmp_path / "mine")


@pytest.fixture
def installation(tmp_path, monkeypatch):
    """Lectures that a test may edit or upgrade."""
    folder = tmp_path / "installation"
    for name, file in installed().items():
        write_whole(folder / name, file.read_bytes())
    for listed in "LECTURES", "REFERENCE_PAGES":
        moved = [folder / f.relative_to(contents.NOTEBOOKS) for f in getattr(contents, listed)]
        monkeypatch.setattr(contents, listed, moved)
    monkeypatch.setattr(contents, "NOTEBOOKS", folder)
    return folder


def run(*arguments, status=0):
    result = grader(*arguments)
    assert result.exit_code == status, (result.output, result.exception)
    return result.output


def handed_out(course):
    """What the command said, and the files by their path in the handout's notebooks/."""
    said = run("handout", course.parent / "out.zip", "--course", course)
    with zipfile.ZipFile(course.parent / "out.zip") as archive:
        names = {name.removeprefix("svm-course/notebooks/"): name for name in archive.namelist()}
        return said, {place: archive.read(name) for place, name in names.items()}


def add_text(file, text):
    notebook = nbformat.read(file, 4)
    notebook.cells.append(new_markdown_cell(text))
    nbformat.write(notebook, file)


def run_and_save(file):
    """Leaves what JupyterLab would."""
    notebook = nbformat.read(file, 4)
    notebook.metadata.widgets = {"state": "a kernel's"}
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        cell.metadata.pop("jupyter", None)
        cell.execution_count = 99
        cell.outputs.append(new_output("stream", name="stderr", text="/home/prof: a warning"))
        if "interact(draw" in cell.source:
            cell.outputs = [new_output("display_data", {"text/plain": "interactive(children"})]
        if "Lab(" in cell.source or "interact(draw" in cell.source or cell.source.endswith("lab"):
            cell.outputs[0].get("data", {})[WIDGET] = {"model_id": "gone"}
        if cell.source.endswith("progress()"):
            cell.outputs = [new_output("display_data", {"text/markdown": "prof's progress"})]
    notebook.cells.append(new_code_cell())
    nbformat.write(notebook, file)


def snapshot(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def test_every_bundled_lecture_is_a_known_version():
    unknown = [
        name for name, file in installed().items() if digest(file) not in VERSIONS.read_text()
    ]
    assert unknown == [], "Run: python -m tools.versions"


def test_a_course_gets_every_lecture_by_default(short_course):
    assert snapshot(short_course / "lectures") == {
        n: f.read_bytes() for n, f in installed().items()
    }


def test_the_handout_follows_the_folder(mine):
    lectures = mine / "lectures"
    (lectures / SECOND).unlink()
    left = ".ipynb_checkpoints/x.ipynb", "progress.json", "practice.json", "penguins_to_name.csv"
    for name in "my syllabus.pdf", "data/birds.csv", "~$syllabus.docx", *left:
        write_whole(lectures / name, name)
    links = f"[a](my%20syllabus.pdf) [b](../source/{A1}/{A1}.ipynb) ![c](../c.png) `[d](e.f)`"
    add_text(lectures / THIRD, links)
    said, files = handed_out(mine)
    shown = {place for place in files if not place.startswith("svm-course/")}
    assert shown == {START, THIRD, "my syllabus.pdf", "data/birds.csv", f"assignments/{A1}.ipynb"}
    assert [Path(place).name for place in files if "/variants/" in place] == ["03.json"]
    text = nbformat.reads(files[THIRD].decode(), 4).cells[-1].source
    assert text == f"[a](my%20syllabus.pdf) [b](assignments/{A1}.ipynb) c `[d](e.f)`"
    assert "data/birds.csv, my syllabus.pdf." in said
    assert "plain text: ../c.png." in said
    assert b"work through lecture 01." in files[f"assignments/{A1}.ipynb"]
    run("init", mine, "-l", "1")
    assert sorted(file.name for file in lectures.glob("*.ipynb")) == [START, FIRST, THIRD]


def test_an_instructors_run_leaves_no_trace(mine):
    before = handed_out(mine)[1][START]
    run_and_save(mine / "lectures" / START)
    assert handed_out(mine)[1][START] == before
    add_text(mine / "lectures" / START, "Welcome to my class.")
    after = handed_out(mine)[1][START].decode()
    assert "Welcome to my class." in after
    traces = WIDGET, "a kernel's", "/home/prof", "prof's progress", "interactive(children"
    assert [trace for trace in traces if trace in after] == []
    assert after.count('"image/png"') == before.count(b'"image/png"')


def test_an_upgrade_renews_only_what_is_unedited(mine, installation):
    run_and_save(mine / "lectures" / START)
    add_text(mine / "lectures" / SECOND, "My remark.")
    add_text(mine / "lectures" / THIRD, "My remark.")
    for name in START, FIRST, SECOND:
        add_text(installation / name, "Improved.")
    contents.LECTURES.append(shutil.copy(installation / FIRST, installation / "15_new.ipynb"))
    said, files = handed_out(mine)
    assert f"had not edited them: {START}." in said
    assert f"newer versions:\n  {SECOND}\nTo get one" in said
    assert f"init {mine} -l 02\n" in said and f"init {mine} -l 15\n" in said
    assert b"Improved." in files[START] and b"My remark." in files[SECOND]
    assert FIRST not in files and "15_new.ipynb" not in files
    (mine / "lectures" / SECOND).rename(mine / SECOND)
    assert "newer" not in run("init", mine, "-l", "02")
    assert "Improved." in (mine / "lectures" / SECOND).read_text("utf-8")


def test_an_older_course_keeps_the_edits_made_in_its_installation(mine, installation):
    shutil.rmtree(mine / "lectures")
    shutil.rmtree(mine / "hidden/lectures")
    pristine = (installation / FIRST).read_bytes()
    add_text(installation / FIRST, "My remark.")
    write_whole(mine / "lectures/private notes.txt", "From before students got this folder.")
    assert "Rename that folder" in run("handout", mine / "out.zip", "--course", mine, status=1)
    (mine / "lectures").rename(mine / "notes")
    assert "The lectures are now in" in run("init", mine, "-a", "a1")
    (installation / FIRST).write_bytes(pristine)  # as on another machine
    files = handed_out(mine)[1]
    assert b"My remark." in files[FIRST]
    assert installed().keys() <= files.keys()


@pytest.mark.parametrize(
    ("secret", "name", "cause"),
    [
        (f"source/{A1}/{A1}.ipynb", "week 1/x.ipynb", "holds solutions"),
        (f"release/{A1}/{A1}.ipynb", "x.ipynb", "may hold answers"),
        (f"tasks/{A1}/hinge_loss.py", "x.py", "is a copy of"),
        ("hidden/hinge_loss.json", "data/x.json", "is a copy of"),
        ("visible/hinge_loss.json", "midterm/keys/key_A.pdf", "an exam's answers"),
        ("gradebook.db", "x", "is a copy of"),
        ("visible/hinge_loss.json", "assignments/x.json", "among the students' assignments"),
    ],
)
def test_what_is_not_for_students_stops_the_handout(mine, secret, name, cause):
    write_whole(mine / "lectures" / name, (mine / secret).read_bytes())
    assert cause in run("handout", mine / "out.zip", "--course", mine, status=1)
    assert not (mine / "out.zip").exists()


def test_bad_input_is_explained(mine, tmp_path):
    handout = "handout", "--course", mine
    assert "elsewhere" in run(*handout, mine / "lectures/out.zip", status=1)
    printed = new_output("stream", text=(mine / "hidden/seed.txt").read_text())
    nbformat.write(
        new_notebook(cells=[new_code_cell(outputs=[printed])]), mine / "lectures" / START
    )
    assert "the course's seed" in run(*handout, mine / "out.zip", status=1)
    (mine / "lectures" / START).write_text("{")
    assert f"{START} is not a whole" in run(*handout, mine / "out.zip", status=1)
    new = tmp_path / "new"
    assert "no lecture '77'" in run("init", new, "-l", "77", status=1)
    assert "not a course" in run("init", new, "--from", tmp_path / "typo", status=1)
    assert "outside" in run("init", mine / "next", "--from", mine, status=1)
    assert not new.exists()


def test_the_due_date_joins_the_title(mine):
    run("due", "a1", "2027-01-15", "--timezone", "Europe/Paris", "--course", mine)
    write_handout(mine / "out.zip", mine, print)
    content = zipfile.ZipFile(mine / "out.zip").read(f"svm-course/notebooks/assignments/{A1}.ipynb")
    title = nbformat.reads(content.decode(), 4).cells[0]
    assert title.source.endswith(".\n\nDue on Friday, 2027-01-15, at 23:59 (Europe/Paris).")
    assert title.metadata.nbgrader.checksum == compute_checksum(title)


def test_next_year_has_the_material_and_a_new_seed(mine, tmp_path):
    run("init", mine, "--points", "hinge_loss=7")
    add_text(mine / "lectures" / THIRD, "My remark.")
    for name in "lectures/syllabus.md", "questions/own.py", f"source/{A1}/data.csv":
        write_whole(mine / name, "# mine")
    write_policy(mine, policy := Policy("Europe/Paris", 10, 15, 2, {A1: 30}))
    write_whole(mine / CLASS, "id,name\n1,Ann\n")
    run("init", new := tmp_path / "next year", "--from", mine)
    assert (read_policy(new), (new / CLASS).exists()) == (policy, False)
    for part in "source", "tasks", "lectures", "questions":
        assert snapshot(new / part) == snapshot(mine / part)
    for secret in "hidden/seed.txt", "hidden/hinge_loss.json":
        assert (new / secret).read_bytes() != (mine / secret).read_bytes()
    assert "a course already" in run("init", new, "--from", mine, status=1)
    shutil.rmtree(new / "source" / A1)
    run("init", new, "--from", mine, "-a", "a1")
    assert snapshot(new / "source") == snapshot(mine / "source")


def test_two_years_never_share_a_gradebook(mine, tmp_path):
    with (mine / "nbgrader_config.py").open("a") as file:
        file.write(f"c.CourseDirectory.db_url = {json.dumps(f'sqlite:///{mine}/gradebook.db')}\n")
    assert "both courses" in run("init", tmp_path / "next", "--from", mine, status=1)
    assert snapshot(tmp_path / "next") == {}


def test_next_year_from_the_last_release_has_no_students(tmp_path):
    with tarfile.open(Path(__file__).parents[2] / "data/course_2dd47e8.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    before = snapshot(old := tmp_path / "course")
    run("init", new := tmp_path / "next", "--from", old, "-a", "a1")
    assert snapshot(old) == before
    made = {place.partition("/")[0] for place in snapshot(new)} - {".lock", "nbgrader_config.py"}
    assert made == {"source", "tasks", "lectures", "release", "visible", "hidden", "gradebook.db"}
    with Gradebook(f"sqlite:///{new / 'gradebook.db'}", "svm") as book:
        assert (book.students, [(a.name, a.duedate) for a in book.assignments]) == (
            [],
            [(A1, None)],
        )
    assert snapshot(new / "tasks" / A1) == snapshot(old / "tasks" / A1)


def test_the_website_shows_the_course_as_it_is_now(mine, tmp_path):
    for name in START, SECOND, THIRD:
        (mine / "lectures" / name).unlink()
    write_whole(mine / "lectures/syllabus.md", "Bring [the birds](data/birds.csv).")
    write_whole(mine / "lectures/data/birds.csv", "bill,kind")
    withdrawn = {"01_old.html": '<script src="_static/documentation_options.js">', ".buildinfo": ""}
    files = "_downloads/old.pdf", "_notebooks/01_old.ipynb", "_static/practice/variants/01.json"
    withdrawn |= dict.fromkeys([*files, "svm-course.zip"], "")
    for name, text in (withdrawn | {"CNAME": "mine"}).items():
        write_whole(tmp_path / "site" / name, text)
    command = sys.executable, "-m", "tools.website", tmp_path / "site", "--course", mine
    done = subprocess.run(command, cwd=contents.MATERIAL, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    site = snapshot(tmp_path / "site")
    pages = {name for name in site if name.endswith(".html") and not name.startswith("_static")}
    own = {"index.html", "syllabus.html", f"assignments/{A1}.html"}
    assert pages == own | {"search.html", "playground.html"} and not site.keys() & files
    handed_out = zipfile.ZipFile(tmp_path / "site/svm-course.zip").namelist()
    assert [name for name in handed_out if name.endswith(".ipynb")] == [
        f"svm-course/notebooks/assignments/{A1}.ipynb"
    ]
    assert [site[name] for name in site if name.startswith("_downloads")] == [b"bill,kind"]
    assert b'href="syllabus.html"' in site["index.html"] and site["CNAME"] == b"mine"
    assert not any(b"BEGIN SOLUTION" in content for content in site.values())
