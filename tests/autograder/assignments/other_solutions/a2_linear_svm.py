"""Right answers in another style: loops, lists, other names and another order of summation."""

from itertools import combinations
from math import hypot


def dot(a, b):
    return sum(float(p) * float(q) for p, q in zip(a[::-1], b[::-1], strict=True))


def margin_width(weights):
    return 1 / hypot(*weights) * 2


def slacks(weights, bias, rows, labels):
    agreements = [y * bias + y * dot(x, weights) for x, y in zip(rows, labels, strict=True)]
    return [0 if agreement >= 1 else 1 - agreement for agreement in agreements]


def svm_objective(weights, bias, rows, labels, price):
    costs = [price * slack for slack in slacks(weights, bias, rows, labels)]
    return sum(costs + [0.5 * w**2 for w in weights])


def slopes(weights, rows, labels, strengths):
    in_w, in_b = list(weights), 0
    for row, label, strength in zip(rows, labels, strengths, strict=True):
        in_b -= strength * label
        for k, x in enumerate(row):
            in_w[k] -= x * label * strength
    return [in_w, in_b]


def svm_subgradient(weights, bias, rows, labels, price):
    strengths = [price if slack else 0 for slack in slacks(weights, bias, rows, labels)]
    return slopes(weights, rows, labels, strengths)


def train_svm(rows, labels, price, rate, count, cost, slope):
    points = [([0] * len(rows[0]), 0)]
    while len(points) <= count:
        (weights, bias), shrink = points[-1], len(points) ** -0.5
        in_w, in_b = slope(weights, bias, rows, labels, price)
        moved = [w - g * shrink * rate for w, g in zip(weights, in_w, strict=True)]
        points.append((moved, bias - in_b * shrink * rate))
    costs = [cost(weights, bias, rows, labels, price) for weights, bias in points]
    return points[costs.index(min(costs))]


def stochastic_step(weights, bias, example, label, rate, price, count):
    """One example's share of J, divided by the price."""
    in_w, in_b = svm_subgradient(weights, bias, [example], [label], price * count)
    rate = rate / price / count
    return [w - rate * g for w, g in zip(weights, in_w, strict=True)], bias - rate * in_b


def squared_hinge_objective(weights, bias, rows, labels, price):
    return price * hypot(*slacks(weights, bias, rows, labels)) ** 2 + hypot(*weights) ** 2 / 2


def squared_hinge_gradient(weights, bias, rows, labels, price):
    strengths = [slack * price * 2 for slack in slacks(weights, bias, rows, labels)]
    return slopes(weights, rows, labels, strengths)


def ranking_pairs(marks):
    ascending = sorted(range(len(marks)), key=lambda i: marks[i])
    pairs = [(j, i) for i, j in combinations(ascending, 2) if marks[i] != marks[j]]
    return [[j for j, _ in pairs], [i for _, i in pairs]]


def train_ranker(rows, winners, losers, price, solve):
    differences, labels = [], []
    for i, j in reversed(list(zip(winners, losers, strict=True))):
        for first, second, label in (j, i, -1), (i, j, 1):
            differences.append([p - q for p, q in zip(rows[first], rows[second], strict=True)])
            labels.append(label)
    return list(solve(differences, labels, 0.5 * price)[0])
