"""From the controls' values to a fitted model, the course's or the user's own."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from course_lib import kernels
from course_lib._course.guard import FAULTS, Budget, Printed, TooSlow, guarded, own_line
from course_lib.arrays import Array
from course_lib.labs.playground.points import Points
from course_lib.labs.readouts import error_rate
from course_lib.models import KernelSVM, LinearSVM, Perceptron
from course_lib.models.svm import SVM
from course_lib.plots import layers
from course_lib.plots.scene import Limits

MODELS = ("kernel SVM", "linear SVM", "perceptron")
KERNELS = ("RBF", "linear", "polynomial", "exponential", "KMOD", "sigmoid")
SECONDS = 5
"""For the user's own trainer."""
MAX_ROUNDS = 300
MAX_VISITS = 20_000
"""Both keep a hopeless fit, by the working set or the perceptron, from holding up the lab."""


@dataclass(frozen=True)
class Settings:
    model: str
    kernel: str
    C: float
    gamma: float
    degree: int
    margin: float
    standardize: bool

    def make_kernel(self) -> kernels.VectorKernel:
        if self.kernel == "linear" or self.model != "kernel SVM":
            return kernels.Linear()
        if self.kernel == "polynomial":
            return kernels.Polynomial(self.degree, self.gamma)
        return getattr(kernels, self.kernel[0].upper() + self.kernel[1:])(self.gamma)

    def make_model(self, n: int) -> Any:
        limits: dict[str, Any] = {"max_rounds": MAX_ROUNDS, "progress": False} if n > 1000 else {}
        if self.model == "perceptron":
            model: Any = Perceptron(margin=self.margin, max_epochs=min(100, MAX_VISITS // n))
        elif self.model == "linear SVM":
            model = LinearSVM(self.C, **limits)
        else:
            model = KernelSVM(self.make_kernel(), self.C, **limits)
        return model

    def in_use(self) -> set[str]:
        """The controls that bear on this model."""
        if self.model == "perceptron":
            return {"margin"}
        names = {"hard"} if np.isinf(self.C) else {"hard", "C"}
        if self.model == "kernel SVM":
            extra = {"linear": set(), "polynomial": {"gamma", "degree"}}.get(self.kernel, {"gamma"})
            names |= {"kernel", *extra}
        return names

    def __str__(self) -> str:
        words = {
            "C": f"C = {self.C:.3g}",
            "hard": "hard margin" if np.isinf(self.C) else "",
            "gamma": f"γ = {self.gamma:.3g}",
            "degree": f"degree {self.degree}",
            "margin": f"m = {self.margin:.3g}",
        }
        name = self.kernel if self.model == "kernel SVM" else self.model
        parts = [name, *(text for key, text in words.items() if key in self.in_use())]
        return ", ".join(filter(None, [*parts, "standardized" * self.standardize]))


class Fit:
    """A model of the course, fitted to some points with their own labels."""

    def __init__(self, settings: Settings, points: Points, last: "Fit | None") -> None:
        self.settings, self.points = settings, points
        self.model = self.classifier = settings.make_model(len(points.X))
        X = points.X
        if settings.standardize:
            self.model = make_pipeline(StandardScaler().fit(X), self.classifier)
            X = self.model[0].transform(X)
        near = last.classifier if last else None
        start = {"near": near} if isinstance(near, SVM) and isinstance(self.classifier, SVM) else {}
        self.scores = self.classifier.fit(X, points.labels, **start).decision_function(X)

    @cached_property
    def test_error(self) -> str:
        return _test_error(self.model.decision_function, self.points)


@dataclass
class OwnFit:
    """What the user's trainer made of the points. If it failed, there is only the message."""

    grid: Array | None = None
    training_error: str = ""
    test_error: str = ""
    message: str = ""


class Trainer:
    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self.name = getattr(function, "__name__", "train")
        offered = {"C", "gamma", "degree", "margin", "kernel"}
        self.wanted = sorted(offered & set(inspect.signature(function).parameters))
        self._last: tuple[object, OwnFit] = (None, OwnFit())

    def arguments(self, settings: Settings) -> dict[str, Any]:
        values = vars(settings) | {"kernel": settings.make_kernel()}
        return {name: values[name] for name in self.wanted}

    def fit(self, settings: Settings, points: Points, limits: Limits) -> OwnFit:
        """It trains again only if something that the function is given has changed."""
        data = points.X.tobytes(), points.signs.tobytes()
        given = self.arguments(settings), settings.standardize, data, limits
        if given != self._last[0]:
            self._last = given, self._attempt(settings, points, limits)
        return self._last[1]

    def _attempt(self, settings: Settings, points: Points, limits: Limits) -> OwnFit:
        def work() -> OwnFit:
            f = scorer(
                self.function,
                points.X,
                points.signs,
                standardize=settings.standardize,
                **self.arguments(settings),
            )
            training = error_rate(f(points.X), points.signs)
            return OwnFit(layers.score_grid(f, limits), training, _test_error(f, points))

        try:
            return guarded(work, Budget(SECONDS), Printed())
        except FAULTS as error:
            what = f"{type(error).__name__}: {error}"
            if isinstance(error, TooSlow):
                what = f"it was still running after {SECONDS} seconds. Does its loop ever end?"
            where = own_line(error, self.function)
            return OwnFit(message=f"Your trainer failed: {what}\n{where}".strip())


def scorer(
    train: Callable[..., Any], X: Array, signs: Array, *, standardize: bool = False, **settings: Any
) -> Callable[[Array], Array]:
    """Call a trainer, and turn whatever it returns into a function from points to scores."""
    scale = StandardScaler().fit(X).transform if standardize else np.array
    result = train(scale(X), np.array(signs), **settings)
    f = getattr(result, "decision_function", result)
    if isinstance(result, tuple | list) and len(result) >= 2:
        f = _from_weights(np.ravel(result[0]), result[1], scale(X), settings.get("kernel"))
    if not callable(f):
        raise ValueError(
            f"it returned {'None' if f is None else type(f).__name__}. It must return (w, b), "
            "a fitted model, or a function from points to scores."
        )

    def scores(points: Array) -> Array:
        values = np.asarray(f(scale(points)), dtype=float).ravel()
        if len(values) != len(points):
            raise ValueError(f"it gives {len(values)} scores for {len(points)} points.")
        if not np.isfinite(values).all():
            raise ValueError("its scores hold NaN or infinity. Is the learning rate too large?")
        return values

    return scores


def _from_weights(weights: Array, b: float, X: Array, kernel: Any) -> Callable[[Array], Array]:
    if kernel is not None and len(weights) == len(X):
        return lambda points: kernel(points, X) @ weights + b
    if len(weights) != 2:
        raise ValueError(
            f"it returned {len(weights)} weights for 2 features. "
            "To return (alpha, b), give it a parameter named kernel."
        )
    return lambda points: points @ weights + b


def _test_error(f: Callable[[Array], Array], points: Points) -> str:
    if points.test is None or not len(points.test[1]):
        return ""
    return error_rate(f(points.test[0]), points.test[1])
