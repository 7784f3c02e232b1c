"""Grade sheets as an LMS writes them, and as Excel saves them again."""

import re
import shutil
import zipfile

import openpyxl
import pytest

from tests.autograder.classroom import A1, FILE, SUMMED, Classroom, needs_sandbox
from tests.autograder.sheets import fill, kept_open, marked

pytestmark = [pytest.mark.slow, needs_sandbox]


@pytest.fixture(scope="module")
def room(course, tmp_path_factory):
    """007 has 23, 12 has 20.5 after a mark by hand, and 30 handed in a PDF."""
    room = Classroom(course, tmp_path_factory.mktemp("rosters"))
    room.hand_in("007", room.work())
    room.hand_in("12", room.work(hinge_loss=SUMMED))
    room.hand_in("30", {FILE: b"%PDF"})
    room.run("grade", status=3)
    room.mark_by_hand("12", linear_scores_test=room.points("linear_scores") - 0.5)
    with kept_open(room):
        yield room


@pytest.fixture(autouse=True)
def nothing_remembered(room):
    shutil.rmtree(room.course / "sheets", ignore_errors=True)


SHEETS = {
    "plain": "ID,Name,a1\n007,Ann,{}\n12,Bob,{}\n30,Cat,\n",
    "zeros lost": "ID,Name,A1\n7,Ann,{}\n12,Bob,{}\n30,Cat,\n",
    "zeros gained": "ID,Name,a1 Perceptron\n0007,Ann,{}\n0012,Bob,{}\n0030,Cat,\n",
    "empty rows": "ID,Name,a1\r\n\r\n007,Ann,{}\r\n,,\r\n12,Bob,{}\r\n30,Cat,\r\n,,\r\n",
    "title": "Spring term,,\n,,\nid,name,a1\n007,Ann,{}\n12,Bob,{}\n30,Cat,\n",
    "title with a name": "Name:,Dr Who,\nID,Name,a1\n007,Ann,{}\n12,Bob,{}\n",
    "days": "ID,Role,1/8,1/15,1/22,a1\n007,Student,P,P,A,{}\n12,Student,P,A,A,{}\n",
    "commas in a remark": "ID;Remark;a1\n007;one, two, three, four, name, five;{}\n12;;{}\n",
    "tabs": "Name\tID\ta1\nDoe, Ann\t007\t{}\nNúñez\t12\t{}\nCat\t30\t\n",
    "other marks": 'ID,Name,a1,a10\n007,"Doe, A",{},1.50\n12,=1+1,{},\n30,Cat,9,EX\n99,Dan,4,2\n',
    "Canvas": "Student,ID,a2 (8),A1 (9)\n    Points Possible,,10.00,27.00\n"
    "Ann,007,3,{}\nBob,12,4,{}\nCat,30,5,\n",
    "Blackboard": "Username,A1 [Total Pts: 27 Score] |5\n007,{}\n12,{}\n30,\n",
    "quoted": '"Username","a1 [Total Pts: 27 Score] |5"\n"007","{}"\n"12","{}"\n"30",""\n',
    "27.000": "Student,ID,a1 (9)\n,,Manual Posting\nPoints Possible,,27.000\nA,7,{}\nB,12,{}\n",
    "own maximum": "ID,A1 (out of 27),A1 late days\n007,{},0\n12,{},2\n",
}


@pytest.mark.parametrize("kind", SHEETS)
def test_only_the_marks_change(room, kind):
    said, filled = fill(room, SHEETS[kind].format("", ""))
    assert filled == SHEETS[kind].format("23", "20,5" if ";" in SHEETS[kind] else "20.5")
    assert "30: " in said


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_semicolons_and_decimal_commas_stay(room, encoding):
    sheet = "ID;Näme;Quiz;a1\r\n007;Doe, Zoë;1,5;{}\r\n12;Bob;2,25;{}\r\n30;Cat;;\r\n"
    assert fill(room, sheet.format("", ""), encoding=encoding)[1] == sheet.format("23", "20,5")


def test_a_workbook_keeps_its_formulas_formats_and_other_sheets(room):
    book = openpyxl.Workbook()
    rows = ["Marks"], [], ["ID", "a1", "Twice"], [7, None, "=2*B4"], ["12", None, "=2*B5"], [30]
    for row in rows:
        book.active.append(row)
    book.active["A4"].number_format = "000"
    book.create_sheet("Notes")["A1"] = "kept"
    book.save(roster := room.folder / "roster.xlsx")
    room.run("export", "--roster", roster, "-o", out := room.folder / "filled.xlsx", status=3)
    book = openpyxl.load_workbook(out)
    assert list(book.active.values)[3:] == [
        (7, 23, "=2*B4"),
        ("12", 20.5, "=2*B5"),
        (30, None, None),
    ]
    assert (book.active["A4"].number_format, book["Notes"]["A1"].value) == ("000", "kept")


def test_a_workbook_keeps_the_values_of_formulas_that_the_marks_do_not_change(room):
    book = openpyxl.Workbook()
    book.active.append(["ID", "Quiz", "Twice", "a1", "Sum"])
    book.active.append(["=3+4", 4, "=2*B2", None, "=SUM(C2:D2)"])
    book.active.append([12, 5, "=2*B3", "=B3"])
    book.create_sheet("Class mean").append(["=Sheet!E2", "=Sheet!C2", "=A1"])
    book.save(saved := room.folder / "saved.xlsx")
    with (
        zipfile.ZipFile(saved) as old,
        zipfile.ZipFile(roster := room.folder / "r.xlsx", "w") as new,
    ):
        for part in old.namelist():  # as Excel would, give every formula a value
            new.writestr(part, re.sub(rb"<v ?/>|<v></v>", b"<v>7</v>", old.read(part)))
        new.writestr("xl/charts/chart1.xml", "<chart/>")
    out = room.folder / "filled.xlsx"
    said = room.run("export", "--roster", roster, "-o", out, "--overwrite", status=3)
    assert "12: Row 3: The cell holds a formula." in said
    values = openpyxl.load_workbook(out, data_only=True)
    assert list(values.active.values)[1:] == [(7, 4, 7, 23, None), (12, 5, 7, 7, None)]
    assert list(values["Class mean"].values) == [(None, 7, None)]
    assert openpyxl.load_workbook(out).active["E2"].value == "=SUM(C2:D2)"
    assert zipfile.ZipFile(out).read("xl/charts/chart1.xml") == b"<chart/>"


def test_a_sheet_gains_a_column_when_told_to(room):
    sheet = "ID\n007\n12\n30\n"
    assert f"add one with --column {A1}" in fill(room, sheet, status=1)[0]
    for options in ["--column", A1], []:
        assert fill(room, sheet, *options)[1] == "ID,a1_perceptron\n007,23\n12,20.5\n30,\n"
    book = openpyxl.Workbook()
    for row in ["ID"], [7], [12]:
        book.active.append(row)
    book.save(roster := room.folder / "roster.xlsx")
    out = room.folder / "filled.xlsx"
    room.run("export", "--roster", roster, "-o", out, "--column", A1, status=3)
    assert list(openpyxl.load_workbook(out).active.values) == [("ID", A1), (7, 23), (12, 20.5)]


@pytest.mark.parametrize(
    "title", ["A1 late days", "HW1 comments", "Note", "Reading Assignment 1 (54)"]
)
@pytest.mark.parametrize("cell", ["2", ""])
def test_a_column_is_never_taken_for_its_likeness(room, title, cell):
    said, written = fill(room, f"Student,ID,{title}\nAnn,007,{cell}\nBob,12,{cell}\n", status=1)
    assert written is None
    assert "--column TITLE" in said


def test_a_filled_cell_is_kept_and_listed_until_overwrite(room):
    sheet = "ID,a1\n007,{}\n12,{}\n"
    said, filled = fill(room, before := sheet.format("absent", "19"))
    assert filled == before
    assert "007: Row 2: It holds 'absent', which svm-grader did not write." in said
    assert "12: Row 3: It holds '19'" in said
    assert fill(room, before, "--overwrite")[1] == sheet.format("23", "20.5")


def test_canvass_excused_and_unassigned_cells_stay_whatever_the_options(room):
    sheet = "Student,ID,Section,a1 (9)\nPoints Possible,,,27.00\nAnn,7,A,EX\nBob,12,A,N/A\n"
    said, filled = fill(room, sheet, "--overwrite")
    assert filled == sheet
    assert "007: Row 3: Canvas has them excused." in said


def test_a_canvas_groups_mark_waits_since_its_members_are_unknown(course, tmp_path):
    room = Classroom(course, tmp_path)
    names = "red_1_55_900", "blue_1_56_901", "núñezjosé_57_902"
    download = room.download({f"{name}_{FILE}": b"{}" for name in names})
    marked(room, download, {"55": 23, "56": 23, "57": 23})
    sheet = 'Student,ID,a1 (9)\n"Smith, Fred",55,{}\n"Lu, Wei",56,{}\n'
    sheet += '"Núñez, José",57,{}\nPartner,58,\n'
    said, filled = fill(room, empty := sheet.format("", "", ""))
    assert filled == sheet.format("", "", 23)
    assert "55 (red_1): Row 2 has this ID under another name" in said
    assert fill(room, empty, "--match", "ID", status=0)[1] == sheet.format(23, 23, 23)


def test_an_id_that_is_also_someones_first_name_never_picks_their_row(course, tmp_path):
    room = Classroom(course, tmp_path)
    names = [f"a1_{who}_attempt_2027-01-15-09-30-00_{FILE}" for who in ("ann", "bo", "cy")]
    marked(room, room.download(dict.fromkeys(names, b"{}")), {"ann": 23, "bo": 23, "cy": 23})
    rows = "Ann,aother,\nBo,bo,{0}\nCy,cy,{0}\n"
    sheet = f"First Name,Username,a1 [Total Pts: 27 Score] |5\n{rows}"
    said, filled = fill(room, sheet.format(""))
    assert filled == sheet.format(23)
    assert "ann: Not in the sheet" in said
    assert "--match" in fill(room, f"First Name,Login,a1\n{rows}".format(""), status=1)[0]


def test_an_answer_about_scaling_holds_only_for_that_maximum(room):
    sheet = "Student,ID,a1 (9)\nAnn,7,\nBob,12,\nCat,30,\nDan,99,\nPoints Possible,,{}\n"
    fill(room, sheet.format(25), "--no-scale")
    assert "Ann,7,23" in fill(room, sheet.format(25))[1]
    assert "out of 100, and" in fill(room, sheet.format(100), status=1)[0]


@pytest.mark.parametrize("title", ["A1 (100)", "A1 %", "A1 (sur 20)", "A1 (10%)"])
def test_a_title_that_may_hold_a_maximum_is_asked_about(room, title):
    sheet = f"ID,{title}\n7,\n12,\n"
    assert "may not mean points" in fill(room, sheet, "--column", title, status=1)[0]
    assert "7,23" in fill(room, sheet, "--column", title, "--no-scale")[1]


def test_blackboards_needs_grading_is_no_mark(room):
    sheet = "Username,a1 [Total Pts: 27 Score] |5\n007,{}\n12,{}\n"
    filled = fill(room, sheet.format("Needs Grading", "Needs Grading(9.00)"))[1]
    assert filled == sheet.format("23", "Needs Grading(9.00)")


def test_a_mark_that_was_exported_is_replaced_and_one_changed_in_the_lms_is_not(course, tmp_path):
    room = Classroom(course, tmp_path)
    totals = {"ann": 23, "bob": 23, "cat": 23}
    marked(room, room.download({f"{who}/{FILE}": b"{}" for who in totals}), totals)
    sheet = "ID;a1\nann;{}\nbob;{}\ncat;{}\n"
    fill(room, sheet.format("", "", ""), status=0)
    room.mark_by_hand("ann", a1_written=1)
    fill(room, sheet.format("", "", ""), status=0)  # and this one is never uploaded
    room.mark_by_hand("ann", a1_written=2.5)
    room.mark_by_hand("cat", a1_written=99)  # which needs attention
    said, filled = fill(room, sheet.format("23,00", "25,00", "23,00"))
    assert filled == sheet.format("25,5", "25,00", "23,00")
    assert "bob: Row 3: It holds '25,00'" in said
    assert "The cell still has the 23 exported earlier." in said
    fill(room, sheet.format("25,50", "", ""))
    assert fill(room, sheet.format("23,00", "", ""))[1] == sheet.format("23,00", "23", "")


def test_writing_that_is_not_marked_is_left_out_unless_it_counts_as_zero(course, tmp_path):
    room = Classroom(course, tmp_path)
    room.hand_in("ann", room.work(a1_written="Because."))
    room.run("grade")
    said, filled = fill(room, sheet := "ID,a1\nann,\n")
    assert (filled, "ann: The written answer is not marked yet." in said) == (sheet, True)
    assert fill(room, sheet, "--unmarked-as-zero", status=0)[1] == "ID,a1\nann,23\n"
    table = room.course / "exports" / f"{A1}.csv"
    room.run("export", status=3)
    assert "ann,,,27," in table.read_text("utf-8")
    room.run("export", "--unmarked-as-zero")
    assert "ann,,23,27," in table.read_text("utf-8")


def test_missing_and_ambiguous_students_are_listed_and_never_guessed(room):
    said, filled = fill(room, sheet := "ID,Name,a1\n12,Bob,\n12,Bea,\n30,Cat,\n")
    assert filled == sheet
    assert "007: Not in the sheet." in said
    assert "12: Rows 2 and 3 could be this student's." in said


@pytest.mark.parametrize(
    ("sheet", "cause", "options", "filled"),
    [
        (
            "Seat,Locker,a1\n7,12,\n12,7,\n",
            "could be in 'Seat' or 'Locker'",
            ["--match", "locker"],
            "Seat,Locker,a1\n7,12,20.5\n12,7,23\n",
        ),
        (
            "Student,ID,Quiz (1),Essay (2)\nA,7,,\nB,12,,\n",
            "not plain which column",
            ["--column", "essay"],
            "Student,ID,Quiz (1),Essay (2)\nA,7,,23\nB,12,,20.5\n",
        ),
        (
            "ID,a1 [Total Pts: 100 Score] |1\n7,\n12,\n",
            "out of 100, and the assignment is out of 27",
            ["--scale"],
            "ID,a1 [Total Pts: 100 Score] |1\n7,85.19\n12,75.93\n",
        ),
        (
            "ID,A1 (out of 100)\n7,\n12,\n",
            "out of 100, and",
            ["--scale"],
            "ID,A1 (out of 100)\n7,85.19\n12,75.93\n",
        ),
        (
            "ID,a1 [Total Pts: 27 Percentage] |1\n7,\n12,\n",
            "out of 100, and",
            ["--scale"],
            "ID,a1 [Total Pts: 27 Percentage] |1\n7,85.19\n12,75.93\n",
        ),
        (
            "ID,a1 [Total Pts: 27 Letter] |1\n7,\n12,\n",
            "shows that column as 'Letter'",
            ["--no-scale"],
            "ID,a1 [Total Pts: 27 Letter] |1\n7,23\n12,20.5\n",
        ),
        (
            "ID,Lab [Week 3] SVM [Total Pts: 27 Score] |1\n7,\n12,\n",
            "not plain which column",
            ["--column", "Lab [Week 3] SVM"],
            "ID,Lab [Week 3] SVM [Total Pts: 27 Score] |1\n7,23\n12,20.5\n",
        ),
        (
            "Matricule,Quiz,a1\n70,12,\n71,5,\n",
            "Only 1 of 3 IDs are in 'Quiz'",
            ["--match", "Quiz"],
            "Matricule,Quiz,a1\n70,12,20.5\n71,5,\n",
        ),
    ],
    ids=["match", "column", "scale", "own maximum", "percentage", "letter", "brackets", "chance"],
)
def test_a_doubt_stops_the_export_until_an_option_settles_it(room, sheet, cause, options, filled):
    said, written = fill(room, sheet, status=1)
    assert written is None
    assert cause in said
    assert options[0] in said
    assert fill(room, sheet, *options)[1] == filled
    assert fill(room, sheet)[1] == filled  # the course remembers the answer


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("", "is empty"),
        ("007,Ann\n12,Bob\n30,Cat\n", "has no header"),
        ("ID,a1\n1,\n2,\n", "No student, such as '007'"),
        ('ID,Name\n007,"Ann\n12,Bob\n', "cannot be read"),
    ],
)
def test_a_sheet_that_cannot_be_used_is_refused_with_the_cause(room, sheet, cause):
    said, written = fill(room, sheet, status=1)
    assert written is None
    assert cause in said


def test_the_roster_itself_is_never_overwritten(room):
    said, _ = fill(room, "ID,a1\n007,\n", "-o", room.folder / "roster.csv", status=1)
    assert "would replace" in said
