"""Puts a score on a common scale, over all its pairs."""

import math
from dataclasses import dataclass, replace

from reid_sql import arguments, engine
from reid_sql.engine import Table
from reid_sql.errors import DataError
from reid_sql.pairing.terms import Plan, Term
from reid_sql.scoring.scores import Scores, as_score
from reid_sql.search import strategies
from reid_sql.search.goal import TOLERANCE, Goal
from reid_sql.search.problem import Problem, pose

METHODS = ("range", "zscore", "rank", "none")
_SAMPLED_PAIRS = 4_000_000


def normalize_scores(scores: Scores, method: str = "range") -> Scores:
    """Rescale by "range" (to 0..1), "zscore", "rank" (to 0..1) or "none". A constant score becomes 0."""
    as_score(scores)
    arguments.choice("method", method, METHODS)
    return Scores(lambda exact: normalized(scores.plan(exact), method, exact), scores.stamp)


def normalized(plan: Plan, method: str, exact: bool) -> Plan:
    if method == "none":
        return plan
    if method == "range":
        low, high = _extent(plan)
        return _standardized(plan, low, high - low, max(abs(low), abs(high)))
    problem = _as_distance(plan)
    if not exact and not plan.linkage.blocks and problem.n_distinct_pairs > strategies.EXACT_UP_TO_PAIRS:
        problem, plan = _sample_of(problem), replace(plan, sampled=True)
    if method == "rank":
        return _ranked(plan, problem)
    moments = _moments(problem)
    return _standardized(plan, moments["mean"], moments["sd"], max(abs(moments["low"]), abs(moments["high"])))


def _standardized(plan: Plan, origin: float, unit: float, size: float) -> Plan:
    if not math.isfinite(origin + unit):
        raise DataError(f"Some scores of {plan.label} are NaN or infinite. Rescale or clean that column.")
    # What is left of a constant score is rounding noise, which must not be blown up into a signal.
    return plan.rescaled(0.0) if unit <= TOLERANCE * size else plan.rescaled(1 / unit, -origin / unit)


def _as_distance(plan: Plan) -> Problem:
    """The pairs with their scores as they are, not negated."""
    return pose(replace(plan, score_type="distance"), with_truth=False)


def _sample_of(problem: Problem) -> Problem:
    """Every record stays in on one side, so its outliers count; the other side is sampled."""
    size = max(_SAMPLED_PAIRS // problem.probes.rows.n_rows, 8)
    return replace(problem, pool=problem.pool.sample(size))


def _extent(plan: Plan) -> tuple[float, float]:
    (weight, term), *others = plan.parts
    if term.extent and not others and not plan.linkage.blocks:
        low, high = term.extent()
        return weight * low + plan.constant, weight * high + plan.constant
    moments = _moments(_as_distance(plan))
    return moments["low"], moments["high"]


def _moments(problem: Problem) -> dict[str, float]:
    slices = [{"pairs": query, "number": i} for i, query in enumerate(problem.pairs())]
    parts = engine.gather("scoring/slice_moments", slices, doing=f"Normalising {problem.plan.label}")
    return engine.row("scoring/moments", parts=parts)


@dataclass(frozen=True, eq=False)
class _Steps:
    """Finds the step of a staircase on which a score stands."""

    steps: Table
    score: str

    def clause(self, per: str, attacked: str) -> str:
        return engine.render("scoring/steps.join", steps=self.steps, score=self.score)


def _ranked(plan: Plan, problem: Problem) -> Plan:
    slices = [{"pairs": query} for query in problem.pairs()]
    counts = engine.gather("scoring/score_counts", slices, doing=f"Ranking {plan.label}")
    steps = engine.table("scoring/rank_steps", counts=counts, ties=Goal.of(problem, 1, stop_at_truth=False).ties)
    term = Term(
        plan.label,
        engine.expression("scoring/rank_from_steps", steps=steps, score=plan.score, sampled=plan.sampled),
        tuple(plan.features("raw") + plan.features("anon")),
        joins=(*plan.joins, _Steps(steps, plan.score)),
        tables=tuple(table for _, part in plan.parts for table in part.tables),
    )
    return replace(plan, parts=((1.0, term),), constant=0.0)
