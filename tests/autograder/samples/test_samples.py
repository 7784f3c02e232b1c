"""The class that sample-class makes up."""

import csv

import pytest

from autograder.lms import SYSTEMS
from tests.autograder.classroom import FILE, FULL, Classroom, needs_sandbox
from tests.autograder.sheets import marked

pytestmark = pytest.mark.slow
SIZE = 5


@pytest.fixture(scope="module")
def sampled(course, tmp_path_factory):
    room = Classroom(course, tmp_path_factory.mktemp("samples"))
    room.run("sample-class", room.folder, "--students", SIZE)
    room.run("grade", room.folder / "download.zip")
    return room


def marks_in_the_sheet(room, column):
    """Nothing else in it may change."""
    sheets = "--roster", room.folder / "roster.csv", "-o", room.folder / "filled.csv"
    room.run("export", *sheets, "--unmarked-as-zero")
    before, after = (
        list(csv.reader((room.folder / name).read_text("utf-8-sig").splitlines()))
        for name in ("roster.csv", "filled.csv")
    )
    for old, new in zip(before, after, strict=True):
        assert old[:column] + old[column + 1 :] == new[:column] + new[column + 1 :]
    assert after[-1][column] == ""  # who handed in nothing is given no mark
    return [float(row[column]) for row in after[-SIZE - 1 : -1]]


@needs_sandbox
def test_its_students_earn_different_marks(sampled):
    totals = list(sampled.totals().values())
    assert len(set(totals)) > 1
    assert marks_in_the_sheet(sampled, 3) == totals


@pytest.mark.parametrize("lms", SYSTEMS)
def test_it_goes_from_each_download_to_that_grade_sheet(room, lms):
    ids, column = {
        "canvas": ("100{}", 3),
        "moodle": ("100{}", 2),
        "blackboard": ("student00{}", 3),
        "folders": ("student00{}", 2),
    }[lms]
    room.run("sample-class", room.folder, "--students", SIZE, "--lms", lms)
    totals = {ids.format(n): FULL - n / 4 for n in range(1, SIZE + 1)}
    marked(room, room.folder / "download.zip", totals)
    assert marks_in_the_sheet(room, column) == list(totals.values())


@needs_sandbox
@pytest.mark.parametrize("collected", [False, True])
def test_it_never_shares_a_course_with_real_students(sampled, tmp_path, collected):
    room = Classroom(sampled.course, tmp_path)
    room.mark_by_hand("1001", a1_written=4)
    room.run("due", "2027-01-15", "--timezone", "UTC")
    room.run("extend", "1001", "2027-02-01")
    room.run("export", "--roster", sampled.folder / "roster.csv", "--unmarked-as-zero")
    room.run("grade", room.download({"a.txt": b""}, "wrong.zip"), status=1)
    assert len(room.totals()) == SIZE
    student = "ann" if collected else "1001"
    if collected:
        room.hand_in(student, room.work())
    real = [] if collected else [room.download({f"ann_1001_900_{FILE}": room.work()}, "real.zip")]
    assert f"Removed the {SIZE} sample submissions" in room.run("grade", *real)
    assert not [*room.course.rglob("*1002*"), *room.course.glob("exports/*")]
    assert not list(room.course.glob("sheets/*"))
    assert "1001" not in room.run("due")
    assert "the course has real work" in room.run(
        "grade", sampled.folder / "download.zip", status=1
    )
    assert room.totals() == {student: FULL}
    with room.gradebook() as book:
        assert [each.id for each in book.students] == [student]
