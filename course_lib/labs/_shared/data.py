"""The data sets that several labs offer, and their scaling."""

from collections.abc import Callable
from functools import partial

import numpy as np

from course_lib import datasets
from course_lib.arrays import Array
from course_lib.plots.scene import Limits

DATA_SETS: dict[str, partial[tuple[Array, Array]]] = {
    "moons": partial(datasets.moons, noise=0.2),
    "blobs": partial(datasets.blobs, noise=0.8),
    "rings": partial(datasets.rings, noise=0.25),
    "XOR clouds": partial(datasets.xor_clouds, noise=0.45),
    "spirals": partial(datasets.spirals, noise=0.08),
}
noisy_moons = partial(datasets.moons, noise=0.3)
WINDOW = Limits((-3.1, 3.1), (-3.1, 3.1))
"""It holds those moons once they are standardized."""


def standardizer(X: Array) -> Callable[[Array], Array]:
    """What `StandardScaler().fit(X)` does to points. It only moves a constant column."""
    mean, spread = X.mean(axis=0), np.where(np.ptp(X, axis=0), X.std(axis=0), 1)
    return lambda points: (points - mean) / spread


def standardized(make: Callable[..., tuple[Array, Array]], n: int, n_test: int) -> list[Array]:
    """X, y, X_test and y_test, on the scale of X."""
    (X, y), (X_test, y_test) = make(n, seed=0), make(n_test, seed=1)
    scale = standardizer(X)
    return [scale(X), y, scale(X_test), y_test]
