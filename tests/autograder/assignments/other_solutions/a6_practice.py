"""Right answers in another style: loops, lists, other names and other routes to the result."""

import math
from collections import Counter
from statistics import fmean, pstdev

import numpy as np


def dot(a, b):
    return sum(float(p) * float(q) for p, q in zip(a[::-1], b[::-1], strict=True))


def standardize_split(known, new):
    rulers = [(fmean(column), pstdev(column) or 1) for column in known.T.tolist()]
    return [
        [[(x - zero) / unit for x, (zero, unit) in zip(row, rulers, strict=True)] for row in table]
        for table in (known, new)
    ]


def balanced_weights(labels):
    sizes = Counter(labels.tolist())
    return [len(labels) / len(sizes) / sizes[label] for label in labels]


def fourier_features(points, draws, turns, scale):
    return [
        [
            math.cos(dot(point, draw) * (2 * scale) ** 0.5 + math.tau * turn)
            / math.sqrt(len(draws) / 2)
            for draw, turn in zip(draws, turns, strict=True)
        ]
        for point in points
    ]


def weighted_ridge(rows, targets, importance, price):
    """As plain least squares, with one more row for each penalized weight."""
    roots, width = np.sqrt(2 * price * importance), rows.shape[1]
    top = [[*(root * row), root] for root, row in zip(roots, rows, strict=True)]
    right = [*(roots * targets), *[0] * width]
    *weights, bias = np.linalg.lstsq([*top, *np.eye(width, width + 1)], right, rcond=None)[0]
    return weights, float(bias)


def huber_objective(weights, bias, rows, targets, importance, price, knee):
    total = 0.5 * dot(weights, weights)
    for row, target, share in zip(rows, targets, importance, strict=True):
        miss = abs(dot(row, weights) + bias - target)
        total += price * share * (miss**2 - max(0, miss - knee) ** 2)
    return total


def train_huber(rows, targets, importance, price, knee, refits, fit):
    shares = list(importance)
    for _ in range(refits + 1):
        weights, bias = fit(rows, targets, shares, price)
        for i, row in enumerate(rows):
            miss = abs(dot(row, weights) + bias - targets[i])
            shares[i] = importance[i] * (knee / miss if miss > knee else 1)
    return list(weights), bias


def deal_folds(labels, count):
    queue = sorted((label, row) for row, label in enumerate(labels))
    return [queue.index((label, row)) % count for row, label in enumerate(labels)]


def cross_predict(rows, targets, labels, parts, learn):
    answers = []
    for row, part in zip(rows, parts, strict=True):
        others = [i for i in reversed(range(len(rows))) if parts[i] != part]
        answers.append(learn(rows[others], targets[others], labels[others], [row])[0])
    return answers
