"""Numbers that several labs report, worded once."""

import numpy as np

from course_lib.arrays import Array


def error_rate(scores: Array, y: Array) -> str:
    """The share of mistakes, as in "12.5%". A score of 0 is one, as in the 0/1 loss."""
    return f"{np.mean(y * scores <= 0):.1%}"


def margin_width(squared_norm: float) -> str:
    """2/‖w‖, given ‖w‖²."""
    return f"{2 / np.sqrt(squared_norm):.3g}" if squared_norm > 1e-20 else "∞ (w = 0)"


def count(values: Array) -> str:
    """How many are true or not zero, as in "3 of 40". Given α, it counts the support vectors."""
    return f"{np.count_nonzero(values)} of {len(values)}"


def rounded(values: float | Array, form: str = "g") -> str:
    """A number or a vector, to two decimals and never −0."""
    text = ", ".join(format(value, form) for value in np.ravel(values).round(2) + 0)
    return f"({text})" if np.ndim(values) else text
