"""The bank is read and marked by the rules of Moodle's XML import and its cloze questions."""

import re
from base64 import b64decode
from dataclasses import dataclass
from html import unescape
from xml.etree.ElementTree import fromstring

import pytest

from autograder.exams import moodle
from autograder.exams.exam import Exam
from autograder.exams.markup import inline_html
from autograder.question import Choice, Selection
from tests.autograder.exams.banked import (
    AWKWARD,
    DRAWN,
    MIXED,
    NUMBERS,
    Named,
    asking,
    bundled,
    each_kind,
    exam_of,
    spellings,
)

FIELD = re.compile(r"\{(\d*):([A-Z_]+):(.*?)(?<!\\)\}", re.DOTALL)


@dataclass
class Field:
    weight: int
    form: str
    answers: list[tuple[float, str, str]]
    """Each one's share of the mark, its text and its feedback."""

    def typed(self, response):
        """The share and the feedback of the first answer that is near enough."""
        for share, text, feedback in self.answers:
            assert re.fullmatch(r"-?\d+(\.\d+)?:\d+(\.\d+)?", text)
            value, tolerance = map(float, text.split(":"))
            if abs(float(response) - value) <= tolerance:
                return share, feedback
        return 0, ""

    def ticked(self, options):
        shares = {unescape(text): share for share, text, _ in self.answers}
        total = sum(share for share in shares.values() if share > 0)
        chosen = [shares[unescape(inline_html(option))] for option in options]
        return max(0, sum(share / total if share > 0 else share for share in chosen))


def fields(node):
    def decoded(text):
        once = re.sub(r"&#?\w+;", lambda entity: unescape(entity[0]), text)
        return once.replace(r"\}", "}").replace(r"\#", "#")

    def answer(written):
        share, rest = re.fullmatch(r"(=|%-?\d+%)(.+)", written, re.DOTALL).groups()
        text, feedback, *_ = *re.split(r"(?<!\\)#", rest, maxsplit=1), ""
        return 1 if share == "=" else int(share[1:-1]) / 100, decoded(text), decoded(feedback)

    return [
        Field(int(weight), form, [answer(each) for each in re.split(r"(?<!\\)~", answers)])
        for weight, form, answers in FIELD.findall(node.findtext("questiontext/text"))
    ]


def imported(exam, form="cloze"):
    return fromstring(moodle.files(exam)["moodle.xml"]).findall(f"question[@type='{form}']")


def assert_marks_fairly(question, node):
    left, weights = fields(node), set()
    for part in question.parts.values():
        count = 1 if isinstance(part, Choice) else len(part.entries(part.answer))
        own, left = left[:count], left[count:]
        weights.add(sum(field.weight for field in own))

        def shares(answer, part=part, own=own):
            if isinstance(part, Choice):
                return [own[0].ticked(answer if isinstance(part, Selection) else [answer])]
            return [
                sum(field.typed(text)[0] for field, text in zip(own, typed, strict=True)) / len(own)
                for typed in zip(*map(spellings, part.entries(answer)), strict=True)
            ]

        assert min(shares(part.answer)) == pytest.approx(1)
        for advice, wrong in part.mistakes.items():
            assert max(shares(wrong)) < 0.99
            assert inline_html(advice) in node.findtext("generalfeedback/text")
        if isinstance(part, Selection) and len(part.answer) < len(part.options):
            assert shares(part.options) == [0]
    assert not left
    assert len(weights) == 1


def test_every_form_of_part_is_marked_fairly_and_worth_the_same():
    (node,) = imported(exam_of(MIXED))
    assert_marks_fairly(MIXED, node)
    assert [field.form for field in fields(node)[-2:]] == ["MULTICHOICE_V", "MULTIRESPONSE"]


@pytest.mark.parametrize("number", NUMBERS, ids=str)
def test_three_digits_are_enough_and_a_neighbor_is_wrong(number):
    (box,) = fields(*imported(exam_of(asking(number))))
    assert all(box.typed(text)[0] == 1 for text in spellings(number))
    wrong = [number * 1.015 + 1e-9, number * 0.985 - 1e-9] + [number + 1] * bool(number < 1000)
    assert not any(box.typed(each)[0] for each in wrong)


def test_a_box_gives_the_advice_that_its_entry_identifies():
    number, first, second, third, *_ = fields(*imported(exam_of(MIXED)))
    assert number.typed("1.5") == (0, "Upside down.")
    assert number.typed("2") == (0, moodle.SEE_BELOW)  # its advice has TeX
    assert first.typed("-1") == (0, "")  # two mistakes give that
    assert second.typed("2") == (0, "Sign.")
    assert third.typed("0") == (1, "")


def test_tex_and_code_survive_in_options_and_feedback():
    (node,) = imported(exam_of(MIXED))
    choice = fields(node)[-2]
    shown = [unescape(inline_html(option)) for option in AWKWARD]
    assert [unescape(text) for _, text, _ in choice.answers] == shown
    assert "&lt; 1" in choice.answers[0][1]  # and not the start of a tag
    assert unescape(choice.answers[2][2]) == shown[0]


def test_braces_in_the_text_are_not_taken_for_fields():
    text = imported(exam_of(MIXED))[0].findtext("questiontext/text")
    assert "{#" not in text
    assert r"Let \(x^{1:NM:=2}\) be {#1}." in unescape(FIELD.sub("", text))


def test_the_solution_is_the_general_feedback():
    feedback = imported(exam_of(MIXED))[0].find("generalfeedback[@format='html']")
    assert r"First \(a &lt; b\)." in feedback.findtext("text")


def test_a_figure_is_embedded_with_its_description():
    body = imported(exam_of(DRAWN))[0].find("questiontext")
    name, alt = re.search('src="@@PLUGINFILE@@/(.*?)" alt="(.*?)"', body.findtext("text")).groups()
    assert b64decode(body.findtext(f"file[@name='{name}']")).startswith(b"\x89PNG")
    assert unescape(alt) == DRAWN.figure.description


@pytest.mark.parametrize("title", ["2026/27", "/a//b/", "<b>Q&A</b> ]]>", "Prüfung\x0b1"])
def test_each_kind_has_a_category_under_the_title(title):
    exam = Exam(title, 10, {Named(name): [asking(1), asking(2)] for name in "ab"})
    paths = [node.findtext("category/text") for node in imported(exam, "category")]
    for path, name in zip(paths, "ab", strict=True):
        names = [each.replace("//", "/").strip() for each in re.split("(?<!/)/(?!/)", path)]
        assert "<" not in path
        wanted = ["$course$", "top", title.replace("\x0b", " "), f"02.1 Own ({name})"]
        assert list(map(unescape, names)) == wanted
    order = [node.get("type") for node in fromstring(moodle.files(exam)["moodle.xml"])]
    assert order == ["category", "cloze", "cloze"] * 2


def test_the_same_exam_gives_the_same_file():
    assert moodle.files(exam_of(MIXED, DRAWN)) == moodle.files(exam_of(MIXED, DRAWN))


@pytest.mark.slow
@each_kind
def test_a_bundled_kind_is_marked_fairly(kind):
    exam = bundled(kind)
    for question, node in zip(exam.questions[kind], imported(exam), strict=True):
        assert_marks_fairly(question, node)
