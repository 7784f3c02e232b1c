"""The class that sample-class makes up."""

import csv

import pytest

from autograder.lms import SYSTEMS
from autograder.marking.ledger import open_ledger
from autograder.samples.formats import Entry, moodle
from autograder.samples.making import DUE
from tests.autograder.classroom import A1, FILE, FULL, Classroom, needs_sandbox
from tests.autograder.sheets import marked, take
from tests.autograder.students import grader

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
    assert marks_in_the_sheet(sampled, 5) == totals


@pytest.mark.parametrize("lms", SYSTEMS)
def test_it_goes_from_each_download_to_that_grade_sheet(room, lms):
    ids, column = {
        "canvas": ("100{}", 5),
        "moodle": ("100{}", 5),
        "brightspace": ("100{}", 5),
        "blackboard": ("student00{}", 6),
        "folders": ("student00{}", 3),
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


def test_moodle_numbers_the_same_people_afresh_for_each_assignment():
    (_, a1), (_, a2) = (moodle(Entry(3, name, 10, DUE)) for name in ("a1_x", "a2_y"))
    assert {title for title in a1 if a1[title] != a2[title]} == {"Identifier"}
    assert len({Entry(n, "a1_x", 10, DUE).name for n in range(1, 1000)}) == 999


def test_its_times_follow_the_due_date(room):
    room.run("due", "2027-03-01 17:00", "--timezone", "Asia/Tokyo")
    room.run("sample-class", room.folder, "--students", 8, "--lms", "moodle")
    marked(room, room.folder / "download.zip", {str(1000 + n): FULL for n in range(1, 9)})
    room.run("times", room.folder / "roster.csv")
    rows = room.rows()
    assert [n for n in rows if rows[n]["handed_in"] > "2027-03-01 17:01"] == ["1008"]
    assert rows["1001"]["handed_in"] == "2027-03-01 13:53:00 Asia/Tokyo"


@pytest.mark.parametrize("lms", SYSTEMS)
def test_its_sheet_makes_a_class_list_that_knows_whose_all_the_work_is(short_course, tmp_path, lms):
    room = Classroom(short_course, tmp_path)
    room.run("sample-class", room.folder, "--students", 10, "--lms", lms)
    assert grader("class", room.folder / "roster.csv", "--course", room.course).exit_code == 0
    assert take(room, room.folder / "download.zip") == []
    with open_ledger(room.course, A1) as ledger:
        assert not ledger.owners.unknown
        (absent,) = ledger.owners.missing()
        assert absent.name in ("Kofi Mockup", "Mockup, Kofi")
