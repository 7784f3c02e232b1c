"""Small cases with exact answers."""

import json
from pathlib import Path

import numpy as np

from course_lib import kernels


def _plain(entry):
    return entry["value"] if set(entry) == {"exact", "value"} else entry


FILE = Path(__file__).parents[2] / "data" / "worked_examples.json"
EXAMPLES = json.loads(FILE.read_text(encoding="utf-8"), object_hook=_plain)
KERNELS = {
    "a.b": kernels.Linear(),
    "2*(a.b)": kernels.Polynomial(1, 2, 0),
    "(a.b)^2": kernels.Polynomial(2, 1, 0),
    "(2*(a.b))^2": kernels.Polynomial(2, 2, 0),
    "(1+a.b)^2": kernels.Polynomial(2, 1, 1),
    "exp(-||a-b||^2)": kernels.RBF(1),
}


def examples(case):
    return np.array(case["X"], dtype=float), np.array(case["y"])
