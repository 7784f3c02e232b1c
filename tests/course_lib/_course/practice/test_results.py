"""What the kernel does for practice. tests/browser/ has what the page does."""

import json

import pytest

from course_lib import answer_box, practice, progress
from course_lib._course.practice.recorded import recorded_kinds


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def answer(widget, kind, score):
    entry = {"kind": kind["name"], "variant": kind["variants"][0]["id"], "score": score}
    widget._handle_custom_msg({"list": "attempts", "entry": entry}, [])


def row(lecture):
    return next(line for line in progress().data.splitlines() if line.startswith(f"| [{lecture}"))


def test_showing_questions_writes_nothing(home):
    assert [kind["lecture"] for kind in practice(3).asked["kinds"]][:2] == ["03", "03"]
    assert practice().asked["lectures"] == ["01"]
    assert list(home.iterdir()) == []


def test_two_notebooks_keep_each_others_results_and_the_review_has_their_lectures():
    three, seven = practice("03"), practice("07")
    answer(three, recorded_kinds("03")[0], 1)
    answer(seven, recorded_kinds("07")[0], 0)
    answer(three, recorded_kinds("03")[2], 0.5)
    assert [attempt["score"] for attempt in three.attempts] == [1, 0, 0.5]
    assert set(practice().asked["lectures"]) == {"03", "07"}
    assert practice("04", "02").asked["lectures"] == ["04", "02"]


def test_the_progress_table_goes_by_the_last_try():
    widget, kinds = practice("03"), recorded_kinds("03")
    for kind, score in [(kinds[0], 0), (kinds[0], 1), (kinds[2], 1), (kinds[2], 0.5)]:
        answer(widget, kind, score)
    widget._handle_custom_msg({"list": "mocks", "entry": {"marks": 7, "of": 9, "minutes": 30}}, [])
    assert row("03").endswith(f"□ 1 of {len(kinds)} | 4 | {kinds[2]['title']} |")
    assert "| ■□□" in row("03") and "■" not in row("04")
    assert progress().data.endswith("7 of 9.")


@pytest.mark.parametrize("text", ["{", json.dumps({"format": 2}), '{"format": 1, "attempts": 3}'])
def test_a_file_that_cannot_be_read_is_reported_and_kept(home, text):
    (home / "practice.json").write_text(text)
    answer(widget := practice("03"), recorded_kinds("03")[0], 1)
    assert "not being saved" in widget.trouble and "practice.json" in widget.trouble
    assert (home / "practice.json").read_text() == text


@pytest.mark.parametrize("lecture", ["09", "3,4", "../cases/slacks", ""])
def test_a_lecture_without_questions_is_told_those_that_have_them(lecture):
    with pytest.raises(ValueError, match="01, 02, 03, 04, 05, 06, 07, 13, 08, 14"):
        practice(lecture)


def test_a_label_stays_text_and_an_answer_must_be_numbers():
    (part,) = answer_box({"<b> if $a < b$": (1, 0.5)}).asked["parts"]
    assert (part["prompt"], part["answer"]) == (r"&lt;b&gt; if \(a &lt; b\)", [1, 0.5])
    with pytest.raises(ValueError, match="must be a number"):
        answer_box({"x": float("nan")})
