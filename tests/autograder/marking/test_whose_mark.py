"""Where the class list meets a sheet or a policy that knows less than it does."""

import pytest

from tests.autograder.classroom import A1, FILE, FULL, Classroom, needs_sandbox, table

pytestmark = [pytest.mark.slow, needs_sandbox]
COLUMN = "a1 Points Grade <Numeric MaxPoints:27>"
HEADER = f"OrgDefinedId,Last Name,First Name,Email,{COLUMN},End-of-Line Indicator\n"


@pytest.fixture
def room(short_course, tmp_path):
    return Classroom(short_course, tmp_path)


def from_brightspace(room, people, works, rows):
    (room.course / "class.csv").write_text(f"id,name,email,brightspace\n{people}")
    files = {f"{who} - Jan 15, 2026 930 AM/{FILE}": room.work() for who in works}
    room.run("grade", room.download(files), status=None)
    (room.folder / "sheet.csv").write_text(HEADER + rows)
    room.run("export", "--roster", room.folder / "sheet.csv", status=3)
    return [row[COLUMN] for row in table(room.course / f"exports/{A1}-roster.csv")]


def test_a_number_in_the_class_list_outweighs_a_namesake_in_the_sheet(room):
    people = "1,Ann Lee,a@x.edu,11\n2,Ann Lee,b@x.edu,12\n"
    assert from_brightspace(room, people, ["11-5 - Ann Lee"], "#2,Lee,Ann,b@x.edu,,#\n") == [""]
    assert room.totals() == {"1": FULL, "2": None}


def test_a_name_that_fits_two_students_in_either_order_is_in_doubt(room):
    people = "1,Yang Li,a@x.edu,\n2,Li Yang,b@x.edu,\n"
    rows = "#1,Li,Yang,a@x.edu,,#\n#2,Yang,Li,b@x.edu,,#\n"
    assert from_brightspace(room, people, ["11-5 - Li Yang"], rows) == ["", ""]


def test_last_years_slip_days_wait_for_this_years_class_list(room):
    (room.course / "policy.json").write_text(
        '{"format": 1, "zone": "UTC", "percent_a_day": 10, "slip_days": 3}'
    )
    room.run("due", "2026-01-15")
    room.hand_in("ann", {FILE: room.work(), "timestamp.txt": b"2026-01-17 10:00:00 UTC"})
    assert "needs a class list" in room.run("grade", status=3)
    (room.course / "class.csv").write_text("id,name\nann,Ann Lee\n")
    assert room.totals() == {"ann": FULL}
