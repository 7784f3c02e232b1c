"""A failing case, written so that a student can paste it into a cell."""

from textwrap import indent
from typing import Any

import numpy as np

from course_lib._course.checking.calls import Outcome
from course_lib._course.checking.record import Case, Record
from course_lib._course.checking.values import parts


def evidence(record: Record, case: Case, outcome: Outcome) -> str:
    sections = {"Given": _listed(record.parameters, case.inputs)}
    if outcome.error:
        sections["It stopped with"] = outcome.details
    elif found := parts(outcome.value, record.returns):
        sections["It returned"] = _listed(record.returns, found)
    else:
        sections["It returned"] = _written(outcome.value)
    title = "A right answer" if record.flaw else "Expected"
    if record.any_width:  # a map of the student's own invention would be given away
        shapes = [", ".join([*map(str, np.shape(each)[:-1]), "any"]) for each in case.expected]
        sections["Expected shape"] = "\n".join(f"({shape})" for shape in shapes)
    else:
        sections[title] = _listed(record.returns, case.expected)
    sections["It printed"] = outcome.printed.rstrip()
    return "\n".join(
        f"{title}:\n{indent(text, '    ')}" for title, text in sections.items() if text
    )


def _listed(names: list[str], values: list[Any]) -> str:
    return "\n".join(
        f"{name} = {_written(value)}" for name, value in zip(names, values, strict=True)
    )


def _written(value: Any) -> str:
    match value:
        case np.ndarray() if value.ndim > 0:
            text = f"np.array({value.tolist()})  # shape {value.shape}"
        case np.generic() | np.ndarray():
            text = repr(value.item())
        case _ if callable(value):
            text = "<a function>"
        case _:
            text = repr(value)
    return text if len(text) < 700 else f"{text[:600]} ... {text[-40:]}"
