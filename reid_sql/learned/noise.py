"""Explains a released number as a line through known numbers, plus noise."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from reid_sql.learned.shapes import Floats, Integers, bins_of, fit_shape

AXES = ("plain", "log", "rank")
_COST_OF_PARAMETER = 3
_MOST_PREDICTORS = 25
_PAIRS_PER_PREDICTOR = 20
_ROUNDS = 3


@dataclass(frozen=True)
class Axis:
    """The true pairs' numbers under one transform."""

    raw: Floats
    anon: Floats
    room: Floats
    """The stretch of the axis that the released value stands for, over its share of records."""
    jitter: Floats
    """Spreads tied values over their step, so that a density cannot collapse on them."""


@dataclass(frozen=True)
class Numbers:
    axes: Mapping[str, Axis]
    cells: Integers
    n_cells: int
    rarity: Floats
    """One over the released value's share: no ratio can be higher."""
    rival: Floats
    """The ratio under the explanations that are not noise."""


@dataclass(frozen=True)
class Noise:
    """(released - offset - slope * known - the other predictors) * precision[cell] has the density `shape`."""

    axis: str
    slope: float
    offset: float
    others: Mapping[str, tuple[float, float]]
    """For each further predictor, its coefficient and what stands in when it is missing."""
    precision: Floats
    shape: Floats
    ratios: Floats
    share: float
    gain: float
    is_fitted: bool = False
    """Whether the line is estimated, rather than released = known."""
    reach: float = 0
    """Over how many neighbouring cells the precision is pooled; 0 for all."""


def fit_noise(numbers: Numbers) -> Noise:
    """The best account of the column from its own known value."""
    starts = [_start(numbers, axis, is_fitted) for axis in AXES for is_fitted in (False, True)]
    tried = sorted((_improve(numbers, start, 1) for start in starts), key=_gain, reverse=True)
    if tried[0].gain < 0:
        return tried[0]
    best = _improve(numbers, tried[0], _ROUNDS - 1, free_form=True)
    rivals = [_improve(numbers, replace(best, reach=reach), 1, free_form=True) for reach in (0.3, 1.5)]
    if tried[1].gain > 0.9 * tried[0].gain:
        rivals.append(_improve(numbers, tried[1], _ROUNDS - 1, free_form=True))
    return max([best, *rivals], key=_gain)


def fit_joint_noise(numbers: Numbers, alone: Noise, predictors: Mapping[str, Mapping[str, Floats]]) -> Noise:
    """The best account that may also draw on `predictors`, which are listed by axis. It is `alone` if none helps."""
    best = alone
    for axis in dict.fromkeys((alone.axis, "plain")):
        start = replace(alone, is_fitted=True, reach=0) if axis == alone.axis else _start(numbers, axis, True)
        chosen = _most_telling(predictors[axis], _residuals(numbers.axes[axis], start, {}))
        if not chosen:
            continue
        known = np.stack(list(chosen.values()))
        means = np.nanmean(known, axis=1)
        start = replace(start, others={name: (0, float(mean)) for name, mean in zip(chosen, means, strict=True)})
        filled = dict(zip(chosen, np.where(np.isfinite(known), known, means[:, None]), strict=True))
        first = _improve(numbers, start, 1, filled)
        if first.gain + _COST_OF_PARAMETER * len(chosen) / 2 > alone.gain:
            best = max(best, _improve(numbers, first, _ROUNDS, filled, free_form=True), key=_gain)
    return best


def _gain(noise: Noise) -> float:
    return noise.gain


def _most_telling(predictors: Mapping[str, Floats], residuals: Floats) -> dict[str, Floats]:
    usable = {name: values for name, values in predictors.items() if np.fmax.reduce(values) > np.fmin.reduce(values)}
    most = min(_MOST_PREDICTORS, len(residuals) // _PAIRS_PER_PREDICTOR)
    if len(usable) <= most:
        return usable
    signs = np.sign(residuals)

    def telling(name: str) -> float:
        centred = np.nan_to_num(usable[name] - np.nanmean(usable[name]))
        return -abs(centred @ signs) / np.linalg.norm(centred)

    return {name: usable[name] for name in sorted(usable, key=telling)[:most]}


def _start(numbers: Numbers, axis: str, is_fitted: bool) -> Noise:
    """A first line from the two margins alone, which swapped and scrambled cells do not disturb."""
    values, slope, offset = numbers.axes[axis], 1.0, 0.0
    if is_fitted:
        ranks = numbers.axes["rank"]
        direction = 1 if (ranks.raw - ranks.raw.mean()) @ ranks.anon >= 0 else -1
        slope = direction * _spread(values.anon) / _spread(values.raw)
        offset = _quantile(values.anon - slope * values.raw, 0.5)
    sizes = np.abs(values.anon - slope * values.raw - offset + values.jitter)
    scale = 1.5 * _quantile(sizes, 0.3) + _finest(values)
    ratios = np.minimum(np.exp(-sizes / scale) / (2 * scale) * values.room, numbers.rarity)
    precision = np.full(numbers.n_cells, 1 / scale)
    return Noise(axis, slope, offset, {}, precision, np.empty(0), ratios, share=0.7, gain=0, is_fitted=is_fitted)


def _improve(
    numbers: Numbers,
    noise: Noise,
    rounds: int,
    predictors: Mapping[str, Floats] | None = None,
    *,
    free_form: bool = False,
) -> Noise:
    """Rounds of expectation-maximisation: weigh the pairs that noise explains, and refit to them."""
    values, predictors = numbers.axes[noise.axis], predictors or {}
    n_parameters = noise.is_fitted * (2 + len(predictors)) + bool(noise.reach)
    for left in reversed(range(rounds)):
        explained = noise.share * noise.ratios
        weights = explained / (explained + (1 - noise.share) * numbers.rival) + 1e-12
        if noise.is_fitted:
            noise = _refit_line(numbers, noise, predictors, weights)
        sizes = np.abs(_residuals(values, noise, predictors) + values.jitter)
        by_cell, by_pair = _scales(numbers, noise, sizes, weights)
        scale = _weighted_median(sizes / by_pair, weights) + _finest(values)
        shape, densities = fit_shape(bins_of(sizes / (by_pair * scale)), weights, free_form=free_form and not left)
        ratios = np.minimum(densities * values.room / (by_pair * scale), numbers.rarity)
        share = float(weights.sum() / (len(weights) + 1))
        gain = np.log(share * ratios + (1 - share) * numbers.rival).sum() - _COST_OF_PARAMETER * n_parameters
        noise = replace(noise, precision=1 / (by_cell * scale), shape=shape, ratios=ratios, share=share, gain=gain)
    return noise


def _residuals(values: Axis, noise: Noise, predictors: Mapping[str, Floats]) -> Floats:
    residuals = values.anon - noise.offset - noise.slope * values.raw
    for name, known in predictors.items():
        residuals -= noise.others[name][0] * known
    return residuals


def _refit_line(numbers: Numbers, noise: Noise, predictors: Mapping[str, Floats], weights: Floats) -> Noise:
    """Least squares in which far residuals count for little."""
    values, precision = numbers.axes[noise.axis], noise.precision[numbers.cells]
    residuals = _residuals(values, noise, predictors)
    weights = weights * (precision / precision.max()) ** 2 / (1 + (residuals * precision / 4) ** 2)
    weights /= weights.sum()
    design = np.stack([values.raw, *predictors.values()])
    means = design @ weights
    design -= means[:, None]
    weighted = design * weights
    moments = weighted @ design.T
    spreads = np.sqrt(moments.diagonal()) + 1e-100
    correlations = moments / np.outer(spreads, spreads) + 1e-9 * np.eye(len(means))
    steps = np.linalg.solve(correlations, weighted @ residuals / spreads) / spreads
    others = {
        name: (coefficient + step, stand_in)
        for (name, (coefficient, stand_in)), step in zip(noise.others.items(), steps[1:], strict=True)
    }
    offset = noise.offset + residuals @ weights - steps @ means
    return replace(noise, slope=noise.slope + steps[0], offset=offset, others=others)


def _scales(numbers: Numbers, noise: Noise, sizes: Floats, weights: Floats) -> tuple[Floats, Floats | float]:
    """The noise's relative size in each cell, and at each pair when that pair is left out."""
    if not noise.reach:
        return np.ones(numbers.n_cells), 1.0
    cells, kernel = numbers.cells, _neighbours(numbers.n_cells, noise.reach)
    logs = np.log(sizes + 0.2 / noise.precision[cells])
    excess = weights * (logs - weights @ logs / weights.sum())
    totals = kernel @ np.bincount(cells, excess, numbers.n_cells)
    pairs = kernel @ np.bincount(cells, weights, numbers.n_cells) + 3
    return np.exp(totals / pairs), np.exp((totals[cells] - excess) / (pairs[cells] - weights))


@cache
def _neighbours(n_cells: int, reach: float) -> Floats:
    apart = np.arange(n_cells)[:, None] - np.arange(n_cells)
    return np.exp(-np.minimum((apart / reach) ** 2 / 2, 50))


def _quantile(values: Floats, share: float) -> float:
    position = int(share * len(values))
    return float(np.partition(values, position)[position])


def _spread(values: Floats) -> float:
    return float(np.abs(values - _quantile(values, 0.5)).mean()) or 1.0


def _finest(values: Axis) -> float:
    """A scale below which gaps are rounding errors."""
    return 1e-12 * float(np.abs(values.anon).mean()) + 1e-100


def _weighted_median(values: Floats, weights: Floats) -> float:
    order = np.argsort(values)
    running = np.cumsum(weights[order])
    return float(values[order[np.searchsorted(running, running[-1] / 2)]])
