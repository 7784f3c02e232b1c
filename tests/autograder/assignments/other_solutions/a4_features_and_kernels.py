"""Right answers in another style: loops, lists, other names, and other maps and methods."""

import math
from itertools import combinations
from statistics import fmean, pvariance

from scipy.linalg import svd


def dot(a, b):
    return sum(float(p) * float(q) for p, q in zip(a[::-1], b[::-1], strict=True))


def quadratic_map(rows):
    return [
        [-math.sqrt(2) * p * q for p, q in combinations(row, 2)] + [0] + [p * p for p in row]
        for row in rows.tolist()
    ]


def clover_map(rows):
    """The edge's equation divided by r, with no angles, and in very different units."""
    return [
        [
            1000 * (3 * u * u * v - v**3) / (u * u + v * v) ** 2,
            7 - 0.001 / math.sqrt(u * u + v * v),
            (u**3 - 3 * u * v * v) / (u * u + v * v) ** 2,
        ]
        for u, v in rows
    ]


def rbf_kernel(left, right, scale):
    return [
        [math.exp(scale * (2 * dot(a, b) - dot(a, a) - dot(b, b))) for b in right] for a in left
    ]


def kernel_distances(left, right, gram):
    def k(a, b):
        return gram([list(a)], [list(b)])[0][0]

    return [[max(0, k(b, b) - k(b, a) + k(a, a) - k(a, b)) for b in right] for a in left]


def is_psd(matrix):
    """Elimination on the matrix plus τ times the identity meets only positive pivots."""
    rows, n = matrix.tolist(), len(matrix)
    tau = max(abs(entry) for row in rows for entry in row) / 10**9
    if any(abs(rows[i][j] - rows[j][i]) > tau for i, j in combinations(range(n), 2)):
        return 0
    for i in range(n if tau else 0):
        pivot = rows[i][i] + tau
        if pivot <= 0:
            return 0
        for j in range(i + 1, n):
            rows[j] = [q - rows[j][i] / pivot * p for p, q in zip(rows[i], rows[j], strict=True)]
    return 1


def default_poly_kernel(new, training, power):
    spread = len(training[0]) * pvariance(training.ravel().tolist())
    return [[dot(a, x) ** power / spread**power for x in training] for a in new]


def center_gram(new, training):
    means = [fmean(row) for row in training]
    moved = [[entry - mean for entry, mean in zip(row, means, strict=True)] for row in new]
    return [[entry - fmean(row) for entry in row] for row in moved]


def principal_features(new, training, count):
    _, values, vectors = svd(training)
    return [[-dot(row, vectors[p]) / values[p] ** 0.5 for p in range(count)][::-1] for row in new]
