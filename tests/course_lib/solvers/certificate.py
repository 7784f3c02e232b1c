import numpy as np
from pytest import approx


def gap_from_scratch(model, K, y, weights=1):
    """The relative duality gap of a model's α and b, which must be feasible, by the definition."""
    alpha, cost = model.alpha_, np.where(weights, model.C, 0) * weights
    assert alpha.sum() == approx(0, abs=1e-9 * np.abs(alpha).sum())
    assert ((y * alpha >= 0) & (y * alpha <= cost)).all()
    agreement, half_norm = y * (K @ alpha + model.b_), alpha @ K @ alpha / 2
    if np.isinf(model.C):
        assert agreement.min() > 0
        primal = half_norm / agreement.min() ** 2
    else:
        primal = half_norm + (cost * np.maximum(0, 1 - agreement)).sum()
    return (primal - (y @ alpha - half_norm)) / primal
