"""What every kernel has: settings that a grid search can reach, as in `kernel__gamma`."""

from copy import deepcopy
from typing import Any, Self


class Tunable:
    """A kernel's settings are its attributes. These are the methods that scikit-learn asks for."""

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        params = dict(vars(self))
        for name, inner in vars(self).items():
            if deep and isinstance(inner, Tunable):
                params |= {f"{name}__{key}": value for key, value in inner.get_params().items()}
        return params

    def set_params(self, **params: Any) -> Self:
        for key in sorted(params):  # a new inner kernel comes before its settings
            if key not in (known := self.get_params()):
                raise ValueError(f"{self!r} has no setting {key!r}. It has {list(known)}.")
            owner, _, name = key.rpartition("__")
            setattr(known[owner] if owner else self, name, params[key])
        return self

    def __sklearn_clone__(self) -> Self:
        return deepcopy(self)

    def __repr__(self) -> str:
        settings = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({settings})"
