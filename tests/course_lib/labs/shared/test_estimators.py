import numpy as np
import pytest

from course_lib import KernelSVM, LinearSVM, datasets, kernels, solvers
from course_lib.labs._shared import estimators

X, y = datasets.moons(40)


@pytest.mark.parametrize(
    ("kernel", "model"),
    [(kernels.Linear(), LinearSVM(3.0)), (kernels.RBF(2), KernelSVM(kernels.RBF(2), 3.0))],
)
def test_a_machine_becomes_the_estimator_that_fit_gives(kernel, model):
    built = estimators.svm(solvers.train(kernel, X, y, 3.0)).model
    assert type(built) is type(model)
    np.testing.assert_equal(vars(built), vars(model.fit(X, y)))
