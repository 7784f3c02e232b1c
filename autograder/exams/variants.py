"""Draw a kind's variants, and keep those that are fair."""

from collections import Counter
from collections.abc import Collection, Iterator
from hashlib import sha256
from itertools import combinations, islice
from typing import Any

import numpy as np
from numpy.random import RandomState
from sympy import Float, Rational

from autograder.exams.following import formulas
from autograder.exams.kinds import Kind
from autograder.question import Choice, Part, Question, Selection

APART = 0.02
"""How far a wrong answer must be from the right one, as a share, so that no rounding joins them."""
LARGEST = 500
"""Of any numerator or denominator in an answer."""
PATIENCE = 4000
"""Draws in a row that may be of no use."""
FRESH = 12
"""Variants in a row that may be passed over for having an earlier one's answers."""


def random_from(*words: object) -> RandomState:
    """RandomState, because NumPy promises that its numbers will never change."""
    return RandomState(np.frombuffer(sha256(repr(words).encode()).digest(), "<u4"))


def identity(question: Question) -> str:
    """Of what is asked. The order of a part's options does not count."""
    asked = [(p.prompt, sorted(getattr(p, "options", []))) for p in question.parts.values()]
    drawn = question.figure and question.figure.description
    return sha256(repr([question.text, drawn, asked]).encode()).hexdigest()[:10]


def variants(kind: Kind, seed: str, count: int, avoid: Collection[str] = ()) -> list[Question]:
    """All different, and none with an identity to avoid. A larger count adds to the same list."""
    random, unfair = random_from(seed, kind.name), Counter[str]()
    with kind.blamed():
        found = list(islice(_draw(kind, random, set(avoid), unfair), count))
    if len(found) < count:
        dropped = "".join(
            f" In {times} draws, part {name} was too large, or two of its answers coincided."
            for name, times in unfair.most_common(1)
        )
        raise ValueError(f"{kind.file} gave {len(found)} of the {count} variants needed.{dropped}")
    return found


def _draw(
    kind: Kind, random: RandomState, seen: set[str], unfair: Counter[str]
) -> Iterator[Question]:
    answers: set[str] = set()
    idle = passed_over = 0
    while (idle := idle + 1) < PATIENCE:
        if (inputs := kind.inputs(random)) is None:
            continue
        question = kind.question(*inputs)
        if identity(question) in seen:
            continue
        if name := next((name for name, part in question.parts.items() if not _is_fair(part)), ""):
            unfair[name] += 1
            continue
        # Neighbors in an exam should not have the same answers.
        key = repr([part.written(part.answer) for part in question.parts.values()])
        if key in answers and (passed_over := passed_over + 1) < FRESH:
            continue
        _confirm(question, kind.check(*inputs))
        seen.add(identity(question))
        answers.add(key)
        idle = passed_over = 0
        yield question


def _is_fair(part: Part) -> bool:
    """Its answer is small, no wrong method reaches it, and no answer has two kinds of advice."""
    right, *wrong = named = [part.entries(each) for each in [part.answer, *part.mistakes.values()]]
    others = [part.entries(each) for each in part.unlike]
    if any(entry.has(Float) for entry in right):
        raise ValueError(f"The answer {part.answer} is not exact. Write Rational(1, 2) for 0.5.")
    if any(len(each) != len(right) for each in wrong + others):
        raise ValueError(f"A mistake does not have as many entries as the answer {part.answer}.")
    if not all(map(_is_real, named)):
        return False
    if isinstance(part, Selection) and not all(map(any, named)):
        return False  # no option ticked is no answer
    if isinstance(part, Choice) and len(set(part.options)) < len(part.options):
        return False
    if any(max(abs(r.p), r.q) > LARGEST for entry in right for r in entry.atoms(Rational)):
        return False
    pairs = [*combinations(named, 2), *((right, each) for each in filter(_is_real, others))]
    return all(any(map(_differ, *pair)) for pair in pairs)


def _is_real(entries: list[Any]) -> bool:
    return all(entry.is_real and entry.is_finite for entry in entries)


def _differ(a: Any, b: Any) -> bool:
    if a.is_Integer and b.is_Integer and max(abs(a), abs(b)) < 100:
        return a != b  # too short to be rounded
    return abs(float(a) - float(b)) > APART * max(abs(float(a)), abs(float(b))) + 1e-3


def _confirm(question: Question, checked: dict[str, Any]) -> None:
    if checked.keys() != question.parts.keys():
        raise ValueError(f"check must return a value for each of {', '.join(question.parts)}.")
    for name, part in question.parts.items():
        right = np.array(part.entries(part.answer), dtype=float)
        other = part.entries(checked[name]) if isinstance(part, Choice) else checked[name]
        other = np.array(other, dtype=float).ravel()
        if other.shape != right.shape or not np.allclose(other, right, 1e-5, 1e-5):
            raise ValueError(
                f"The answer to part {name} is {part.answer}, but check gives {checked[name]}. "
                f"The question is:\n{question.text}"
            )
        formulas(name, question.parts)
