"""Kernels on sequences, trees, pairs and sets, each against its definition."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.model_selection import GridSearchCV

from course_lib import KernelSVM, datasets, features, kernels

sequences = st.text("ACK", min_size=1, max_size=9)
trees = st.recursive(
    st.sampled_from("xy"),
    lambda tree: st.lists(tree, min_size=1, max_size=2).flatmap(
        lambda children: st.sampled_from([("f", *children), ("g", *children)])
    ),
    max_leaves=6,
)
points = st.tuples(*[st.integers(-8, 8).map(lambda n: n / 4)] * 2)
clouds = st.lists(points, min_size=1, max_size=5)
SQUARED = kernels.Polynomial(2, 1, 0)
EVERY_KERNEL = [
    (kernels.Spectrum(2), sequences),
    (kernels.Spectrum(3, normalize=True), sequences),
    (kernels.Positional(2, window=3), sequences),
    (kernels.Subtree(normalize=True), trees),
    (kernels.Pairwise(kernels.RBF()), st.tuples(points, points)),
    (kernels.Pairwise(kernels.RBF(), "metric"), st.tuples(points, points)),
    (kernels.Pairwise(kernels.Spectrum(1), "sum"), st.tuples(sequences, sequences)),
    (kernels.MMD(kernels.RBF(0.5), gamma=3), clouds),
    (kernels.Fidelity((1, 2), coupling=0.7, layers=2), points),
]


@pytest.mark.parametrize(("kernel", "objects"), EVERY_KERNEL, ids=lambda each: type(each).__name__)
@given(st.data())
def test_it_is_symmetric_and_psd_and_works_in_an_svm_on_a_list(kernel, objects, data):
    X = data.draw(st.lists(objects, min_size=2, max_size=7))
    K = kernel(X, X)
    assert_allclose(K, K.T, atol=1e-12)
    assert np.linalg.eigvalsh(K)[0] > -1e-10 * (1 + K.max())
    assert_allclose(kernel(X[:1], X[1:]), K[:1, 1:], atol=1e-12)
    y = np.resize([1, -1], len(X))
    stored = KernelSVM("precomputed").fit(K, y).decision_function(K)
    assert_allclose(KernelSVM(kernel).fit(X, y).decision_function(X), stored, atol=1e-6)


@given(sequences, sequences, st.integers(1, 4), st.integers(1, 4))
def test_sequence_kernels_count_matching_places(a, b, k, window):
    places = product(range(len(a) - k + 1), range(len(b) - k + 1))
    apart = [abs(i - j) for i, j in places if a[i : i + k] == b[j : j + k]]
    assert kernels.Spectrum(k)([a], [b]) == len(apart)
    assert kernels.Positional(k, window)([a], [b]) == sum(max(0, window - d) for d in apart)


def test_normalizing_gives_a_cosine_and_zero_for_a_sequence_with_no_words():
    K = kernels.Spectrum(2, normalize=True)(X := ["AAAC", "AC", "A"], X)
    assert_allclose(K, [[1, 5**-0.5, 0], [5**-0.5, 1, 0], [0, 0, 0]])
    assert kernels.Spectrum(2).counts("aaac") == {"AA": 2, "AC": 1}


@given(sequences)
def test_composition_is_the_spectrum_of_single_letters_over_the_length(sequence):
    counts = kernels.Spectrum(1)([sequence], list(features.AMINO_ACIDS))
    assert_allclose(features.composition([sequence.lower()]), counts / len(sequence))


@given(trees, trees)
def test_the_subtree_kernel_counts_equal_nodes(a, b):
    def nodes(tree):
        found = [tree]
        for node in found:
            found += node[1:] if isinstance(node, tuple) else []
        return found

    assert kernels.Subtree()([a], [b]) == sum(p == q for p, q in product(nodes(a), nodes(b)))


def test_a_tree_may_be_written_in_lists():
    counts = kernels.Subtree().counts(["+", ["x"], ["sin", "x"]])
    assert counts == {("+", "x", ("sin", "x")): 1, ("sin", "x"): 1, "x": 2}


@pytest.mark.parametrize(
    ("form", "explicit"),
    [
        ("tensor", lambda a, b: (np.kron(a, b) + np.kron(b, a)) / np.sqrt(2)),
        ("metric", lambda a, b: np.kron(a - b, a - b)),
        ("sum", lambda a, b: a + b),
    ],
)
@given(st.lists(st.tuples(points, points), min_size=1, max_size=4))
def test_pairwise_kernels_are_dot_products_of_their_features(form, explicit, pairs):
    phi = np.array([explicit(*features.quadratic(pair)) for pair in pairs])
    swapped = [pair[::-1] for pair in pairs]
    assert_allclose(kernels.Pairwise(SQUARED, form)(pairs, swapped), phi @ phi.T, atol=1e-9)


@given(clouds, clouds)
def test_mmd_is_the_distance_between_mean_features(P, Q):
    distance = np.linalg.norm(features.quadratic(P).mean(0) - features.quadratic(Q).mean(0))
    assert kernels.mmd(P, Q, SQUARED) == pytest.approx(distance, abs=1e-6)
    assert_allclose(kernels.MMD(SQUARED, 0.1)([P], [P, Q]), [[1, np.exp(-0.1 * distance**2)]])


def test_both_solvers_agree_on_sequences_and_a_grid_search_reaches_the_settings():
    X, y = datasets.peptides("membrane")
    kernel = kernels.Spectrum(2, normalize=True)
    dense, working = (KernelSVM(kernel, solver=s).fit(X, y) for s in ("dense", "working_set"))
    assert_allclose(working.decision_function(X), dense.decision_function(X), atol=0.02)
    search = GridSearchCV(KernelSVM(kernel), {"kernel__k": [1, 9]}, cv=2).fit(X[::4], y[::4])
    assert search.best_params_ == {"kernel__k": 1}


@pytest.mark.parametrize(
    ("kernel", "X", "cause"),
    [
        (kernels.Spectrum(), ["AAK", "AKXA"], "Row 1 .* 'X' as its letter 3"),
        (kernels.Positional(), ["AAK", " "], "Row 1 .* empty"),
        (kernels.Spectrum(), ["AAK", float("nan")], "Row 1 .* is nan"),
        (kernels.Spectrum(), "AK", "Give a list"),
        (kernels.Spectrum(k=1.5), ["A", "K"], "k must be a whole number"),
        (kernels.Subtree(), ["x", ("f", ())], r"Row 1 .* holds \(\)"),
        (kernels.Pairwise(), [([0], [1]), ([0],)], "Row 1 .* not a pair"),
        (kernels.Pairwise(kernels.Spectrum()), [("A", "K"), ("A", "B")], "Row 1 .* 'B'"),
        (kernels.MMD(), [[[0, 1]], []], "Set 1 .* empty"),
        (kernels.MMD(), [[[0, 1]], [[0]]], "set 1 have 1 features"),
        (kernels.Fidelity(), np.zeros((2, 11)), "At most 10 qubits"),
        (kernels.Fidelity((1, 2, 3)), np.zeros((2, 2)), "one for each feature"),
    ],
)
def test_bad_examples_are_named(kernel, X, cause):
    with pytest.raises(ValueError, match=cause):
        KernelSVM(kernel).fit(X, [1, -1])
