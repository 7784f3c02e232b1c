"""Right answers in another style: no features are listed, and the model is a linear one."""

from itertools import product

import pandas as pd
from scipy.sparse.csgraph import connected_components

from course_lib import LinearSVM, features


def rows_to_keep(peptides, labels):
    table = pd.DataFrame({"text": peptides, "label": labels})
    table["text"] = table["text"].str.upper()
    agreed = table.groupby("text")["label"].transform("nunique") == 1
    return agreed & ~table.duplicated("text")


def composition(peptides, letters):
    rows = [[0.0] * len(letters) for _ in peptides]
    for row, peptide in zip(rows, peptides, strict=True):
        for letter in peptide:
            row[letters.index(letter)] += 1 / len(peptide)
    return rows


def differences(a, b, size):
    """For each pair of words, the number of places at which they differ."""
    for i, j in product(range(size, len(a) + 1), range(size, len(b) + 1)):
        yield sum(p != q for p, q in zip(a[i - size : i], b[j - size : j], strict=True))


def spectrum_kernel(left, right, size):
    return [[list(differences(a, b, size)).count(0) for b in right] for a in left]


def mismatch_kernel(left, right, size, letters):
    shared = {0: 1 + size * (len(letters) - 1), 1: len(letters), 2: 2}
    return [[sum(shared.get(d, 0) for d in differences(a, b, size)) for b in right] for a in left]


def find_families(gram, least):
    pieces = connected_components(gram >= least)[1].tolist()
    return [pieces.index(piece) for piece in pieces]


def predict_peptides(known, labels, new):
    model = LinearSVM(C=100).fit(features.composition(known), labels)
    return [1 if f > 0 else -1 for f in model.decision_function(features.composition(new))]
