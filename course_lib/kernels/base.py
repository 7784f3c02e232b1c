"""What every kernel has: settings that a grid search can reach, as in `kernel__gamma`."""

from copy import deepcopy
from inspect import getmembers
from typing import Any, Self


class Tunable:
    """A kernel's settings are its attributes. These are the methods that scikit-learn asks for."""

    def __init__(self, **settings: Any) -> None:
        self.set_params(**settings)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        shared = dict(getmembers(type(self)))
        # Of the class's own attributes, methods and properties are no settings.
        params = {k: v for k, v in shared.items() if not hasattr(v, "__get__")} | vars(self)
        params = {name: value for name, value in params.items() if not name.startswith("_")}
        for name, inner in dict(params).items():
            if deep and hasattr(inner, "get_params"):
                params |= {f"{name}__{key}": value for key, value in inner.get_params().items()}
        return params

    def set_params(self, **params: Any) -> Self:
        for key in sorted(params):  # a new inner kernel comes before its settings
            if key not in (known := self.get_params()):
                raise ValueError(f"{self!r} has no setting {key!r}. It has {list(known)}.")
            name, _, inner = key.partition("__")
            if inner:
                known[name].set_params(**{inner: params[key]})
            else:
                setattr(self, name, params[key])
        return self

    def __sklearn_clone__(self) -> Self:
        return deepcopy(self)

    def __repr__(self) -> str:
        settings = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({settings})"
