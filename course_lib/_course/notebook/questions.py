"""What an assignment's points are for, and which cases decide each."""

import ast
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from IPython.core.inputtransformer2 import TransformerManager

from course_lib._course.checking.record import dumps, read_record
from course_lib._course.homework.assignment import Assignment, marking

CHECKS = ("check", "check_hidden")


class Check:
    def __init__(self, function: str, file: Path, hidden: bool) -> None:
        """`function` is the expression that the test cell passes to the check."""
        self.function, self.file, self.hidden = function, file, hidden
        self.record = record = read_record(file)
        pairs = (zip(record.parameters, case.inputs, strict=True) for case in record.cases)
        self.cases = [dumps(list(each)) for each in pairs]  # once, for the whole class


@dataclass
class Question:
    title: str
    points: float
    answer: str
    """The ID of the cell that answers it, if any does."""
    by_hand: bool
    checks: list[Check] = field(default_factory=list)
    asserts: str = ""
    """The rest of its test cell."""


def read_questions(
    released: Assignment, tests: Mapping[str, str], visible: Path, hidden: Path | None = None
) -> dict[str, Question]:
    """By the ID of the cell that carries the points. `tests` has each such cell's text."""
    questions, answer = {}, ""
    for key, cell in released.cells.items():
        kind = marking(cell)
        answer = key if kind.get("solution") else answer
        if kind.get("grade") or kind.get("task"):
            by_hand = bool(kind.get("solution") or kind.get("task"))
            test = ([], "") if by_hand else _read_test(key, tests[key], visible, hidden)
            title = _title(released, key.removesuffix("_test"))
            questions[key] = Question(title, float(kind.points), answer, by_hand, *test)
            answer = ""
    return questions


def _title(released: Assignment, name: str) -> str:
    text = released.cells.get(f"{name}_text")
    heading = re.search(r"(?m)^#+ (.*) \([\d.]+ points?\)$", text.source) if text else None
    return heading[1].replace("$", "") if heading else name


def _read_test(key: str, code: str, visible: Path, hidden: Path | None) -> tuple[list[Check], str]:
    """Take the checks out of a test cell, so that they can be judged outside the student's code."""
    try:
        statements = ast.parse(TransformerManager().transform_cell(code)).body
    except SyntaxError as error:
        raise ValueError(f"The master's cell {key} is not valid Python: {error.msg}.") from error
    checks, rest = [], []
    for statement in statements:
        match statement:
            case ast.Expr(ast.Call(ast.Name(kind), [ast.Constant(str(task)), function], [])) if (
                kind in CHECKS
            ):
                secret = kind == "check_hidden"
                if folder := hidden if secret else visible:
                    checks.append(Check(ast.unparse(function), folder / f"{task}.json", secret))
            case _ if any(getattr(node, "id", "") in CHECKS for node in ast.walk(statement)):
                raise ValueError(
                    f'In the master\'s cell {key}, give each check("task", function) and '
                    'check_hidden("task", function) an unindented line of its own.'
                )
            case _:
                rest.append(ast.unparse(statement))
    return checks, "\n".join(rest)
