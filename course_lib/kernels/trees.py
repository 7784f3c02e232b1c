"""A kernel on trees. A tree is a symbol, which makes a leaf, or a tuple (symbol, child, …)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from numbers import Real
from typing import Any

from course_lib.kernels.objects import CountingKernel

MAX_DEPTH = 200


def subtrees(tree: Any) -> Iterator[Any]:
    """Each node, together with everything below it."""
    yield tree
    if isinstance(tree, tuple):
        for child in tree[1:]:
            yield from subtrees(child)


@dataclass
class Subtree(CountingKernel):
    """k(a, b) = the number of pairs of equal subtrees. The order of a node's children matters."""

    normalize: bool = False

    def parts(self, example: Any) -> Iterator[Any]:
        return subtrees(example)

    def checked(self, examples: Iterable[Any]) -> list[Any]:
        trees = super().checked(examples)
        return [_as_tree(tree, row, MAX_DEPTH) for row, tree in enumerate(trees)]


def _as_tree(tree: Any, row: int, levels_left: int) -> Any:
    if not levels_left:
        raise ValueError(f"Row {row} (counting from 0) is more than {MAX_DEPTH} levels deep.")
    match tree:
        case (str() | Real() as symbol) | [str() | Real() as symbol]:
            return symbol
        case [str() | Real() as symbol, *children]:
            return symbol, *(_as_tree(child, row, levels_left - 1) for child in children)
    raise ValueError(
        f"Row {row} (counting from 0) holds {repr(tree)[:40]}. A tree is a symbol, which is text "
        'or a number, or a symbol and its children, as in ("+", "x", ("sin", "y")).'
    )
