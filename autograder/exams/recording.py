"""Variants as data for `practice`, which has no generators: a file for each lecture."""

from typing import Any

from autograder.exams.following import formulas
from autograder.exams.kinds import Kind
from autograder.exams.markup import html, inline_html
from autograder.exams.variants import identity
from autograder.question import Choice, Part, Question, Selection
from course_lib._course.practice.recorded import recorded_kinds

VARIANTS = 16
SEED = "practice"


def practiced() -> set[str]:
    return {variant["id"] for kind in recorded_kinds() for variant in kind["variants"]}


def record(kind: Kind, drawn: list[Question]) -> dict[str, Any]:
    described = {"name": kind.name, "title": kind.title, "lecture": kind.lecture}
    described |= {"place": kind.place, "minutes": kind.minutes, "hint": html(kind.hint)}
    return described | {"variants": list(map(_variant, drawn))}


def _variant(question: Question) -> dict[str, Any]:
    return {
        "id": identity(question),
        "text": html(question.text),
        "figure": question.figure and vars(question.figure),
        "parts": [
            _part(part) | {"follows": formulas(name, question.parts)}
            for name, part in question.parts.items()
        ],
        "steps": [html(step) for step in question.steps],
    }


def _part(part: Part) -> dict[str, Any]:
    def numbers(answer: Any) -> list[float]:
        return [float(entry) for entry in part.entries(answer)]

    return {
        "prompt": inline_html(part.prompt),
        "options": [inline_html(o) for o in part.options] if isinstance(part, Choice) else [],
        "several": isinstance(part, Selection),
        "answer": numbers(part.answer),
        "written": inline_html(part.written(part.answer)),
        "mistakes": [
            {"answer": numbers(answer), "advice": inline_html(advice)}
            for advice, answer in part.mistakes.items()
        ],
    }
