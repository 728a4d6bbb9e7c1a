"""What an attacker who takes each record on its own would answer, and how sure they could be."""

import pandas as pd

from reid_sql import arguments, engine
from reid_sql.engine import Table
from reid_sql.errors import warn
from reid_sql.evaluation.attack import confidence_sql, summarize_scores
from reid_sql.scoring.scores import Scores
from reid_sql.search.goal import TOLERANCE
from reid_sql.search.summary import Summary


def reid_confidence(
    scores: Scores,
    method: str = "margin",
    *,
    tolerance: float = TOLERANCE,
    per: str = "anon",
    exact: bool | str = "auto",
) -> pd.DataFrame:
    """How far each record's best candidate stands out. A similarity is shown as its negative."""
    confidence = confidence_sql("method", method)
    summary = summarize_scores(scores, per=per, tolerance=tolerance, exact=exact)
    side = summary.problem.attacked_side
    return engine.frame("evaluation/confidence", summary=summary.records, side=side, confidence=confidence)


def match_greedy(
    scores: Scores,
    *,
    seed: int | None = 0,
    confidence: str = "margin",
    min_confidence: float = 0,
    tolerance: float = TOLERANCE,
    per: str = "anon",
    exact: bool | str = "auto",
) -> pd.DataFrame:
    """Name each record's best candidate, drawing evenly among ties. Records below `min_confidence` decline."""
    seed, measure = arguments.seed(seed), confidence_sql("confidence", confidence)
    min_confidence = arguments.number("min_confidence", min_confidence, low=0)
    summary = summarize_scores(scores, per=per, tolerance=tolerance, exact=exact)
    return matches(summary, greedy_choices(summary, seed), confidence=measure, min_confidence=min_confidence)


def greedy_choices(summary: Summary, seed: int) -> Table:
    """`record` and the `partner` that it names."""
    problem = summary.problem
    return summary.leaders().gather(
        "evaluation/greedy_choices",
        doing="Drawing among ties",
        summary=summary.probes,
        probe_members=problem.probes.members,
        pool_members=problem.pool.members,
        ties=summary.goal.ties,
        seed=seed,
    )


def matches(summary: Summary, choices: Table, *, confidence: str, min_confidence: float) -> pd.DataFrame:
    """A matcher's result. A record that is not among the `choices` (`record`, `partner`) is left over."""
    problem = summary.problem
    result = engine.frame(
        "evaluation/matches",
        summary=summary.records,
        choices=choices,
        side=problem.attacked_side,
        other=problem.pool_side,
        truth=problem.plan.linkage.truth,
        confidence=confidence,
        min_confidence=min_confidence,
    )
    if result[problem.pool_side.id_name].isna().all():
        warn(
            "Every record declined, so nothing was measured: a rate of 0 here does not mean safe. Lower the threshold."
        )
    elif not problem.plan.linkage.truth.n_rows:
        warn("No id of one table is in the other, so nothing was measured. Check row_number and truth.")
    return result
