"""One troublesome class, from each LMS's download to its sheet. Every mark is right or flagged."""

import csv
import re
from io import StringIO

import pytest

from tests.autograder.classroom import FILE, FULL, LESS_HINGE, SUMMED, hinge, needs_sandbox
from tests.autograder.sheets import fill

pytestmark = [pytest.mark.slow, needs_sandbox]

BARE_EXCEPT = hinge("while True:", "    try: np.sort(np.ones(10**5))", "    except: pass")
LATE, FILLED = "late_doe", "filled_doe"
CLASS = {
    "jane_doe": (FULL, lambda r: {FILE: r.work()}),
    "john_doe": (LESS_HINGE, lambda r: {"hw_2027-01-15-09-30-00.ipynb": r.work(hinge_loss=SUMMED)}),
    "module_doe": (
        FULL,
        lambda r: {
            FILE: r.work(hinge_loss="from helpers import hinge_loss"),
            "helpers.py": f"import numpy as np\n{hinge()}".encode(),
        },
    ),
    "loop_doe": (LESS_HINGE, lambda r: {FILE: r.work(hinge_loss=BARE_EXCEPT)}),
    LATE: (20.7, lambda r: {FILE: r.work()}),
    "seaborn_doe": ("seaborn", lambda r: {FILE: r.work(hinge_loss=f"import seaborn\n{hinge()}")}),
    "pdf_doe": ("not a notebook", lambda r: {"work.pdf": b"%PDF-1.7"}),
    "writer_doe": ("not marked yet", lambda r: {FILE: r.work(a1_written="Because.")}),
    FILLED: ("did not write", lambda r: {FILE: r.work()}),
}
NUMBERS = dict(zip(CLASS, range(701, 800), strict=False))


def canvas(who, file):
    again = file.replace("helpers", "helpers-1")
    return (
        f"{who.replace('_', '')}_{'LATE_' * (who == LATE)}{NUMBERS[who]}_50{NUMBERS[who]}_{again}"
    )


def moodle(who, file):
    return f"{who.replace('_', ' é')}_{NUMBERS[who]}_assignsubmission_file/{file}"


def blackboard(who, file):
    return f"a1_{who}_attempt_2027-01-{16 if who == LATE else 15}-09-30-00_{file}"


def time_of(who):
    return f"{'Saturday, 16' if who == LATE else 'Friday, 15'} January 2027, 9:30 AM"


SHEETS = {
    canvas: (
        "Student,ID,Section,Reading Assignment 1 (54),a1 (55)\n    Points Possible,,,5.00,27.000",
        lambda who: [who, NUMBERS[who], "A", 4, "?"],
    ),
    moodle: (
        "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,"
        "Last modified (submission),Last modified (grade)",
        lambda who: [
            *(f"Participant {NUMBERS[who]}", who.replace("_", " é"), "Submitted for grading"),
            *("?", "27.00", "Yes", time_of(who), "-"),
        ],
    ),
    blackboard: (
        "Last Name,Username,A1 late days [Total Pts: 0 Text] |8,a1 [Total Pts: 27 Score] |9",
        lambda who: ["Doe", who, 2, "?"],
    ),
}


def sheet(lms, marks):
    header, row = SHEETS[lms]
    rows = ([marks.get(who, "") if cell == "?" else cell for cell in row(who)] for who in CLASS)
    csv.writer(text := StringIO(), lineterminator="\n").writerows(rows)
    return f"{header}\n{text.getvalue()}"


@pytest.mark.parametrize("lms", SHEETS)
def test_from_the_download_to_the_filled_sheet(room, lms):
    files = {
        lms(who, file): content
        for who, (_, make) in CLASS.items()
        for file, content in make(room).items()
    }
    room.run("due", "2027-01-15 23:59", "--timezone", "America/Chicago", "--penalty", 10)
    room.run("grade", room.download(files), "--time-limit", 1, status=3)
    roster, times = sheet(lms, {FILLED: 19}), room.folder / "times.csv"
    if lms is not blackboard:
        canvas_times = f'ID,Submitted\n{NUMBERS[LATE]},"{time_of(LATE)}"\n'
        times.write_text(roster if lms is moodle else canvas_times, "utf-8")
        room.run("times", times)
    said, filled = fill(room, roster, *["--canvas-policy-off"] * (lms is canvas))
    marks = {who: mark for who, (mark, _) in CLASS.items() if not isinstance(mark, str)}
    assert filled == sheet(lms, marks | {FILLED: 19})
    assert f"Left out ({len(CLASS) - len(marks)})" in said
    for who in CLASS.keys() - marks.keys():
        assert re.search(rf"(?m)^  ({who}|{NUMBERS[who]})\b.*{CLASS[who][0]}", said)
