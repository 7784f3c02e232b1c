"""Written answers out to markers in spreadsheets, and their marks back."""

import csv
import shutil
from zipfile import ZipFile

import nbformat
import openpyxl
import pytest

from autograder.course.rubric import Rubric
from autograder.markers.register import MORE, Register
from autograder.markers.spreadsheet import spreadsheet
from tests.autograder.classroom import A1, FULL, Classroom, needs_sandbox
from tests.autograder.students import grader, nbgrader

pytestmark = [pytest.mark.slow, needs_sandbox]
ANSWERS = {
    "annabel": "First, name, it cycles.\n\nSecond; é.",
    "bobby": "Second, id, a, b, c, d, e, f, g, h, i, j.",
    "cathy": "=1+1",
}
ANN, BOB, CAT = "First", "Second", "'=1+1"
"""How each one's cell begins."""


@pytest.fixture(scope="module")
def graded(short_course, tmp_path_factory):
    room = Classroom(short_course, tmp_path_factory.mktemp("markers"))
    for student, answer in ANSWERS.items():
        room.hand_in(student, room.work(a1_written=answer))
    room.hand_in("daniel", room.work())
    room.run("grade")
    return room.course


@pytest.fixture
def room(graded, tmp_path):
    return Classroom(graded, tmp_path)


def sheet(room, number=1):
    return room.course / "exports" / f"{A1}-marks-{number}.xlsx"


def cells(file):
    return [list(row) for row in openpyxl.load_workbook(file).active.values]


def filled(room, marks, number=1, name="back.xlsx"):
    """A marker's copy. `marks` has the scores and the comment, by how the answer begins."""
    book = openpyxl.load_workbook(sheet(room, number))
    for row in book.active.iter_rows(min_row=2):
        values = next((v for start, v in marks.items() if row[1].value.startswith(start)), [])
        for cell, value in zip(row[3:], values, strict=False):
            cell.value = value
    book.save(room.folder / name)
    return room.folder / name


def given(room):
    with room.gradebook() as book:
        found = {
            who: (
                book.find_grade("a1_written", A1, A1, who).manual_score,
                book.find_comment("a1_written", A1, A1, who).manual_comment,
            )
            for who in ANSWERS
        }
    return {who: mark for who, mark in found.items() if mark != (None, None)}


def scores(room):
    return {who: score for who, (score, _) in given(room).items()}


def test_two_markers_share_a_class_and_students_see_the_parts_but_no_rubric(room):
    room.run("marks", "--split", "2")
    one, two = cells(sheet(room, 1)), cells(sheet(room, 2))
    parts = [f"({part}) out of 1" for part in "abcd"]
    assert one[0] == ["Identifier", "Answer", "Rubric", *parts, "Comment", "Question"]
    assert (len(one), len(two)) == (3, 2)
    assert {row[1] for row in one[1:] + two[1:]} == {ANSWERS["annabel"], ANSWERS["bobby"], CAT}
    assert "assumes separable data" in one[1][2]
    assert "No line separates" in one[1][-1]
    with ZipFile(sheet(room)) as packed:
        whole = "".join(packed.read(name).decode() for name in packed.namelist())
    assert not any(secret in whole for secret in [*ANSWERS, str(2**100), "check_hidden"])

    marks = {ANN: [1, "0,5", 0, 1, "Très bien;\nsay why."], BOB: [0] * 4, CAT: [1] * 4}
    header, *rows = cells(filled(room, marks))
    with (saved := room.folder / "back.csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=";").writerows([["Marked by me"], header, [], *rows[::-1]])
    files = saved, filled(room, marks, 2)
    assert "Marks imported: 3." in room.run("marks", "--import", *files)
    comment = "(a) 1 / 1, (b) 0.5 / 1, (c) 0 / 1, (d) 1 / 1\n\nTrès bien;\nsay why."
    assert (before := given(room))["annabel"] == (2.5, comment)
    assert "(b) 0.5 / 1" in room.feedback("annabel")
    assert "Marks imported: 0. Imported before: 3." in room.run("marks", "--import", *files)
    assert given(room) == before
    totals = {"annabel": FULL + 2.5, "bobby": FULL, "cathy": FULL + 4, "daniel": FULL}
    assert room.totals() == totals
    assert "separable data" not in room.feedback("annabel")
    nbgrader(room.course, "generate_feedback", A1, "--student", "annabel", "--force")
    assert "(b) 0.5 / 1" in room.feedback("annabel")
    assert "separable data" not in room.feedback("annabel")


def test_one_faulty_row_stops_the_whole_import(room):
    room.run("marks", "--split", "1")
    good = filled(room, {ANN: [1] * 4}, name="good.xlsx")
    slips = {
        "'1.5' under '(b) out of 1' is not": [1, 1.5, 1, 1],
        "'-1' under": [-1, 1, 1, 1],
        "'nan' under": ["nan", 1, 1, 1],
        "no score under '(d) out of 1'": [1, 1, 1],
        "no score under '(a) out of 1'": [None] * 4 + ["Only a comment."],
    }
    files = [filled(room, {BOB: row}, name=f"{n}.xlsx") for n, row in enumerate(slips.values())]
    files.append(filled(room, {ANN: [1, 1, 1, 0]}, name="other.xlsx"))
    book = openpyxl.load_workbook(filled(room, dict.fromkeys([ANN, BOB, CAT], (1, 1, 1, 1))))
    book.active["A2"], book.active["A3"] = book.active["A3"].value, None
    book.save(shifted := room.folder / "shifted.xlsx")
    said = room.run("marks", "--import", good, *files, shifted, status=1)
    others = "marks the same answer differently", "only some columns", "identifier is missing"
    assert [fault for fault in (*slips, *others) if fault not in said] == []
    assert given(room) == {}


def test_a_marker_corrects_their_own_mark_but_never_one_from_formgrader(room):
    room.run("marks", "--split", "1")
    with room.gradebook() as book:
        book.find_comment("a1_written", A1, A1, "annabel").manual_comment = "See me."
        book.db.commit()
    first = filled(room, {ANN: [1, 1, 0, 0, "Hm."]}, name="first.xlsx")
    second = filled(room, {ANN: [1, 1, 1, 0, "Good."]}, name="second.xlsx")
    room.run("marks", "--import", first)
    assert "(2, now 3). Pass --correct" in room.run("marks", "--import", second, status=1)
    assert "differently" in room.run("marks", "--import", first, second, "--correct", status=1)
    room.run("marks", "--import", second, "--correct")
    comment = "(a) 1 / 1, (b) 1 / 1, (c) 1 / 1, (d) 0 / 1\n\nGood.\n\nSee me."
    assert given(room) == {"annabel": (3, comment)}
    silent = filled(room, {ANN: [1, 1, 1, 0]})
    assert "or comment). Pass --correct" in room.run("marks", "--import", silent, status=1)
    room.mark_by_hand("annabel", a1_written=4)
    room.mark_by_hand("bobby", a1_written=1)
    assert "stays so" in room.run("marks", "--import", second)
    both = filled(room, {ANN: [0] * 4, BOB: [1] * 4})
    said = room.run("marks", "--import", both, "--correct", status=1)
    assert "annabel has been given 4" in said
    assert "bobby has been given 1" in said
    assert scores(room) == {"annabel": 4, "bobby": 1}


def test_late_and_changed_work_goes_into_new_sheets(room):
    room.run("marks", "--split", "1")
    held = sheet(room).read_bytes()
    early = filled(room, {ANN: [1, 1, 1, 1, "Old."]}, name="early.xlsx")
    room.run("marks", "--import", early)
    assert "nothing to split" in room.run("marks", "--split", "2")
    for student, answer in [("annabel", "Third."), ("bobby", "Fourth."), ("eve", "![](a.png)")]:
        room.hand_in(student, room.work(a1_written=answer))
    stale = filled(room, {BOB: [1] * 4}, name="stale.xlsx")
    assert "Run svm-grader grade" in room.run("marks", "--import", stale, status=1)
    room.run("grade", status=3)
    assert "The answer has changed" in room.run("marks", "--import", stale, status=1)
    said = room.run("marks", "--split", "1", status=3)
    assert "eve: Mark a1_written in formgrader: it has a picture." in said
    assert sorted(row[1] for row in cells(sheet(room, 2))[1:]) == ["Fourth.", "Third."]
    assert sheet(room).read_bytes() == held
    room.run("marks", "--import", early, filled(room, {"Third": [0, 0, 0, 1]}, 2))
    assert given(room) == {"annabel": (1, "(a) 0 / 1, (b) 0 / 1, (c) 0 / 1, (d) 1 / 1")}
    assert room.totals()["annabel"] == FULL + 1
    room.run("marks", "--split", "3", "--reassign", "1", status=3)
    assert [row[1] for row in cells(sheet(room, 3))[1:]] == [CAT]
    assert not sheet(room, 4).exists()


def test_parts_are_scaled_to_the_points_and_a_plain_rubric_gets_one_score(room):
    room.run("marks", "--split", "1")
    room.edit(f"source/{A1}/{A1}.ipynb", "One point for each part", "Be kind to each part")
    assert grader("init", room.course, "--points", "a1_written=10").exit_code == 0
    room.run("marks", "--import", filled(room, {ANN: [1, 1, 0.5, 0]}))
    assert "gets one score" in room.run("marks", "--split", "1", "--reassign", "1")
    assert cells(sheet(room, 2))[0][3:5] == ["Score out of 10", "Comment"]
    room.run("marks", "--import", filled(room, {BOB: [7.5, "Fine."]}, 2))
    parts = "(a) 2.5 / 2.5, (b) 2.5 / 2.5, (c) 1.25 / 2.5, (d) 0 / 2.5"
    assert given(room) == {"annabel": (6.25, parts), "bobby": (7.5, "Fine.")}


def test_an_import_that_is_cut_short_can_be_repeated(room, monkeypatch):
    room.run("marks", "--split", "1")
    back = filled(room, {ANN: [1, 1, 1, 1, "Good."]})
    shutil.copy(room.course / "gradebook.db", backup := room.folder / "backup.db")
    with monkeypatch.context() as patch:
        patch.setattr(Register, "save", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            room.run("marks", "--import", back)
    before = given(room)
    room.run("marks", "--import", back)
    assert given(room) == before != {}
    shutil.copy(backup, room.course / "gradebook.db")
    room.run("marks", "--import", back)
    assert given(room) == before


def test_an_answer_stays_text(tmp_path):
    answers = {
        "=A1": "'=A1",
        " @x": "' @x",
        "#N/A": "#N/A",
        "a\0\x1b\ud800b": "a\ufffd\ufffd\ufffdb",
    }
    answers["long\n" * 99] = MORE + "long\n" * 99
    content = spreadsheet(Rubric("", "=1"), {"Score out of 3": 3}, dict(enumerate(answers)))
    (file := tmp_path / "sheet.xlsx").write_bytes(content)
    tab = openpyxl.load_workbook(file).active
    assert [(c.value, c.data_type) for c in tab["B"][1:]] == [(t, "s") for t in answers.values()]
    (rule,) = tab.data_validations.dataValidation
    assert (str(rule.sqref), rule.formula1, rule.formula2) == ("D2:D6", "0", "3")


def test_a_marker_sees_all_of_an_answer_and_none_that_was_not_found(room):
    text = nbformat.v4.new_markdown_cell
    longer = room.work(a1_written="(b) Then.").add("(c) Last.", "a1_written", text)
    room.hand_in("erica", longer.add("(a) At first.", "a1_written_text", text))
    room.hand_in("frank", room.work().add("Far away.", "setup", text).delete("a1_written"))
    room.run("grade", status=3)
    assert "frank" in room.run("marks", "--split", 1, status=3)
    answers = {row[1] for row in cells(sheet(room))[1:]}
    assert "(a) At first.\n\n(b) Then.\n\n(c) Last." in answers and len(answers) == 4
