"""The wheel, and a git URL, each in a fresh environment at a path with a space and an accent."""

import shutil
import sys

import pytest

from course_lib._course.contents import MATERIAL
from tests.autograder.classroom import A1, FULL, needs_sandbox
from tests.autograder.students import filled_in, marks, solution, submit
from tests.installs.using import SCRIPTS, present, run, study

pytestmark = pytest.mark.slow
UV = sys.executable, "-m", "uv"


def wheel(folder):
    run(*UV, "build", "--wheel", "--out-dir", folder, cwd=MATERIAL)
    (built,) = folder.glob("*.whl")
    return built


def git_url(folder):
    """A repository of the files as they are now, committed or not."""
    source = folder / "source"
    shutil.copytree(MATERIAL, source, ignore=shutil.ignore_patterns(".*", "__pycache__", "site"))
    shutil.copy(MATERIAL / ".gitignore", source)
    git = "git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"
    for step in ["init"], ["add", "."], ["commit", "--message", "The course"]:
        run(*git, *step, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.fixture(scope="module", params=[wheel, git_url])
def commands(request, tmp_path_factory):
    pytest.importorskip("uv", reason="Run: pip install uv")
    scratch, home = tmp_path_factory.mktemp("package"), tmp_path_factory.mktemp("élève 1")
    pins = (MATERIAL / "constraints.txt").read_text("utf-8").splitlines()
    (scratch / "pins.txt").write_text("\n".join(pin for pin in pins if "==" in pin))
    run(*UV, "venv", "--python", sys.executable, "env", cwd=home)
    where = "--python", home / "env", "--constraint", "pins.txt"
    run(*UV, "pip", "install", *where, request.param(scratch), cwd=scratch)
    shutil.rmtree(scratch)
    return home / "env" / SCRIPTS


def test_it_studies(commands, tmp_path, page):
    found = "import course_lib; print(course_lib.__file__)"
    assert "site-packages" in run(commands / "python", "-c", found, cwd=tmp_path)
    study(commands / "svm-course", tmp_path / "mon cours", page)
    assert (tmp_path / "mon cours/reference/refresher.ipynb").exists()


def test_it_presents(commands, tmp_path, page):
    present(commands / "svm-course", tmp_path / "mes diapos é", page)


@needs_sandbox
def test_it_sets_up_a_class_and_grades_it(commands, tmp_path):
    course = tmp_path / "cours d'été"
    run(commands / "svm-grader", "init", course, "--assignment", "a1", cwd=tmp_path)
    run(commands / "svm-grader", "handout", "handout.zip", cwd=course)
    answers = solution(course, A1)
    del answers["a1_written"]
    submit(course, "zoé", filled_in(course, A1, answers))
    run(commands / "svm-grader", "grade", "a1", cwd=course)
    assert sum(filter(None, marks(course, "zoé", A1).values())) == FULL
