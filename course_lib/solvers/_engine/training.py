"""From examples and a kernel to a trained SVM, by whichever solver suits the problem."""

import warnings
from collections.abc import Callable
from copy import deepcopy
from typing import Any, NamedTuple

import numpy as np

from course_lib.arrays import Array, as_rows, as_signs, require_positive, take
from course_lib.kernels import Linear, ObjectKernel, VectorKernel
from course_lib.kernels.gram import (
    Gram,
    StoredGram,
    as_gram,
    is_valid,
    lazy_gram,
    require_symmetric,
    whole_gram,
)
from course_lib.solvers._engine.active_set import refine
from course_lib.solvers._engine.working_set import solve_working_set
from course_lib.solvers.dual import Dual, Solution, svm_dual
from course_lib.solvers.exact import solve_dual
from course_lib.solvers.machine import Machine

AUTO_DENSE_ROWS = 1000
"""At worst the dense solver's time grows as N³, and at this size is a fraction of a second."""
DEFAULT_TOL = {"dense": 1e-6, "working_set": 1e-3}


class Start(NamedTuple):
    """What a warm start takes from an earlier `Machine`."""

    alpha: Array
    costs: Array


class Method(NamedTuple):
    solver: str
    tol: float
    max_rounds: int | None = None
    on_progress: Callable[[float], None] = lambda gap: None
    warning: type[Warning] = UserWarning


def default_method(rows: int, solver: str = "auto") -> Method:
    if solver == "auto":
        solver = "dense" if rows <= AUTO_DENSE_ROWS else "working_set"
    return Method(solver, DEFAULT_TOL[solver])


def train(
    kernel: Any,
    X: Any,
    y: Array,
    C: Any = 1.0,
    near: Machine | Start | None = None,
    method: Method | None = None,
) -> Machine:
    """The SVM for labels −1 and +1. C is one cost for all examples, or one for each.

    `near` was trained on nearly the same problem. Starting from it saves time.
    """
    if isinstance(kernel, VectorKernel | ObjectKernel):
        kernel = deepcopy(kernel)  # so that a later change to it changes no machine
        X = as_rows(X) if isinstance(kernel, VectorKernel) else kernel.checked(X)
    if np.ndim(C) == 0:
        require_positive(C=C)
    elif np.shape(C) != (len(X),) or not np.greater_equal(C, 0).all():
        raise ValueError(f"C must be one number, or {len(X)} that are not negative.")
    y = as_signs(y, len(X))
    costs = np.broadcast_to(C, y.shape).astype(float)
    used = np.flatnonzero(costs)  # a row of cost 0 is as good as absent
    if abs(y[used].sum()) == len(used):
        raise ValueError("y holds only one class. A classifier needs two.")
    method = method or default_method(len(used))
    if kernel == "precomputed":
        K = as_gram(X, len(X), len(X))
        examples = K if len(used) == len(X) else K[np.ix_(used, used)]
    else:
        examples = take(X, used)
    if linear := type(kernel) is Linear:
        # Moving the origin changes only b, and keeps the digits of data that lie far from it.
        center = np.mean(examples, axis=0)
        examples = examples - center
    guess = None if near is None else _stretched(near, y, costs)
    dual = svm_dual(None, y[used], costs[used])
    found = _solve(kernel, examples, dual, None if guess is None else guess[used], method)
    _warn_if_short(found, method)
    alpha = np.zeros(len(y))
    alpha[used] = found.alpha
    w = found.alpha @ examples if linear else None
    b = found.b - (float(w @ center) if linear else 0)
    return Machine(kernel, X, y, costs, alpha, b, found.gap, found.steps, w)


def _stretched(near: Machine | Start, y: Array, costs: Array) -> Array | None:
    """near's α, stretched to these costs, if that is feasible here."""
    if near.alpha.shape != y.shape:
        return None
    now, then = costs.max(), near.costs.max()
    size = (y * near.alpha * (1 if np.isinf([now, then]).any() else now / then)).clip(min=0)
    alpha = y * np.where(size > costs * (1 - 1e-12), costs, size)
    return alpha if abs(alpha.sum()) < 1e-10 * size.sum() else None


def _solve(kernel: Any, examples: Any, dual: Dual, guess: Array | None, method: Method) -> Solution:
    if method.solver == "dense":
        dual = dual._replace(K=whole_gram(kernel, examples))
        return solve_dual(dual, guess, convex=is_valid(kernel))
    if kernel == "precomputed":
        K: Gram = StoredGram(require_symmetric(examples))
    else:
        K = lazy_gram(kernel, examples, examples)
        if not is_valid(kernel):
            sample = np.arange(0, len(dual.p), len(dual.p) // 500 + 1)
            require_symmetric(K.block(sample, sample), sample)
    dual = dual._replace(K=K)
    # With a kernel that is not known to be valid, a gap of 0 would prove nothing.
    if guess is not None and is_valid(kernel) and (refined := refine(dual, guess)):
        return refined
    return solve_working_set(dual, method.tol, method.max_rounds, method.on_progress)


def _warn_if_short(found: Solution, method: Method) -> None:
    if np.isnan(found.gap):
        message = (
            "The Gram matrix has negative eigenvalues, so the problem is not convex and no "
            "optimum is promised. The model is where SMO came to rest."
        )
    elif found.gap > method.tol:
        message = (
            f"The solver stopped at a duality gap of {found.gap:.1e}, short of "
            f"tol={method.tol:g}. Standardize the features, or lower C."
        )
        if method.solver == "working_set":
            message += f" It ran {found.steps} rounds."
            message += ' A larger max_rounds or solver="dense" may help.'
    else:
        return
    warnings.warn(message, method.warning, stacklevel=5)  # the line that calls a model's fit
