"""The real start.py, venv and uv."""

import shutil
import sys

import pytest

from course_lib._course.contents import MATERIAL
from tests.installs.using import run

pytestmark = pytest.mark.slow
PYPROJECT = """
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"

[project]
name = "tiny"
version = "1"
dependencies = ["six"]
optional-dependencies.dev = ["iniconfig"]
"""


def test_installing_once_adding_the_tools_and_recovering(tmp_path):
    project = tmp_path / "my cöurse"
    (project / "tools").mkdir(parents=True)
    (project / "tiny.py").touch()
    for name in "start.py", "constraints.txt":
        shutil.copy(MATERIAL / name, project)

    def start(*arguments, check=True):
        script = ["start.py", *arguments] if arguments else ["-c", "import start; start.install()"]
        return run(sys.executable, *script, cwd=project, check=check)

    def installed(name):
        return list(project.glob(f".venv/[Ll]ib/**/site-packages/{name}"))

    (project / "pyproject.toml").write_text(PYPROJECT)
    (project / ".venv").mkdir()
    (half_made := project / ".venv/half-made").touch()
    assert "Installing" in start()
    assert not half_made.exists()
    assert not installed("iniconfig")
    assert start() == ""

    (six,) = installed("six.py")
    (added_by_learner := six.with_name("added.py")).touch()
    pins = (project / "constraints.txt").read_text()
    (project / "constraints.txt").write_text("this is no pin")
    assert "run start.py again" in start("tools", check=False)
    six.unlink()  # as if that install had been cut short
    (project / "constraints.txt").write_text(pins)
    assert start() == ""  # a failure to add the tools does not keep the course from opening

    assert "development tools" in start("tools")
    assert installed("iniconfig") and six.exists() and added_by_learner.exists()
    assert start("tools") == start() == ""


def test_the_first_start_installs_the_tested_versions_and_no_tools(first_install):
    _, packages = first_install
    assert {"jupyterlab", "nbgrader", "pip"} <= packages.keys()
    assert not packages.keys() & {"uv", "pytest", "mypy", "ruff", "playwright", "sphinx", "dask"}
    pins = (MATERIAL / "constraints.txt").read_text().split()
    assert {name for name, version in packages.items() if f"{name}=={version}" not in pins} <= {
        "svm-course",
        "pip",
    }


def test_a_tool_names_the_command_that_installs_it():
    said = run(sys.executable, "-S", "-m", "tools.screenshots", cwd=MATERIAL, check=False)
    assert said.endswith("Run: python start.py tools\n")
