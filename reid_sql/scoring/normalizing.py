"""Puts a score on a common scale, over all its pairs."""

import math
from dataclasses import dataclass, replace

from reid_sql import arguments, engine
from reid_sql.engine import Table
from reid_sql.errors import DataError
from reid_sql.pairing.terms import Plan, Term
from reid_sql.scoring import extents
from reid_sql.scoring.scores import Scores, as_score
from reid_sql.search import strategies
from reid_sql.search.goal import TOLERANCE, Goal
from reid_sql.search.problem import Groups, Problem

METHODS = ("range", "zscore", "rank", "none")
SAMPLED_RECORDS = 1000
_SCOUTS = 8
_KNOTS = 512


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
    problem = extents.as_distance(plan)
    is_sampled = not exact and not plan.linkage.blocks and problem.n_distinct_pairs > strategies.EXACT_UP_TO_PAIRS
    if is_sampled:
        problem, plan = _sample_of(problem), replace(plan, sampled=True)
    if method == "rank":
        return _ranked(plan, problem, is_sampled)
    slices = [{"pairs": query, "number": i} for i, query in enumerate(problem.pairs())]
    parts = engine.gather("scoring/slice_moments", slices, doing=f"Normalising {plan.label}")
    moments = engine.row("scoring/moments", parts=parts)
    return _standardized(plan, moments["mean"], moments["sd"], abs(moments["mean"]))


def _standardized(plan: Plan, origin: float, unit: float, size: float) -> Plan:
    _refuse_overflow(plan, origin + unit)
    # What is left of a constant score is rounding noise, which must not be blown up into a signal.
    return plan.rescaled(0.0) if unit <= TOLERANCE * size else plan.rescaled(1 / unit, -origin / unit)


def _refuse_overflow(plan: Plan, figure: float) -> None:
    if not math.isfinite(figure):
        raise DataError(f"Some scores of {plan.label} are NaN or infinite. Rescale or clean that column.")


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


@dataclass(frozen=True, eq=False)
class _Steps:
    """Finds the step of a staircase on which a score stands."""

    steps: Table
    score: str

    def clause(self, per: str, attacked: str) -> str:
        return engine.render("scoring/steps.join", steps=self.steps, score=self.score)


def _ranked(plan: Plan, problem: Problem, is_sampled: bool) -> Plan:
    slices = [{"pairs": query} for query in problem.pairs()]
    counts = engine.gather("scoring/score_counts", slices, doing=f"Ranking {plan.label}")
    ties = Goal.of(problem, 1, stop_at_truth=False).ties
    runs = engine.view("scoring/tied_runs", counts=counts, ties=ties)
    if is_sampled:
        low, high = extents.outer(plan)
        steps = engine.table("scoring/rank_knots", runs=runs, low=low, high=high, n_knots=_KNOTS, ties=ties)
    else:
        steps = engine.table("scoring/rank_steps", runs=runs, ties=ties)
    if steps.n_rows < 2:
        return plan.rescaled(0.0)
    line = engine.row("scoring/line_below_ranks", steps=steps)
    _refuse_overflow(plan, line["width"])
    term = Term(
        plan.label,
        engine.expression("scoring/rank_from_knots", steps=steps, score=plan.score) if is_sampled else f"{steps}.level",
        tuple(plan.features("raw") + plan.features("anon")),
        joins=(*plan.joins, _Steps(steps, plan.score)),
        tables=tuple(table for _, part in plan.parts for table in part.tables),
    )
    return replace(plan, parts=((1.0, _promising(term, plan, line["start"], line["slope"])),), constant=0.0)


def _promising(ranked: Term, plan: Plan, start: float, slope: float) -> Term:
    """No rank lies below slope x (score - start), so the plan's promises hold for its ranks at that rate."""
    if any(term.least is None for _, term in plan.parts):
        return ranked
    norm = plan.parts[0][1].norm if len(plan.parts) == 1 else "sum"
    axes = tuple(
        replace(axis, rate=axis.rate * (math.sqrt(slope * weight) if norm == "squares" else slope * weight))
        for weight, term in plan.parts
        for axis in term.axes
        if term.norm == norm
    )
    least = plan.constant + sum(weight * (term.least or 0) for weight, term in plan.parts)
    return replace(ranked, axes=axes, norm=norm, least=slope * (least - start)) if axes else ranked
