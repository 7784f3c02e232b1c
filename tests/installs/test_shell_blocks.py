"""Every shell block of the manual, typed into a terminal. scenes.py says into which."""

import pytest

from tests.docs.manual import sections_with
from tests.installs.scenes import SCENES

pytestmark = pytest.mark.slow
BEFORE_THE_TOOLS = "README", "learning", "grading", "lms", "sandbox", "exams"
"""These pages come first, while start.py has not yet added the development tools."""
NAMES = sorted(
    (section.name for section in sections_with("sh")),
    key=lambda name: not name.startswith(BEFORE_THE_TOOLS) or "machine" in name,
)


@pytest.mark.parametrize("name", NAMES)
def test_the_commands_work(name, followed):
    followed(name)


def test_every_scene_has_its_section():
    assert set(SCENES) <= set(NAMES)
