"""A class's handout, unpacked and started as a student would."""

import sys
import zipfile

import nbformat
import pytest

from tests.autograder.classroom import A1, FULL
from tests.autograder.students import filled_in, grader, solution
from tests.installs.using import SCRIPTS, present, run, study

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def handout(course, tmp_path_factory):
    folder = tmp_path_factory.mktemp("étudiant 1")
    assert grader("handout", folder / "out.zip", "--course", course).exit_code == 0
    zipfile.ZipFile(folder / "out.zip").extractall(folder)
    run(sys.executable, "start.py", "check", "--help", cwd=folder / "svm-course")
    return folder / "svm-course"


def test_it_checks_homework_without_the_grader(handout, course):
    nbformat.write(filled_in(course, A1, solution(course, A1)).notebook, handout / "mine.ipynb")
    said = run(sys.executable, "start.py", "check", "mine.ipynb", cwd=handout, check=False)
    assert f"Visible marks: {FULL} / {FULL}" in said, said
    assert "Errors" not in said
    python = handout / ".venv" / SCRIPTS / "python"
    assert "ModuleNotFound" in run(python, "-c", "import autograder", cwd=handout, check=False)
    assert "full project" in run(sys.executable, "start.py", "test", cwd=handout, check=False)


def test_it_studies_and_presents(handout, page):
    svm_course = handout / ".venv" / SCRIPTS / "svm-course"
    study(svm_course, handout / "my-course", page)
    assert (handout / "my-course/reference/glossary.ipynb").exists()
    present(svm_course, handout / "my-course", page)
