"""The installs are made once, by following the manual, and every test here shares them."""

import os
import sys
from contextlib import contextmanager
from functools import cache
from pathlib import Path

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
from tools.website.hosting import hosting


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


@pytest.fixture(scope="session")
def site_folder(request):
    """Built once, by following the manual. To try a site that is built already, set SVM_SITE."""
    if built := os.environ.get("SVM_SITE"):
        return Path(built)
    return request.getfixturevalue("followed")("website: Building it").folder


@pytest.fixture(scope="session")
def site(site_folder):
    """Its address, which is below the host's root and ends in no slash."""
    with hosting(site_folder) as address:
        yield address
