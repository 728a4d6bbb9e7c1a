"""Tests on the cross-tabulations of binned columns. Each result is in standard deviations from what chance gives."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from reid_sql.learned.shapes import Floats, Integers

Features = NDArray[np.float32]
_SPLITS = 60


def binned(values: Floats, is_number: bool, n_bins: int) -> Integers:
    """Numbers by quantile, and labels by their place in order of frequency. Missing values come last."""
    is_present = ~np.isnan(values)
    bins = np.full(len(values), n_bins)
    _, value, counts = np.unique(values[is_present], return_inverse=True, return_counts=True)
    if is_number:
        bins[is_present] = ((np.cumsum(counts) - counts / 2) / max(len(value), 1) * n_bins).astype(int)[value]
    else:
        bins[is_present] = np.argsort(np.argsort(-counts, kind="stable"))[value] % n_bins
    return bins


def residuals(bins: Integers, n_bins: int) -> Floats:
    """A column for each bin, scaled so that two such tables multiply to Pearson's residuals times the root of n."""
    counts = np.bincount(bins, minlength=n_bins + 1)
    # Chi-square does not hold where two rare bins meet.
    bins = np.where(counts[bins] ** 2 < 3 * len(bins), counts.argmax(), bins)
    share = np.bincount(bins, minlength=n_bins + 1) / len(bins)
    return ((np.eye(n_bins + 1) - share) / np.sqrt(np.where(share > 0, share, 1)))[bins] * (share > 0)


def association(first: Floats, second: Floats) -> float | None:
    """Of two columns of residuals, in any way or in the order of their bins. None if one does not vary."""
    if not (freedom := _freedom(first) * _freedom(second)):
        return None
    table = first.T @ second / math.sqrt(len(first))
    trend = np.corrcoef(first.argmax(axis=1), second.argmax(axis=1))[0, 1] * math.sqrt(len(first))
    return max(chi_square_sds(float(np.sum(table**2)), freedom), abs(trend))


def cohesion(columns: list[list[Floats]]) -> float:
    """Of columns on two sides: how far those of the second depend on one another, at all or just as in the first."""
    model, own = (_pair_tables(side) for side in zip(*columns, strict=True))
    freedoms = np.array([_freedom(second) for _, second in columns])
    alike = float(own @ model) / max(float(np.linalg.norm(model)), 1)
    return max(chi_square_sds(float(own @ own), (freedoms.sum() ** 2 - freedoms @ freedoms) // 2), alike)


def flags(columns: list[Integers]) -> Features:
    return np.hstack([np.equal.outer(bins, np.unique(bins)) for bins in columns]).astype(np.float32)


def remoteness(ranks: list[Integers]) -> Features:
    """Each row's squared Mahalanobis distance from the centre, about its mean. Noise adds to it."""
    table = np.column_stack(ranks)
    directions, spreads, _ = np.linalg.svd(table - table.mean(axis=0), full_matrices=False)
    distances = np.sum(directions[:, spreads > spreads[0] * 1e-6] ** 2, axis=1, keepdims=True) * len(table)
    return (distances - distances.mean()).astype(np.float32)


def contrast(features: Features, *, in_pairs: bool, rng: np.random.Generator) -> float:
    """How unlike the two halves of the rows are, beside random halves. It is negative if they are too alike."""

    def totals(rows: Features) -> Floats:
        return (rows.T @ rows if in_pairs else rows.sum(axis=0)).astype(float)

    half, pooled, variance = len(features) // 2, totals(features), np.maximum(totals(features**2), 1)
    orders = [np.arange(len(features)), *(rng.permutation(len(features)) for _ in range(_SPLITS))]
    gaps = [np.sum((2 * totals(features[order[:half]]) - pooled) ** 2 / variance) for order in orders]
    observed, *by_chance = np.cbrt(gaps)
    return float((observed - np.mean(by_chance)) / max(float(np.std(by_chance)), 1e-9))


def _freedom(column: Floats) -> int:
    return max(int(column.any(axis=0).sum()) - 1, 0)


def _pair_tables(columns: Sequence[Floats]) -> Floats:
    table = np.hstack(columns)
    owner = np.repeat(np.arange(len(columns)), columns[0].shape[1])
    return (table.T @ table)[np.less.outer(owner, owner)] / math.sqrt(len(table))


def chi_square_sds(chi_square: float, freedom: int) -> float:
    """Wilson and Hilferty (1931)."""
    spread = 2 / (9 * max(freedom, 1))
    return ((chi_square / max(freedom, 1)) ** (1 / 3) - 1 + spread) / math.sqrt(spread)
