"""The markers' sheets into the gradebook: every row, or none if any is at fault."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from sqlalchemy.orm import object_session

from autograder.markers.register import (
    ANSWER,
    COMMENT,
    IDENTIFIER,
    MORE,
    OUT_OF,
    WHOLE,
    Answer,
    Register,
    Row,
)
from autograder.marking.standing import shown
from autograder.marking.tally import listed
from autograder.sheets import read_sheet
from autograder.sheets.sheet import Sheet
from course_lib.datasets.delimited import plain


@dataclass
class Given:
    """By a marker, in one row. It is on the question's scale, and the comment lists the parts."""

    where: str = field(compare=False)
    row: Row = field(compare=False)
    score: float
    comment: str


def merge(register: Register, files: Iterable[Path], correct: bool) -> list[str]:
    """Returns remarks. `correct` lets a row replace what was imported from it before."""
    faults: dict[str, str] = {}
    marks = [each for file in files for each in _read(register, file, faults)]
    new: dict[tuple[str, str], tuple[Given, Answer]] = {}
    old, overtaken = 0, {}
    for given in marks:
        row = given.row
        answer = (register.answers(row.student) or {}).get(row.question)
        repeated = (row.score, row.comment) == (given.score, given.comment)
        if repeated and not _lost(register, row, answer):
            old += 1
            if not (answer and answer.digest == row.answer):
                overtaken[given.where] = "The work has changed since its mark was imported."
            elif answer.grade.manual_score != row.score:
                overtaken[given.where] = "Its mark has been changed in the gradebook, and stays so."
        elif answer is None:
            faults[given.where] = (
                "The work has changed, or is gone. Run svm-grader grade, and import again. "
                "If this is still said, delete the row."
            )
        elif fault := _conflict(register, given, answer, correct):
            faults[given.where] = fault
        else:
            new.setdefault((row.student, row.question), (given, answer))
    for given in marks:
        first, _ = new.get((given.row.student, given.row.question), (given, None))
        # A row that a later sheet has taken over may still hold its old mark.
        taken_over = first.row is not given.row and given.where in overtaken
        if first != given and not taken_over:
            faults[given.where] = f"{first.where} marks the same answer differently. Keep one."
    if faults:
        raise ValueError("\n".join(["Nothing was imported.", *listed("Rows to mend", faults)]))
    for given, answer in new.values():
        _enter(register, given, answer)
    for session in {object_session(answer.grade) for _, answer in new.values()}:
        if session:  # there is one, so this is one transaction
            session.commit()
    # Last. If it is never reached, the next import finds that the gradebook agrees with the rows.
    register.save(register.ledger.course)
    return [
        f"Marks imported: {len(new)}." + f" Imported before: {old}." * bool(old),
        *listed("Passed over", overtaken),
    ]


def _lost(register: Register, row: Row, answer: Answer | None) -> bool:
    """Its mark has left the gradebook, as when a backup is restored, and nobody else was asked."""
    last = register.history(row.student, row.question)[-1]
    return bool(answer and answer.digest == row.answer and not answer.marked and row is last)


def _conflict(register: Register, given: Given, answer: Answer, correct: bool) -> str:
    row, score, comment = given.row, answer.grade.manual_score, answer.comment.manual_comment or ""
    if answer.digest != row.answer:
        return "The answer has changed since. Delete the row. --split hands out the new answer."
    if not answer.marked:
        return ""
    rows = (r for r in register.history(row.student, row.question) if r.answer == row.answer)
    sources = [r for r in rows if r.score == score and r.comment in comment]
    if row in sources:
        same = score == given.score
        change = "in its parts or comment" if same else f"{shown(score)}, now {shown(given.score)}"
        return "" if correct else f"It differs from its last import ({change}). Pass --correct."
    if sources:
        agreed = (sources[0].score, sources[0].comment) == (given.score, given.comment)
    else:  # the same score from formgrader, or from an import that was cut short
        agreed = score == given.score and (row.score is None or given.comment in comment)
    if agreed:
        return ""
    source = f"sheet {sources[0].sheet}" if sources else "formgrader"
    return (
        f"It gives {shown(given.score)}, but {row.student} has been given {shown(score)}, or "
        f"another comment, in {source}. Delete the row, or empty that mark in formgrader."
    )


def _enter(register: Register, given: Given, answer: Answer) -> None:
    """A comment from an earlier import makes way. One from formgrader stays."""
    row, kept = given.row, answer.comment.manual_comment or ""
    earlier = register.history(row.student, row.question)
    imported = {given.comment, *(each.comment for each in earlier)}
    imported |= {each.comment.partition("\n")[0] for each in earlier if WHOLE not in each.parts}
    for comment in sorted(imported, key=len, reverse=True):
        kept = re.sub(rf"(?m)^{re.escape(comment)}$", "", kept)
    answer.comment.manual_comment = f"{given.comment}\n\n{kept.strip()}".strip() or None
    answer.grade.manual_score, answer.grade.needs_manual_grade = given.score, False
    row.score, row.comment = given.score, given.comment


def _read(register: Register, file: Path, faults: dict[str, str]) -> Iterator[Given]:
    """The rows in which anything is filled in. Those that make no mark go into `faults`."""
    titles = {plain(title) for row in register.rows.values() for title in row.columns}
    sheet = read_sheet(file, titles)  # and not the usual ones: an answer may hold ", name, "
    keys, comments = sheet.column_named(IDENTIFIER), sheet.column_named(COMMENT)
    rows = {n: register.rows.get(sheet.cell(n, keys).lower()) for n in sheet.body}
    if not any(rows.values()):
        raise ValueError(f"{file} is no sheet that --split wrote for {register.ledger.name} here.")
    inputs = [comments, *(n for n, title in enumerate(sheet.header) if OUT_OF in title.lower())]
    for n, row in rows.items():
        where = f"{file}, row {n + 1}"
        if not any(sheet.cell(n, column) or sheet.has_formula(n, column) for column in inputs):
            continue
        try:
            if row is None:
                raise ValueError("Its identifier is missing, or is not one that was handed out.")
            _require_own_answer(register, sheet, n, row)
            yield Given(where, row, *_mark(register, sheet, n, row))
        except ValueError as fault:
            faults[where] = str(fault)


def _require_own_answer(register: Register, sheet: Sheet, n: int, row: Row) -> None:
    """Sorting only some of the columns would give one student's mark to another."""

    def letters(text: str) -> str:  # what survives another program, and another encoding
        return re.sub("[^A-Za-z0-9]", "", text.removeprefix(MORE.strip()))

    def sent(row: Row) -> str | None:
        answer = (register.answers(row.student) or {}).get(row.question)
        return letters(answer.text) if answer and answer.digest == row.answer else None

    seen = letters(sheet.cell(n, sheet.column_named(ANSWER)))
    if seen and sent(row) not in (seen, None) and seen in map(sent, register.rows.values()):
        raise ValueError(
            "Its answer went out with another identifier. Undo the sorting of only some columns."
        )


def _mark(register: Register, sheet: Sheet, n: int, row: Row) -> tuple[float, str]:
    scores = []
    for title, most in row.columns.items():
        if not (text := sheet.cell(n, sheet.column_named(title))):
            raise ValueError(f"It has no score under {title!r}. Fill in every score, 0 included.")
        if not re.fullmatch(r"[0-9]*[.,]?[0-9]+", text) or float(text.replace(",", ".")) > most:
            raise ValueError(f"{text!r} under {title!r} is not a number from 0 to {most:g}.")
        scores.append(float(text.replace(",", ".")))
    comment = sheet.cell(n, sheet.column_named(COMMENT)).replace("\r\n", "\n")
    if re.search("[\udc80-\udcff]", comment):
        raise ValueError("Its comment has lost its accents. Save the file as CSV UTF-8 or .xlsx.")
    if not (question := register.ledger.scheme.questions.get(row.question)):
        raise ValueError(f"The assignment no longer has {row.question}. Leave this file out.")
    scale = question.points / sum(row.parts.values())
    parts = [
        f"{part} {shown(score * scale)} / {shown(most * scale)}"
        for (part, most), score in zip(row.parts.items(), scores, strict=True)
        if part != WHOLE
    ]
    score = min(round(sum(scores) * scale, 6), question.points)
    return score, f"{', '.join(parts)}\n\n{comment}".strip()
