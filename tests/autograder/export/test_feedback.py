"""The zip of feedback that goes back to the LMS."""

from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

import nbformat
import pytest

from autograder.export.feedback import feedback_zip, write_feedback
from autograder.intake.download import read_origin, write_origin
from autograder.lms import SYSTEMS, sort_out
from autograder.lms.base import Answers, Origin, Unmatched
from autograder.marking.ledger import open_ledger
from autograder.pages import write_pages
from course_lib._course.files import File, parts_of
from tests.autograder.classroom import A1, FILE, Classroom, needs_sandbox, zipped

ANSWER = "Mine.\n\n# <img src=x> costs $1 and $2 `x`"
COMMENT = "Is <b>this</b> $a<b$?\n> Quoted"
BRIGHTSPACE = "5-77 - Ann - Jan 15, 2027 930 AM"


def name_for(lms, *names, student="5"):
    parcels, _ = sort_out([File(parts_of(n), 0, bytes) for n in names], Answers(groups=True))
    (parcel,) = parcels.values()
    return SYSTEMS[lms].feedback_name(student, parcel.origin, "p.html")


@pytest.mark.parametrize(
    ("lms", "names", "expected"),
    [
        ("moodle", ["Zoé_5_assignsubmission_file/x/a.ipynb"], "Zoé_5_assignsubmission_file/p.html"),
        ("moodle", ["G-A_5_assignsubmission_file_/a.ipynb"], "G-A_5_assignsubmission_file_/p.html"),
        ("moodle", ["Ann_5_assignsubmission_file_a.ipynb"], "Ann_5_assignsubmission_file_p.html"),
        ("canvas", ["a_LATE_5_901_h.py", "a_LATE_5_900_a-1.ipynb"], "a_LATE_5_900_a-1.ipynb"),
        ("canvas", ["team_1_5_900_a.ipynb"], "team-1_5_900_a.ipynb"),
        ("brightspace", [f"{BRIGHTSPACE}/a.ipynb"], f"{BRIGHTSPACE}/p.html"),
        ("brightspace", [f"{BRIGHTSPACE} - a.ipynb"], f"{BRIGHTSPACE} - p.html"),
    ],
)
def test_a_page_goes_back_under_the_name_in_the_download(lms, names, expected):
    assert name_for(lms, *names) == expected
    with pytest.raises(Unmatched):  # as when a folder is copied for a partner
        name_for(lms, *names, student="6")


@pytest.mark.parametrize(
    ("lms", "name", "student"),
    [
        ("moodle", "Default group_assignsubmission_file/a.ipynb", "Default group"),
        ("moodle", "Team_7_5_assignsubmission_file/a.ipynb", "5"),
        ("canvas", "ann_5_900_a.pdf", "5"),
        ("canvas", "ann_5_text.html", "5"),
    ],
)
def test_a_page_that_the_lms_would_mishandle_is_left_out(lms, name, student):
    with pytest.raises(Unmatched, match="by hand"):
        name_for(lms, name, student=student)


def test_moodles_name_is_known_even_for_work_that_an_earlier_release_stored():
    name = SYSTEMS["moodle"].feedback_name("5", Origin("Moodle", "Ann"), "p.html")
    assert name == "Ann_5_assignsubmission_file_/p.html"


def returned(room, *students):
    with open_ledger(room.course, A1) as ledger:
        write_pages(ledger, standings := [ledger.standing(student) for student in students])
        said, file = "\n".join(write_feedback(ledger, standings)), feedback_zip(ledger)
    if not file.exists():
        return said, None
    with ZipFile(file) as archive:
        return said, {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.slow
@needs_sandbox
def test_each_student_gets_their_own_page_and_no_zip_outlives_its_marks(short_course, tmp_path):
    room = Classroom(short_course, tmp_path)
    files = {
        f"ann_1_900_{FILE}": room.work(a1_written=ANSWER),
        "bob_2_901_work.zip": zipped({FILE: room.work()}),
        f"cat_3_902_{FILE}": b"{",
    }
    room.run("grade", download := room.download(files), status=3)
    with room.gradebook() as book:
        book.find_comment("a1_written", A1, A1, "1").manual_comment = COMMENT
        book.db.commit()
    _, pages = returned(room, "1", "2", "3")
    assert list(pages) == list(files)[:2]
    with ZipFile(BytesIO(pages["bob_2_901_work.zip"])) as inner:
        assert inner.read(f"{A1}-feedback.html").decode() == room.feedback("2")
    nbformat.validate(notebook := nbformat.reads(pages[f"ann_1_900_{FILE}"].decode(), 4))
    before, comment, after = (cell.source for cell in notebook.cells)
    assert "Feedback for 1 (ann)" in before
    assert comment.endswith("Is &lt;b>this&lt;/b> $a<b$?  \n> Quoted")
    assert "img src=x&gt; costs" in after
    assert not {*"\n$`"} & {*before, *after}

    folder = room.course / "submitted/1" / A1
    write_origin(folder, replace(read_origin(folder), entries=[]))  # as an earlier release left it
    said, pages = returned(room, "1")
    assert "Pass the download to svm-grader grade again" in said
    assert pages is None
    assert returned(room, "2")[1]
    result = room.course / "results" / A1 / "1.json"
    then = result.stat().st_mtime_ns
    room.run("grade", download, status=3)
    assert not list(room.course.glob("exports/*.zip"))
    assert result.stat().st_mtime_ns == then
    assert not list(room.course.glob("replaced/*/*"))
    assert list(returned(room, "1")[1]) == [f"ann_1_900_{FILE}"]
