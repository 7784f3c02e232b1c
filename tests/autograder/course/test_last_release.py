"""A course that the last release graded, with hand marks, extra credit and an extension."""

import csv
import tarfile
from pathlib import Path

import pytest

from tests.autograder.classroom import needs_sandbox
from tests.autograder.students import grader

pytestmark = [pytest.mark.slow, needs_sandbox]


def table(file):
    with file.open(encoding="utf-8", newline="") as text:
        return list(csv.reader(text))


@pytest.mark.parametrize(("name", "status"), [("a1", 3), ("a2", 0)])
def test_it_exports_the_same_file_before_and_after_it_is_graded_again(tmp_path, name, status):
    with tarfile.open(Path(__file__).parents[2] / "data/course_2dd47e8.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    course, out = tmp_path / "course", tmp_path / "marks.csv"
    (then,) = course.glob(f"exports/{name}_*.csv")

    def exported():
        assert grader("export", name, "--course", course, "-o", out).exit_code == status
        rows = table(out)
        assert rows[0][-1] == "comments"  # which that release did not export
        return [row[:-1] for row in rows]

    assert exported() == table(then)
    regraded = grader("grade", name, tmp_path / f"{name}.zip", "--course", course)
    assert regraded.exit_code == status
    assert "unchanged" not in regraded.output  # a stored 0 may have come from a busy machine
    assert exported() == table(then)
