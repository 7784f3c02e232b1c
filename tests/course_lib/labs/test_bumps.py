import numpy as np
import pytest

from course_lib import KernelSVM, datasets, kernels, labs

X, y = datasets.moons(40)


def test_each_step_adds_the_bump_of_one_support_vector():
    lab = labs.bumps()
    step, kernel = lab.controls["step"], kernels.RBF(lab.controls["gamma"].value)
    step.value = 1
    while step.value < step.max:
        before = lab.model
        step.value += 1
        (new,) = set(lab.model.support_) - set(before.support_)
        added = lab.model.decision_function(X) - before.decision_function(X)
        assert added == pytest.approx(lab.model.alpha_[new] * kernel(X, X[[new]])[:, 0])
        assert np.sign(float(lab.readout["newest α"])) == y[new]


def test_a_finished_sum_is_the_svm_whatever_gamma_becomes():
    lab = labs.bumps()
    lab.controls["step"].value = lab.controls["step"].max
    for gamma in (50, 0.5, 3):
        lab.controls["gamma"].value = gamma
        svm = KernelSVM(kernels.RBF(lab.controls["gamma"].value), C=1).fit(X, y)
        assert lab.model.decision_function(X) == pytest.approx(svm.decision_function(X))
        assert lab.readout["bumps"] == f"{len(svm.support_)} of {len(svm.support_)}"


def test_the_step_and_the_player_follow_a_shrinking_support():
    lab = labs.bumps()
    step, play = lab.controls["step"], lab.children[0].children[-1]
    lab.controls["gamma"].value = 50
    step.value = step.max - 1
    lab.controls["gamma"].value = 1
    assert play.value == play.max == step.value == step.max == len(lab.model.support_)
    play.value = 2
    assert len(lab.model.support_) == 2


@pytest.mark.parametrize("gamma", [0.5, 1, 3, 50])
def test_the_side_view_holds_every_sum(gamma):
    lab = labs.bumps()
    lab.controls["gamma"].value = gamma
    for step in range(1, lab.controls["step"].max + 1):
        lab.controls["step"].value = step
        side = lab.view.panels[1]
        assert lab.message == ""
        assert all(np.abs(line.paths[0][:, 1]).max() < side.limits.y[1] for line in side.layers[1:])
