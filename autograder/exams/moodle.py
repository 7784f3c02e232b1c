"""A question bank in Moodle XML: a category for each kind, a cloze question for each variant."""

import re
from base64 import b64encode
from html import escape
from math import lcm
from xml.etree.ElementTree import Element

from autograder.exams import banks
from autograder.exams.banks import add
from autograder.exams.exam import Exam
from autograder.exams.markup import inline_html
from autograder.question import Choice, Part, Question, Selection

# Moodle reads 1/2 as 1 with a unit, and in English it reads 0,5 as 5.
TYPING = (
    "<p><em>In each box, type a whole number, or a decimal with a point and at least 3 significant "
    "digits, such as -1.27: no fractions, roots or commas.</em></p>"
)
SEE_BELOW = "A common mistake. The feedback under the question explains it."
WIDE = "%0%-1234567890:0"
"""A box is as wide as its longest answer. With this one, its width gives nothing away."""


def files(exam: Exam) -> dict[str, bytes]:
    quiz = Element("quiz")
    for kind, questions in exam.questions.items():
        # Moodle strips tags from a name, splits a path at single slashes, and trims the pieces.
        title, pool = (escape(n, False) for n in (banks.plain(exam.title), banks.pool_name(kind)))
        path = " / ".join(name.replace("/", "//") for name in ["$course$", "top", title, pool])
        add(add(quiz, "question", type="category"), "category/text", path)
        for number, question in enumerate(questions, 1):
            _question(add(quiz, "question", type="cloze"), f"{pool} {number:02}", question)
    return {"moodle.xml": banks.document(quiz)}


def _question(node: Element, name: str, question: Question) -> None:
    parts = list(question.parts.values())
    typed = [len(part.entries(part.answer)) for part in parts if not isinstance(part, Choice)]
    marks = lcm(*typed)  # of each part: a box's weight must be a whole number
    text, figures = banks.statement(question, "@@PLUGINFILE@@")
    asked = (
        _inert(banks.paragraphs(part.prompt))
        + (_options(part, marks) if isinstance(part, Choice) else _boxes(part, marks))
        for part in parts
    )
    text = _inert(text) + banks.listed("ol", asked, ' type="a"') + (TYPING if typed else "")
    add(node, "name/text", name)
    add(body := add(node, "questiontext", format="html"), "text", text)
    for file, picture in figures.items():
        add(body, "file", b64encode(picture).decode(), name=file, path="/", encoding="base64")
    feedback = banks.solution(question) + banks.advice(parts)
    add(add(node, "generalfeedback", format="html"), "text", feedback)


def _options(part: Choice, marks: int) -> str:
    """Buttons or tick boxes, since a dropdown cannot show TeX. A wrong tick loses the part."""
    if isinstance(part, Selection):
        form = "MULTIRESPONSE"
        listed = [("=" if o in part.answer else "%-100%") + _escaped(o) for o in part.options]
    else:
        form = "MULTICHOICE_V"
        said = {wrong: f"#{_escaped(words)}" for words, wrong in part.mistakes.items()}
        listed = [
            ("=" if o == part.answer else "%0%") + _escaped(o) + said.get(o, "")
            for o in part.options
        ]
    return f"<div>{_field(marks, form, listed)}</div>"


def _boxes(part: Part, marks: int) -> str:
    right = banks.values(part, part.answer)
    wrong = {words: banks.values(part, answer) for words, answer in part.mistakes.items()}
    boxes = []
    for at, value in enumerate(right):
        listed = [f"={_number(value)}"]
        for words, entries in wrong.items():
            others = [value, *(other[at] for other in wrong.values() if other is not entries)]
            if all(banks.apart(entries[at], other) for other in others):
                # A box's feedback is a pop-up, in which Moodle does not typeset TeX.
                shown = SEE_BELOW if r"\(" in inline_html(words) else words
                listed.append(f"%0%{_number(entries[at])}#{_escaped(shown)}")
        boxes.append(_field(marks // len(right), "NUMERICAL", [*listed, WIDE]))
    return f"<p>( {' , '.join(boxes)} )</p>" if len(boxes) > 1 else f"<p>{boxes[0]}</p>"


def _field(weight: int, form: str, answers: list[str]) -> str:
    return f"{{{weight}:{form}:{'~'.join(answers)}}}"


def _number(value: float) -> str:
    return f"{banks.decimal(value):f}:{banks.decimal(banks.tolerance(value)):f}"


def _escaped(text: str) -> str:
    r"""Inside a field, Moodle decodes entities once, and then turns \} into } and \# into #.

    It has no escape for a tilde or a last backslash, so those stay entities for the browser.
    """
    page = re.sub(r"~|\\$", lambda found: f"&#{ord(found[0])};", inline_html(text))
    return page.replace("&", "&amp;").replace("}", r"\}").replace("#", r"\#")


def _inert(page: str) -> str:
    """Outside a field, a brace must not begin one, as in {1:MC:, or stand for one, as in {#1}."""
    return re.sub(r"\{(?=#|\d*:)", "&#123;", page)
