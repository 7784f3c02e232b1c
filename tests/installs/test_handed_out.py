"""A class's handout, unpacked and started as its readme says."""

import sys

import pytest

from tests.installs.using import SCRIPTS, packages_in, present, run, study

pytestmark = pytest.mark.slow


@pytest.fixture
def handout(followed):
    return followed("handout_readme").folder


def test_it_has_neither_the_grader_nor_the_tools(handout):
    assert not packages_in(handout / ".venv").keys() & {"nbgrader", "sqlalchemy", "pytest", "uv"}
    assert not list((handout / ".venv" / SCRIPTS).glob("svm-grader*"))
    python = handout / ".venv" / SCRIPTS / "python"
    assert "ModuleNotFound" in run(python, "-c", "import autograder", cwd=handout, check=False)
    assert "full project" in run(sys.executable, "start.py", "test", cwd=handout, check=False)


def test_it_has_all_that_the_library_imports_and_all_that_check_calls_the_courses(handout):
    script = """
import importlib.util, pkgutil, course_lib
for module in pkgutil.walk_packages(course_lib.__path__, "course_lib."):
    importlib.import_module(module.name)
from course_lib._course.own_check import PACKAGES
print([name for name in PACKAGES if not importlib.util.find_spec(name)])
"""
    assert run(handout / ".venv" / SCRIPTS / "python", "-c", script, cwd=handout) == "[]\n"


def test_it_studies_and_presents(handout, page):
    study(handout / ".venv", handout / "my-course", page)
    assert (handout / "my-course/reference/glossary.ipynb").exists()
    present(handout / ".venv", handout / "my-course", page)
