"""A part's answer as a formula in the earlier answers, recorded for judge.js to work out."""

import inspect
from typing import Any

import numpy as np
from sympy import Matrix, Symbol, sympify

from autograder.question import Part, Selection

OPERATIONS = {
    *("Add", "Mul", "Pow", "Max", "Min", "Abs", "sign", "exp", "log", "Piecewise", "ExprCondPair"),
    *("And", "Or", "Equality", "Unequality"),
    *("LessThan", "StrictLessThan", "GreaterThan", "StrictGreaterThan"),
}


def formulas(name: str, parts: dict[str, Part]) -> list[Any]:
    """One for each entry. It is a number, ["entry", part, index] or [operation, *formulas]."""
    part, earlier = parts[name], list(parts)[: list(parts).index(name)]
    if part.follows is None:
        return []
    arguments = []
    places: dict[Symbol, list[Any]] = {}
    right: dict[Symbol, Any] = {}
    for used in inspect.signature(part.follows).parameters:
        if used not in earlier:
            raise ValueError(f"Part {name} follows {used}, which is not an earlier part.")
        entries = parts[used].entries(parts[used].answer)
        symbols = [Symbol(f"{used}{[index]}", real=True) for index in range(len(entries))]
        places |= {each: ["entry", earlier.index(used), i] for i, each in enumerate(symbols)}
        right |= dict(zip(symbols, entries, strict=True))
        several = len(symbols) > 1 or isinstance(parts[used], Selection)
        arguments.append(Matrix(symbols) if several else symbols[0])
    try:
        result = part.follows(*arguments)
    except TypeError as error:
        advice = "It is given symbols, so use SymPy's Max or Piecewise in place of max or if."
        raise TypeError(f"Part {name}'s follows fails: {error}. {advice}") from error
    found = [sympify(each) for each in (result if np.iterable(result) else [result])]
    values = [_number(each.xreplace(right)) for each in found]
    wanted = [float(each) for each in part.entries(part.answer)]
    if len(values) != len(wanted) or not np.allclose(values, wanted):
        raise ValueError(f"From the right answers, part {name} follows as {values}, not {wanted}.")
    return [_tree(each, places) for each in found]


def _number(value: Any) -> float:
    value = sympify(value)
    return float(bool(value) if value.is_Boolean else value)


def _tree(formula: Any, places: dict[Symbol, list[Any]]) -> Any:
    if not formula.free_symbols and type(formula).__name__ != "ExprCondPair":
        return _number(formula)
    if formula in places:
        return places[formula]
    if (operation := type(formula).__name__) not in OPERATIONS:
        raise ValueError(f"follows may use {', '.join(sorted(OPERATIONS))}, but not {operation}.")
    return [operation, *(_tree(each, places) for each in formula.args)]
