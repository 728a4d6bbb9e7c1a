"""Keeps each record's best few candidates."""

from dataclasses import replace

from reid_sql import arguments, engine
from reid_sql.blocking.recall import Blocking, blocking_recall, warn_of_lost_pairs
from reid_sql.engine import Table
from reid_sql.errors import DataError
from reid_sql.pairing.terms import Plan
from reid_sql.scoring.imported import listed_plan
from reid_sql.scoring.scores import Scores, as_score
from reid_sql.search.goal import TOLERANCE, Goal
from reid_sql.search.problem import Problem, pose
from reid_sql.search.strategies import find_near
from reid_sql.search.summary import nearest

_MOST_KEPT = 100_000


class BlockedScores(Scores):
    @property
    def blocking(self) -> Blocking:
        return blocking_recall(self)


def top_k_candidates(
    scores: Scores,
    k: int = 10,
    ties: str = "keep",
    *,
    seed: int | None = 0,
    tolerance: float = TOLERANCE,
    per: str = "anon",
) -> BlockedScores:
    """Each record's `k` best candidates. Those tied with the last all stay, or with ties="random" are drawn evenly."""
    as_score(scores)
    k, seed = arguments.whole_number("k", k, low=1), arguments.seed(seed)
    tolerance = arguments.number("tolerance", tolerance, low=0, high=0.1)
    arguments.choice("ties", ties, ("keep", "random"))
    arguments.choice("per", per, ("anon", "raw"))

    def build(exact: bool) -> Plan:
        plan = scores.plan(exact)
        problem = pose(plan, per, with_truth=False)
        depth = arguments.whole_number("k", min(k, problem.pool.n_records), high=_MOST_KEPT)
        best = (
            nearest(problem, depth, tolerance=tolerance) if ties == "keep" else _drawn(problem, depth, tolerance, seed)
        )
        listed = engine.table("blocking/kept_scores", pairs=best, sign=1 if plan.score_type == "distance" else -1)
        if engine.row("blocking/unusable_scores", listed=listed)["n"]:
            raise DataError(f"Some scores of {plan.label} are NaN or infinite. Rescale or clean those columns.")
        kept = listed_plan(plan.linkage, listed, plan.label, plan.score_type)
        warn_of_lost_pairs(kept.linkage)
        return replace(kept, sampled=plan.sampled, contained=plan.contained)

    return BlockedScores(build, scores.stamp)


def _drawn(problem: Problem, depth: int, tolerance: float, seed: int) -> Table:
    goal = Goal.of(problem, depth, stop_at_truth=False, tolerance=tolerance)
    return find_near(problem, goal, exact=False).gather(
        "blocking/drawn_best",
        doing="Finding the nearest candidates",
        depth=depth,
        ties=goal.ties,
        seed=seed,
        probe_members=problem.probes.members,
        pool_members=problem.pool.members,
        per=problem.per,
        other=problem.pool_side.name,
    )
