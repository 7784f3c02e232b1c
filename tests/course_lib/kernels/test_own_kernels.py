"""A learner's kernel needs one method, and then works wherever ours do."""

from dataclasses import dataclass

import numpy as np
import pytest
from pytest import approx
from sklearn.base import clone
from sklearn.gaussian_process.kernels import Matern
from sklearn.model_selection import GridSearchCV

from course_lib import KernelSVM, datasets, kernels

WORDS, LABELS = ["aab", "ab", "abb", "xy", "xyz", "zzy"], [0, 0, 0, 1, 1, 1]


class Letters(kernels.CountingKernel):
    def parts(self, example):
        return example


class FirstLetters(kernels.CountingKernel):
    def __init__(self, count):
        self.count = count

    def parts(self, example):
        return example[: self.count]


@dataclass
class Shifted(kernels.VectorKernel):
    shift: float = 0.0
    name: str = "mine"
    column: int | None = None

    def gram(self, A, B):
        return (A + self.shift) @ (B + self.shift).T


class Laplace(kernels.VectorKernel):
    gamma = 1.0

    def gram(self, A, B):
        return np.exp(-self.gamma * np.abs(A[:, None] - B).sum(axis=2))


def test_a_counting_kernel_needs_only_its_parts():
    assert Letters()(["aab"], ["aab", "b", "x"]).tolist() == [[5, 1, 0]]
    assert Letters(normalize=True)(["aab"], ["aab", "b"])[0] == approx([1, 5**-0.5])
    assert FirstLetters(2).counts("aab") == {"a": 2}
    with pytest.raises(ValueError, match="a list of examples"):
        Letters()("aab", "aab")


def test_a_vector_kernels_settings_may_be_anything():
    assert Shifted(-1)([[2, 3]], [[0, 5]]).tolist() == [[7]]
    assert Laplace(gamma=2)([[0]], [[1]]).item() == approx(np.exp(-2))


@pytest.mark.parametrize(
    ("kernel", "setting", "values", "data"),
    [
        (Letters(), "normalize", [True], (WORDS, LABELS)),
        (FirstLetters(0), "count", [0, 3], (WORDS, LABELS)),
        (Shifted(), "shift", [-1], datasets.blobs()),
        (Laplace(), "gamma", [1e-4, 2], datasets.rings()),
    ],
    ids=lambda each: type(each).__name__,
)
def test_a_grid_search_reaches_its_settings(kernel, setting, values, data):
    before = repr(kernel)
    search = GridSearchCV(KernelSVM(kernel), {f"kernel__{setting}": values}, cv=3).fit(*data)
    assert getattr(search.best_estimator_.kernel_, setting) == values[-1]
    assert search.best_score_ > 0.95
    assert repr(kernel) == before


def test_settings_reach_a_kernel_inside_a_kernel():
    model = clone(KernelSVM(kernels.MMD())).set_params(
        kernel__kernel__degree=3, kernel__kernel=kernels.Polynomial()
    )
    assert model.kernel == kernels.MMD(kernels.Polynomial(3))
    assert kernels.MMD(Matern()).set_params(kernel__nu=2.5).kernel.nu == 2.5
    with pytest.raises(ValueError, match="no setting 'gama'"):
        model.set_params(kernel__gama=1)
