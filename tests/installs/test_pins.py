"""constraints.txt, against the package index."""

import shutil
import sys

import pytest

from course_lib._course.contents import MATERIAL
from tests.docs.manual import section_named
from tests.installs.using import UV, commands_in, run

pytestmark = pytest.mark.slow
RENEW = commands_in(section_named("architecture: Dependencies"))[0].removesuffix(" --upgrade")
PINS_ALONE = "--no-deps", "--offline", "--python", sys.executable
PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
SYSTEMS = [
    "x86_64-pc-windows-msvc",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
]


@pytest.fixture(scope="module")
def needed(tmp_path_factory):
    """The pins as the manual's command writes them, when it is not told to upgrade."""
    folder = tmp_path_factory.mktemp("pins")
    for name in "pyproject.toml", "constraints.txt":
        shutil.copy(MATERIAL / name, folder)
    run(*UV, *RENEW.split()[1:], cwd=folder)
    return (folder / "constraints.txt").read_text()


def test_the_pins_are_those_of_the_declared_dependencies(needed):
    assert (MATERIAL / "constraints.txt").read_text() == needed, f"Run: {RENEW}"


@pytest.mark.usefixtures("needed")  # which has left the index's lists of files in uv's cache
@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("python", PYTHONS)
def test_every_pin_has_a_wheel(python, system):
    there = "--python-version", python, "--python-platform", system, "--only-binary", ":all:"
    run(*UV, "pip", "compile", "constraints.txt", *PINS_ALONE, *there, cwd=MATERIAL)
