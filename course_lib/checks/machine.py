"""What differs from one machine or run to the next, and so must not decide a mark."""

import os
import random
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath
from typing import Any


@contextmanager
def same_luck() -> Iterator[None]:
    """A generator made with no seed, as by np.random.default_rng(), draws the same on each run."""
    entropy, seed, urandom = random.Random(0), random.Random.seed, os.urandom

    def seeded(generator: random.Random, a: Any = None, version: int = 2) -> None:
        seed(generator, entropy.getrandbits(128) if a is None else a, version)

    def use(source: Any, method: Any) -> None:
        os.urandom = vars(random)["_urandom"] = source  # NumPy asks random.SystemRandom
        random.Random.seed = method  # type: ignore[method-assign]
        random.seed = method.__get__(vars(random)["_inst"])

    use(entropy.randbytes, seeded)
    try:
        yield
    finally:
        use(urandom, seed)


def lacking(error: BaseException | None) -> str:
    """What the code asked of this machine and did not get, if that is why it stopped."""
    seen: list[BaseException] = []
    while error is not None and error not in seen:
        if isinstance(error, ModuleNotFoundError) and error.name:
            return f"the package {error.name}"
        if isinstance(error, FileNotFoundError) and error.filename:
            return f"the file {PurePath(str(error.filename)).name}"
        if isinstance(error, OSError):
            return f"a file or the network ({traceback.format_exception_only(error)[0].strip()})"
        seen.append(error)
        error = error.__cause__ or error.__context__
    return ""
