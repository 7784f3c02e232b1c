import numpy as np
import pytest

from course_lib import KernelSVM, LinearSVM, datasets, kernels

RANDOM_SETS = [
    datasets.blobs,
    datasets.xor_clouds,
    datasets.rings,
    datasets.moons,
    datasets.spirals,
]


@pytest.mark.parametrize("make", RANDOM_SETS)
def test_toy_sets_are_seeded_balanced_and_learnable(make):
    X, y = make(200)
    assert (X.shape, y.sum()) == ((200, 2), 0)
    assert np.array_equal(X, make(200)[0])
    assert not np.array_equal(X, make(200, seed=1)[0])
    assert KernelSVM(kernels.RBF(3), 10).fit(X, y).score(*make(200, seed=1)) > 0.9
    assert (LinearSVM().fit(X, y).score(X, y) > 0.95) == (make is datasets.blobs)


def test_penguins():
    X, y = datasets.penguins("Adelie", "Gentoo", ["body_mass_g"])
    assert ((y < 0).sum(), (y > 0).sum(), X[0, 0]) == (151, 123, 3750)
    with pytest.raises(ValueError, match="Chinstrap"):
        datasets.penguins("Emperor", "Gentoo")
