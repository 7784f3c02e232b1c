"""Grading again: after a resubmission, a mended task or a crash."""

import csv
import json
import os
import time

import nbformat
import pytest

from autograder.commands.receiving import take_in
from autograder.lms.base import Answers
from autograder.marking.ledger import open_ledger
from tests.autograder import warm
from tests.autograder.classroom import A1, FILE, FULL, LESS_HINGE, SUMMED, Classroom, needs_sandbox
from tests.autograder.students import grader, marks, nbgrader

pytestmark = [pytest.mark.slow, needs_sandbox]


def test_a_resubmission_replaces_the_mark_and_the_old_work_is_kept(room):
    first = {f"{who}/{FILE}": room.work() for who in ("ann", "bob", "cat")}
    room.run("grade", room.download(first))
    second = first | {f"ann/{FILE}": room.work(hinge_loss=SUMMED), f"bob/{FILE}": b'{"cells": ['}
    summary = room.run("grade", room.download(second), status=3)
    assert room.totals() == {"ann": LESS_HINGE, "bob": None, "cat": FULL}
    assert "1 of them unchanged" in summary
    assert "ann: hinge_loss 2 → 0" in summary
    assert (room.course / "replaced/bob" / A1 / "1" / FILE).read_bytes() == bytes(room.work())
    nbgrader(room.course, "export")
    with (room.course / "grades.csv").open() as file:
        scores = {row["student_id"]: row["score"] for row in csv.DictReader(file)}
    assert scores == {"ann": "21.0", "bob": "", "cat": "23.0"}


def test_manual_marks_comments_and_extra_credit_survive(room):
    room.hand_in("ann", room.work(hinge_loss=SUMMED, a1_written="Because."))
    room.run("grade")
    room.mark_by_hand("ann", a1_written=3, hinge_loss_test=1)
    with room.gradebook() as book:
        book.find_grade("descent_step_test", A1, A1, "ann").extra_credit = 0.5
        book.find_comment("a1_written", A1, A1, "ann").manual_comment = "Part (c) <b>is</b> thin."
        book.db.commit()
    room.run("grade", "--force")
    assert room.totals() == {"ann": LESS_HINGE + 4.5}
    assert "Part (c) &lt;b&gt;is&lt;/b&gt; thin." in room.feedback("ann")


def test_marking_every_question_by_hand_settles_a_pdf(room):
    room.hand_in("ann", {"work.pdf": b"%PDF-1.7"})
    room.run("grade", status=3)
    tasks = [name for name in marks(room.course, "ann", A1) if name != "a1_written"]
    room.mark_by_hand("ann", **{f"{task}_test": 1 for task in tasks})
    assert room.totals() == {"ann": None}
    room.mark_by_hand("ann", a1_written=2)
    room.run("grade")
    assert room.totals() == {"ann": len(tasks) + 2}


def test_a_mended_or_voided_task_lists_whose_marks_changed(room):
    nearly = "def hinge_loss(s, y):\n    return np.mean(np.maximum(0, 1 - y * s)) + 1e-4"
    room.hand_in("ann", room.work(hinge_loss=nearly))
    room.hand_in("bob", room.work())
    room.run("grade")
    room.edit(f"tasks/{A1}/hinge_loss.py", "SECTION =", "TOLERANCE = 1e-3\nSECTION =")
    assert "The tests have changed" in room.rows()["ann"]["status"]
    assert "Marks changed (1):\n  ann: hinge_loss 0 → 2" in room.run("grade")
    assert grader("init", room.course, "--points", "hinge_loss=0").exit_code == 0
    assert "bob: hinge_loss 2 → 0" in room.run("grade")
    assert {(row["total"], row["out_of"]) for row in room.rows().values()} == {("21", "25")}


def test_an_instructors_plain_asserts_are_graded_and_stay_hidden(room):
    master = nbformat.read(file := room.course / "source" / A1 / FILE, 4)
    hidden = "### BEGIN HIDDEN TESTS\nassert double(4321) == 8642\n### END HIDDEN TESTS"
    for name, source, kind in [
        (
            "double",
            "### BEGIN SOLUTION\ndouble = lambda x: x + x\n### END SOLUTION",
            {"solution": True},
        ),
        ("double_test", f"assert double(2) == 4\n{hidden}", {"grade": True, "points": 5}),
    ]:
        usual = {"grade": False, "solution": False, "locked": False, "schema_version": 3}
        metadata = {"nbgrader": usual | kind | {"grade_id": name}}
        master.cells.append(nbformat.v4.new_code_cell(source, metadata=metadata))
    nbformat.write(master, file)
    assert grader("init", room.course).exit_code == 0
    room.hand_in("ann", room.work(double="double = lambda x: 2 * x"))
    room.hand_in("bob", room.work(double="double = lambda x: x * x"))
    room.run("grade")
    assert room.totals() == {"ann": FULL + 5, "bob": FULL}
    assert "4321" not in room.feedback("bob")
    assert "4321" in room.run("appeal", "bob", "double")


def test_a_second_run_at_the_same_time_is_refused(room):
    room.hand_in("ann", room.work())
    with open_ledger(room.course, "a1"):
        assert "Another svm-grader is working" in room.run("grade", status=1)
        assert "SVM_COURSE_VISIBLE" not in os.environ
    room.run("grade")


def test_a_run_that_is_killed_goes_on_where_it_stopped(room):
    expected = {f"s{n:02}": LESS_HINGE if n % 2 else FULL for n in range(10)}
    works = {FULL: room.work(), LESS_HINGE: room.work(hinge_loss=SUMMED)}
    download = room.download({f"{who}/{FILE}": works[mark] for who, mark in expected.items()})
    command = "grade", "a1", download, "--jobs", 2
    for folder, count in ("submitted/*", 1), ("autograded/*", 2), ("results/*/*.json", 5):
        process = warm.start("autograder.commands.cli", command, room.course, room.folder / "log")
        while process.is_alive() and len(list(room.course.glob(folder))) < count:
            time.sleep(0.005)
        process.kill()
        process.join()
    done = len(list(room.course.glob("results/*/*.json")))
    assert 5 <= done < len(expected)
    assert all(total in (None, expected[who]) for who, total in room.totals().items())
    assert f"{done} of them unchanged" in room.run("grade", download)
    assert room.totals() == expected
    with room.gradebook() as book:
        assert len(book.assignment_submissions(A1)) == len(expected)


def test_nbgrader_collects_and_gives_the_same_marks(room):
    exchange = room.folder / "exchange"
    exchange.mkdir(mode=0o777)
    root = f"--Exchange.root={exchange}"
    nbgrader(room.course, "release_assignment", A1, root)
    inbound = exchange / "svm/inbound" / f"ann+{A1}+2027-01-15 09:30:00.000000 UTC+x"
    inbound.mkdir()
    (inbound / FILE).write_bytes(bytes(room.work(hinge_loss=SUMMED)))
    (inbound / "timestamp.txt").write_text("2027-01-15 09:30:00.000000 UTC")
    nbgrader(room.course, "collect", A1, root)
    room.run("due", "2027-01-15 09:00", "--timezone", "UTC", "--penalty", 10)
    room.run("grade")
    ours, total = marks(room.course, "ann", A1), room.totals()
    assert total == {"ann": 18.9}
    nbgrader(room.course, "generate_feedback", A1)
    nbgrader(room.course, "autograde", A1, "--force")
    assert marks(room.course, "ann", A1) == ours
    nbgrader(room.course, "export")
    assert ",21.0,2.1,18.9,27.0" in (room.course / "grades.csv").read_text()


def test_figures_are_drawn_only_on_request(course, tmp_path):
    room = Classroom(course, tmp_path)
    room.hand_in("ann", room.work())
    counts = []
    for options in [], ["--figures"]:
        room.run("grade", *options)
        shown = json.loads((room.course / "autograded/ann" / A1 / FILE).read_bytes())
        outputs = [each for cell in shown["cells"] for each in cell.get("outputs", [])]
        assert "error" not in [each["output_type"] for each in outputs]
        counts.append(sum("image/png" in each.get("data", {}) for each in outputs))
        assert room.totals() == {"ann": FULL}
    assert counts == [0, 4]


def test_a_damaged_result_withholds_the_mark_until_it_is_graded_again(room):
    room.hand_in("ann", room.work())
    room.run("grade")
    (room.course / "results" / A1 / "ann.json").write_text("{}")
    assert room.totals() == {"ann": None}
    room.run("grade")
    assert room.totals() == {"ann": FULL}


def test_a_mark_from_plain_nbgrader_does_not_pass_to_work_that_came_later(room):
    room.hand_in("ann", room.work())
    room.run("grade")
    (room.course / "results" / A1 / "ann.json").unlink()  # as plain nbgrader leaves it
    assert room.totals() == {"ann": FULL}
    with open_ledger(room.course, "a1") as ledger:  # as a `grade` that is stopped at once
        take_in(ledger, room.download({f"ann/{FILE}": room.blank()}), Answers(lms="folders"))
    assert room.totals() == {"ann": None}
