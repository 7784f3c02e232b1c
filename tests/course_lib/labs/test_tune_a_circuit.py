import numpy as np
import pytest
from numpy.testing import assert_allclose

from course_lib import labs
from course_lib.labs.tune_a_circuit import BLIND, LIMITS
from course_lib.plots import layers

SETTINGS = ("scale1", "scale2", "coupling")


def lab_at(*theta, data="stripes"):
    lab = labs.tune_a_circuit()
    lab.controls["data"].value = data
    for name, value in zip(SETTINGS, theta, strict=True):
        lab.controls[name].value = value
    assert lab.message == ("" if any(theta) else BLIND)
    return lab


def train(lab):
    lab.children[0].children[-1].click()
    assert lab.message in ("", BLIND)
    return [lab.controls[name].value for name in SETTINGS]


def percent(lab, name):
    return float(lab.readout[name].rstrip("%"))


@pytest.mark.parametrize("data", ["stripes", "moons"])
def test_the_matrix_and_the_alignment_belong_to_the_points_on_show(data):
    lab = lab_at(1.5, 0.7, 0.9, data=data)
    negative, positive = (layer.points for layer in lab.view.panels[0].layers[-2:])
    X, y = np.vstack([negative, positive]), np.repeat([-1, 1], [len(negative), len(positive)])
    angles = np.column_stack([X, X.prod(axis=1)]) * [1.5, 0.7, 0.9]
    halves = (angles[:, None] - angles) / 2
    K = np.cos(halves).prod(axis=2) ** 2 + np.sin(halves).prod(axis=2) ** 2
    assert_allclose(lab.view.panels[1].layers[0].values[::-1], K, atol=1e-12)
    assert lab.readout["alignment"] == f"{y @ K @ y / len(y) / np.linalg.norm(K):.3f}"


def test_the_shading_is_the_models_score():
    lab = lab_at(1.5, 0.7, 0.9)
    expected = layers.score_grid(lab.model, LIMITS)
    assert_allclose(lab.view.panels[0].layers[0].values, expected, atol=1e-9)


def test_the_circuit_that_made_the_stripes_beats_the_rbf():
    lab = lab_at(2, 1, 1)
    assert percent(lab, "test error") < percent(lab, "RBF test error")


def test_train_finds_the_stripes_and_leaves_the_sliders_on_their_notches():
    lab = labs.tune_a_circuit()
    before = percent(lab, "test error")
    s1, s2, c = train(lab)
    assert (s1, c) == pytest.approx((2, 1), abs=0.2)
    assert all(value == round(value * 20) / 20 for value in (s1, s2, c))
    assert lab.model.kernel_.theta(2).tolist() == [s1, s2, c]
    assert percent(lab, "test error") < before / 2


def test_train_gets_stuck_far_from_the_peak():
    lab = lab_at(5, 5, 2.5)
    assert train(lab)[0] > 4
    assert percent(lab, "test error") > 30


@pytest.mark.parametrize("data", ["stripes", "moons"])
def test_a_circuit_that_ignores_its_input_is_as_good_as_a_guess(data):
    lab = lab_at(0, 0, 0, data=data)
    for name in ("training error", "test error"):
        assert percent(lab, name) == pytest.approx(50, abs=3)


def test_the_training_error_is_the_models():
    lab = lab_at(1.5, 0.7, 0.9)
    negative, positive = (layer.points for layer in lab.view.panels[0].layers[-2:])
    wrong = np.sum(lab.model.predict(negative) > 0) + np.sum(lab.model.predict(positive) < 0)
    assert percent(lab, "training error") == 100 * wrong / (len(negative) + len(positive))


def test_training_on_the_moons_does_not_catch_the_rbf():
    lab = lab_at(1, 1, 0.5, data="moons")
    train(lab)
    assert percent(lab, "test error") > 2 * percent(lab, "RBF test error")


def test_a_circuit_that_ignores_its_input_still_draws_and_trains():
    assert train(lab_at(0, 0, 0)) == [0, 0, 0]
