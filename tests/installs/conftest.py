"""The installs are made once, by following the manual, and every test here shares them."""

import sys
from contextlib import contextmanager
from functools import cache

import pytest

from tests.browser.conftest import chromium, page  # noqa: F401
from tests.docs.manual import section_named
from tests.installs.scenes import CANNOT_RUN, SCENES, in_the_project
from tests.installs.using import (
    Terminal,
    borrow_bytecode,
    commands_in,
    copy_of_the_project,
    packages_in,
    run,
)


@pytest.fixture(scope="package", autouse=True)
def outside_the_checkout():
    with pytest.MonkeyPatch.context() as patch:
        for name in "PYTHONPATH", "VIRTUAL_ENV":
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(scope="session")
def first_install(tmp_path_factory):
    """A copy of the project that start.py has set up, and the packages that it had then."""
    project = copy_of_the_project(tmp_path_factory.mktemp("élève 1") / "svm")
    run(sys.executable, "start.py", "check", "--help", cwd=project)
    return project, packages_in(borrow_bytecode(project / ".venv"))


@pytest.fixture(scope="session")
def project(first_install):
    return first_install[0]


@pytest.fixture(scope="session")
def followed(project, course, tmp_path_factory):
    """`followed(name)` is the terminal in which a user has typed that section's commands."""

    @cache
    def follow(name):
        section, home = section_named(name), tmp_path_factory.mktemp("chez zoé ")
        terminal = Terminal(project, project / ".venv", home)
        with contextmanager(SCENES.get(name, in_the_project))(terminal, section, course):
            for command in commands_in(section):
                checks = [check for start, check in CANNOT_RUN.items() if command.startswith(start)]
                (checks[0] if checks else Terminal.type)(terminal, command)
        return terminal

    return follow
