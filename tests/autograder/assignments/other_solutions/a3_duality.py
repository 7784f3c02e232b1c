"""Right answers in another style: loops, lists, unsigned multipliers, the last of tied examples and
an end of the interval for b."""


def dot(a, b):
    return sum(float(p) * float(q) for p, q in zip(a[::-1], b[::-1], strict=True))


def dual_objective(signed, gram, labels):
    pairs = [(i, j) for i in range(len(labels)) for j in range(len(labels))]
    return sum(map(abs, signed)) - sum(0.5 * signed[i] * signed[j] * gram[j][i] for i, j in pairs)


def movers(signed, labels, price, direction):
    return [
        k
        for k, (a, label) in enumerate(zip(signed, labels, strict=True))
        if (abs(a) < price - 1e-12 if label == direction else abs(a) > 1e-12)
    ]


def line_from_alpha(signed, rows, labels, price):
    weights = [dot(signed, column) for column in rows.T]
    votes = [label - dot(weights, row) for row, label in zip(rows, labels, strict=True)]
    up, down = movers(signed, labels, price, 1), movers(signed, labels, price, -1)
    if free := set(up) & set(down):
        return weights, sum(votes[k] / len(free) for k in free)
    return weights, min(votes[k] for k in down)


def kkt_violation(signed, gram, labels, price):
    votes = [label - dot(row, signed) for row, label in zip(gram, labels, strict=True)]
    high, i = max((votes[k], k) for k in movers(signed, labels, price, 1))
    low, j = min((votes[k], -k) for k in movers(signed, labels, price, -1))
    return [high - low if high > low else 0, i, -j]


def smo_step(signed, i, j, gram, labels, price):
    """As Platt wrote it: clip the new multiplier of j to a segment, and let that of i follow."""
    lam, same = [abs(float(a)) for a in signed], labels[i] * labels[j]
    error_i, error_j = (dot(gram[k], signed) - labels[k] for k in (i, j))
    eta = max(gram[i][i] - gram[i][j] - gram[j][i] + gram[j][j], 1e-12)
    if same > 0:
        low, high = max(0, lam[i] + lam[j] - price), min(price, lam[i] + lam[j])
    else:
        low, high = max(0, lam[j] - lam[i]), min(price, price + lam[j] - lam[i])
    new = min(high, max(low, lam[j] + labels[j] * (error_i - error_j) / eta))
    lam[i], lam[j] = lam[i] + same * (lam[j] - new), new
    return [label * each for label, each in zip(labels, lam, strict=True)]


def train_smo(gram, labels, price, tolerance, limit, choose, move):
    path = [[0] * len(labels)]
    while (found := choose(path[-1], gram, labels, price))[0] > tolerance and len(path) <= limit:
        path.append(move(path[-1], *found[1:], gram, labels, price))
    return path[-1], len(path) - 1


def certified_gap(signed, bias, rows, labels, price, floor):
    """The sum of the examples' shares."""
    weights, total = [dot(signed, column) for column in rows.T], 0
    for a, row, label in zip(signed, rows, labels, strict=True):
        excess = label * (dot(weights, row) + bias) - 1
        total += abs(a) * excess if excess >= 0 else (abs(a) - price) * excess
    return total


def coordinate_descent(rows, labels, price, epochs):
    folded = [[label * x for x in row] for row, label in zip(rows, labels, strict=True)]
    lam = [0] * len(rows)
    for visit in range(epochs * len(rows)):
        k = visit % len(rows)
        products = [dot(folded[k], other) for other in folded]
        lam[k] = 0
        lam[k] = sorted([0, (1 - dot(products, lam)) / (products[k] + 1e-30), price])[1]
    signed = [label * each for label, each in zip(labels, lam, strict=True)]
    return signed, [dot(signed, column) for column in rows.T]


def screen_examples(weights, gap, rows, labels):
    """With no roots: compare the squares."""
    sides = []
    for row, label in zip(rows, labels, strict=True):
        excess = label * dot(weights, row) - 1
        sides.append(excess if excess**2 > 2 * gap * dot(row, row) else 0)
    return [int(side > 0) for side in sides], [int(side < 0) for side in sides]
