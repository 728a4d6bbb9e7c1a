"""The space that a plan's axes span, and a curve through it along which neighbours stay close."""

import math
from dataclasses import dataclass, replace

from reid_sql import engine
from reid_sql.pairing.terms import Axis, Feature, Plan
from reid_sql.search.problem import Problem

_SAMPLE = 2000
_MOST_AXES = 16
_MOST_BITS = 62


@dataclass(frozen=True)
class Dimension:
    """An axis, with the stretch of it where nearly all candidates lie."""

    axis: Axis
    probe: Feature
    pool: Feature
    low: float
    width: float
    """Of a label axis: a power of two above its largest code."""
    bits: tuple[int, ...] = ()
    """Where its bits go in the curve's code, the most significant first."""

    @property
    def n_cells(self) -> int:
        return 2 ** len(self.bits)


@dataclass(frozen=True)
class Space:
    plan: Plan
    dimensions: tuple[Dimension, ...]

    def floor(self, *, of_boxes: bool) -> str:
        """The least score between `own` (a probe, or a box of probes) and any candidate in `box`."""
        position = {d.axis: (i, f"mid_{i}" if of_boxes else d.probe) for i, d in enumerate(self.dimensions)}
        parts = [
            (weight, term.norm, [(axis, *position[axis]) for axis in term.axes if axis in position])
            for weight, term in self.plan.parts
        ]
        base = self.plan.constant + sum(weight * (term.least or 0) for weight, term in self.plan.parts)
        parts = [part for part in parts if part[2]]
        return engine.expression("search/tree/floor", parts=parts, base=base, of_boxes=of_boxes)


def span(problem: Problem) -> Space | None:
    """None when the plan promises nothing to prune by."""
    plan = problem.plan
    if plan.score_type != "distance" or any(term.least is None for _, term in plan.parts):
        return None
    weighted = [(weight, term.norm, axis) for weight, term in plan.parts if weight for axis in term.axes]
    if not weighted:
        return None
    other = problem.pool_side.name
    features = [getattr(axis, other) for _, _, axis in weighted]
    with engine.serial():
        found = engine.row("search/tree/stretches", pool=problem.pool.sample(_SAMPLE).rows, features=features)
    dimensions, costs = [], []
    for i, (weight, norm, axis) in enumerate(weighted):
        low, high = found[f"stretch_{i}"]
        width = 2.0 ** math.ceil(math.log2(high - low + 1)) if axis.labels else high - low
        if high > low and math.isfinite(width):
            dimensions.append(Dimension(axis, getattr(axis, problem.per), features[i], low, width))
            costs.append(_costs_of_bits(dimensions[-1], weight, 2 if norm == "squares" else 1))
    # Dropping an axis only loosens the floor.
    kept = sorted(sorted(range(len(costs)), key=lambda i: -costs[i][0])[:_MOST_AXES])
    if not kept:
        return None
    n_bits = min(problem.pool.rows.n_rows.bit_length() + 8 + 2 * len(kept), _MOST_BITS)
    order = sorted(((i, cost) for i in kept for cost in costs[i]), key=lambda bit: -bit[1])[:n_bits]
    places = {i: tuple(len(order) - 1 - at for at, bit in enumerate(order) if bit[0] == i) for i in kept}
    return Space(plan, tuple(replace(dimensions[i], bits=places[i]) for i in kept))


def _costs_of_bits(dimension: Dimension, weight: float, power: int) -> list[float]:
    """For each halving of the axis, about what it costs a pair to lie across it. The costliest are made first."""
    rate = dimension.axis.rate
    if dimension.axis.labels:
        return [weight * rate**power] * round(math.log2(dimension.width))
    return [weight * (rate * dimension.width / 2**halvings) ** power for halvings in range(1, 41)]
