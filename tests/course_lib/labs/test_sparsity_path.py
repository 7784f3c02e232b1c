import numpy as np
import pytest

from course_lib import labs


@pytest.fixture(scope="module")
def lab():
    return labs.sparsity_path()


def move(lab, regularizer, C):
    lab.controls["regularizer"].value, lab.controls["C"].value = regularizer, C


@pytest.mark.parametrize(
    ("regularizer", "C", "useful", "noise", "error"),
    [
        ("1-norm", 1, 3, 17, 8.1),
        ("1-norm", 0.05, 3, 0, 4.7),
        ("1-norm", 0.03, 2, 0, 12.3),
        ("2-norm", 0.01, 3, 47, 13.6),
        ("2-norm", 1, 3, 47, 14.1),
        ('0-"norm"', 1, 3, 1, 6.2),
    ],
)
def test_it_shows_the_numbers_that_the_lecture_quotes(lab, regularizer, C, useful, noise, error):
    move(lab, regularizer, C)
    assert lab.readout["useful features kept"] == f"{useful} of 3"
    assert lab.readout["noise features kept"] == f"{noise} of 47"
    assert lab.readout["test error"] == f"{error}%"


@pytest.mark.parametrize("regularizer", ["1-norm", "2-norm", '0-"norm"'])
@pytest.mark.parametrize("C", [0.01, 0.137, 10])
def test_both_panels_show_the_models_weights(lab, regularizer, C):
    move(lab, regularizer, C)
    w, (path, weights) = lab.model.w_, lab.view.panels
    noise, useful, _ = path.layers
    curves = np.concatenate([useful.paths, noise.paths])
    assert (np.diff(curves[0, :, 0]) >= 0).all()
    assert np.allclose(curves[:, abs(curves[0, :, 0] - np.log10(C)).argmin(), 1], w)
    marked = np.vstack([each.points for each in weights.layers if each.label])
    assert sorted(map(tuple, marked)) == list(enumerate(w, start=1))


@pytest.mark.parametrize("regularizer", ["1-norm", '0-"norm"'])
@pytest.mark.parametrize("values", [(0.01, 0.015, 0.02), (2, 5, 10)])
def test_the_sparse_paths_are_flat_where_they_have_no_stops(lab, regularizer, values):
    weights = []
    for C in values:
        move(lab, regularizer, C)
        weights.append(lab.model.w_)
    assert np.allclose(weights, weights[0])


def test_it_says_when_no_feature_is_left(lab):
    move(lab, "1-norm", 0.01)
    assert "w = 0" in lab.message
