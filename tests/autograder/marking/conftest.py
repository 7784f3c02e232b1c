import pytest

from tests.autograder.classroom import Classroom


@pytest.fixture
def room(short_course, tmp_path):
    """What becomes of a mark does not depend on how many tasks there are."""
    return Classroom(short_course, tmp_path)
