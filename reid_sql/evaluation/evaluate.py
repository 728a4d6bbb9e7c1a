"""Measures an attack."""

import math
from collections.abc import Iterable
from functools import partial

import pandas as pd

from reid_sql import arguments, engine
from reid_sql.errors import warn
from reid_sql.evaluation.attack import confidence_sql, distinct_seeds, summarize_scores
from reid_sql.evaluation.result import Evaluation
from reid_sql.scoring.scores import Scores
from reid_sql.search.goal import TOLERANCE
from reid_sql.search.summary import Summary

MOST_GUESSES = 1_000_000
MANY_RECORDS = 2_000_000


def reid_evaluate(
    scores: Scores,
    *,
    seeds: Iterable[int] = range(1, 21),
    top_k: int | Iterable[int] = (1, 5, 10),
    confidence: str = "margin",
    tolerance: float = TOLERANCE,
    per: str = "anon",
    exact: bool | str = "auto",
) -> Evaluation:
    """How often the best-scoring candidate is the right one, beside baselines, top-k and precision-recall.

    `per="anon"` asks whose each released record is; `per="raw"` asks which record is each known person's.
    """
    seeds = distinct_seeds(seeds)
    guesses = sorted({arguments.whole_number("top_k", k, low=1, high=MOST_GUESSES) for k in arguments.as_list(top_k)})
    confidence_sql("confidence", confidence)
    summary = summarize_scores(scores, per=per, tolerance=tolerance, exact=exact, depth=max(guesses, default=1))
    evaluation = evaluate_summary(summary, seeds=seeds, guesses=guesses, confidence=confidence)
    if not evaluation.truth_measurable:
        warn(
            "No record has its true pair among its candidates, so nothing was measured: "
            "these rates do not mean safe. Check the ids, the truth table and the blocking."
        )
    return evaluation


def evaluate_summary(summary: Summary, *, seeds: list[int], guesses: list[int], confidence: str) -> Evaluation:
    """The figures of a search that went at least as deep as the most `guesses`."""
    problem, records = summary.problem, summary.records
    measure = confidence_sql("confidence", confidence)
    totals = engine.row("evaluation/totals", summary=records, guesses=guesses)
    n_scored, n_pool = totals["n_records"], problem.census["n_candidates"]
    n_pairs, n_true_missing = problem.census["n_pairs"], n_scored - totals["n_with_truth"]
    n_unscored = problem.probes.n_records - n_scored
    hits = engine.table("evaluation/lucky_draws", summary=records, seeds=seeds)
    per_seed = engine.frame("evaluation/per_seed", hits=hits, seeds=seeds, certain=totals["n_certain"], trials=n_scored)
    success, random = _ratio(totals["risk"], n_scored), _ratio(totals["random"], n_scored)
    contained = problem.plan.contained
    fetch = engine.long_frame if n_scored > MANY_RECORDS else engine.frame
    listed = {"summary": records, "confidence": measure}
    tables = (
        partial(fetch, "evaluation/precision_recall", **listed, n=n_scored),
        partial(fetch, "evaluation/per_record", **listed, side=problem.attacked_side, hits=hits, n_seeds=len(seeds)),
    )
    # Fetching takes memory outside the limit.
    curve, per_record = (table() for table in tables) if n_scored > MANY_RECORDS else engine.together(*tables)
    return Evaluation(
        n_anon=n_scored if problem.per == "anon" else n_pool,
        n_raw=n_pool if problem.per == "anon" else n_scored,
        n_pairs=n_pairs,
        n_pairs_full=n_scored * n_pool,
        candidate_coverage=_ratio(n_pairs, n_scored * n_pool),
        n_unscored=n_unscored,
        n_true_missing=n_true_missing,
        truth_coverage=_ratio(totals["n_with_truth"], n_scored),
        truth_measurable=totals["n_with_truth"] > 0,
        blocked=n_pairs < n_scored * n_pool or n_true_missing > 0 or n_unscored > 0,
        n_zero_candidate=engine.row("evaluation/uncontained", contained=contained)["n"] if contained else None,
        success_analytic=success,
        max_risk=totals["max_risk"] if n_scored else math.nan,
        success_given_truth=_ratio(totals["risk"], totals["n_with_truth"]),
        success_overall=_ratio(totals["risk"], n_scored + n_unscored) if n_scored else math.nan,
        per_seed=per_seed,
        success_mean=float(per_seed["rate"].mean()),
        success_sd=float(per_seed["success"].std()) / max(n_scored, 1),
        success_min=float(per_seed["rate"].min()),
        success_max=float(per_seed["rate"].max()),
        n_seeds=len(seeds),
        baseline=pd.DataFrame(
            {"method": ["random", "mode"], "rate": [random, _ratio(_mode_hits(summary, totals), n_scored)]}
        ),
        lift=_ratio(success, random),
        top_k=pd.DataFrame(
            [(k, totals[f"top_{k}"] / n_scored) for k in guesses if k <= totals["most_candidates"]],
            columns=["k", "hit_rate"],
        ),
        precision_recall=curve,
        per_record=per_record,
        confidence=confidence,
        exact=summary.exact and not problem.plan.sampled,
        per=problem.per,
    )


def _mode_hits(summary: Summary, totals: dict[str, int]) -> int:
    """Always naming one candidate is right once, or never."""
    problem = summary.problem
    if totals["n_with_truth"] in (0, problem.census["n_candidates"]):
        return min(totals["n_with_truth"], 1)
    votes = summary.leaders().gather(
        "evaluation/votes",
        doing="Finding the commonest answer",
        summary=summary.probes,
        probes=problem.probes.rows,
        ties=summary.goal.ties,
    )
    truth = problem.plan.linkage.truth
    sides = {"side": problem.attacked_side, "other": problem.pool_side}
    return engine.row("evaluation/mode_hits", votes=votes, truth=truth, summary=summary.records, **sides)["n"]


def _ratio(part: float, whole: float) -> float:
    """Missing, never 0, when there was nothing to measure."""
    return part / whole if whole else math.nan
