"""The same support vectors change round after round, so their rows of K are worth keeping."""

import numpy as np

from course_lib.arrays import Array
from course_lib.kernels.gram import Gram

BYTES = 200_000_000
"""As much as scikit-learn's SVC keeps."""
MIN_SHARE = 0.1
"""A cache that could hold less than this share of its rows would seldom have the right one."""


class RowCache:
    """The Gram matrix among some points. It keeps the rows asked for first, until it is full."""

    def __init__(self, K: Gram, points: Array, rough: bool) -> None:
        self.K, self.points, self.rough = K, points, rough
        dtype = np.dtype(np.float32 if rough else float)
        capacity = min(len(points), BYTES // (len(points) * dtype.itemsize))
        self.capacity = capacity if K.costly and capacity >= MIN_SHARE * len(points) else 0
        self.rows = np.empty((self.capacity, len(points)), dtype)
        self.slot, self.filled = np.full(len(points), -1), 0

    def times(self, columns: Array, v: Array) -> Array:
        """K[points, columns] @ v. The points are sorted, and the columns are among them."""
        from scipy.linalg.blas import get_blas_funcs  # small problems need NumPy alone

        at = np.searchsorted(self.points, columns)
        new = at[self.slot[at] < 0][: self.capacity - self.filled]
        if len(new):
            first, self.filled = self.filled, self.filled + len(new)
            self.slot[new] = range(first, self.filled)
            self.K.fill(self.rows[first : self.filled], self.points[new], self.points)
        kept = self.slot[at] >= 0
        total = np.zeros(len(self.points), self.rows.dtype)
        axpy = get_blas_funcs("axpy", (total,))
        for slot, weight in zip(self.slot[at[kept]].tolist(), v[kept].tolist(), strict=True):
            axpy(self.rows[slot], total, len(total), weight)  # adds in place, with no copy of rows
        return total + self.K.times(self.points, columns[~kept], v[~kept], self.rough)
