import numpy as np
import pytest
from numpy.testing import assert_allclose

from course_lib import kernels

POINTS = np.random.RandomState(0).normal(size=(4, 3))
PLACES = [(0, 1), (1, 0), (2, 2), (0, 3), (3, 1), (0, 1)]


@pytest.mark.parametrize(
    ("kernel", "objects"),
    [
        (kernels.RBF(), POINTS),
        (kernels.RBF(), POINTS.tolist()),
        (kernels.Spectrum(1), ["AK", "KKL", "LA", "G"]),
        (kernels.MMD(), [POINTS, POINTS[:2], POINTS[1:], POINTS[3:]]),
    ],
    ids=["arrays", "lists", "sequences", "sets"],
)
def test_an_object_that_is_in_many_pairs_is_compared_once(kernel, objects):
    sizes = []

    def counting(A, B):
        sizes.append((len(A), len(B)))
        return kernel(A, B)

    pairs, k = [(objects[a], objects[b]) for a, b in PLACES], kernel(objects, objects)
    expected = [[k[a, c] * k[b, d] + k[a, d] * k[b, c] for c, d in PLACES] for a, b in PLACES]
    assert_allclose(kernels.Pairwise(counting).gram(pairs, pairs), expected)
    assert sizes == [(4, 4)]
