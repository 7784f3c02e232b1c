"""The 1-norm and 0-"norm" SVMs."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from course_lib import LinearSVM, OneNormSVM, ZeroNormSVM, losses
from tests.course_lib.solvers.worked_examples import EXAMPLES, examples

CASES = {
    name: case
    for name, case in EXAMPLES["one_norm_svm"].items()
    if case["objective_form"] == "||w||_1 + C*sum(hinge)"
}


def planted(seed):
    """Only the first three of 50 features decide the label."""
    X = np.random.RandomState(seed).randn(400, 50)
    score = X[:, :3] @ [1, -1, 1]
    return X[abs(score) > 0.3][:150], np.sign(score[abs(score) > 0.3])[:150]


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_the_worked_examples(case):
    model = OneNormSVM(case["C"]).fit(*(data := examples(case)))
    loss = losses.hinge(model.decision_function(data[0]), data[1]).sum()
    assert abs(model.w_).sum() + case["C"] * loss == pytest.approx(case["objective"])
    if case["w_unique"]:
        assert_allclose(model.w_, case["w"])
    if case["b_unique"]:
        assert model.b_ == pytest.approx(case["b"])


@pytest.mark.parametrize("seed", range(5))
def test_planted_features_are_recovered(seed):
    X, y = planted(seed)
    one, zero = OneNormSVM(1).fit(X, y), ZeroNormSVM(1).fit(X, y)
    assert np.count_nonzero(LinearSVM(1).fit(X, y).w_) == 50
    assert set(np.argsort(-abs(one.w_))[:3]) == {0, 1, 2}
    assert 3 < len(one.selected_) < 50
    assert list(zero.selected_) == [0, 1, 2]


def test_rescaling_starts_at_the_one_norm_svm_and_never_takes_a_feature_back():
    X, y = planted(0)
    history = ZeroNormSVM(1).fit(X, y).history_
    assert_allclose(history[0], OneNormSVM(1).fit(X, y).w_)
    assert ((history[1:] != 0) <= (history[:-1] != 0)).all()
    assert len(history) < 20
