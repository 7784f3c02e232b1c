"""The user's own data: any two labels, and any number of columns to choose two from."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from course_lib.arrays import Array
from course_lib.labs.playground.points import Points, window

MAX_POINTS = 2000
"""The most that the playground refits live."""
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Table:
    def __init__(
        self, X: Any, y: Any, test: tuple[Any, Any] | None, columns: Sequence[str | int] | None
    ) -> None:
        self.rows = _read(X, y)
        self.columns = list(self.rows)
        self.classes = np.array(sorted(self.rows.index.dropna().unique()))
        if len(self.classes) != 2:
            raise ValueError(
                f"The playground shows two classes, and y has {len(self.classes)}, such as "
                f"{self.classes[:3].tolist()}. Pass the rows of two classes."
            )
        known: dict[Any, str] = dict(enumerate(self.columns)) | {name: name for name in self.rows}
        columns = columns or (0, 1)
        if len(columns) != 2 or not set(columns) <= set(known):
            raise ValueError(f"columns must be two of {self.columns}, not {columns!r}.")
        self.opening = [known[column] for column in columns]
        self.test = self.rows[:0] if test is None else self._read_test(*test)

    def points(self, across: str, up: str) -> Points:
        """In two columns. With no choice to make, both names are empty."""
        columns = across or self.opening[0], up or self.opening[1]
        X, signs, rows, complete = self._sample(self.rows[list(columns)])
        X_test, test_signs, _, complete_test = self._sample(self.test[list(columns)])
        notes = []
        if missing := len(self.rows) - complete:
            notes.append(f"Rows left out for a missing or infinite value: {missing:,}.")
        if complete > MAX_POINTS:
            notes.append(
                f"To refit live, the lab subsamples: it uses {MAX_POINTS:,} random rows of your "
                f"{complete:,}, with the classes in the same proportion."
            )
        if complete_test > MAX_POINTS:
            notes.append(f"The test error is for a subsample of {MAX_POINTS:,} test rows.")
        (limits, equal), test, note = window(X), (X_test, test_signs), " ".join(notes)
        n = len(self.rows)
        return Points(X, signs, rows, n, limits, equal, self.classes, columns, test, note)

    def _sample(self, table: pd.DataFrame) -> tuple[Array, Array, Array, int]:
        """Points, signs and rows for at most MAX_POINTS complete rows, and the count of all."""
        X, signs = table.to_numpy(), np.where(table.index.isin(self.classes[1:]), 1, -1)
        rows = complete = np.flatnonzero(np.isfinite(X).all(axis=1) & table.index.notna())
        if len(rows) > MAX_POINTS:  # each class keeps its share, and at least one row
            shuffled = np.random.RandomState(0).permutation(rows)
            by_class = shuffled[np.argsort(signs[shuffled], kind="stable")]
            rows = np.sort(by_class[np.linspace(0, len(rows) - 1, MAX_POINTS).round().astype(int)])
        return X[rows], signs[rows], rows, len(complete)

    def _read_test(self, X: Any, y: Any) -> pd.DataFrame:
        test = _read(X, y)
        if not hasattr(X, "columns") and test.shape[1] == len(self.columns):
            test.columns = self.columns
        if lacking := [name for name in self.columns if name not in test]:
            raise ValueError(f"The test data lacks the columns {lacking}.")
        if unknown := set(test.index.dropna()) - set(self.classes.tolist()):
            raise ValueError(f"The test data has labels that y lacks: {sorted(map(str, unknown))}.")
        return test


def _read(X: Any, y: Any) -> pd.DataFrame:
    """The numeric columns of X under distinct names, indexed by the labels."""
    named, X = hasattr(X, "columns"), pd.DataFrame(X)
    if isinstance(y, str):
        if y not in X:
            raise ValueError(f"X has no column {y!r} to take labels from. It has {list(X)}.")
        X, y = X.drop(columns=y), X[y]
    if np.shape(y) not in [(len(X),), (len(X), 1)]:
        raise ValueError(f"X has {len(X)} rows, so y needs as many labels, not {np.shape(y)}.")
    features = {}
    for place, (name, column) in enumerate(X.infer_objects().items(), 1):
        name = str(name) if named else f"x{place}".translate(SUBSCRIPTS)
        if column.dtype.kind in "biuf":
            values = column.to_numpy(dtype=float, na_value=np.nan)
            features[f"{name} ({place})" if name in features else name] = values
    if len(features) < 2:
        raise ValueError(
            f"The playground needs two columns of numbers, and X has {len(features)} among its "
            f"{X.shape[1]}. If X came from a file, check read_csv's sep, decimal and skiprows."
        )
    return pd.DataFrame(features, index=np.ravel(y))
