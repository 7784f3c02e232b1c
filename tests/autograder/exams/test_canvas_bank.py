"""The quiz is read and marked by the rules of Canvas's QTI import and its classic quizzes."""

import re
from decimal import Decimal
from html import unescape
from io import BytesIO
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

import pytest
from sympy import Rational

from autograder.exams import canvas
from autograder.exams.markup import inline_html
from autograder.question import Choice, Part, Question, Selection
from tests.autograder.exams.banked import (
    DRAWN,
    MIXED,
    NUMBERS,
    asking,
    bundled,
    each_kind,
    exam_of,
    spellings,
)


class Package:
    def __init__(self, exam):
        self.zip = ZipFile(BytesIO(canvas.files(exam)["canvas.zip"]))
        self.manifest = self.read("imsmanifest.xml")
        file = self.manifest.find(".//resource[@type='imsqti_xmlv1p2']/file")
        self.quiz = self.read(file.get("href")).find("assessment")
        self.groups = self.quiz.findall("section/section")
        self.items = self.quiz.findall(".//item")

    def read(self, name):
        root = fromstring(self.zip.read(name))
        for node in root.iter():
            node.tag = node.tag.split("}")[1]
        return root


def text(item):
    return item.findtext("presentation/material/mattext")


def feedback(item, ident):
    return item.findtext(f"itemfeedback[@ident='{ident}']//mattext")


def form(item):
    return item.findtext(".//qtimetadatafield[fieldlabel='question_type']/fieldentry")


def typed(item, response):
    """Every number that is listed earns the mark, whatever score its condition sets."""
    assert form(item) == "numerical_question"
    (listed,) = item.findall(".//conditionvar/or")
    assert len(item.findall(".//varequal")) == len(item.findall(".//varlte")) == 1
    exact, low, high = (Decimal(listed.findtext(f".//var{t}")) for t in ("equal", "gte", "lte"))
    assert exact - low == high - exact  # Canvas takes the margin from the upper end alone
    return int(low <= Decimal(f"{float(response):.4f}") <= high)


def ticked(item, options):
    labels = {
        each.findtext(".//mattext"): each.get("ident") for each in item.iter("response_label")
    }
    scoring = item.find(".//respcondition[setvar='100']/conditionvar")
    right = {each.text for each in scoring.findall("varequal") + scoring.findall("and/varequal")}
    chosen = {labels[inline_html(option)] for option in options}
    return max(0, len(chosen & right) - len(chosen - right)) / len(right)


def shares(item, part, answer):
    if isinstance(part, Choice):
        several = isinstance(part, Selection)
        assert form(item) == f"multiple_{'answers' if several else 'choice'}_question"
        return [ticked(item, answer if several else [answer])]
    entries = part.entries(answer)
    terms = re.findall(r"(\d+) × \(entry (\d+)\)", text(item)) if entries[1:] else [(1, 1)]
    totals = (
        sum(int(weight) * float(written[int(at) - 1]) for weight, at in terms)
        for written in zip(*map(spellings, entries), strict=True)
    )
    return [typed(item, each) for total in totals for each in spellings(total)]


def assert_marks_fairly(exam):
    (questions,) = exam.questions.values()
    for name, group in zip(canvas.marked(questions[0]), Package(exam).groups, strict=True):
        assert group.findtext("selection_ordering/selection/selection_number") == "1"
        for question, item in zip(questions, group.findall("item"), strict=True):
            part = question.parts[name]
            assert min(shares(item, part, part.answer)) == 1
            for advice, wrong in part.mistakes.items():
                assert max(shares(item, part, wrong)) < 1
                assert inline_html(advice) in feedback(item, "general_incorrect_fb")
            if isinstance(part, Selection) and len(part.answer) < len(part.options):
                assert ticked(item, part.options) < 1
            assert len(text(item)) < 16 * 1024  # Canvas drops a longer one


def test_every_form_of_part_is_marked_fairly():
    assert_marks_fairly(exam_of(MIXED, MIXED))


@pytest.mark.parametrize("number", NUMBERS, ids=str)
def test_three_digits_are_enough_and_a_neighbor_is_wrong(number):
    (item,) = Package(exam_of(asking(number))).items
    assert all(typed(item, each) for each in spellings(number))
    step = abs(number) * 0.015 + 0.0002
    wrong = [number + step, number - step] + [number + 1] * bool(number < 1000)
    assert not any(typed(item, each) for each in wrong)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ([3, 1], [[3, -1], [-3, 1], [1, 3]]),  # no one entry shows them all
        ([2, 1], [[0, 2]]),  # the first weights do not show it
        ([Rational(1, 3), Rational(-1, 6)], [[1, 1]]),  # rounded, they do not cancel
        ([400, Rational(1, 10)], [[400, Rational(1, 5)]]),  # the large one hides the small
    ],
)
def test_a_vector_goes_in_one_box(right, wrong):
    part = Part("Which?", right, {f"Not {each}.": each for each in wrong})
    assert_marks_fairly(exam_of(Question("Text.", {"v": part}, ["So."])))


def test_a_step_toward_a_number_is_shown_and_advised_on_but_not_marked():
    assert canvas.marked(MIXED) == ["vector", "pair", "one", "some"]
    item = Package(exam_of(MIXED)).items[0]
    assert re.findall(r"A \w+\?", text(item)) == ["A number?", "A vector?"]
    assert "Upside down." in feedback(item, "general_incorrect_fb")
    assert r"First \(a &lt; b\)." in feedback(item, "general_fb")


def test_a_number_is_marked_even_if_a_choice_follows_from_it():
    side = Choice("Side?", "+", options=["-", "+"], follows=lambda score: score > 0)
    question = Question("Text.", {"score": Part("Score?", 3), "side": side}, ["So."])
    assert canvas.marked(question) == ["score", "side"]


def test_a_figure_is_in_the_package_under_the_path_that_the_text_gives():
    package = Package(exam_of(DRAWN, DRAWN))
    path, alt = re.search('src="(.*?)" alt="(.*?)"', text(package.items[0])).groups()
    assert package.zip.read(path).startswith(b"\x89PNG")
    assert unescape(alt) == DRAWN.figure.description
    listed = [file.get("href") for file in package.manifest.iter("file")]
    assert sorted([*listed, "imsmanifest.xml"]) == sorted(package.zip.namelist())


def test_the_quiz_has_its_title_and_is_unpublished_and_untimed():
    package = Package(exam_of(MIXED, title='<b>Q&A</b> "2026/27"'))
    name = f"{package.quiz.get('ident')}/assessment_meta.xml"
    resource = package.manifest.find(f".//file[@href='{name}']/..")
    assert resource.get("type").endswith("learning-application-resource")
    assert {node.tag: node.text for node in package.read(name)} == {
        "title": '<b>Q&A</b> "2026/27"',
        "quiz_type": "assignment",
        "points_possible": "4",
        "available": "false",
    }


def test_another_exam_does_not_write_over_this_one():
    exams = exam_of(MIXED, DRAWN), exam_of(MIXED, DRAWN, title="Resit"), exam_of(asking(1))
    quizzes = [Package(exam).quiz for exam in exams]
    nodes = [n for q in quizzes for n in [q, *q.findall("section/section"), *q.iter("item")]]
    assert len({node.get("ident") for node in nodes}) == len(nodes)


def test_the_same_exam_gives_the_same_file():
    exam = exam_of(MIXED, DRAWN)
    assert canvas.files(exam) == canvas.files(exam)
    assert {entry.date_time[0] for entry in Package(exam).zip.infolist()} == {1980}


@pytest.mark.slow
@each_kind
def test_a_bundled_kind_is_marked_fairly(kind):
    assert_marks_fairly(bundled(kind))
