"""Groups, slip days, comments and totals, over two assignments."""

import csv
import tarfile
from pathlib import Path

import pytest
from nbformat.v4 import new_notebook
from nbgrader.preprocessors import AssignLatePenalties

from autograder.course.opening import open_course
from autograder.course.policy import due_sentence
from autograder.marking.ledger import open_ledger
from autograder.nbgrader_plugins import QuotedCsv
from tests.autograder.classroom import A1, FILE, Classroom, add_shortened
from tests.autograder.sheets import fill, marked
from tests.autograder.students import grader

pytestmark = pytest.mark.slow
A2 = "a2_linear_svm"
CLASS = "ID,Name,Team\nann,Ann Lee,P\nbob,Bob Roe,P\ncat,Cat Poe,\n"


@pytest.fixture(scope="module")
def two(short_course, tmp_path_factory):
    course = Classroom(short_course, tmp_path_factory.mktemp("two")).course
    add_shortened(course, A2, ["slacks"], "--points=slacks=10", "--points=a2_written=0")
    return course


@pytest.fixture
def room(two, tmp_path):
    return Classroom(two, tmp_path)


def run(room, *arguments, status=0):
    result = grader(*arguments, "--course", room.course)
    if not isinstance(result.exception, SystemExit | None):
        raise result.exception
    assert result.exit_code == status, result.output
    return result.output


def enroll(room, text, *options, status=0):
    (roster := room.folder / "people.csv").write_text(text, "utf-8")
    return run(room, "class", roster, *options, status=status)


def hand_in(room, name, student, time):
    """With full marks, as nbgrader autograde would leave it."""
    (folder := room.course / "submitted" / student / name).mkdir(parents=True, exist_ok=True)
    (folder / "timestamp.txt").write_text(time)
    with room.gradebook() as book, book.db.no_autoflush:
        book.update_or_create_student(student)
        for grade in book.update_or_create_submission(name, student).notebooks[0].grades:
            grade.auto_score, grade.needs_manual_grade = grade.max_score, False
        book.db.commit()


def table(file):
    with file.open(encoding="utf-8-sig", newline="") as text:
        return list(csv.reader(text))[1:]


def totals(room, *options, status=0):
    run(room, "totals", *options, status=status)
    return {row[0]: row[3:-1] for row in table(room.course / "exports/totals.csv")}


def from_nbgrader(room):
    with open_course(room.course) as course:
        config = course.config
    with room.gradebook() as book:
        QuotedCsv(config=config, to=str(room.folder / "grades.csv")).export(book)
    return {(row[0][:2], row[3]): row[9] for row in table(room.folder / "grades.csv")}


def test_a_canvas_groups_mark_reaches_each_member_everywhere(room):
    sheet = "Student,ID,Section,a1 (9)\nPoints Possible,,,27\nAnn,1,A,{0}\nBob,2,A,{0}\nCat,3,A,\n"
    marked(room, room.download({f"pair_2_900_{FILE}": b"{}"}), {"2": 20})
    assert "may be a group's" in enroll(room, sheet.format(""), status=3)
    assert totals(room, status=3) == {who: ["", ""] for who in "123"}
    enroll(room, "name,canvas_user_id,group_name\nAnn,1,pair\nBob,2,pair\n", "--groups", "a1")
    said, filled = fill(room, sheet.format(""), status=0)
    assert filled == sheet.format(20)
    assert "Handed in nothing (1):\n  3 (Cat)" in said
    assert room.totals() == {"1": 20, "2": 20, "3": None}
    assert totals(room) == {"1": ["20", "74.07"], "2": ["20", "74.07"], "3": ["0", "0"]}
    scores = from_nbgrader(room)
    assert [scores["a1", who] for who in "123"] == ["20.0", "20.0", "0.0"]


def test_a_moodle_partner_gets_the_mark_and_comments_spare_the_instructors_own(room):
    def comment(text):
        with room.gradebook() as book:
            book.find_comment("a1_written", A1, A1, "41").manual_comment = text
            book.db.commit()

    sheet = (
        "Identifier,Full name,Status,Grade,Maximum Grade,Feedback comments\n"
        "Participant 41,Ann Lee,Submitted,{0},27,{1}\nParticipant 42,Bob Roe,None,{0},27,{2}\n"
    )
    marked(room, room.download({f"Ann Lee_41_assignsubmission_file/{FILE}": b"{}"}), {"41": 20})
    enroll(room, CLASS, "--groups", "a1")
    comment("=x<y")
    said, filled = fill(room, sheet.format("", "", "See me"), status=0)
    assert filled == sheet.format(20, "<p>a1_written: =x&lt;y</p>", "See me")
    assert "Row 3 holds a comment that svm-grader did not write" in said
    assert room.rows()["bob"]["comments"] == "a1_written: =x<y"
    comment(None)
    assert fill(room, filled, status=0)[1] == sheet.format(20, "", "See me")
    another = sheet.replace("t 4", "t 5").format("", "", "")
    assert fill(room, another)[1] == another


def test_slip_days_go_by_due_date_whatever_is_graded_first(room):
    assert "needs a class list" in run(room, "policy", "--slip-days", 2, status=1)
    enroll(room, CLASS)
    run(room, "policy", "--timezone", "UTC", "--penalty", 10, "--grace", 15, "--slip-days", 2)
    run(room, "due", "a2", "2020-01-10")  # so the order is not that of the names
    run(room, "due", "a1", "2020-01-20")
    for student in "ann", "bob", "cat":
        hand_in(room, A1, student, "2020-01-22 12:00")
    assert f"slip days depend on {A2}" in room.run("export", status=3)
    for student, time in ("ann", "11 00:14"), ("bob", "11 00:15"), ("cat", "13 12:00"):
        hand_in(room, A2, student, f"2020-01-{time}")
    expected = {"ann": ["27", "10"], "bob": ["24.3", "10"], "cat": ["21.6", "9"]}
    assert {who: row[:2] for who, row in totals(room).items()} == expected
    with open_ledger(room.course, A1) as ledger:
        assert ledger.standing("bob").late_note == "It used 1 slip day, which leaves 0."
        sentence = due_sentence(room.course, A1, ledger.due)
    assert sentence.startswith("Due on Monday, 2020-01-20, at 23:59 (UTC). Late work loses 10%")

    assert "no 'dan' in the class list" in room.run("extend", "dan", "2020-01-30", status=1)
    assert "cat (Cat Poe): the penalty is waived" in run(
        room, "extend", "a2", "Poe, Cat", "--waive"
    )
    run(room, "extend", "a2", "BOB", "2020-01-11")
    assert {row[2] for row in totals(room).values()} == {"100"}
    run(room, "extend", "a2", "bob", "none")
    with open_course(room.course) as course:  # the step of nbgrader autograde, on its own
        step, url = AssignLatePenalties(config=course.config), course.config.CourseDirectory.db_url
        for student, penalty in ("bob", 2.7), ("cat", 0):
            who = {"notebook": A1, "assignment": A1, "student": student, "db_url": url}
            step.preprocess(new_notebook(), {"nbgrader": who})
            assert course.gradebook.find_submission(A1, student).late_submission_penalty == penalty
    hand_in(room, A2, "ann", "soon")
    assert totals(room, status=3)["ann"] == ["", "", ""]


def test_totals_are_weighted_and_a_mark_that_is_not_final_leaves_none(room):
    enroll(room, CLASS, "--groups", "a2")
    run(room, "policy", "--timezone", "UTC", "--penalty", 50)
    run(room, "due", "a2", "2020-01-10")
    hand_in(room, A1, "ann", "2020-01-01 12:00")
    assert totals(room) == {"ann": ["27", "100"], "bob": ["0", "0"], "cat": ["0", "0"]}
    hand_in(room, A2, "bob", "2020-01-11 12:00")
    assert "--weight a2_linear_svm=" in run(room, "totals", "--weight", "a1=1", status=1)
    assert "no weight" in run(room, "totals", "--weight", "a2=nan", status=1)
    expected = {"ann": ["27", "5", "62.5"], "bob": ["0", "5", "37.5"], "cat": ["0", "0", "0"]}
    assert totals(room, "--weight", "a2=3") == expected
    run(room, "extend", "a2", "ann", "2020-01-12")
    run(room, "extend", "a2", "cat", "2099-01-01")
    (room.course / "submitted/bob" / A1).mkdir()
    expected = {"ann": ["27", "10", "100"], "bob": ["", "10", ""], "cat": ["0", "", ""]}
    assert totals(room, status=3) == expected
    assert "names the class list" in run(room, "totals", "-o", room.course / "class.csv", status=1)


def test_an_extension_from_before_the_class_list_keeps_a_mark_open(room):
    run(room, "due", "a1", "2020-01-10", "--timezone", "UTC")
    run(room, "extend", "a1", "bob", "2099-01-01")
    hand_in(room, A1, "ann", "2020-01-01 12:00")
    enroll(room, CLASS)
    assert totals(room, status=3) == {"ann": ["27", "100"], "bob": ["", ""], "cat": ["0", "0"]}


def test_a_course_of_the_last_release_joins_with_its_own_terms(tmp_path):
    with tarfile.open(Path(__file__).parents[2] / "data/course_2dd47e8.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    room = Classroom(tmp_path / "course", tmp_path)
    enroll(room, "Username,Name\nann,Ann Lee\nbob,Bob Núñez\ncat,Cat\ndan,Dan\neve,Eve\n")
    said = run(room, "policy", "--timezone", "UTC", "--penalty", 50)
    assert f"{A2}: Europe/Paris, a penalty of 20%" in said
    found = totals(room, status=3)
    assert [row[0] for row in found.values()] == ["26.5", "21.6", "23", "8", ""]
    assert (found["ann"][1:], found["bob"][1:]) == (["26", "92.11"], ["19.2", "71.58"])
    assert "loses 50%" in run(room, "due", "a2", "--follow-policy")
