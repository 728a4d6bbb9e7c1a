"""Keeps each record's best few candidates."""

from dataclasses import replace

from reid_sql import arguments, engine
from reid_sql.blocking.recall import Blocking, blocking_recall, warn_of_lost_pairs
from reid_sql.errors import DataError
from reid_sql.pairing.terms import Plan
from reid_sql.scoring.imported import listed_plan
from reid_sql.scoring.scores import Scores, as_score
from reid_sql.search.goal import TOLERANCE
from reid_sql.search.nearest import nearest
from reid_sql.search.problem import pose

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
        template = "search/nearest" if ties == "keep" else "blocking/drawn_best"
        best = nearest(problem, depth, template, tolerance=tolerance, seed=seed)
        listed = engine.table("blocking/kept_scores", pairs=best, sign=1 if plan.score_type == "distance" else -1)
        if engine.row("blocking/unusable_scores", listed=listed)["n"]:
            raise DataError(f"Some scores of {plan.label} are NaN or infinite. Rescale or clean those columns.")
        kept = listed_plan(plan.linkage, listed, plan.label, plan.score_type)
        warn_of_lost_pairs(kept.linkage)
        return replace(kept, sampled=plan.sampled, contained=plan.contained)

    return BlockedScores(build, scores.stamp)
