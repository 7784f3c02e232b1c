"""An exam to print: a paper and a key for each version. paper.typ lays them out."""

import re
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from string import ascii_uppercase

from autograder.exams.exam import Exam
from autograder.exams.kinds import Kind
from autograder.exams.typesetting import compiled, content, image, quoted
from autograder.exams.variants import identity
from autograder.question import Choice, Part, Question, Selection
from course_lib._course.contents import NOTEBOOKS, in_teaching_order
from course_lib._course.homework.assignment import read_notebook

LAYOUT = Path(__file__).with_suffix(".typ")
VERSIONS = ascii_uppercase
FORMULA = re.compile(r"(?m)^\| (.+?) \| (.+) \| \[(\d\d)\].*\|$")


def files(exam: Exam, size: str = "a4") -> dict[str, bytes]:
    """The keys lie apart, so that printing the folder does not hand them out."""
    written, layout, sheet = {}, LAYOUT.read_text("utf-8"), _formula_sheet(list(exam.questions))
    for letter, questions in zip(
        VERSIONS, zip(*exam.questions.values(), strict=True), strict=False
    ):
        code = sha256("".join(map(identity, questions)).encode()).hexdigest()[:4].upper()
        heading = _fields(
            title=quoted(exam.title),
            version=quoted(f"{letter}-{code}"),
            minutes=exam.minutes,
            size=quoted({"letter": "us-letter"}.get(size, size)),
            questions=_list(map(_question, exam.questions, questions)),
        )
        written[f"version_{letter}.pdf"] = compiled(f"{layout}\n#paper({heading}, {sheet})")
        written[f"keys/key_{letter}.pdf"] = compiled(f"{layout}\n#key({heading})")
    return written


def _question(kind: Kind, question: Question) -> str:
    with kind.blamed():
        return _fields(
            title=quoted(kind.title),
            source=quoted(f"{kind.name}: {kind.place}"),
            minutes=kind.minutes,
            text=content(question.text),
            figure=image(question.figure) if question.figure else "none",
            parts=_list(map(_part, question.parts.values())),
            steps=_list(map(content, question.steps)),
        )


def _part(part: Part) -> str:
    wrong = ([content(part.written(a)), content(advice)] for advice, a in part.mistakes.items())
    return _fields(
        prompt=content(part.prompt),
        options=_list(map(content, part.options if isinstance(part, Choice) else [])),
        several=str(isinstance(part, Selection)).lower(),
        answer=content(part.written(part.answer)),
        follows=str(part.follows is not None).lower(),
        mistakes=_list(map(_list, wrong)),
    )


def _formula_sheet(kinds: list[Kind]) -> str:
    """The course's own, as far as the last lecture that is examined."""
    page = "\n".join(
        c.source for c in read_notebook(NOTEBOOKS / "reference/formula_sheet.ipynb").cells
    )
    last = max(in_teaching_order(kind.lecture) for kind in kinds)
    rows = [row for row in FORMULA.findall(page) if in_teaching_order(row[2]) <= last]
    formulas = _list(content(cell) for row in rows for cell in row[:2])
    return _fields(notation=content(page.split("\n\n")[1]), formulas=formulas)


def _fields(**fields: object) -> str:
    return _list(f"{name}: {value}" for name, value in fields.items())


def _list(items: Iterable[str]) -> str:
    return f"({''.join(f'{item}, ' for item in items)})"
