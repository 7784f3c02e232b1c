"""Due dates, penalties and extensions."""

from datetime import date, datetime

import openpyxl
import pytest

from autograder.sheets.times import read_time
from tests.autograder.classroom import FILE, FULL, needs_sandbox
from tests.autograder.sheets import fill

NEW_YORK = "America/New_York"


@pytest.mark.parametrize(
    ("text", "utc"),
    [
        ("2027-01-15 23:59", "2027-01-16 04:59"),
        ("2027-07-15 23:59", "2027-07-16 03:59"),
        ("Friday, 15 January 2027, 11:59 PM", "2027-01-16 04:59"),
        ("15/01/2027 09:00", "2027-01-15 14:00"),
        ("1/15/27 9:00", "2027-01-15 14:00"),
        ("2027-01-02T09:00:00Z", "2027-01-02 09:00"),
        ("2027-01-15 23:59:00+01", "2027-01-15 22:59"),
        ("20270115T231000", "2027-01-16 04:10"),
        ("2027-01-02 09:00 UTC+2", "2027-01-02 07:00"),
        ("2027-01-15 23:59:00 -0500", "2027-01-16 04:59"),
        ("2027-01-15 11:59:00 PM", "2027-01-16 04:59"),
        ("2027-01-15 23:59:00 Europe/Paris", "2027-01-15 22:59"),
        ("Friday, January 15, 2027 11:59:00 PM EST", "2027-01-16 04:59"),
        ("Jan 15, 2027 at 11:59pm", "2027-01-16 04:59"),
        ("15-Jan-27 09:00", "2027-01-15 14:00"),
        ("Freitag, 15. Januar 2027, 23:59", "2027-01-16 04:59"),
        ("02.01.2027 09:00", "2027-01-02 14:00"),
        ("15.01.27, 09:00 Uhr", "2027-01-15 14:00"),
        ("mardi 12 janvier 2027, 09:00", "2027-01-12 14:00"),
        ("2027年 01月 02日(土曜日) 09:00", "2027-01-02 14:00"),
    ],
)
def test_a_time_is_read_in_the_classs_zone_unless_it_has_its_own(text, utc):
    assert read_time(text, NEW_YORK) == datetime.fromisoformat(utc)


@pytest.mark.parametrize(
    ("text", "zone", "cause"),
    [
        ("01/02/2027 09:00", NEW_YORK, "in doubt"),
        ("15 January 09:00", NEW_YORK, "in doubt"),
        ("2027-01-15", NEW_YORK, "no hour"),
        ("2027-01-15 09:00", "", "no time zone"),
        ("2027-01-15 09:00 IST", NEW_YORK, "several time zones"),
        ("2027-07-15 09:00 ET", NEW_YORK, "no sure time zone"),
        ("27-01-15 09:00", NEW_YORK, "in doubt: 2015-01-27 or 2027-01-15"),
        ("2027-13-01 09:00", NEW_YORK, "not a time"),
        ("2027-01-15 midnight", NEW_YORK, "no hour"),
        ("yesterday 09:00", NEW_YORK, "not a time"),
        ("soon", NEW_YORK, "not a time"),
    ],
)
def test_a_time_in_doubt_is_refused(text, zone, cause):
    with pytest.raises(ValueError, match=cause):
        read_time(text, zone)


def test_a_zones_short_name_means_the_classs_own_zone():
    assert read_time("2027-01-15 09:00 IST", "Asia/Kolkata") == datetime(2027, 1, 15, 3, 30)
    assert read_time("15.01.2027 09:00 MEZ", "Europe/Berlin") == datetime(2027, 1, 15, 8)


@pytest.mark.slow
def test_a_deadline_lasts_to_the_end_of_its_minute_or_day(room):
    said = room.run("due", "2027-01-15", "--timezone", "america/new_york")
    assert f"2027-01-15 23:59:59 {NEW_YORK}, which is 2027-01-16 04:59:59 UTC" in said
    assert f"17:00:59 {NEW_YORK}" in room.run("due", "2027-01-15 5pm")
    assert "no time zone 'Mars'" in room.run("due", "--timezone", "Mars", status=1)
    assert "before the due date" in room.run("extend", "ann", "2027-01-14", status=1)
    assert "no due date" in room.run("due", "none")


@pytest.mark.slow
@needs_sandbox
def test_penalties_and_extensions_apply_without_running_the_work_again(room):
    times = {"ann": "15-23-59-59", "bob": "16-00-00-00", "cat": "17-00-00-01", "dan": "30-12-00-00"}
    files = {f"HW_{who}_attempt_2027-01-{at}_{FILE}": room.work() for who, at in times.items()}
    room.run("due", "2027-01-15 23:59", "--timezone", NEW_YORK, "--penalty", 10)
    room.run("extend", "cat", "2027-01-16")
    assert "Late: 3." in room.run("grade", room.download(files))
    assert room.totals() == {"ann": FULL, "bob": 20.7, "cat": 20.7, "dan": 0}
    assert f"due at 2027-01-15 23:59:59 {NEW_YORK}, and came 1 min later" in room.feedback("bob")
    room.run("extend", "cat", "none")
    room.run("extend", "dan", "2027-01-31")
    room.mark_by_hand("bob", a1_written=4)
    assert room.totals() == {"ann": FULL, "bob": 24.3, "cat": 18.4, "dan": FULL}
    room.run("due", "2027-01-16")
    assert room.totals() == {"ann": FULL, "bob": FULL + 4, "cat": 20.7, "dan": FULL}
    room.run("due", "none")
    assert room.totals()["cat"] == FULL
    assert "4 of them unchanged" in room.run("grade")


@pytest.mark.slow
@needs_sandbox
def test_work_that_canvas_calls_late_waits_for_its_time(room):
    room.run("due", "2027-01-15", "--timezone", NEW_YORK, "--penalty", 10)
    files = {f"ann_1_900_{FILE}": room.work(), f"bob_LATE_2_901_{FILE}": room.work()}
    assert "Canvas marks it late" in room.run("grade", room.download(files), status=3)
    assert room.totals() == {"1": FULL, "2": None}
    (sheet := room.folder / "times.csv").write_text("ID,Submitted\n1,-\n2,01/02/2027 10:00\n")
    assert "row 3: '01/02/2027 10:00' leaves its day" in room.run("times", sheet, status=1)
    sheet.write_text("ID,Submitted\n1,-\n2,17 Jan 2027 10:00\n")
    room.run("times", sheet)
    assert room.totals() == {"1": FULL, "2": 18.4}
    room.run("grade", room.download(files))
    assert room.totals() == {"1": FULL, "2": 18.4}


@pytest.mark.slow
@needs_sandbox
def test_canvas_never_takes_a_second_penalty(room):
    room.run("due", "2027-01-15", "--timezone", NEW_YORK, "--penalty", 10)
    files = {f"ann_1_900_{FILE}": room.work(), f"bob_LATE_2_901_{FILE}": room.work()}
    room.run("grade", room.download(files), status=3)
    (times := room.folder / "times.csv").write_text("ID,Submitted\n2,2027-01-16 10:00\n")
    room.run("times", times)
    sheet = "Student,ID,Section,a1 (9)\nPoints Possible,,,27\nAnn,1,A,{}\nBob,2,A,{}\n"
    said, filled = fill(room, empty := sheet.format("", ""))
    assert filled == sheet.format(23, "")
    assert "2 (bob): It has a late penalty, and Canvas's own" in said
    room.run("due", "--penalty", 0)
    assert fill(room, empty, status=0)[1] == sheet.format(23, 23)
    room.run("due", "--penalty", 10)
    assert fill(room, empty, "--canvas-policy-off", status=0)[1] == sheet.format(23, 20.7)
    assert fill(room, empty, status=0)[1] == sheet.format(23, 20.7)


@pytest.mark.slow
@needs_sandbox
def test_a_timestamp_is_read_like_any_other_time_and_its_lack_needs_attention(room):
    room.run("due", "2027-01-15 23:00", "--timezone", NEW_YORK, "--penalty", 10)
    stamps = {
        "ann": "2027-01-15 23:30:00",
        "bob": "2027-01-15 23:30:00 -0500",
        "cat": "2027-01-15 11:30:00 PM",
        "dan": "2027-01-16 03:30:00.000000 UTC",
        "eve": "27-01-15 23:30",
    }
    for student, stamp in stamps.items():
        room.hand_in(student, {FILE: room.work(), "timestamp.txt": f"{stamp}\r\n".encode()})
    room.hand_in("fay", room.work())
    said = room.run("grade", status=3)
    assert "eve: In its timestamp.txt, '27-01-15 23:30' leaves its day in doubt" in said
    assert "fay: It has no time of submission." in said
    assert list(room.totals().values()) == [20.7, 20.7, 20.7, FULL, None, None]


@pytest.mark.slow
def test_a_column_of_times_has_one_order_of_day_and_month(room):
    def stamps():
        return [(folder / "timestamp.txt").read_text()[:16] for folder in folders]

    folders = [room.hand_in(student, room.work()) for student in ("ann", "bob")]
    room.run("due", "--timezone", "UTC")
    sheet = room.folder / "times.csv"
    sheet.write_text("ID,Submitted\nann,1/2/2027 9:00 PM\nbob,1/15/2027 9:00 AM\n")
    room.run("times", sheet)
    assert stamps() == ["2027-01-02 21:00", "2027-01-15 09:00"]
    sheet.write_text("ID,Submitted\nann,27-01-16 09:00\nbob,27-01-15 09:00\n")
    assert "--date-order" in room.run("times", sheet, status=1)
    room.run("times", sheet, "--date-order", "ymd")
    assert stamps() == ["2027-01-16 09:00", "2027-01-15 09:00"]


@pytest.mark.slow
def test_a_workbooks_date_without_an_hour_is_not_midnight(room):
    folder = room.hand_in("ann", room.work())
    room.run("due", "--timezone", "UTC")
    for time, status in (date(2027, 1, 16), 1), (datetime(2027, 1, 16), 0):
        book = openpyxl.Workbook()
        book.active.append(["ID", "Submitted"])
        book.active.append(["ann", time])
        book.save(sheet := room.folder / "times.xlsx")
        assert ("has no hour" in room.run("times", sheet, status=status)) == bool(status)
    assert (folder / "timestamp.txt").read_text().startswith("2027-01-16 00:00:00")
