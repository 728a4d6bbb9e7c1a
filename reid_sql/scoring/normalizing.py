"""Puts a score on a common scale, over all its pairs."""

import math
from dataclasses import replace

from reid_sql import arguments, engine
from reid_sql.errors import DataError
from reid_sql.pairing.terms import Plan
from reid_sql.scoring import extents
from reid_sql.scoring.ranking import ranked
from reid_sql.scoring.scores import Scores, as_score
from reid_sql.search import strategies
from reid_sql.search.goal import TOLERANCE
from reid_sql.search.problem import Groups, Problem

METHODS = ("range", "zscore", "rank", "none")
SAMPLED_RECORDS = 1000
_SCOUTS = 8
_SAMPLE_ABOVE = {"zscore": 25, "rank": 2}
"""A sample serves when the distinct pairs outnumber its own by this factor."""


def normalize_scores(scores: Scores, method: str = "range") -> Scores:
    """Rescale by "range" (to 0..1), "zscore", "rank" (to 0..1) or "none". A constant score becomes 0."""
    as_score(scores)
    arguments.choice("method", method, METHODS)
    return Scores(lambda exact: normalized(scores.plan(exact), method, exact), scores.stamp)


def normalized(plan: Plan, method: str, exact: bool) -> Plan:
    if method == "none":
        return plan
    if method == "range":
        low, high = extents.exact(plan)
        return _standardized(plan, low, high - low, max(abs(low), abs(high)))
    problem, linkage = extents.as_distance(plan), plan.linkage
    is_large = linkage.raw.n_records * linkage.anon.n_records > strategies.EXACT_UP_TO_PAIRS
    may_estimate = is_large and not exact and not linkage.blocks
    is_sample = may_estimate and problem.n_distinct_pairs > _SAMPLE_ABOVE[method] * SAMPLED_RECORDS**2
    if is_sample:
        problem, plan = _sample_of(problem), replace(plan, sampled=True)
    if method == "rank":
        return ranked(plan, problem, is_sample=is_sample, may_estimate=may_estimate)
    slices = [{"pairs": query, "number": i} for i, query in enumerate(problem.pairs())]
    parts = engine.gather("scoring/slice_moments", slices, doing=f"Normalising {plan.label}")
    moments = engine.row("scoring/moments", parts=parts)
    return _standardized(plan, moments["mean"], moments["sd"], abs(moments["mean"]))


def _standardized(plan: Plan, origin: float, unit: float, size: float) -> Plan:
    if not math.isfinite(origin + unit):
        raise DataError(f"Some scores of {plan.label} are NaN or infinite. Rescale or clean that column.")
    # What is left of a constant score is rounding noise, which must not be blown up into a signal.
    return plan.rescaled(0.0) if unit <= TOLERANCE * size else plan.rescaled(1 / unit, -origin / unit)


def _sample_of(problem: Problem) -> Problem:
    """Weighted samples of both sides that keep their outliers. Their seeds differ, or true pairs would abound."""
    swapped = replace(extents.as_distance(problem.plan, "raw"), pool=problem.probes)
    return replace(problem, probes=_representatives(swapped, seed=3), pool=_representatives(problem, seed=4))


def _representatives(problem: Problem, seed: int) -> Groups:
    pool = problem.pool
    if pool.rows.n_rows <= SAMPLED_RECORDS:
        return pool
    scouting = replace(problem, probes=problem.probes.sample(_SCOUTS))
    axes = [axis for _, term in problem.plan.parts for axis in term.axes]
    along = getattr(axes[0], problem.pool_side.name) if len(axes) == 1 else "level"
    values = {"pool": pool.rows, "along": along, "size": SAMPLED_RECORDS, "seed": seed}
    with engine.serial():
        rows = engine.table("scoring/representatives", pairs=scouting.all_pairs(), **values)
    return replace(pool, rows=rows)
