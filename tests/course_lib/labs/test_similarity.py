import numpy as np
import pytest

from course_lib import kernels
from course_lib.labs.similarity import KERNELS, similarity

GAMMAS = [0.01, 0.1, 1, 10, 100]


def opened(kernel, gamma):
    lab = similarity()
    lab.controls["kernel"].value = kernel
    lab.controls["gamma"].value = gamma
    return lab


def gram(lab):
    return lab.view.panels[1].layers[0].values[::-1]


def count(lab, sign):
    return int(lab.readout[f"{sign} eigenvalues"].split()[0])


def test_opens_on_an_rbf_that_shows_the_classes_as_blocks():
    lab = similarity()
    K = gram(lab)
    assert lab.model == kernels.RBF(0.5)
    assert lab.readout["k(a, a)"] == "1"
    assert min(K[:18, :18].mean(), K[18:36, 18:36].mean()) > 5 * K[:18, 18:36].mean()


@pytest.mark.parametrize("kernel", KERNELS)
def test_only_the_sigmoid_has_negative_eigenvalues(kernel):
    lab = opened(kernel, 1)
    for gamma in GAMMAS:
        lab.controls["gamma"].value = gamma
        for place in [(0, 0), (3, 3), (-3, 3), (1, 0)]:
            lab.drag(0, *place)
            assert lab.message == ""
            assert (count(lab, "negative") > 0) == (kernel == "sigmoid")


@pytest.mark.parametrize("gamma", GAMMAS)
@pytest.mark.parametrize(
    ("kernel", "features"),
    [("linear", 2), ("polynomial, degree 2", 6), ("polynomial, degree 3", 10)],
)
def test_the_rank_is_the_number_of_features(kernel, features, gamma):
    assert count(opened(kernel, gamma), "positive") == features


def test_negative_eigenvalues_are_drawn_well_below_zero():
    lab = opened("sigmoid", 0.01)
    negative = next(each for each in lab.view.panels[2].layers if each.label == "negative")
    assert len(negative.points) == count(lab, "negative")
    assert negative.points[:, 1].min() < -5


def test_gamma_takes_the_rbf_from_all_ones_toward_the_identity():
    assert gram(opened("RBF", 0.01)).min() > 0.7
    narrow = opened("RBF", 100)
    assert np.abs(gram(narrow) - np.eye(37)).mean() < 0.01
    assert count(narrow, "positive") == 37


def test_the_rbf_falls_to_a_half_on_a_circle_around_the_dragged_point():
    lab = opened("RBF", 2)
    lab.drag(0, -1, 1)
    (circle,) = lab.view.panels[0].layers[1].paths
    radii = np.linalg.norm(circle - [-1, 1], axis=1)
    assert radii == pytest.approx(np.sqrt(np.log(2) / 2), abs=0.005)


def test_a_drag_changes_only_the_last_row_and_column_of_its_own_lab():
    lab, other = similarity(), similarity()
    before = gram(lab)
    lab.drag(0, -1, -1)
    other.refresh()
    assert np.array_equal(gram(lab)[:-1, :-1], before[:-1, :-1])
    assert gram(lab)[-1, :18].mean() > 5 * gram(lab)[-1, 18:36].mean()
    assert np.array_equal(gram(other), before)


def test_gamma_is_hidden_for_the_linear_kernel():
    assert opened("linear", 1).controls["gamma"].layout.display == "none"
