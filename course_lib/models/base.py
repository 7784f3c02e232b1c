"""What the classifiers share: any two labels outside, −1 and +1 inside."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from copy import copy
from functools import wraps
from typing import Any, Self, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike
from pandas import isna
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from course_lib.arrays import Array, as_rows

Fit = TypeVar("Fit", bound=Callable[..., Any])


def all_or_nothing(fit: Fit, *, afresh: bool = True) -> Fit:
    """Fit a copy, and take it over once it is whole. A fit that fails leaves the old model.

    With `afresh` the copy lacks what the last fit set, so none of that outlives the new one.
    """

    @wraps(fit)
    def on_a_copy(self: Any, *arguments: Any, **named: Any) -> Any:
        draft, old = copy(self), getattr(self, "_set_by_fit", [])
        others = {name for name in vars(self) if name not in old}
        draft.__dict__ = {k: v for k, v in vars(self).items() if k in others or not afresh}
        fit(draft, *arguments, **named)
        draft._set_by_fit = sorted(vars(draft).keys() - others - {"_set_by_fit"})
        self.__dict__ = draft.__dict__
        return self

    return cast(Fit, on_a_copy)


class BinaryClassifier(ClassifierMixin, BaseEstimator, ABC):
    """Of the two labels in sorted order, `classes_`, the first is −1 and the second +1."""

    b_: float

    @abstractmethod
    def decision_function(self, X: Any) -> Array:
        """The score f(x) of each example."""

    def predict(self, X: Any) -> Array:
        """The second class where the score is positive, and the first elsewhere."""
        positive = self.decision_function(X) > 0
        return self.classes_[positive.astype(int)]

    def _rows(self, X: ArrayLike, *, fitting: bool) -> Array:
        return checked_rows(self, X, fitting=fitting)

    def _signs(self, y: ArrayLike, n: int) -> Array:
        self.classes_, signs = encode_labels(y, n)
        return signs

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags

    @property
    def intercept_(self) -> Array:
        """b, with scikit-learn's shape (1,)."""
        return np.array([self.b_])


class LinearClassifier(BinaryClassifier):
    """f(x) = w·x + b"""

    w_: Array

    def decision_function(self, X: ArrayLike) -> Array:
        check_is_fitted(self)
        return self._rows(X, fitting=False) @ self.w_ + self.b_

    @all_or_nothing
    def set_line(self, w: ArrayLike, b: float) -> Self:
        """Take this w and b instead of training, with the classes −1 and +1."""
        self.w_, self.b_ = np.array(w, dtype=float), float(b)
        self.classes_, self.n_features_in_ = np.array([-1, 1]), len(self.w_)
        return self

    @property
    def coef_(self) -> Array:
        """w, with scikit-learn's shape (1, d)."""
        return self.w_[None, :]


def checked_rows(model: BaseEstimator, X: ArrayLike, *, fitting: bool) -> Array:
    """X as finite floats. After fitting, its columns must be those that the model was fitted to."""
    return as_rows(validate_data(model, X, reset=fitting, ensure_all_finite=False))


def encode_labels(y: ArrayLike, n: int) -> tuple[Array, Array]:
    """The two classes, sorted, and y as −1 for the first and +1 for the second."""
    labels = column_or_1d(y, warn=True)
    if len(labels) != n:
        raise ValueError(f"X has {n} rows but y has {len(labels)} labels. They must match.")
    if isna(labels).any():
        raise ValueError(f"y contains NaN: row {isna(labels).argmax()} has no label.")
    classes = np.unique(labels)
    if len(classes) < 2:
        raise ValueError(f"y holds only one class, {classes.tolist()}. A classifier needs two.")
    if len(classes) > 2:
        check_classification_targets(labels)
        raise ValueError(
            f"Only binary classification is supported. y has {len(classes)} classes: "
            "wrap the model in sklearn.multiclass.OneVsOneClassifier."
        )
    return classes, np.where(labels == classes[1], 1.0, -1.0)
