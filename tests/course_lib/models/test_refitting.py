"""A model is the old one or the new one, and never a mix."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.exceptions import NotFittedError

import course_lib
from course_lib import KernelSVM, LinearSVM, StochasticSVM, datasets, kernels, models, solvers

X, y = datasets.moons(30)
OTHER = pd.DataFrame(np.random.default_rng(0).normal(size=(20, 3)), columns=list("abc"))


def state(model):
    return {name: pickle.dumps(value) for name, value in vars(model).items()}


@pytest.mark.parametrize("name", [name for name in dir(models) if name[0].isupper()])
def test_a_refit_on_bad_data_leaves_the_old_model(name):
    model = getattr(course_lib, name)().fit(X, y)
    before = state(model)
    with pytest.raises(ValueError, match="NaN"):
        model.fit(OTHER.where(OTHER < 1), np.arange(20) % 2)
    assert state(model) == before


def test_a_refit_that_fails_in_the_solver_leaves_the_old_model():
    model = LinearSVM(np.inf).fit(*datasets.or_gate())
    before = state(model)
    with pytest.raises(solvers.NotSeparableError):
        model.fit(X, np.where(y > 0, "up", "down"))
    assert state(model) == before


def test_an_interrupted_refit_leaves_the_old_model():
    def ctrl_c(A, B):
        raise KeyboardInterrupt

    model = KernelSVM().fit(X, y)
    before = model.decision_function(X).tolist()
    with pytest.raises(KeyboardInterrupt):
        model.set_params(kernel=ctrl_c).fit(OTHER, np.arange(20) % 2)
    assert model.decision_function(X).tolist() == before


def test_a_first_fit_that_fails_leaves_no_model():
    model = StochasticSVM(eta=-1)
    with pytest.raises(ValueError, match="eta"):
        model.partial_fit(X, y, classes=[-1, 1])
    with pytest.raises(NotFittedError):
        model.predict(X)


def test_nothing_of_the_old_model_outlives_a_refit():
    model = KernelSVM(kernels.Linear()).fit(OTHER, np.arange(20) % 2)
    model.set_params(kernel=kernels.Spectrum(1)).fit(["AAC", "DDE"], [0, 1])
    assert state(model) == state(KernelSVM(kernels.Spectrum(1)).fit(["AAC", "DDE"], [0, 1]))


@pytest.mark.parametrize("name", ["Perceptron", "LinearSVM", "StochasticSVM", "ZeroNormSVM"])
def test_set_line_forgets_the_fit(name):
    make = getattr(course_lib, name)
    model = make().fit(OTHER, np.arange(20) % 2).set_line([1, 2], 3)
    assert state(model) == state(make().set_line([1, 2], 3))
    assert model.decision_function([[1, 1]]).tolist() == [6]


def test_a_warning_points_at_the_line_that_fits():
    with pytest.warns(UserWarning, match="negative eigenvalues") as caught:
        KernelSVM(kernels.Sigmoid()).fit(X, y)
    assert caught[0].filename == __file__


def test_a_subclass_keeps_what_it_fitted_itself():
    class Centered(LinearSVM):
        def fit(self, X, y):
            self.center_ = X.mean(axis=0)
            return super().fit(X - self.center_, y)

    model = Centered().fit(X, y).fit(X + 5, y).set_line([1, 0], 0)
    assert model.center_.tolist() == (X + 5).mean(axis=0).tolist()
    assert not hasattr(model, "alpha_")
