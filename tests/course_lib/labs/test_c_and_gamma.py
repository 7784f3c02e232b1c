import numpy as np
import pytest

from course_lib import labs


def lab_at(C, gamma):
    lab = labs.c_and_gamma()
    lab.controls["C"].value, lab.controls["gamma"].value = C, gamma
    return lab


@pytest.mark.parametrize(
    ("C", "gamma", "training", "test", "support"),
    [
        (1, 0.2, "14.0%", "13.4%", "46 of 100"),
        (1, 1, "8.0%", "9.7%", "45 of 100"),
        (1, 100, "0.0%", "26.1%", "98 of 100"),
        (1000, 1, "3.0%", "13.0%", "23 of 100"),
        (1000, 0.2, "7.0%", "10.1%", "25 of 100"),
    ],
)
def test_it_shows_the_numbers_that_the_lecture_quotes(C, gamma, training, test, support):
    readout = lab_at(C, gamma).readout
    assert readout["training error"] == training
    assert readout["test error"] == test
    assert readout["support vectors"] == support


def test_the_margin_is_measured_in_feature_space_and_narrows_as_c_grows():
    lab, widths = labs.c_and_gamma(), []
    for C in (0.01, 1, 1000):
        lab.controls["C"].value = C
        alpha, vectors = lab.model.alpha_[lab.model.support_], lab.model.support_vectors_
        widths.append(2 / np.sqrt(alpha @ lab.model.kernel_(vectors, vectors) @ alpha))
        assert float(lab.readout["margin width in feature space"]) == pytest.approx(
            widths[-1], rel=5e-3
        )
    assert widths == sorted(widths, reverse=True)


@pytest.mark.parametrize("C", [0.01, 1000])
@pytest.mark.parametrize("gamma", [0.01, 100])
def test_the_crosses_are_the_mistakes(C, gamma):
    lab = lab_at(C, gamma)
    assert lab.message == ""
    for panel, name, n in zip(lab.view.panels, ("training", "test"), (100, 1000), strict=True):
        assert lab.readout[f"{name} error"] == f"{len(panel.layers[-1].points) / n:.1%}"
