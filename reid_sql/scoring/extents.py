"""The least and the greatest score over all pairs, exactly, and without scoring them all where that can be done."""

import math
from collections.abc import Callable
from dataclasses import replace

from reid_sql import engine
from reid_sql.pairing.linkage import Linkage
from reid_sql.pairing.terms import Plan, Term
from reid_sql.search.goal import Goal
from reid_sql.search.problem import Problem, pose
from reid_sql.search.strategies import find_near

SCAN_UP_TO_PAIRS = 250_000
_PAIRS_PER_SLICE = 4_000_000
_ROUNDING = 1e-14


def exact(plan: Plan) -> tuple[float, float]:
    return outer(plan) if len(plan.parts) == 1 and not plan.linkage.blocks else _scanned(as_distance(plan))


def outer(plan: Plan) -> tuple[float, float]:
    """Bounds that no score passes, from each term's own extent."""
    low = high = plan.constant
    for weight, term in plan.parts:
        least, greatest = term.extent() if term.extent else _scanned(as_distance(Plan.of(plan.linkage, term)))
        low, high = low + weight * least, high + weight * greatest
    return low, high


def as_distance(plan: Plan, per: str = "anon") -> Problem:
    """The pairs with their scores as they are, not negated."""
    return pose(replace(plan, score_type="distance"), per, with_truth=False)


def searched(
    linkage: Linkage, term: Term, sizes: tuple[str, str], ceiling: Callable[[float, float], float]
) -> tuple[float, float]:
    """The extent of a distance.

    `sizes` are expressions over the term's RAW features and over its ANON features. No pair scores above the
    `ceiling` of its two sizes, which never falls as either grows.
    """
    problem = pose(Plan.of(replace(linkage, blocks=None), term))
    if problem.n_distinct_pairs <= SCAN_UP_TO_PAIRS:
        return _scanned(problem)
    greatest = _greatest(problem, {"anon": sizes[1], "raw": sizes[0]}, ceiling)
    return _scanned(problem) if greatest is None else (_least(problem, term), greatest)


def up_to_one(linkage: Linkage, term: Term) -> Term:
    """The term with its extent, for a distance that never exceeds 1 and mostly is 1."""
    return replace(term, extent=lambda: searched(linkage, term, ("0", "0"), lambda *_: 1.0))


def _least(problem: Problem, term: Term) -> float:
    """A true pair is the likeliest to score the least that the term can, which saves the search."""
    if (closest := engine.row("scoring/closest_truth", probes=problem.probes.rows)["score"]) == term.least:
        return closest
    near = find_near(problem, Goal.of(problem, 1, stop_at_truth=False), exact=False)
    return engine.row("scoring/extent", parts=near.gather("scoring/slice_extent", doing=_doing(problem)))["low"]


def _greatest(problem: Problem, sizes: dict[str, str], ceiling: Callable[[float, float], float]) -> float | None:
    """Score the largest records of each side against everyone, until the rest cannot beat them. None: scan instead."""
    posed = {"anon": problem}
    unseen = dict.fromkeys(sizes, math.inf)
    greatest, count = -math.inf, 4
    while count == 4 or 8 * count <= min(problem.probes.rows.n_rows, problem.pool.rows.n_rows):
        for per, size in sizes.items():
            posed[per] = side = posed.get(per) or as_distance(problem.plan, per)
            largest = engine.table("scoring/largest", groups=side.probes.rows, size=size, count=count)
            greatest = max(greatest, _scanned(replace(side, probes=side.probes.only(largest)))[1])
            unseen[per] = engine.row("scoring/smallest_size", largest=largest)["size"]
            if greatest >= ceiling(unseen["raw"], unseen["anon"]) * (1 - _ROUNDING):
                return greatest
        count *= 4
    return None


def _scanned(problem: Problem) -> tuple[float, float]:
    slices = [{"near": query} for query in problem.pairs(None if problem.plan.joins else _PAIRS_PER_SLICE)]
    found = engine.row("scoring/extent", parts=engine.gather("scoring/slice_extent", slices, doing=_doing(problem)))
    return found["low"], found["high"]


def _doing(problem: Problem) -> str:
    return f"Finding the range of {problem.plan.label}"
