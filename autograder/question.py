"""What the author of a pen-and-paper question imports. docs/adding.md says what its file holds.

Numbers are SymPy's, so that answers are exact. Text is Markdown with $TeX$, as in the lectures.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, TypeVar

import numpy as np
from numpy.random import RandomState
from sympy import Matrix, MatrixBase, latex, sympify

from autograder.drawing import Figure
from course_lib.arrays import Array

T = TypeVar("T")


@dataclass
class Part:
    """Something to answer: a number, or a vector of them."""

    prompt: str
    answer: Any
    mistakes: dict[str, Any] = field(default_factory=dict)
    """Advice, and the answer that calls for it. A variant is dropped if two answers coincide."""
    _: KW_ONLY
    follows: Callable[..., Any] | None = None
    """The answer from those to earlier parts, which its parameters name. It is given symbols."""
    unlike: Sequence[Any] = ()
    """What other wrong methods give. They need no advice, but must miss the answer too."""

    def entries(self, answer: Any) -> list[Any]:
        """An answer of any kind of part, as a list of numbers."""
        return [sympify(each) for each in (answer if np.iterable(answer) else [answer])]

    def written(self, answer: Any) -> str:
        below = getattr(answer, "q", 1)  # a fraction's denominator
        decimal = f" = {float(answer):g}" if below % 5 == 0 and 10**4 % below == 0 else ""
        return f"${tex(answer)}{decimal}$"


@dataclass
class Choice(Part):
    """The answer is one of the options. To `follows`, it is that option's index."""

    _: KW_ONLY
    options: Sequence[str]

    def entries(self, answer: str) -> list[Any]:
        if answer not in list(self.options):
            raise ValueError(f"{answer!r} is not one of the options {list(self.options)}.")
        return [sympify(list(self.options).index(answer))]

    def written(self, answer: str) -> str:
        return answer


@dataclass
class Selection(Choice):
    """The answer is a list of one or more options. To `follows`, it is a 0 or 1 for each option."""

    def entries(self, answer: Sequence[str]) -> list[Any]:
        chosen = [Choice.entries(self, each)[0] for each in answer]
        return [sympify(int(index in chosen)) for index in range(len(self.options))]

    def written(self, answer: Sequence[str]) -> str:
        return ", ".join(each for each in self.options if each in answer)


@dataclass
class Question:
    text: str
    parts: dict[str, Part]
    steps: Sequence[str]
    """The worked solution."""
    figure: Figure | None = None

    def __post_init__(self) -> None:
        if isinstance(self.steps, str):
            raise TypeError("The worked solution must be a list of steps.")


def pick(random: RandomState, options: Sequence[T]) -> T:
    return options[random.randint(len(options))]


def shuffled(random: RandomState, items: Sequence[T]) -> list[T]:
    return [items[index] for index in random.permutation(len(items))]


def integers(random: RandomState, low: int, high: int, size: int) -> Matrix:
    """A vector, with entries from low to high, both included."""
    return Matrix(random.randint(low, high + 1, size).tolist())


def floats(exact: Any) -> Array:
    """For the solvers: a vector, a matrix, or a list of vectors as rows."""
    if isinstance(exact, list | tuple):
        return np.array([floats(each) for each in exact])
    array = np.array(exact, dtype=float)
    return array[:, 0] if isinstance(exact, MatrixBase) and exact.cols == 1 else array


def tex(value: Any) -> str:
    """A number, a vector or a matrix."""
    if isinstance(value, str):
        raise TypeError(f"tex writes numbers, and {value!r} is text already.")
    if isinstance(value, MatrixBase) and min(value.shape) > 1:
        rows = (" & ".join(map(tex, row)) for row in value.tolist())
        return r"\begin{pmatrix}" + r" \\ ".join(rows) + r"\end{pmatrix}"
    if np.iterable(value):
        return _bracketed(", ".join(map(tex, value)))
    return latex(sympify(value), ln_notation=True).replace("- ", "-")


def factor(number: Any) -> str:
    """In brackets if it is negative or a fraction, as it must be under a power or after a sign."""
    return _bracketed(tex(number)) if number < 0 or r"\frac" in tex(number) else tex(number)


def total(terms: Iterable[Any]) -> str:
    """A sum written out, such as 3 − 2 + 1."""
    return " + ".join(map(tex, terms)).replace("+ -", "- ")


def signed(label: Any) -> str:
    return "+1" if label > 0 else "-1"


def table(columns: dict[str, Iterable[Any]]) -> str:
    """From each heading and its cells. A string is Markdown, and anything else is a value."""
    cells = (
        [c if isinstance(c, str) else f"${tex(c)}$" for c in each] for each in columns.values()
    )
    rows = [list(columns), [":-:"] * len(columns), *zip(*cells, strict=True)]
    return "\n\n" + "\n".join(f"| {' | '.join(row)} |" for row in rows) + "\n\n"


def _bracketed(inside: str) -> str:
    return rf"\left({inside}\right)" if r"\frac" in inside else f"({inside})"
