"""What differs from one machine or run to the next, and so must not decide a mark."""

import os
import random
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath
from typing import Any

_system = random.Random(1)
"""For os.urandom. It never starts over, since names made from it must stay unique."""


@contextmanager
def same_luck() -> Iterator[None]:
    """A generator made with no seed, as by np.random.default_rng(), draws the same on each run."""
    entropy, seed, urandom = random.Random(0), random.Random.seed, os.urandom

    def seeded(generator: random.Random, a: Any = None, version: int = 2) -> None:
        seed(generator, entropy.getrandbits(128) if a is None else a, version)

    def use(for_os: Any, for_generators: Any, method: Any) -> None:
        os.urandom = for_os
        vars(random)["_urandom"] = for_generators  # NumPy asks random.SystemRandom
        random.Random.seed = method  # type: ignore[method-assign]
        random.seed = method.__get__(vars(random)["_inst"])

    use(_system.randbytes, entropy.randbytes, seeded)
    try:
        yield
    finally:
        use(urandom, urandom, seed)


def lacking(error: BaseException | None) -> str:
    """What the code asked of this machine in vain, as the end of a sentence about the code."""
    seen: list[BaseException] = []
    while error is not None and error not in seen:
        if isinstance(error, ModuleNotFoundError) and error.name:
            name = error.name[:30]
            return f"imports {name}, which is neither installed nor a file beside the notebook."
        if isinstance(error, ImportError):  # another version, say, or a backend that needs a screen
            return f"could not import what it needs here: {str(error)[:60]}"
        if isinstance(error, RuntimeError) and error.args == ("can't start new thread",):
            return "starts more threads than are allowed."
        if isinstance(error, FileNotFoundError) and error.filename:
            return f"needs the file {PurePath(str(error.filename)).name[:60]}, which is not there."
        if isinstance(error, OSError):
            return f"asked for a file or the network, and got {type(error).__name__}."
        seen.append(error)
        error = error.__cause__ or error.__context__
    return ""
