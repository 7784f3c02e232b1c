"""Two ways to improve a few hundred α while all the others stay fixed.

Both take the Gram matrix of those points, their g = p − Kα, their α and their bounds.
"""

import numpy as np
from scipy.linalg.blas import get_blas_funcs

from course_lib.arrays import Array
from course_lib.solvers.dual import Dual
from course_lib.solvers.exact import solve_dual


def by_smo(
    K: Array, g: Array, alpha: Array, lo: Array, hi: Array, tol: float, max_steps: int
) -> tuple[Array, bool]:
    """The new α, and whether they reached tol.

    These are the steps of smo.py. At this size a NumPy call costs more than its arithmetic, so
    they are arranged to need few calls, and the single numbers are kept in lists.
    """
    diagonal = K.diagonal()
    curvature = K * -2
    curvature += diagonal
    curvature += diagonal[:, None]
    floor = np.finfo(K.dtype).eps * (np.abs(diagonal).max() or 1)
    inverse_root = np.sqrt(curvature.clip(min=floor, out=curvature), out=curvature)
    np.reciprocal(inverse_root, out=inverse_root)
    g = (g - np.median(g)).astype(K.dtype)  # only differences matter, and small numbers keep them
    # Adding −∞ takes an α that cannot move that way out of an argmax.
    up, down = (np.where(can, 0, -np.inf).astype(K.dtype) for can in (alpha < hi, alpha > lo))
    a, low, high = alpha.tolist(), lo.tolist(), hi.tolist()
    work, axpy = np.empty_like(g), get_blas_funcs("axpy", (g,))
    for step in range(max_steps):
        i = np.add(g, up, work).argmax()
        highest = work[i]
        slope = np.add(np.subtract(down, g, work), highest, work)
        if step % 8 == 0 and slope.max() <= tol:
            return np.array(a), True
        j = np.multiply(slope, inverse_root[i], work).argmax()  # ranks as slope² / curvature does
        room_i, room_j = high[i] - a[i], a[j] - low[j]
        t = min(work.item(j) * inverse_root.item(i, j), room_i, room_j)
        if t <= 0:
            return np.array(a), True
        a[i], up[i], down[i] = (high[i], -np.inf, 0) if t == room_i else (a[i] + t, 0, 0)
        a[j], down[j], up[j] = (low[j], -np.inf, 0) if t == room_j else (a[j] - t, 0, 0)
        axpy(K[i], g, len(g), -t)
        axpy(K[j], g, len(g), t)
    return np.array(a), False


def by_interior_point(K: Array, g: Array, alpha: Array, lo: Array, hi: Array) -> Array:
    """The best α. The change in α solves a problem of the same form as the dual itself."""
    reach = 1000 * (np.abs(alpha).max() + 1 / (K.diagonal().mean() or 1))  # for no bound
    down = np.where(np.isinf(lo), -reach, lo - alpha)
    up = np.where(np.isinf(hi), reach, hi - alpha)
    change = solve_dual(Dual((K + K.T) / 2, g - np.median(g), down, up)).alpha
    return np.select([change == lo - alpha, change == hi - alpha], [lo, hi], alpha + change)
