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
        self.features, self.labels = _read(X, y)
        self.classes = _two_classes(self.labels)
        self.columns = list(self.features)
        self.opening = self._named(columns or (0, 1))
        self.test = None if test is None else self._read_test(*test)

    def points(self, across: str, up: str) -> Points:
        """In two columns. With no choice to make, both names are empty."""
        across, up = across or self.opening[0], up or self.opening[1]
        X, signs, rows = self._complete_rows(self.features, self.labels, [across, up])
        notes = []
        if missing := len(self.labels) - len(rows):
            notes.append(f"Rows left out for a missing or infinite value: {missing:,}.")
        if len(rows) > MAX_POINTS:
            notes.append(
                f"To refit live, the lab subsamples: it uses {MAX_POINTS:,} random rows of your "
                f"{len(rows):,}, with the classes in the same proportion."
            )
        kept = _subsample(signs)
        test = self.test and self._complete_rows(*self.test, [across, up])[:2]
        if test and len(test[1]) > MAX_POINTS:
            notes.append(f"The test error is for a subsample of {MAX_POINTS:,} test rows.")
            sample = _subsample(test[1])
            test = test[0][sample], test[1][sample]
        chosen = X[kept], signs[kept], rows[kept], len(self.labels), *window(X[kept])
        return Points(*chosen, self.classes, (across, up), test, " ".join(notes))

    def _complete_rows(
        self, features: pd.DataFrame, labels: pd.Series, columns: list[str]
    ) -> tuple[Array, Array, Array]:
        X = features[columns].to_numpy()
        rows = np.flatnonzero(np.isfinite(X).all(axis=1) & labels.notna())
        return X[rows], np.where(labels.iloc[rows] == self.classes[1], 1, -1), rows

    def _named(self, columns: Sequence[str | int]) -> list[str]:
        known: dict[str | int, str] = {name: name for name in self.columns}
        known.update(enumerate(self.columns))
        if len(columns) != 2 or not set(columns) <= set(known):
            raise ValueError(f"columns must be two of {self.columns}, not {columns!r}.")
        return [known[column] for column in columns]

    def _read_test(self, X: Any, y: Any) -> tuple[pd.DataFrame, pd.Series]:
        features, labels = _read(X, y)
        if not hasattr(X, "columns") and features.shape[1] == len(self.columns):
            features.columns = self.columns
        if lacking := [name for name in self.columns if name not in features]:
            raise ValueError(f"The test data lacks the columns {lacking}.")
        if unknown := set(labels.dropna()) - set(self.classes.tolist()):
            raise ValueError(f"The test data has labels that y lacks: {sorted(map(str, unknown))}.")
        return features, labels


def _read(X: Any, y: Any) -> tuple[pd.DataFrame, pd.Series]:
    """The numeric columns of X under distinct names, and the labels."""
    named = hasattr(X, "columns")
    X = X if named else pd.DataFrame(X)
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
    return pd.DataFrame(features), pd.Series(np.ravel(y))


def _two_classes(labels: pd.Series) -> Array:
    found = labels.dropna().drop_duplicates().tolist()
    if len(found) != 2:
        raise ValueError(
            f"The playground shows two classes, and y has {len(found)}, such as {found[:3]}. "
            "Pass the rows of two classes."
        )
    return np.array(sorted(found))


def _subsample(signs: Array) -> Array:
    """At most MAX_POINTS rows. Each class keeps its share, and at least one row."""
    if len(signs) <= MAX_POINTS:
        return np.arange(len(signs))
    shuffled = np.random.RandomState(0).permutation(len(signs))
    by_class = shuffled[np.argsort(signs[shuffled], kind="stable")]
    return np.sort(by_class[np.linspace(0, len(signs) - 1, MAX_POINTS).round().astype(int)])
