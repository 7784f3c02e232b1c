"""The user's own trainer, run so that no fault in it can stop the lab."""

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np

from course_lib._course.guard import FAULTS, Budget, Printed, TooSlow, guarded, own_line
from course_lib.arrays import Array
from course_lib.labs._shared.data import standardizer
from course_lib.labs.playground.fitting import Settings, errors
from course_lib.labs.playground.points import Points
from course_lib.plots import layers

SECONDS = 5
OFFERED = {"C", "gamma", "degree", "margin", "kernel"}


class Trainer:
    """After `fit`, it has a `grid` of scores and its `errors`, or else a `failure` to report."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self.wanted = sorted(OFFERED & set(inspect.signature(function).parameters))
        self._given: object = None

    def fit(self, settings: Settings, points: Points) -> None:
        """It trains again only if something that the function is given has changed."""
        values: dict[str, Any] = vars(settings) | {"kernel": settings.make_kernel()}
        self.arguments = {name: values[name] for name in self.wanted}
        self.arguments |= {"standardize": True} if settings.standardize else {}
        given = self.arguments, points.X.tobytes(), points.signs.tobytes(), points.limits
        if given == self._given:
            return

        def work() -> tuple[Array, dict[str, str]]:
            f = scorer(self.function, points.X, points.signs, **self.arguments)
            return layers.score_grid(f, points.limits), errors(f, f(points.X), points)

        try:
            self.grid, self.errors = guarded(work, Budget(SECONDS), Printed())
            self.failure = ""
        except FAULTS as error:
            what = f"{type(error).__name__}: {error}"
            if isinstance(error, TooSlow):
                what = f"it was still running after {SECONDS} seconds. Does its loop ever end?"
            self.failure = f"Your trainer failed: {what}\n{own_line(error, self.function)}".strip()
        self._given = given


def scorer(
    train: Callable[..., Any], X: Array, signs: Array, *, standardize: bool = False, **settings: Any
) -> Callable[[Array], Array]:
    """Call a trainer, and turn whatever it returns into a function from points to scores."""
    scale = standardizer(np.asarray(X)) if standardize else np.array
    result = train(scale(X), np.array(signs), **settings)
    f = getattr(result, "decision_function", result)
    if not callable(f):
        f = _from_weights(result, scale(X), settings.get("kernel"))

    def scores(points: Array) -> Array:
        values = np.asarray(f(scale(points)), dtype=float).ravel()
        if len(values) != len(points):
            raise ValueError(f"it gives {len(values)} scores for {len(points)} points.")
        if not np.isfinite(values).all():
            raise ValueError("its scores hold NaN or infinity. Is the learning rate too large?")
        return values

    return scores


def _from_weights(result: Any, X: Array, kernel: Any) -> Callable[[Array], Array]:
    if not isinstance(result, tuple | list) or len(result) < 2:
        raise ValueError(
            f"it returned {'None' if result is None else type(result).__name__}. It must return "
            "(w, b), a fitted model, or a function from points to scores."
        )
    weights, b = np.ravel(result[0]), result[1]
    if kernel is not None and len(weights) == len(X):
        return lambda points: kernel(points, X) @ weights + b
    if len(weights) != 2:
        raise ValueError(
            f"it returned {len(weights)} weights for 2 features. "
            "To return (alpha, b), give it a parameter named kernel."
        )
    return lambda points: points @ weights + b
