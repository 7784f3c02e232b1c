"""start.py, and the rules of the test run."""

import ast
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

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


def test_requirements_pin_every_declared_dependency():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lines = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    pins = [Requirement(line) for line in lines if "==" in line]
    for wanted in map(
        Requirement, project["dependencies"] + project["optional-dependencies"]["dev"]
    ):
        versions = [next(iter(pin.specifier)).version for pin in pins if pin.name == wanted.name]
        assert versions, wanted
        assert all(version in wanted.specifier for version in versions), wanted


@pytest.mark.slow
@pytest.mark.parametrize(("ci", "outcome"), [("true", "1 failed"), ("", "1 skipped")])
def test_a_skip_fails_under_ci(ci, outcome, tmp_path):
    shutil.copy(ROOT / "tests/conftest.py", tmp_path)
    (tmp_path / "test_it.py").write_text("import pytest\ndef test_it(): pytest.skip('missing')")
    assert (
        outcome
        in run(sys.executable, "-m", "pytest", cwd=tmp_path, env=os.environ | {"CI": ci}).stdout
    )
