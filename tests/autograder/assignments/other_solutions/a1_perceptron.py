"""Right answers in another style: loops, lists, other names and another order of summation."""


def dot(a, b):
    return sum(float(p) * float(q) for p, q in zip(a[::-1], b[::-1], strict=True))


def linear_scores(weights, bias, rows):
    return [bias + dot(row, weights) for row in rows]


def hinge_loss(f, labels):
    return sum(max(0, 1 - a * b) / len(f) for a, b in zip(f, labels, strict=True))


def perceptron_update(weights, bias, example, label, rate):
    if label * (dot(weights, example) + bias) > 0:
        return [list(weights), bias, 0]
    moved = [w + rate * label * x for w, x in zip(weights, example, strict=True)]
    return [moved, bias + rate * label, 1]


def train_perceptron(rows, labels, rate, limit, step):
    weights, bias, counts = [0] * len(rows[0]), 0, []
    while len(counts) < limit and 0 not in counts:
        counts.append(0)
        for row, label in zip(rows.tolist(), labels, strict=True):
            weights, bias, changed = step(weights, bias, row, label, rate)
            counts[-1] += changed
    return weights, bias, sum(counts)


def models(rows, labels, rate, epochs, step):
    model = [0] * len(rows[0]), 0
    for visit in range(epochs * len(rows)):
        model = step(*model, rows[visit % len(rows)], labels[visit % len(rows)], rate)[:2]
        yield model


def pocket_perceptron(rows, labels, rate, limit, step):
    def right(model):
        return sum(y * f > 0 for y, f in zip(labels, linear_scores(*model, rows), strict=True))

    return max([([0] * len(rows[0]), 0), *models(rows, labels, rate, limit, step)], key=right)


def averaged_perceptron(rows, labels, rate, epochs, step):
    w_mean = b_mean = 0
    for t, (w, b) in enumerate(models(rows, labels, rate, epochs, step), 1):
        w_mean, b_mean = w_mean + (w - w_mean) / t, b_mean + (b - b_mean) / t
    return w_mean, b_mean


def descent_step(weights, bias, rows, labels, rate):
    steps = [
        perceptron_update(weights, bias, x, y, rate) for x, y in zip(rows, labels, strict=True)
    ]
    columns = zip(*(w for w, _, _ in steps), strict=True)
    return [sum(c) / len(rows) for c in columns], sum(b for _, b, _ in steps) / len(rows)
