"""The class report lists copies, and leaves alone those who agree because the tasks are short."""

from random import Random

import nbformat
import pytest

from autograder.pages.similar import find_similar
from autograder.samples.making import Students
from course_lib._course.homework.assignment import answers_in
from tests.autograder.classroom import A1, SUMMED, Classroom, hinge, needs_sandbox
from tests.autograder.pages.synthetic import Synthetic


@pytest.fixture(scope="module")
def a1():
    return Synthetic("a1")


@pytest.mark.parametrize("others", [0, 27, 297])
def test_three_identical_notebooks_are_one_group(a1, others):
    work = a1.student(Random(1))
    answers = a1.honest(others, Random(0)) | dict.fromkeys("abc", work)
    (group,) = find_similar(a1.released, answers, {}).groups
    assert (group.students, group.identical) == (["a", "b", "c"], True)
    assert group.answers["hinge_loss"] == {work["hinge_loss"]: ["a", "b", "c"]}


def test_other_names_comments_and_spacing_hide_nothing(a1):
    answers = a1.honest(30, Random(0))
    answers["copy"] = a1.copy(answers["s3"], "renamed", Random(0))
    (group,) = find_similar(a1.released, answers, {}).groups
    assert (group.students, group.identical) == (["copy", "s3"], False)


def test_reworded_writing_is_listed_and_the_same_ideas_are_not(a1):
    assert a1.groups(a1.essays()) == [[n, f"{n}r"] for n in "0123"]


def test_blanks_and_the_quoted_question_draw_no_remark(a1):
    quoted = a1.blank | {a1.written: a1.released.cells["a1_written_text"].source}
    empty = dict.fromkeys(a1.blank, "")
    answers = dict(enumerate([a1.blank, a1.blank, quoted, quoted, empty, empty, {}]))
    found = find_similar(a1.released, {str(n): work for n, work in answers.items()}, {})
    assert (found.groups, found.ordinary) == ([], [])


def test_one_short_answer_or_what_many_wrote_is_not_counted(a1):
    many = dict.fromkeys("abcdefgh", a1.student(Random(1)))
    short = dict.fromkeys("yz", a1.blank | {"hinge_loss": SUMMED})
    found = find_similar(a1.released, many | short, {})
    assert (found.groups, found.ordinary) == ([], [list(many), list(short)])


def test_partners_are_exempt_until_an_outsider_has_their_work(a1):
    work, teams = a1.student(Random(1)), {"a": "team", "b": "team"}
    found = find_similar(a1.released, dict.fromkeys("ab", work), teams)
    assert (found.groups, found.ordinary) == ([], [])
    (group,) = find_similar(a1.released, dict.fromkeys(["a", "b", "team"], work), teams).groups
    assert group.students == ["a", "b", "team"]


@pytest.mark.parametrize(
    "text", ['"""' * 9999, "def (:\0 '\\", "(" * 10**6, "支持向量" * 99], ids=len
)
def test_any_text_can_be_compared(a1, text):
    answers = {"a": dict.fromkeys(a1.blank, text), "b": a1.student(Random(1))}
    assert a1.groups(answers) == []


@pytest.mark.slow
def test_the_sample_class_has_no_copies(course, a1):
    students = Students(course, A1)
    notebooks = {str(n): nbformat.reads(students.notebook(n).decode(), 4) for n in range(1, 31)}
    found = find_similar(a1.released, {k: answers_in(v) for k, v in notebooks.items()}, {})
    assert found.ordinary and not found.groups


@pytest.mark.slow
@needs_sandbox
def test_the_summary_points_to_the_report_and_no_mark_changes(short_course, tmp_path):
    room = Classroom(short_course, tmp_path)
    for student in "ann", "bob", "cat":
        room.hand_in(student, room.work(hinge_loss=hinge("# </pre><script>{{ 7 * 7 }}")))
    assert "Similar work: 3 students." in room.run("grade")
    report = (room.course / "reports" / f"{A1}.html").read_text("utf-8")
    assert "<b>ann, bob, cat</b>: all answers are identical" in report
    assert "&lt;script&gt;{{ 7 * 7 }}" in report and "<script>" not in report
    assert room.totals() == {"ann": 23, "bob": 23, "cat": 23}
    assert "bob" not in room.feedback("ann") and "imilar" not in room.feedback("ann")
