"""Which names a cell reads and sets, and so which cells need which. Nothing is run."""

import dis
import re
import threading
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType

UNSEEN = re.compile(r"(?m)^\s*(%run\b|from .* import +\*)")
IMPORT = re.compile(r"(?m)^\s*(?:import|from) +(\w+)")
_compiling = threading.Lock()  # the warning filters are shared by all threads


@dataclass(frozen=True)
class Names:
    read: frozenset[str]
    set: frozenset[str]
    imported: frozenset[str]
    unseen: bool
    """It runs code from elsewhere, which may read or set any name."""


@lru_cache(maxsize=500)
def names_in(source: str) -> Names:
    unseen = bool(UNSEEN.search(source))
    try:
        with _compiling, warnings.catch_warnings(action="ignore"):
            cell = compile(source, "cell", "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # IPython's syntax, perhaps
        words = frozenset(re.findall(r"\w+", source))
        return Names(words, words, frozenset(IMPORT.findall(source)), unseen)
    steps = [(code, step) for code in _within(cell) for step in dis.get_instructions(code)]
    return Names(
        frozenset(step.argval for _, step in steps if step.opname in ("LOAD_NAME", "LOAD_GLOBAL")),
        frozenset(
            step.argval
            for code, step in steps
            if step.opname == "STORE_GLOBAL" or (code is cell and step.opname == "STORE_NAME")
        ),
        frozenset(s.argval.partition(".")[0] for _, s in steps if s.opname == "IMPORT_NAME"),
        unseen,
    )


def needed_by(source: str, cells: dict[int, str], given: frozenset[str] = frozenset()) -> set[int]:
    """The cells that may set a name that this code reads, directly or through one another.

    Names that are `given` count as set already.
    """
    wanted, needed = set(names_in(source).read), set[int]()
    waiting = {place: names_in(cell) for place, cell in cells.items()}
    while found := {
        p for p, names in waiting.items() if names.unseen or names.set & wanted - given
    }:
        needed |= found
        for place in found:
            wanted |= waiting.pop(place).read
    return needed


def _within(code: CodeType) -> Iterator[CodeType]:
    yield code
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _within(inner)
