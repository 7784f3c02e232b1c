"""A user's terminal, and what they do first with an installed course."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from course_lib._course.contents import FIRST_LECTURE, MATERIAL
from tests.browser.hands import number, slide
from tools import browser, slides

UV = sys.executable, "-m", "uv"
PINNED = "--constraint", "constraints.txt"
SCRIPTS = "Scripts" if os.name == "nt" else "bin"
SERVERS = re.compile(r"python start.py($| -| present)|svm-course (lab|present)|jupyter (lab|noteb)")
LEAVES_SOMEONE_OUT = 3


def run(*command, cwd, check=True):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert not check or result.returncode == 0, result.stdout + result.stderr
    return result.stdout + result.stderr


@dataclass
class Terminal:
    """A shell in `folder`, with the environment `venv` activated."""

    folder: Path
    venv: Path
    home: Path
    blanks: dict[str, str] = field(default_factory=dict)
    """What the user puts in place of words such as STUDENT."""
    said: str = ""
    opened: list[str] = field(default_factory=list)
    """Where each server that was started sent the browser."""

    def type(self, line):
        serves = SERVERS.match(line)
        for blank, value in self.blanks.items():
            line = line.replace(blank, value)
        with pytest.MonkeyPatch.context() as patch:
            for name, usual in ("XDG_CACHE_HOME", ".cache"), ("XDG_CONFIG_HOME", ".config"):
                patch.setenv(name, os.environ.get(name, str(Path.home() / usual)))
            patch.setenv("HOME", str(self.home))
            patch.setenv("PATH", str(self.venv / SCRIPTS), prepend=os.pathsep)
            if line.startswith("cd "):
                self.folder = (self.folder / Path(shlex.split(line)[1]).expanduser()).resolve(True)
            elif serves:
                self._serve(line)
            else:
                self._run(line)

    def _run(self, line):
        result = subprocess.run(["sh", "-c", line], cwd=self.folder, capture_output=True, text=True)
        self.said += result.stdout + result.stderr
        fine = (0, LEAVES_SOMEONE_OUT) if re.match("svm-grader (grade|export)", line) else (0,)
        assert result.returncode in fine, f"{line}\n{result.stdout}{result.stderr}"

    def _serve(self, line):
        with (
            browser.serving(["sh", "-c", f'exec {line} "$@"', "-"], self.folder) as address,
            build_opener(HTTPCookieProcessor(), ProxyHandler({})).open(address) as page,
        ):
            self.opened.append(page.url)


def commands_in(section):
    text = "".join(section.code("sh")).replace("\\\n", " ")
    return [command for line in text.splitlines() if (command := line.partition("# ")[0].strip())]


def copy_of_the_project(folder):
    """A repository of the files as they are now, committed or not."""
    shutil.copytree(MATERIAL, folder, ignore=shutil.ignore_patterns(*ignored_by_git(), ".git"))
    git = "git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"
    for step in ["init"], ["add", "."], ["commit", "--message", "The course"]:
        run(*git, *step, cwd=folder)
    return folder


def ignored_by_git():
    return [line.strip("/") for line in (MATERIAL / ".gitignore").read_text().split()]


def environment_for(project, venv):
    """With pip and the project's dependencies, which uv installs many times as fast as pip."""
    run(*UV, "venv", "--python", sys.executable, venv, cwd=project)
    wanted = "pip", "--requirement", "pyproject.toml", *PINNED
    run(*UV, "pip", "install", "--python", venv, *wanted, cwd=project)
    return borrow_bytecode(venv)


def borrow_bytecode(venv):
    """Spares compiling JupyterLab and SciPy again. Python ignores any that does not match."""
    ours = Path(sysconfig.get_path("purelib"))
    for file in ours.rglob("__pycache__/*.pyc"):
        target = venv / file.relative_to(sys.prefix)
        with suppress(FileNotFoundError):  # it lacks that package
            target.parent.mkdir(exist_ok=True)
            shutil.copyfile(file, target)
    return venv


def packages_in(venv):
    listed = run(*UV, "pip", "list", "--quiet", "--format=freeze", "--python", venv, cwd=venv)
    return dict(line.split("==") for line in listed.split())


def study(venv, folder, page):
    folder.mkdir(exist_ok=True)
    with browser.jupyterlab(folder, program=[venv / SCRIPTS / "svm-course"]) as address:
        lab = browser.run_notebook(page, address, FIRST_LECTURE).first
        expect(page.locator("[data-mime-type$='stderr']")).to_have_count(0)
        slide(lab, "γ", 1.1)
        assert number(lab, "training error") == 0


def present(venv, folder, page):
    folder.mkdir(exist_ok=True)
    with slides.presenting(folder, "00", page, program=[venv / SCRIPTS / "svm-course"]):
        expect(page.locator("[data-mime-type$='stderr']")).to_have_count(0)
        lab = page.locator(f"{slides.ON_SCREEN} .svm-lab")
        next(place for place in slides.turn_pages(page) if lab.count())
        slide(lab, "γ", 1.1)
        assert number(lab, "training error") == 0
