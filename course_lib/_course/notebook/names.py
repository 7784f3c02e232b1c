"""Which names a cell reads and sets, and so which cells need which. Nothing is run."""

import ast
import re
import warnings
from collections.abc import Set
from dataclasses import dataclass, field
from functools import lru_cache
from symtable import symtable

from course_lib._course.notebook.set_up import from_colab, without_installs

UNSEEN = re.compile(r"(?m)^\s*(%run\b|from .* import +\*)")
"""Such a cell runs code from elsewhere, which may read or set any name."""
IMPORT = re.compile(r"(?m)^\s*(?:import|from) +(\w+)")
warnings.filterwarnings("ignore", module="<cell>")  # a student's "\d" is no news for the grader


@dataclass
class Names:
    reads: set[str] = field(default_factory=set)
    sets: set[str] = field(default_factory=set)
    imports: set[str] = field(default_factory=set)


@lru_cache(maxsize=500)
def names_in(source: str) -> Names:
    source = without_installs(source)
    try:
        tree, scopes = ast.parse(source, "<cell>"), [symtable(source, "<cell>", "exec")]
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # IPython's syntax, perhaps
        words = set(re.findall(r"\w+", source))
        return Names(words, words, set(IMPORT.findall(source)))
    names = Names()
    for scope in scopes:
        scopes += scope.get_children()
        for symbol in scope.get_symbols():
            if symbol.is_referenced() and (symbol.is_global() or scope.get_type() == "class"):
                names.reads.add(symbol.get_name())
            if symbol.is_global() and (symbol.is_assigned() or symbol.is_imported()):
                names.sets.add(symbol.get_name())
    for node in ast.walk(tree):
        match node:
            case ast.AugAssign(ast.Name(name)) if name in names.sets:  # symtable sees no reading
                names.reads.add(name)
            case ast.Import() | ast.ImportFrom() if from_colab(node):
                pass  # the runner stands in for it
            case ast.Import(aliases):
                names.imports |= {alias.name.partition(".")[0] for alias in aliases}
            case ast.ImportFrom(str(module)):
                names.imports.add(module.partition(".")[0])
    return names


def needed_for(wanted: set[str], cells: dict[int, str], given: Set[str] = frozenset()) -> set[int]:
    """The cells that may set a wanted name, or one that they read in turn, unless it is `given`."""
    needed = {n for n, cell in cells.items() if UNSEEN.search(cell) or names_in(cell).sets & wanted}
    while True:
        reads = {name for n in needed for name in names_in(cells[n]).reads} - given
        if (found := {n for n, cell in cells.items() if names_in(cell).sets & reads}) <= needed:
            return needed
        needed |= found
