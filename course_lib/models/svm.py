"""What the two SVMs share. More than two classes get an SVM for each pair."""

from copy import deepcopy
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array, vstack
from sklearn.base import ClassifierMixin
from sklearn.utils.class_weight import compute_class_weight

from course_lib.arrays import Array, is_sparse, require_positive
from course_lib.kernels import Linear
from course_lib.kernels.gram import is_valid, kernel_sums
from course_lib.models.base import all_or_nothing, checked_weights, encode_labels
from course_lib.models.dual_machine import DualMachine
from course_lib.solvers._engine import lockstep, training
from course_lib.solvers.machine import Machine
from course_lib.solvers.one_vs_one import class_scores, labels_by_pair, pair_labels, pairs, vote


@dataclass(repr=False, eq=False)
class SVM(ClassifierMixin, DualMachine):
    _: KW_ONLY
    class_weight: dict[Any, float] | Literal["balanced"] | None = None
    decision_function_shape: Literal["ovr", "ovo"] = "ovr"

    @all_or_nothing
    def fit(
        self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None, *, near: Any = None
    ) -> Self:
        """`near` is an SVM fitted to nearly the same problem. Starting from it saves time."""
        X, weights = self._training_set(X, sample_weight)
        self.classes_, y = encode_labels(y, len(weights))
        y, self.costs_ = self._weigh(y, weights)
        k = len(self.classes_)
        shape = y.shape if k == 2 else (k - 1, len(y))
        near = near if np.shape(getattr(near, "alpha_", 0)) == shape else None
        largest_pair = np.sort(np.bincount(y[self.costs_ > 0]))[-2:].sum()
        with self._solving(largest_pair) as method:
            if k == 2:
                start = near and (near.alpha_, near.costs_)
                found, w = training.fit_svm(
                    self.kernel_, X, 2.0 * y - 1, self.costs_, start, method
                )
                self._keep(X, found.alpha, found.b, w)
                self.duality_gap_, self.n_iter_ = found.gap, found.steps
            else:
                self._fit_pairs(X, y, largest_pair, near, method)
        return self

    def decision_function(self, X: Any) -> Array:
        """The score f(x). With more than two classes, a column for each class, or for each pair."""
        scores = self._scores(X)
        if scores.ndim == 1 or self.decision_function_shape == "ovo":
            return scores
        return class_scores(scores, len(self.classes_))

    def predict(self, X: Any) -> Array:
        """The class that wins the most pairs. Of two classes, the second wins where f(x) > 0."""
        k = len(getattr(self, "classes_", ()))
        scores = self._scores(X) if k > 2 else self.decision_function(X)[:, None]
        return self.classes_[vote(scores, k)]

    @property
    def n_support_(self) -> Array:
        """The number of support vectors in each class."""
        if self.alpha_.ndim == 2:
            return self._n_support
        return np.array([np.sum(self.alpha_ < 0), np.sum(self.alpha_ > 0)])

    @all_or_nothing
    def set_machine(self, machine: Machine, classes: ArrayLike = (-1, 1)) -> Self:
        """Take what `solvers.train` found on rows of numbers, instead of training."""
        self.classes_, self.n_features_in_ = np.array(classes), machine.X.shape[1]
        self.kernel_, self.costs_ = deepcopy(machine.kernel), machine.costs
        self.solver_ = training.default_method(len(machine.y), self.solver).solver
        self.duality_gap_, self.n_iter_ = machine.gap, machine.steps
        self._keep(machine.X, machine.alpha, machine.b, machine.w)
        return self

    def _weigh(self, y: Array, s: Array) -> tuple[Array, Array]:
        """Each row's class and C sᵢ. A class that has no weight is left out, as its rows are."""
        require_positive(C=self.C)
        if self.decision_function_shape not in ("ovr", "ovo"):
            raise ValueError('decision_function_shape must be "ovr" or "ovo".')
        if not isinstance(self.class_weight, dict):  # which may name a class that is left out
            y = self._drop_weightless(y, s, "sample_weight")
        if self.class_weight is not None:
            if self.class_weight == "balanced":  # scikit-learn 1.6 cannot weigh the rows
                per_class = s.sum() / (len(self.classes_) * np.bincount(y, s))
            else:
                per_class = compute_class_weight(
                    self.class_weight, classes=self.classes_, y=self.classes_[y]
                )
            s = checked_weights(s * per_class[y], len(y), "class_weight")
            y = self._drop_weightless(y, s, "class_weight")
        return y, np.where(s > 0, self.C, 0.0) * s

    def _drop_weightless(self, y: Array, s: Array, name: str) -> Array:
        kept = np.flatnonzero(np.bincount(y, s))
        if len(kept) < 2:
            raise ValueError(f"Rows of zero weight are left out, and {name} leaves one class.")
        self.classes_ = self.classes_[kept]
        return np.searchsorted(kept[:-1], y)  # a dropped row may go under any class

    def _fit_pairs(self, X: Any, y: Array, size: int, near: Any, method: training.Method) -> None:
        k, kernel, results, solved = len(self.classes_), self.kernel_, [], {}
        sparse = is_sparse(X) and type(kernel) is Linear  # dense, the w could fill the memory
        alpha, rows = np.zeros((k - 1, len(y))), np.arange(len(y))

        def places(i: Any, j: Any) -> tuple[Array, Array]:
            return np.where(y == i, j - 1, i), rows  # as in SVC, a row for each other class

        def start(signs: Array, i: Any, j: Any) -> tuple[Array, Array] | None:
            return near and (
                near.alpha_[places(i, j)] * abs(signs),
                np.where(signs, near.costs_, 0),
            )

        plain = method.solver == "dense" and is_valid(kernel) and np.isfinite(self.C) and not sparse
        if plain and lockstep.pays(len(pairs(k)), size, len(y)):
            signs, (i, j) = labels_by_pair(k)[:, y], np.transpose(pairs(k))[..., None]
            old = start(signs, i, j)
            guess = old and training.stretched(*old, signs, self.costs_)
            solved = lockstep.fit_together(kernel, X, signs, self.costs_, guess)
        for pair, (i, j) in enumerate(pairs(k)):
            if pair in solved:
                found, w = solved[pair]
            else:
                signs = pair_labels(y, i, j)
                report = partial(method.on_progress, done=pair, of=k * (k - 1) // 2)
                problem = signs, np.where(signs, self.costs_, 0), start(signs, i, j)
                found, w = training.fit_svm(
                    kernel, X, *problem, method._replace(on_progress=report)
                )
            alpha[places(i, j)] += found.alpha
            results.append((found.b, found.gap, found.steps, csr_array([w]) if sparse else w))
        b, gaps, steps, ws = zip(*results, strict=True)
        support = np.flatnonzero(alpha.any(axis=0))
        support = support[np.argsort(y[support], kind="stable")]
        w = vstack(ws) if sparse else None if w is None else np.array(ws)
        self._keep(X, alpha, np.array(b), w, support)
        self._n_support = np.bincount(y[support], minlength=k)
        self.duality_gap_, self.n_iter_ = float(np.max(gaps)), np.array(steps)

    def _sums(self, X: Any) -> Array:
        """A pair's sum is over the support vectors of its two classes."""
        if self.alpha_.ndim == 1:
            return super()._sums(X)
        vectors, alpha, blur = self.support_vectors_, self.dual_coef_.T, self._allowed_blur()
        by_class = kernel_sums(self.kernel_, X, vectors, alpha, blur, groups=self.n_support_)
        i, j = np.transpose(pairs(len(self.classes_)))
        return (by_class[i, :, j - 1] + by_class[j, :, i]).T

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_w" in state:  # pickled by version 0.1.0
            if (w := state.pop("_w")) is not None:
                state["w_"] = w
            state["costs_"] = np.full(len(state["alpha_"]), float(state["C"]))
            state["_set_by_fit"] = [name for name in state if name.endswith("_")]
        super().__setstate__(state)
