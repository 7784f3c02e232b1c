import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from pytest import approx

from course_lib import features, kernels

points = arrays(float, st.tuples(st.integers(1, 8), st.just(2)), elements=st.floats(-3, 3))


def test_feature_maps():
    assert features.absorb_bias([[2, 3]]).tolist() == [[2, 3, 1]]
    assert features.paraboloid([[2, 3]]).tolist() == [[2, 3, 13]]
    assert features.diagonal_fold([[2, 3]]).tolist() == [[16]]
    with pytest.raises(ValueError, match="2 features"):
        features.quadratic([[1, 2, 3]])


@given(points, points)
def test_the_quadratic_map_has_the_squared_dot_product_as_its_kernel(A, B):
    explicit = features.quadratic(A) @ features.quadratic(B).T
    assert explicit == approx(kernels.Polynomial(coef0=0)(A, B), abs=1e-9)
