"""The steps of smo.py, from any α.

At these sizes a NumPy call costs more than its arithmetic, so the steps are arranged to need few
calls, and the single numbers are kept in lists.
"""

from functools import cache
from typing import Any

import numpy as np

from course_lib.arrays import Array


def fast_smo(
    K: Array, g: Array, alpha: Array, lo: Array, hi: Array, tol: float, max_steps: int
) -> tuple[Array, int]:
    """The new α and the number of steps, given g = p − Kα. It looks at tol every eighth step."""
    diagonal = K.diagonal().copy()
    floor = np.finfo(K.dtype).eps * (np.abs(diagonal).max() or 1)

    def inverse_root(i: Any) -> Array:
        """1 / √curvature, along the pair of i with each other point."""
        curvature = K[i] * -2
        curvature += diagonal
        curvature += diagonal[i, None]
        np.sqrt(np.maximum(curvature, floor, out=curvature), out=curvature)
        return np.reciprocal(curvature, out=curvature)

    # A long run on few points needs nearly every row, and all at once are cheaper.
    rows = list(inverse_root(slice(None))) if len(K) <= 512 else None
    scale_of = rows.__getitem__ if rows else cache(inverse_root)
    g = g - np.median(g)  # only differences matter, and small numbers keep them
    # Two copies of g. An α that cannot rise has −∞ in the first, and one that cannot fall has +∞
    # in the second, which keeps it out of an argmax.
    both = np.array([np.where(alpha < hi, g, -np.inf), np.where(alpha > lo, g, np.inf)], K.dtype)
    (rising, falling), work = both, np.empty(len(g), K.dtype)
    a, low, high = alpha.tolist(), lo.tolist(), hi.tolist()
    for step in range(max_steps):
        i = rising.argmax()
        slope = np.subtract(rising[i], falling, work)
        if step % 8 == 0 and slope.max() <= tol:
            return np.array(a), step
        j = np.multiply(slope, (scale := scale_of(i)), work).argmax()
        room_i, room_j = high[i] - a[i], a[j] - low[j]
        t = min(work.item(j) * scale.item(j), room_i, room_j)
        if t <= 0:
            return np.array(a), step
        falling[i], rising[j] = rising[i], falling[j]
        a[i], a[j] = a[i] + t, a[j] - t
        if t == room_i:
            a[i], rising[i] = high[i], -np.inf
        if t == room_j:
            a[j], falling[j] = low[j], np.inf
        np.multiply(np.subtract(K[i], K[j], work), t, work)
        rising -= work
        falling -= work
    return np.array(a), max_steps
