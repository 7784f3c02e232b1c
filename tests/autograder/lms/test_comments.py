"""The column for the markers' comments, and text that is put there."""

import openpyxl
import pytest

from autograder.lms import gradesheet
from autograder.lms.base import Origin
from autograder.sheets import read_sheet
from autograder.sheets.sheet import CsvSheet

GERMAN = "ID,Name,Status,Note,Bestwertung,Änderbar,Abgabe,Bewertet{}\nPerson 5,Ann,X,,27,Ja,-,-{}"
BLACKBOARD = "Username,a1 [Total Pts: 27 Score] |1,{}Grading Notes,Feedback to Learner\n5,,,"


@pytest.mark.parametrize(
    ("text", "lms", "column", "cell"),
    [
        (GERMAN.format(",Feedback als Kommentar", ","), "Moodle", 8, "<p>=a&lt;b<br>\nc</p>"),
        (GERMAN.format("", ""), "Moodle", None, None),
        (BLACKBOARD.format(""), "Blackboard", 3, "<p>=a&lt;b<br>\nc</p>"),
        (BLACKBOARD.format("a2 [Total Pts: 9 Score] |2,"), "Blackboard", None, None),
        ("Student,ID,Section,a1 (1),Comments\nAnn,5,A,,", "Canvas", None, None),
        ("ID,a1,Notes,COMMENTS\n5,,,", "", 3, "'=a<b\nc"),
    ],
)
def test_each_sheet_takes_them_in_its_own_place_and_form(text, lms, column, cell):
    grades = gradesheet(CsvSheet("s.csv", text.encode()), {"5": Origin(lms, "Ann")}, None)
    assert grades.comments_column() == column
    assert not column or grades.as_comment("=a<b\r\nc") == cell


@pytest.mark.parametrize(("name", "guard"), [("s.csv", "'"), ("s.xlsx", "")])
def test_text_stays_text(tmp_path, name, guard):
    file, rows = tmp_path / name, [["ID", "Comments"], ["ann", "old"], ["bob", "old"]]
    file.write_text("\n".join(map(";".join, rows)))
    if not guard:
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(file)
    sheet = read_sheet(file)
    sheet.changes = {(1, 1): '=1+1; "é"\x1b\ud800\n<b> 2.0', (2, 1): ""}
    file.write_bytes(sheet.content())
    sheet = read_sheet(file)
    assert [sheet.cell(row, 1) for row in sheet.body] == [guard + '=1+1; "é"\n<b> 2.0', ""]
    assert not sheet.has_formula(1, 1)
