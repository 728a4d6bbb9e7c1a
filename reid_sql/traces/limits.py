"""Judges a sweep against a limit: which resolutions are coarse enough?"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from reid_sql import arguments, output
from reid_sql.report import percent
from reid_sql.traces.sweep import RESOLUTIONS, UnicitySweep, table_of
from reid_sql.traces.wording import MEASURES, points, resolution_label
from reid_sql.verdict import Verdict, judge, worst


@dataclass(frozen=True, eq=False)
class UnicityJudgement:
    verdict: Verdict | None
    """The worst of the resolutions' verdicts. Without a limit it is None, unless nothing was measured."""
    limits: Mapping[str, float]
    """The limit on each of `unicity` and `expected_id_rate` that has one."""
    resolutions: pd.DataFrame
    """A row for each pair of resolutions, with the highest rates and upper bounds over k, and the `verdict`."""
    summary: str

    @property
    def coarse_enough(self) -> pd.DataFrame:
        """The pairs of resolutions that passed."""
        return self.resolutions.loc[self.resolutions["verdict"] == Verdict.PASS, RESOLUTIONS].reset_index(drop=True)

    def to_dict(self) -> dict[str, Any]:
        return output.plain({**vars(self), "coarse_enough": self.coarse_enough if self.limits else None})

    def __repr__(self) -> str:
        return f"{self.verdict}: {self.summary}" if self.verdict else self.summary


def unicity_limits(max_unicity: float | None, max_success: float | None) -> dict[str, float]:
    """The limit on each measure that has one."""
    given = {"unicity": ("max_unicity", max_unicity), "expected_id_rate": ("max_success", max_success)}
    return {measure: arguments.share(name, limit) for measure, (name, limit) in given.items() if limit is not None}


def judge_unicity(
    result: UnicitySweep | pd.DataFrame, *, max_unicity: float | None = None, max_success: float | None = None
) -> UnicityJudgement:
    """Hold each pair of resolutions to the limits, at every k. `max_success` limits `expected_id_rate`.

    Coarser points make shorter traces, and people with fewer than k points leave the rates at k. So that this cannot
    bring about a pass, the rates over everyone, with short traces known in full, must be within the limits too.
    """
    table, limits = table_of(result), unicity_limits(max_unicity, max_success)
    resolutions = pd.DataFrame(
        {**dict(zip(RESOLUTIONS, key, strict=True)), **_judged(rows, limits)}
        for key, rows in table.groupby(RESOLUTIONS, sort=False)
    )
    if not table["n_evaluated"].any():
        summary = f"Nothing was measured: nobody has {points(table['k'].min())}. Try a lower k or finer resolutions."
        return UnicityJudgement(Verdict.INCONCLUSIVE, limits, resolutions, summary)
    unit = table.attrs.get("space_unit", "labels")
    summary = _highest(resolutions, table["k"].max(), unit, next(iter(limits), "unicity"))
    if not limits:
        return UnicityJudgement(None, limits, resolutions, summary)
    verdict = worst(map(Verdict, resolutions["verdict"]))
    return UnicityJudgement(verdict, limits, resolutions, f"{summary} {_answer(resolutions, limits, unit)}")


def _judged(rows: pd.DataFrame, limits: Mapping[str, float]) -> dict[str, Any]:
    is_measured = rows["n_evaluated"].any()
    highest = {
        f"{measure}{end}": rows[[f"{measure}{end}", f"{measure}_everyone{end}"]].max().max() if is_measured else None
        for measure in MEASURES
        for end in ("", "_high")
    }
    verdicts = [judge(highest[measure], highest[f"{measure}_high"], limit) for measure, limit in limits.items()]
    return {**highest, "verdict": worst(verdicts) if limits else None}


def _highest(resolutions: pd.DataFrame, k: int, unit: str, measure: str) -> str:
    top = resolutions.loc[resolutions[measure].idxmax()]
    deed = "singles out" if measure == "unicity" else "guesses right for"
    where = resolution_label(top["time_resolution"], top["space_resolution"], unit)
    return (
        f"An attacker who knows {'up to ' * int(k > 1)}{points(k)} {deed} {percent(top[measure])} of people ({where})."
    )


def _answer(resolutions: pd.DataFrame, limits: Mapping[str, float], unit: str) -> str:
    limit = "the limit of " + " and ".join(f"{percent(share)} on {MEASURES[name]}" for name, share in limits.items())
    passed = resolutions[resolutions["verdict"] == Verdict.PASS]
    n_open = (resolutions["verdict"] == Verdict.INCONCLUSIVE).sum()
    advice = "sample more people and subsets, or lower k where nobody has that many points"
    if len(resolutions) == 1:
        if n_open:
            return f"Its upper bound is above {limit}: raise max_individuals or n_samples."
        return f"That is within {limit}." if len(passed) else f"The data exceeds {limit}."
    if len(passed) == len(resolutions):
        return f"Every resolution is within {limit}."
    undecided = f" {n_open} undecided: {advice}." if n_open else ""
    if passed.empty:
        return f"None of the {len(resolutions)} resolutions is shown to be coarse enough for {limit}.{undecided}"
    finest = passed.drop_duplicates("space_resolution").drop_duplicates("time_resolution")[RESOLUTIONS]
    named = "; ".join(resolution_label(time, space, unit) for time, space in finest.itertuples(index=False))
    return f"Coarse enough for {limit}: {len(passed)} of {len(resolutions)} resolutions. Finest: {named}.{undecided}"
