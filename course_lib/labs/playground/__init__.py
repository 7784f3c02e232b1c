"""The lab with every knob: any model on any points, which the mouse can add, move and delete."""

from collections.abc import Callable, Sequence
from typing import Any

from course_lib.labs.playground.board import Playground
from course_lib.labs.playground.trainer import Trainer, scorer

__all__ = ["Playground", "playground", "scorer"]


def playground(
    X: Any = None,
    y: Any = None,
    *,
    train: Callable[..., Any] | None = None,
    test: tuple[Any, Any] | None = None,
    columns: Sequence[str | int] | None = None,
    **settings: Any,
) -> Playground:
    """Given X and y, it opens on an RBF SVM of those rows, unscaled.

    X is an array or a DataFrame, and y holds any two labels or names a column of X. `columns`
    picks two features by name or position, and `test=(X_test, y_test)` adds a test error.

    `train(X, y)` is your own trainer, whose boundary is drawn beside the course's. Its labels are
    −1 and +1. It also gets C, gamma, degree, margin and kernel, if it has parameters with those
    names. It returns (w, b), a fitted model or a function from points to scores; if it takes
    `kernel`, it may return (alpha, b).

    `settings` are opening values for the controls, such as `model="linear SVM"` or `C=10`.
    """
    if (X is None) != (y is None):
        raise ValueError("Give the playground both X and y, or neither.")
    if X is None and (test is not None or columns is not None):
        raise ValueError("test and columns describe your own data, so give X and y too.")
    if train is not None and not callable(train):
        raise TypeError("Pass the function itself, as in train=my_train, not my_train(X, y).")
    table = None
    if X is not None:
        from course_lib.labs.playground.table import Table  # only your own data needs pandas

        table = Table(X, y, test, columns)
    return Playground(table, Trainer(train) if train else None, settings)
