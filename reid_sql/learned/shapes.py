"""The density of a standardised residual, as a table over bins of its size."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]

# A residual z falls in bin floor(sqrt(|z|) * BINS_PER_ROOT): fine bins near 0, and the last one is "too far".
N_BINS = 256
BINS_PER_ROOT = 28

_EDGES = (np.arange(N_BINS + 1) / BINS_PER_ROOT) ** 2
_WIDTHS = 2 * np.diff(_EDGES)
_MIDDLES = (_EDGES[1:] + _EDGES[:-1]) / 2
_PRIOR_PAIRS = 5
_COST_OF_FREE_FORM = 3


def bins_of(residuals: Floats) -> Integers:
    return np.minimum(np.sqrt(np.abs(residuals)) * BINS_PER_ROOT, N_BINS - 1).astype(np.intp)


def fit_shape(bins: Integers, weights: Floats, *, free_form: bool) -> tuple[Floats, Floats]:
    """The density in each bin, and at each residual. A free form is judged with that residual left out."""
    counts = np.bincount(bins, weights, N_BINS)
    family, log_family = _family()
    likelihoods = log_family @ counts
    standard = family[likelihoods.argmax()]
    best, at_residuals, to_beat = standard, standard[bins], likelihoods.max() + _COST_OF_FREE_FORM
    total = counts.sum() + _PRIOR_PAIRS
    for kernel in _kernels() if free_form else ():
        smoothed = kernel @ counts + _PRIOR_PAIRS * standard
        left_out = np.maximum(smoothed[bins] - kernel.diagonal()[bins] * weights, 1e-300) / (total - weights)
        likelihood = weights @ np.log(left_out)
        if likelihood > to_beat:
            best, at_residuals, to_beat = smoothed / total, left_out, likelihood
    in_reach = np.arange(N_BINS) < N_BINS - 1
    return best / _WIDTHS * in_reach, at_residuals / _WIDTHS[bins] * in_reach[bins]


@cache
def _family() -> tuple[Floats, Floats]:
    """Each row is the bins' chances under one curve: from Cauchy through Laplace and normal to uniform."""
    z = _MIDDLES / np.geomspace(0.3, 4, 72)[:, None]
    light = [np.exp(-np.minimum(z**power / 2, 50)) for power in (1, 2, 3, 5, 12, 50)]
    heavy = [(1 + z * z / freedom) ** (-(freedom + 1) / 2) for freedom in (1, 2, 4, 8)]
    curves = np.concatenate(light + heavy) * _WIDTHS
    chances = curves / curves.sum(axis=1, keepdims=True) + 1e-9 * _WIDTHS
    return chances, np.log(chances)


@cache
def _kernels() -> list[Floats]:
    apart = np.arange(N_BINS)[:, None] - np.arange(N_BINS)
    kernels = [np.exp(-np.minimum((apart / reach) ** 2 / 2, 50)) * _WIDTHS[:, None] for reach in (1, 2, 4)]
    return [kernel / kernel.sum(axis=0) for kernel in kernels]
