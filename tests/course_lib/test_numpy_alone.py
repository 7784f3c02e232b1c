"""The mathematics of lectures 01 to 07 runs where only NumPy is to be had."""

import subprocess
import sys

SCRIPT = """
import sys
sys.modules.update(dict.fromkeys(["scipy", "sklearn", "pandas", "matplotlib", "threadpoolctl"]))
from course_lib import datasets, features, kernels, losses, solvers

X, y = datasets.xor_clouds(60, noise=0.2)
lifted = features.quadratic(X)
for run in solvers.perceptron(lifted, y), solvers.linear_descent(lifted, y):
    assert losses.zero_one(lifted @ run.w + run.b, y).sum() == 0
assert solvers.stochastic_descent(lifted, y).steps == 60
for kernel in "Linear", "Polynomial", "RBF", "Exponential", "KMOD":
    K = getattr(kernels, kernel)()(X, X)
    assert solvers.solve_svm(K, y, 10).gap < 1e-9
assert kernels.Sigmoid()(X, X).max() <= 1
dual = solvers.svm_dual(K, y, 1)
assert list(solvers.smo(dual)) and list(solvers.interior_point(dual, 5))
assert solvers.kernel_descent(K, y).objective < 60
assert (y * solvers.train(kernels.RBF(), X, y, float("inf"))(X)).min() > 0.999
try:
    solvers.solve_svm(X @ X.T, y, float("inf"))  # only the fallback can tell
except solvers.NotSeparableError:
    print("not separable")
"""


def test_the_core_runs_without_the_large_packages():
    assert subprocess.check_output([sys.executable, "-c", SCRIPT], text=True) == "not separable\n"
