"""Holds a Scoreboard attack to a limit."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import pandas as pd

from reid_sql import arguments, output
from reid_sql.errors import ArgumentError
from reid_sql.evaluation.greedy import reid_confidence
from reid_sql.evaluation.result import Evaluation
from reid_sql.pairing.vouching import FOUND_ANYWAY, UNPROVEN_IDS, are_vouched_for
from reid_sql.report import percent
from reid_sql.scoreboard.curve import COLUMNS, too_strict_caution, with_interval
from reid_sql.scoreboard.decoys import items_seem_renumbered
from reid_sql.scoreboard.long import event_views, item_labels
from reid_sql.scoring.scores import Scores
from reid_sql.verdict import Verdict, judge, worst

Result: TypeAlias = pd.DataFrame | Evaluation
"""What `scoreboard_curve` returns, or the evaluation of a Scoreboard score."""

PHI = 1.5
_DEEDS = {"identified": "identifies", "success": "guesses right for"}


@dataclass(frozen=True, eq=False)
class ScoreboardJudgement:
    verdict: Verdict | None
    """The worst over the rows and limits. Without a limit it is None, unless nothing was measured."""
    limits: Mapping[str, float]
    """The limit on each of `identified` and `success` that has one."""
    rows: pd.DataFrame
    """The rates that were judged; with a limit, each row's `verdict` too."""
    summary: str
    phi: float

    def to_dict(self) -> dict[str, Any]:
        return output.plain(vars(self))

    def __repr__(self) -> str:
        return f"{self.verdict}: {self.summary}" if self.verdict else self.summary


def scoreboard_limits(max_identified: float | None, max_success: float | None) -> dict[str, float]:
    return {
        measure: arguments.share(f"max_{measure}", limit)
        for measure, limit in {"identified": max_identified, "success": max_success}.items()
        if limit is not None
    }


def judge_scoreboard(
    result: Result, *, max_identified: float | None = None, max_success: float | None = None, phi: float = PHI
) -> ScoreboardJudgement:
    """PASS needs the upper end of every measured row's interval within the limits.

    `max_identified` limits the share of people who are named rightly and with confidence, and `max_success` the share
    for whom the best guess is right. `phi` is that confidence for an evaluation; a curve brings its own.
    """
    limits, phi = scoreboard_limits(max_identified, max_success), arguments.number("phi", phi, low=0)
    rows = _rates(result, phi)
    phi = rows.attrs.get("phi", phi)
    measured = rows[rows["n_evaluated"] > 0]
    if measured.empty:
        cause = "nobody has that many items" if "known" in rows else "no known person is in the release"
        summary = f"Nothing was measured: {cause}. This does not mean safe."
        return ScoreboardJudgement(Verdict.INCONCLUSIVE, limits, rows, summary, phi)
    summary = " ".join(_highest(measured, measure) for measure in limits or ["identified"])
    if not limits:
        return ScoreboardJudgement(None, limits, rows, summary, phi)
    too_strict = rows.attrs.get("too_strict")
    verdicts = {
        index: worst(judge(row[name], None if too_strict else row[f"{name}_high"], x) for name, x in limits.items())
        for index, row in measured.iterrows()
    }
    verdict = worst(verdicts.values())
    limit = "the limit of " + " and ".join(map(percent, limits.values()))
    answer = {
        Verdict.PASS: f"That is within {limit}.",
        Verdict.FAIL: f"That exceeds {limit}.",
        Verdict.INCONCLUSIVE: too_strict_caution(too_strict)
        if too_strict
        else f"Its upper bound is above {limit}: too few people were attacked to tell.",
    }[verdict]
    return ScoreboardJudgement(verdict, limits, rows.assign(verdict=pd.Series(verdicts)), f"{summary} {answer}", phi)


def unless_nothing_agrees(judgement: ScoreboardJudgement, result: Evaluation, scores: Scores) -> ScoreboardJudgement:
    """Where every score is 0, the attack is at chance for want of a comparison, and not because people are alike."""
    if not math.isclose(result.lift, 1) or reid_confidence(scores, per=result.per)["BEST_SCORE"].any():
        return judgement
    return _inconclusive(
        judgement, "Nothing was measured: nothing that is known agrees with the release. Check its codes and units."
    )


def unless_renumbered(
    judgement: ScoreboardJudgement, scores: Scores, item: str, *, has_truth: bool
) -> ScoreboardJudgement:
    """Under the wrong ids, every attack is at chance."""
    linkage = scores.plan().linkage
    is_settled = judgement.verdict not in (None, Verdict.PASS) or judgement.rows["success"].max() >= FOUND_ANYWAY
    if is_settled or are_vouched_for(linkage, has_truth):
        return judgement
    if not items_seem_renumbered(*event_views(linkage, item_labels(linkage, item)), linkage, seed=0):
        return judgement
    return _inconclusive(judgement, f"The figures may read too low: {UNPROVEN_IDS}")


def _inconclusive(judgement: ScoreboardJudgement, summary: str) -> ScoreboardJudgement:
    rows = judgement.rows.drop(columns="verdict", errors="ignore")
    return replace(judgement, verdict=Verdict.INCONCLUSIVE, rows=rows, summary=summary)


def _rates(result: Result, phi: float) -> pd.DataFrame:
    if isinstance(result, pd.DataFrame) and set(COLUMNS) <= set(result.columns):
        return result
    if not isinstance(result, Evaluation):
        raise ArgumentError("Expected what scoreboard_curve or reid_evaluate returns.")
    # People who are not in the release cannot be found, and must not water the rates down.
    n, records = result.n_attacked - result.n_true_missing, result.per_record
    identified = records.loc[records["ECCENTRICITY"] >= phi * (1 - 1e-9), "RISK"].sum() / n if n else math.nan
    rates = with_interval("identified", identified, n) | with_interval("success", result.success_given_truth, n)
    return pd.DataFrame([{"n_evaluated": n, **rates}])


def _highest(rows: pd.DataFrame, measure: str) -> str:
    top = rows.loc[rows[measure].idxmax()]
    attacker = f"An attacker who knows {top['known']:,.0f} of a person's items" if "known" in top else "The attacker"
    return (
        f"{attacker} {_DEEDS[measure]} {percent(top[measure])} of {top['n_evaluated']:,.0f} people "
        f"(95% interval {percent(top[f'{measure}_low'])} to {percent(top[f'{measure}_high'])})."
    )
