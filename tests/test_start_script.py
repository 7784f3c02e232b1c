"""start.py, and the rules of the test run."""

import ast
import os
import re
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import start

ROOT = Path(__file__).resolve().parent.parent


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, **options)


def test_an_old_python_is_told_what_to_do():
    ast.parse((ROOT / "start.py").read_text(encoding="utf-8"), feature_version=(3, 5))
    script = "import runpy, sys; sys.version_info = (3, 9, 1); runpy.run_path('start.py')"
    result = run(sys.executable, "-c", script, cwd=ROOT)
    assert result.returncode == 1
    assert "needs Python 3.11 or newer, and this is Python 3.9" in result.stderr


def test_an_unknown_command_gets_the_usage():
    result = run(sys.executable, ROOT / "start.py", "tset")
    assert result.returncode == 1
    assert "python start.py test" in result.stderr


@pytest.mark.parametrize("command", ["", "check", "present", "test", "build", "site", "tools"])
def test_only_a_command_that_needs_the_tools_installs_them(command, monkeypatch):
    asked = []
    monkeypatch.setattr(start, "install", asked.append)
    monkeypatch.setattr(start, "run", lambda *_: 0)
    monkeypatch.setattr(start.signal, "signal", lambda *_: None)
    assert start.main(command.split()) == 0
    assert asked == [command in ("test", "build", "site", "tools")]


def imported_by(package):
    trees = (ast.parse(file.read_bytes()) for file in (ROOT / package).rglob("*.py"))
    modules = set()
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.Import):
            modules |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and not node.level:
            modules.add(node.module)
    homes = packages_distributions()
    tops = {module.partition(".")[0] for module in modules} - {"course_lib", "autograder"}
    return {canonicalize_name(home) for top in tops for home in homes.get(top, [])}


@pytest.mark.slow
def test_an_activated_venv_whose_install_failed_is_made_again(tmp_path):
    for name in "start.py", "pyproject.toml", "constraints.txt":
        shutil.copy(ROOT / name, tmp_path)
    subprocess.check_call([sys.executable, "-m", "venv", "--without-pip", tmp_path / ".venv"])
    code = "import start; start.install_with_uv = lambda *_: 0; start.install()"
    subprocess.check_call([python := tmp_path / ".venv/bin/python", "-c", code], cwd=tmp_path)
    subprocess.check_call([python, "-c", "import pip"])


def test_no_dependency_is_idle_and_a_handout_has_just_those_of_the_library():
    text = (ROOT / "pyproject.toml").read_text("utf-8")
    declared = {Requirement(line).name for line in tomllib.loads(text)["project"]["dependencies"]}
    graders = declared & set(re.findall(r'"([\w-]+).*# grader only', text))
    used_without_an_import = {"argon2-cffi-bindings", "ipykernel", "nbconvert", "tzdata"}
    library = imported_by("course_lib")
    assert graders & library == set()
    assert declared - graders - used_without_an_import - library == set()
    assert graders - used_without_an_import - imported_by("autograder") == set()


@pytest.mark.slow
@pytest.mark.parametrize(("ci", "outcome"), [("true", "1 failed"), ("", "1 skipped")])
def test_a_skip_fails_under_ci(ci, outcome, tmp_path):
    shutil.copy(ROOT / "tests/conftest.py", tmp_path)
    (tmp_path / "test_it.py").write_text("import pytest\ndef test_it(): pytest.skip('missing')")
    assert (
        outcome
        in run(sys.executable, "-m", "pytest", cwd=tmp_path, env=os.environ | {"CI": ci}).stdout
    )
