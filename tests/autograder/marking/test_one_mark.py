"""The summary, report, feedback and both exports show one final mark, or all withhold it."""

import csv
import re

import pytest

from autograder.pages.comments import rendered
from tests.autograder.classroom import A1, FILE, FULL, LESS_HINGE, SUMMED, needs_sandbox
from tests.autograder.students import grader, marks, nbgrader

pytestmark = [pytest.mark.slow, needs_sandbox]


def report(room):
    return (room.course / "reports" / f"{A1}.html").read_text("utf-8")


def from_nbgrader(room, *options):
    nbgrader(room.course, "export", *options)
    with (room.course / "grades.csv").open(encoding="utf-8") as file:
        rows = csv.DictReader(file)
        return {row["student_id"]: float(row["score"]) if row["score"] else None for row in rows}


def every_question(room, student, score):
    tasks = [name for name in marks(room.course, student, A1) if name != "a1_written"]
    return {f"{task}_test": score(task) for task in tasks} | {"a1_written": 0}


def test_no_credit_for_a_damaged_file_does_not_outlive_it(room):
    room.run("grade", room.download({f"ann/{FILE}": b'{"cells": ['}), status=3)
    room.mark_by_hand("ann", **(zeros := every_question(room, "ann", lambda _: 0)))
    assert room.totals() == {"ann": 0}
    mended = room.download({f"ann/{FILE}": room.work()})
    for _ in range(2):
        summary = room.run("grade", mended, status=3)
        assert "ann: The work was replaced after you marked linear_scores, hinge_loss" in summary
        assert "→" not in summary
    assert room.totals() == from_nbgrader(room) == {"ann": None}
    assert "No mark yet" in room.feedback("ann")
    room.mark_by_hand("ann", **dict.fromkeys(zeros))
    assert room.totals() == {"ann": FULL}


def test_only_hand_marks_on_what_has_changed_need_another_look(room):
    before = room.work(hinge_loss=SUMMED, a1_written="Because.")
    for student in "ann", "bob", "cat", "dan":
        room.hand_in(student, before)
    room.run("grade")
    for student in "ann", "bob", "cat", "dan":
        room.mark_by_hand(student, a1_written=3)
    room.mark_by_hand("cat", hinge_loss_test=1)
    with room.gradebook() as book:
        book.find_grade("hinge_loss_test", A1, A1, "dan").extra_credit = 1
        book.db.commit()
    room.hand_in("ann", room.work(hinge_loss=SUMMED, a1_written="Since."))
    for student in "bob", "cat", "dan":
        room.hand_in(student, room.work(a1_written="Because."))
    summary = room.run("grade", status=3)
    named = dict(re.findall(r"(\w+): The work was replaced after you marked (\w+) by", summary))
    assert named == {"ann": "a1_written", "cat": "hinge_loss", "dan": "hinge_loss"}
    assert room.totals() == {"ann": None, "bob": FULL + 3, "cat": None, "dan": None}


def test_a_hand_mark_on_work_that_plain_nbgrader_graded_stands(room):
    room.hand_in("ann", room.work(a1_written="Because."))
    room.run("grade")
    room.mark_by_hand("ann", a1_written=3)
    (room.course / "results" / A1 / "ann.json").unlink()  # nbgrader keeps none
    room.run("grade")
    assert room.totals() == {"ann": FULL + 3}


def test_a_hand_mark_above_the_new_maximum_needs_attention(room):
    room.hand_in("ann", room.work(a1_written="Because."))
    room.hand_in("bob", room.work(a1_written="Since."))
    room.run("grade")
    room.mark_by_hand("ann", a1_written=3)
    assert grader("init", room.course, "--points", "a1_written=0").exit_code == 0
    assert "ann: Your mark for a1_written is 3 of 0" in room.run("grade", status=3)
    assert room.totals() == {"ann": None, "bob": FULL}


def test_pass_rates_and_mistakes_follow_the_hand_marks(room):
    room.hand_in("ann", {"work.pdf": b"%PDF-1.7"})
    room.hand_in("bob", room.work(hinge_loss=SUMMED))
    room.run("grade", status=3)
    assert "most common mistakes" in report(room)
    room.mark_by_hand("ann", **every_question(room, "ann", room.points) | {"descent_step_test": 1})
    room.mark_by_hand("bob", hinge_loss_test=2)
    room.run("export")
    assert re.findall(r'"number">(\d+)%', report(room)) == ["100", "100", "50"]
    assert "most common mistakes" not in report(room)
    assert "returns the sum" not in room.feedback("bob")


def test_nbgraders_export_has_our_penalty_and_withholds_what_ours_does(room):
    for student, writing in ("ann", "Because."), ("bob", "Since."):
        folder = room.hand_in(student, room.work(hinge_loss=SUMMED, a1_written=writing))
        (folder / "timestamp.txt").write_text("2027-01-16 09:30:00 UTC")
    room.run("grade")
    room.mark_by_hand("ann", a1_written=4)
    room.run("due", "2027-01-15 23:59", "--timezone", "UTC", "--penalty", 10)
    assert from_nbgrader(room) == {"ann": 22.5, "bob": None}
    assert "bob: The written answer is not marked yet" in room.run("export", status=3)
    counted = from_nbgrader(room, "--QuotedCsv.unmarked_as_zero=True")
    assert counted == room.totals() == {"ann": 22.5, "bob": 18.9}


def test_feedback_goes_back_through_the_exchange_to_those_who_used_it(room):
    exchange, home = room.folder / "exchange", room.folder / "home"
    exchange.mkdir(mode=0o777)
    home.mkdir()
    places = f"--Exchange.root={exchange}", f"--Exchange.cache={home / 'cache'}", "--course=svm"
    nbgrader(room.course, "release_assignment", A1, *places)
    nbgrader(home, "fetch_assignment", A1, *places)
    (home / A1 / FILE).write_bytes(bytes(room.work(hinge_loss=SUMMED)))
    nbgrader(home, "submit", A1, *places)
    nbgrader(room.course, "collect", A1, *places)
    room.hand_in("Núñez, José [TA]", room.work())
    room.run("grade")
    nbgrader(room.course, "release_feedback", A1, *places)
    nbgrader(home, "fetch_feedback", A1, *places)
    (page,) = home.glob(f"{A1}/feedback/*/*.html")
    assert f"{LESS_HINGE} / 27" in page.read_text("utf-8")
    assert len(list(exchange.glob("svm/feedback/*"))) == 1


def test_a_comment_is_set_as_markdown_and_tex_and_its_html_stays_text(room):
    room.hand_in("ann", room.work(a1_written="Because."))
    room.run("grade")
    with room.gradebook() as book:
        book.find_comment(
            "a1_written", A1, A1, "ann"
        ).manual_comment = r"**Why** is $\alpha_1 > 0$?"
        book.db.commit()
    room.run("export", status=None)
    assert "<strong>Why</strong>" in room.feedback("ann")
    assert "<msub><mi>α</mi><mn>1</mn></msub><mo>&gt;</mo>" in room.feedback("ann")
    assert "<b>" not in rendered(r"<b>x</b> $\text{<b>}$ $\frac{<b>}{$")
    assert rendered("From $5 to $6") == "<p>From $5 to $6</p>\n"
