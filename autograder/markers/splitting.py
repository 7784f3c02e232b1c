"""Which written answers still need a mark, and dealing them out."""

import re
import secrets
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import count

from autograder.course.folder import draft_in
from autograder.course.rubric import read_rubrics
from autograder.markers.register import WHOLE, Answer, Register, Row
from autograder.marking.standing import shown
from course_lib._course.files import write_whole

LONGEST = 16_000
"""Excel's cell holds 32,767 characters, and counts some twice."""
PICTURE = re.compile(r"!\[[^\]\n]*\][(\[]|<(img|svg)\b", re.IGNORECASE)


@dataclass
class Waiting:
    """The answers that need a mark."""

    free: dict[str, dict[str, Answer]] = field(default_factory=dict)
    """By question and student."""
    held: Counter[int] = field(default_factory=Counter)
    """By the number of the sheet."""
    left_out: dict[str, str] = field(default_factory=dict)


def find_waiting(register: Register, reassigned: Collection[int] = ()) -> Waiting:
    ledger, waiting = register.ledger, Waiting()
    if unknown := set(reassigned) - {row.sheet for row in register.rows.values()}:
        raise ValueError(f"No sheet of {ledger.name} has the number {min(unknown)}.")
    asked = [key for key, each in ledger.scheme.questions.items() if each.by_hand and each.points]
    for student in ledger.students():
        standing, answers = ledger.standing(student), register.answers(student)
        for key in asked:
            line = standing.lines.get(key)
            if line and line.score is not None and (answers is not None or line.by_a_person):
                continue
            if answers is None:
                cause = standing.attention or "Run svm-grader grade first."
                waiting.left_out[standing.label] = cause
            elif line and line.mark.doubt:  # a sheet would show it as blank
                waiting.left_out[standing.label] = line.mark.doubt
            elif cause := _unfit(answers.get(key)):
                waiting.left_out[standing.label] = f"Mark {key} in formgrader: {cause}."
            elif (sheet := _holder(register, student, key, answers[key])) in (None, *reassigned):
                waiting.free.setdefault(key, {})[student] = answers[key]
            elif sheet:
                waiting.held[sheet] += 1
    return waiting


def _unfit(answer: Answer | None) -> str:
    """Why a marker could not judge it from a sheet."""
    if answer is None:
        return "it has no answer cell of its own"
    if answer.marked:
        return "its mark is above what it is now worth"
    if answer.grade.extra_credit:
        return "you gave it extra credit there"
    if PICTURE.search(answer.text):
        return "it has a picture"
    return "it is too long for a sheet's cell" if len(answer.text) > LONGEST else ""


def _holder(register: Register, student: str, question: str, answer: Answer) -> int | None:
    last = next(reversed(register.history(student, question)), None)
    return last.sheet if last and last.answer == answer.digest and last.score is None else None


def split(register: Register, waiting: Waiting, markers: int) -> list[str]:
    """Write new sheets, numbered on from the last. Returns remarks."""
    from autograder.markers.spreadsheet import spreadsheet  # openpyxl is slow to load

    ledger, remarks = register.ledger, []
    rubrics = read_rubrics(ledger.course, ledger.name, ledger.name)
    last = max((row.sheet for row in register.rows.values()), default=0)
    numbers = (n for n in count(last + 1) if not (ledger.course / register.sheet_file(n)).exists())
    with draft_in(ledger.course) as draft:
        for question, answers in waiting.free.items():
            points = ledger.scheme.questions[question].points
            parts = rubrics[question].parts or {WHOLE: points}
            students = {_identifier(): student for student in answers}
            keys = sorted(students)  # random, so neither the order nor the shares tell anything
            for share in (keys[first::markers] for first in range(min(markers, len(keys)))):
                number, texts = next(numbers), {}
                for key in share:
                    answer = answers[students[key]]
                    row = Row(number, students[key], question, answer.digest, parts)
                    register.rows[key], texts[key] = row, answer.text
                file = register.sheet_file(number)
                write_whole(draft / file, spreadsheet(rubrics[question], row.columns, texts))
                remarks.append(f"Wrote {ledger.course / file}. Answers in it: {len(share)}.")
            remarks += _on_the_scale(question, parts, points)
        register.save(draft)
    return remarks


def _identifier() -> str:
    """With no digit or vowel, so that no spreadsheet takes it for a number, a date or a word."""
    return "".join(secrets.choice("bcdfghjkmnpqrstvwxz") for _ in range(10))


def _on_the_scale(question: str, parts: dict[str, float], points: float) -> Iterator[str]:
    if WHOLE in parts:
        yield (
            f"{question} gets one score. For one on each part, begin the parts of its rubric "
            "like this: **(a)** (2 points)"
        )
    elif (most := sum(parts.values())) != points:
        yield (
            f"The parts of {question} are out of {shown(most)} together, as in its rubric. "
            f"Importing scales them to its {shown(points)} points."
        )
