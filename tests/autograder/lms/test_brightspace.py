"""Brightspace's download, and whose the rows of its sheet are."""

import pytest

from autograder.lms import gradesheet, sort_out
from autograder.lms.base import Answers, Origin
from autograder.sheets.sheet import CsvSheet
from course_lib._course.files import File, parts_of

SHEET = """\
OrgDefinedId,Username,Last Name,First Name,a1 Points Grade <Numeric MaxPoints:27.5 Weight:10>,\
a1 Weighted Grade <Numeric MaxPoints:27.5 Weight:10>,Number,End-of-Line Indicator
#102,#alee,Lee,Ann,,,,#
#101,#bo,O'Neil,Bo,,,,#
#7,#cw1,Wu,Cy,,,{},#
#8,#cw2,Wu,Cy,,,,#
"""


def read(*names):
    return sort_out([File(parts_of(name), 0, bytes) for name in names], Answers())


def grades(names, match=None, number="", lms="Brightspace"):
    sheet = CsvSheet("grades.csv", SHEET.format(number).encode())
    return gradesheet(sheet, {n: Origin(lms, name) for n, name in names.items()}, match)


@pytest.mark.parametrize("joint", ["/", " - "])
@pytest.mark.parametrize(
    ("written", "time"),
    [
        ("Jan 15, 2027 1205 AM", "2027-01-15-00-05-00"),
        ("Jan 15, 2027 111 PM", "2027-01-15-13-11-00"),
        ("Jan 15, 2027 4:17\u202fPM", "2027-01-15-16-17-00"),
        ("15 January, 2027 2027", "2027-01-15-20-27-00"),
        ("15 januari 2027 930", "2027-01-15-09-30-00"),
    ],
)
def test_the_last_attempt_is_taken_with_its_time(joint, written, time):
    last = f"101-77 - Ann Lee - Roy - {written}{joint}"
    first = f"101-77 - Ann Lee - Roy - Jan 9, 2027 930 AM{joint}old.ipynb"
    parcels, strays = read(
        "index.html", f"{last}a - Jan 1, 2027 100 AM - b.ipynb", first, f"{last}b.py"
    )
    assert (list(parcels), strays) == (["101"], [])
    assert [file.name for file in parcels["101"].files] == [
        "a - Jan 1, 2027 100 AM - b.ipynb",
        "b.py",
    ]
    origin = parcels["101"].origin
    assert (origin.lms, origin.name, origin.local_time) == ("Brightspace", "Ann Lee - Roy", time)


def test_rows_are_found_by_name_and_never_by_a_number_that_looks_the_same():
    sheet = grades({"101": "Ann Lee", "102": "ONeil, Bo", "103": "cw2 Cy Wu", "7": "Di Fox"})
    rows, unmatched = sheet.match()
    assert (rows, list(unmatched)) == ({"101": [1], "102": [2], "103": [4]}, ["7"])
    assert (sheet.default_column("a1_perceptron"), sheet.out_of(4)) == (4, 27.5)
    assert sheet.unit_in_doubt(5)
    assert sheet.comments_column() is None
    with pytest.raises(ValueError, match="are not those under"):
        grades({"101": "Ann Lee"}, "OrgDefinedId").match()


def test_namesakes_get_no_row_until_the_instructor_says_which():
    rows, unmatched = grades({"103": "Cy Wu", "1": "Ann Lee", "2": "Ann Lee"}).match()
    assert not rows
    assert "Rows 4 and 5 could be this student's. Add a column with 103" in unmatched["103"]
    names = {"103": "Cy Wu", "104": "Cy Wu", "1": "Ann Lee"}
    assert grades(names, "Number", "104").match() == ({"103": [4], "104": [3], "1": [1]}, {})


def test_folders_named_by_username_find_their_rows():
    assert grades({"alee": "", "bo": ""}, lms="").match() == ({"alee": [1], "bo": [2]}, {})
