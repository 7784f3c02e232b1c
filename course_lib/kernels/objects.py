"""What the kernels on sequences, trees, pairs and sets share."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np

from course_lib.arrays import Array
from course_lib.kernels.base import Tunable


class ObjectKernel(Tunable, ABC):
    """kernel(A, B) for two lists of objects. Each is prepared once, however often it is used."""

    def __call__(self, A: Iterable[Any], B: Iterable[Any]) -> Array:
        return self.gram(*self.prepared(A, B))

    def prepared(self, A: Iterable[Any], B: Iterable[Any]) -> tuple[Any, Any]:
        first = self.checked(A)
        second = first if A is B else self.checked(B)
        if not (first and second):
            raise ValueError("The list of examples is empty.")
        if A is B:
            return (self._prepare(first),) * 2
        both = self._prepare(first + second)
        return both[: len(first)], both[len(first) :]

    def checked(self, examples: Iterable[Any]) -> list[Any]:
        """The examples in a standard form, or a ValueError that names the row at fault."""
        if isinstance(examples, str) or hasattr(examples, "columns"):
            raise ValueError("Give a list of examples, or one column of a table.")
        return list(examples)

    def _prepare(self, examples: list[Any]) -> Any:
        return examples

    @abstractmethod
    def gram(self, A: Any, B: Any) -> Array:
        """k(a, b) for each a of A and each b of B, once they are prepared."""


class CountingKernel(ObjectKernel):
    """k(a, b) = Σ over parts u of (count of u in a) × (count of u in b).

    A subclass needs only `parts`.
    `normalize` divides by √(k(a, a) k(b, b)). An object with no parts then has k = 0 with all.
    """

    normalize = False

    @abstractmethod
    def parts(self, example: Any) -> Iterable[Hashable]:
        """What is counted, once for each time that it occurs."""

    def counts(self, example: Any) -> Counter[Any]:
        """φ of one object, without its zeros and before any normalizing."""
        return Counter(self.parts(*self.checked([example])))

    def gram(self, A: Any, B: Any) -> Array:
        return (A @ B.T).toarray()

    def _prepare(self, examples: list[Any]) -> Any:
        """φ as a sparse table, with a column for each part that occurs at all."""
        from scipy.sparse import csr_array, diags_array  # the vector kernels need NumPy alone

        column: dict[Hashable, int] = {}
        entries = [
            (row, column.setdefault(part, len(column)))
            for row, example in enumerate(examples)
            for part in self.parts(example)
        ]
        places = np.array(entries, dtype=np.int32).reshape(-1, 2).T
        phi = csr_array((np.ones(len(entries)), tuple(places)), (len(examples), len(column)))
        if self.normalize:
            lengths = np.sqrt((phi * phi).sum(axis=1))
            phi = diags_array(1 / lengths.clip(min=1)) @ phi  # a count is 0, or at least 1
        return phi
