import os

# Before NumPy loads. Each core has a test file of its own, so more threads would only queue.
os.environ.setdefault("OMP_NUM_THREADS", "1")

import matplotlib
import pytest
from hypothesis import settings

from tests.autograder.classroom import Classroom
from tests.autograder.students import grader

matplotlib.use("agg")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """CI installs every program, so a skip there means that a test has silently stopped running."""
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"Skipped under CI=true: {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    """A course of a1 alone, moved since it was made to a path with a space and an accent."""
    made = tmp_path_factory.mktemp("grading") / "new"
    result = grader("init", made, "--assignment", "a1")
    assert result.exit_code == 0, result.output
    return made.rename(made.with_name("cours d'été"))


@pytest.fixture
def room(course, tmp_path):
    return Classroom(course, tmp_path)
