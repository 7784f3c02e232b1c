import pytest
from sklearn.model_selection import StratifiedKFold, cross_val_score

from course_lib import datasets, labs
from course_lib.plots.scene import Lines, Text


def click(lab, x, y):
    message = {"x": x, "y": y, "handle": None, "other": False, "remove": False}
    lab.canvas._handle_custom_msg(message, [])


@pytest.mark.parametrize(
    ("x", "y", "gamma", "C"),
    [(-1.4, 2.3, 0.1, 100), (-3.5, -1.5, 1e-3, 0.1), (2.5, 4.5, 100, 1e4)],
)
def test_a_click_moves_both_sliders_and_the_model_to_its_cell(x, y, gamma, C):
    lab = labs.validation_map()
    click(lab, x, y)
    assert (lab.controls["gamma"].value, lab.controls["C"].value) == pytest.approx((gamma, C))
    assert (lab.model[-1].kernel.gamma, lab.model[-1].C) == pytest.approx((gamma, C))
    assert lab.message == ""


@pytest.mark.parametrize(("x", "y"), [(0, 1), (-2, 3), (2, 0)])
def test_the_map_agrees_with_cross_validating_the_model_on_show(x, y):
    lab = labs.validation_map()
    click(lab, x, y)
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    accuracy = cross_val_score(lab.model, *datasets.moons(100, 0.3, seed=0), cv=folds).mean()
    cells = {each.at: each.text for each in lab.view.panels[0].layers if isinstance(each, Text)}
    assert lab.readout["validation accuracy"] == cells[x, y] + "%" == f"{accuracy:.0%}"


def test_the_test_accuracy_is_hidden_until_asked_for():
    lab = labs.validation_map()
    assert lab.readout["test accuracy"] == "hidden"
    lab.controls["test"].value = True
    assert lab.readout["test accuracy"] == "73.9%"  # lecture 07's error of 26.1%


def test_it_shows_the_numbers_that_the_lecture_quotes():
    lab = labs.validation_map()
    assert list(lab.readout.values())[:2] == ["100%", "73%"]
    click(lab, 0, 1)
    assert list(lab.readout.values())[1:3] == ["90%", "80% to 100%"]


def test_the_frames_trace_the_ridge():
    layers = labs.validation_map().view.panels[0].layers
    (ridge,) = (each for each in layers if isinstance(each, Lines) and each.label)
    centers = [tuple(path[:4].mean(axis=0).round()) for path in ridge.paths]
    assert centers == [(1, 0), (0, 1), (-1, 2), (-1, 3), (-1, 4)]
