import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from pytest import approx

from course_lib import KernelSVM, LinearSVM, datasets, kernels, plots
from course_lib.plots import layers

X, y = datasets.moons()
LIMITS = plots.limits_around(X)


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def test_the_rbf_shortcut_gives_the_same_grid():
    model = KernelSVM(kernels.RBF(3)).fit(X, y)
    assert layers.score_grid(model, LIMITS) == approx(
        layers.score_grid(model.decision_function, LIMITS)
    )


def test_the_drawn_lines_are_where_the_scores_are():
    model = KernelSVM().fit(X, y)
    _, boundary, margins = layers.decision(model, LIMITS)
    assert model.decision_function(np.vstack(boundary.paths)) == approx(0, abs=0.01)
    assert abs(model.decision_function(np.vstack(margins.paths))) == approx(1, abs=0.01)
    (ends,) = layers.line([2, -1], 0.5, LIMITS, level=1)
    assert ends @ [2, -1] + 0.5 == approx(1)


def test_classes_differ_in_shape_and_color_on_labeled_equal_axes():
    ax = plots.points(X, y)
    negative, positive = ax.collections
    assert np.array_equal(positive.get_offsets(), X[y > 0])
    assert len(negative.get_paths()[0]) != len(positive.get_paths()[0])
    assert (negative.get_facecolor() != positive.get_facecolor()).any()
    assert (ax.get_aspect(), ax.get_xlabel(), ax.get_ylabel()) == (1, "x₁", "x₂")


def test_a_data_frame_with_labels_that_look_like_mathematics():
    table, labels = pd.DataFrame(X, columns=["a", "b"]), np.where(y > 0, r"$\oops$", "cheap")
    figure = plots.boundary(LinearSVM().fit(table, labels), table, labels).figure
    figure.canvas.draw()
    assert r"\$\oops\$" in [text.get_text() for text in figure.legends[0].texts]


def test_a_picture_needs_two_features():
    with pytest.raises(ValueError, match="exactly 2 features"):
        plots.points(np.eye(3), [1, 1, -1])
