"""Right answers in another style: loops, lists, other names and another order of summation."""

import math


def dot(a, b):
    return sum(float(p) * float(q) for p, q in zip(a[::-1], b[::-1], strict=True))


def kernel_scores(weights, bias, known, new, k):
    scores = [bias] * len(new)
    for weight, row in zip(weights, known, strict=True):
        if weight:
            scores = [f + weight * value for f, value in zip(scores, k([row], new)[0], strict=True)]
    return scores


def kernel_objective(weights, bias, gram, labels, price):
    total = 0
    for weight, row, label in zip(weights, gram, labels, strict=True):
        product = dot(row, weights)
        total += 0.5 * weight * product + price * max(0, 1 - label * (product + bias))
    return total


def kernel_gradient(weights, bias, gram, labels, price):
    slopes, bias_slope = [dot(row, weights) for row in gram], 0
    for row, label in zip(gram, labels, strict=True):
        if 1 - label * (dot(row, weights) + bias) > 0:
            slopes = [slope - price * label * k for slope, k in zip(slopes, row, strict=True)]
            bias_slope -= price * label
    return [slopes, bias_slope]


def train_kernel_svm(gram, labels, price, rate, steps, cost, slopes):
    weights, bias, seen = [0] * len(labels), 0, {}
    for done in range(steps + 1):
        seen[cost(weights, bias, gram, labels, price)] = weights, bias
        along, up = slopes(weights, bias, gram, labels, price)
        shrink = (done + 1) ** -0.5
        weights = [w - g * rate * shrink for w, g in zip(weights, along, strict=True)]
        bias -= up * rate * shrink
    return seen[min(seen)]


def kernel_perceptron(gram, labels, limit):
    """It keeps every score up to date, and counts mistakes without their signs."""
    counts, scores, totals = [0] * len(labels), [0] * len(labels), [0]
    for _ in range(limit):
        for i, label in enumerate(labels):
            if not label * scores[i] > 0:
                counts[i] += 1
                scores = [f + label * (k + 1) for f, k in zip(scores, gram[i], strict=True)]
        totals.append(sum(counts))
        if totals[-1] == totals[-2]:
            break
    weights = [count * label for count, label in zip(counts, labels, strict=True)]
    return weights, sum(weights), len(totals) - 1


def compress_model(weights, gram, size):
    """By Gram–Schmidt in feature space, with no linear solver."""
    rows = range(len(gram))
    small, basis = [0] * len(gram), []
    for _ in range(size):
        misses = [dot(row, weights) - dot(row, small) for row in gram]
        worst = max(rows, key=lambda i: misses[i] ** 2)
        new = [float(i == worst) for i in rows]
        for old in basis:
            overlap = dot(gram[worst], old)
            new = [p - overlap * q for p, q in zip(new, old, strict=True)]
        length = math.sqrt(dot(gram[worst], new))
        basis.append([p / length for p in new])
        small = [p + misses[worst] / length * q for p, q in zip(small, basis[-1], strict=True)]
    return small


def describe_svm(weights, gram, labels, price):
    """One free support vector gives b, and the scores give the rest."""
    products = [dot(row, weights) for row in gram]
    free = next(i for i, weight in enumerate(weights) if 1e-8 < abs(weight) < price - 1e-8)
    bias = labels[free] - products[free]
    support = [int(y * (f + bias) <= 1) for y, f in zip(labels, products, strict=True)]
    return support, bias, [(f + bias) / dot(weights, products) ** 0.5 for f in products]
