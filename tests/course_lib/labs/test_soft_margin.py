import numpy as np
import pytest

from course_lib import datasets, losses
from course_lib.labs.soft_margin import soft_margin

X, y = datasets.blobs(30, noise=0.9, seed=1)


def layer(lab, label):
    return next(each for each in lab.view.panels[0].layers if each.label.startswith(label))


def test_a_higher_price_buys_less_slack_with_a_narrower_margin():
    lab, widths, slacks = soft_margin(), [], []
    for C in (0.01, 0.1, 1, 10, 100):
        lab.controls["C"].value = C
        assert not lab.message
        widths.append(float(lab.readout["margin width"]))
        slacks.append(float(lab.readout["total slack"]))
        assert widths[-1] == pytest.approx(2 / np.linalg.norm(lab.model.w_), rel=0.01)
    assert (np.diff(widths) < 0).all()
    assert (np.diff(slacks) < 0).all()


@pytest.mark.parametrize(
    ("C", "width", "support", "error"),
    [(0.01, "5.77", 28, "6.7%"), (100, "0.181", 3, "0.0%"), (1000, "0.181", 3, "0.0%")],
)
def test_the_readouts_that_the_lecture_quotes(C, width, support, error):
    lab = soft_margin()
    lab.controls["C"].value = C
    assert lab.readout["margin width"] == width
    assert lab.readout["support vectors"] == f"{support} of 30"
    assert lab.readout["training error"] == error


def test_each_segment_runs_from_a_violator_to_its_own_edge():
    lab = soft_margin()
    xi = losses.hinge(lab.model.decision_function(X), y)
    violators = xi > 1e-6
    starts, ends = layer(lab, "slack").paths.transpose(1, 0, 2)
    assert starts == pytest.approx(X[violators])
    assert lab.model.decision_function(ends) == pytest.approx(y[violators])
    lengths = np.linalg.norm(ends - starts, axis=1)
    assert lengths == pytest.approx(xi[violators] / np.linalg.norm(lab.model.w_))
    assert set(np.flatnonzero(violators)) <= set(lab.model.support_)


def test_a_handle_is_a_row():
    points = layer(soft_margin(), "y = +1")
    assert points.points == pytest.approx(X[points.handles])


def test_a_point_matters_only_once_it_reaches_the_margin():
    lab = soft_margin()
    w, row = lab.model.w_, X.sum(axis=1).argmax()
    lab.drag(row, 2.5, 2.5)
    assert lab.model.w_ == pytest.approx(w)
    lab.drag(row, -2, -2)
    assert row in lab.model.support_
    assert lab.model.w_ != pytest.approx(w)
    assert soft_margin().model.w_ == pytest.approx(w)


def test_a_violator_has_the_coefficient_C_however_deep_it_lies():
    lab = soft_margin()
    row = X.sum(axis=1).argmax()
    for spot in (-1, -2):
        lab.drag(row, spot, spot)
        assert lab.model.alpha_[row] == pytest.approx(1)


def test_piling_up_all_the_points_leaves_no_margin_and_no_error():
    lab = soft_margin()
    for row in range(len(X)):
        lab.drag(row, 0, 0)
        assert not lab.message
    assert lab.readout["margin width"] == "∞ (w = 0)"
