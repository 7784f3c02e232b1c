import pytest

from course_lib import losses


def test_losses():
    scores, y = [-1, 0, -0.5, 2], [1, 1, -1, 1]
    assert losses.zero_one(scores, y).tolist() == [1, 1, 0, 0]
    assert losses.perceptron(scores, y).tolist() == [1, 0, 0, 0]
    assert losses.hinge(scores, y).tolist() == [2, 1, 0.5, 0]
    assert losses.hinge(scores, -1).tolist() == [0, 1, 0.5, 3]


def test_a_column_of_scores_is_refused_instead_of_broadcast():
    with pytest.raises(ValueError, match="one number per example"):
        losses.hinge([[1], [2]], [1, -1])
