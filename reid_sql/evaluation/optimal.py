"""What an attacker would answer who knows that no two records are the same person."""

import pandas as pd

from reid_sql import arguments, engine
from reid_sql.errors import ArgumentError, warn
from reid_sql.evaluation.assignment import Declining
from reid_sql.evaluation.attack import confidence_sql, summarize_scores
from reid_sql.evaluation.greedy import matches
from reid_sql.evaluation.one_to_one import assign
from reid_sql.scoring.scores import Scores
from reid_sql.search.goal import TOLERANCE
from reid_sql.search.summary import Summary


def match_optimal(
    scores: Scores,
    *,
    sampling_rate: float = 1,
    seed: int | None = 0,
    confidence: str = "margin",
    min_confidence: float = 0,
    tolerance: float = TOLERANCE,
    per: str = "anon",
    exact: bool | str = "auto",
) -> pd.DataFrame:
    """The one-to-one assignment that matches the most records at the least total score, drawing evenly among ties.

    `sampling_rate` is the share of the attacked records that are expected in the other table; the rest may decline.
    The result's `.attrs["candidates_cut"]` says whether the problem was too large to consider every candidate.
    """
    seed, measure = arguments.seed(seed), confidence_sql("confidence", confidence)
    min_confidence = arguments.number("min_confidence", min_confidence, low=0)
    if arguments.number("sampling_rate", sampling_rate, low=0, high=1) == 0:
        raise ArgumentError("sampling_rate must be above 0, or nobody would be matched.")
    summary = summarize_scores(scores, per=per, tolerance=tolerance, exact=exact)
    return optimal_matches(
        summary, seed, sampling_rate=sampling_rate, confidence=measure, min_confidence=min_confidence
    )


def optimal_matches(
    summary: Summary, seed: int, *, sampling_rate: float = 1, confidence: str, min_confidence: float
) -> pd.DataFrame:
    """`match_optimal` on a summary, with `confidence` as SQL."""
    found = assign(
        summary.problem, seed, declining=_declining(summary, sampling_rate), tolerance=summary.goal.tolerance
    )
    if found.list_length:
        given_up = f" {found.n_given_up:,} record(s) found no free candidate that way." if found.n_given_up else ""
        warn(
            f"There are too many pairs to solve at once, so the candidates were cut to each record's best "
            f"{found.list_length}, and the assignment may not be the very best.{given_up}"
        )
    result = matches(summary, found.choices, confidence=confidence, min_confidence=min_confidence)
    result.attrs.update(candidates_cut=found.list_length is not None, candidates_per_record=found.list_length)
    return result


def _declining(summary: Summary, sampling_rate: float) -> Declining:
    if sampling_rate == 1:
        return Declining()
    found = engine.row("evaluation/decline_price", summary=summary.records, share=float(sampling_rate))
    return (
        Declining(found["n"] - max(round(sampling_rate * found["n"]), 1), found["price"]) if found["n"] else Declining()
    )
