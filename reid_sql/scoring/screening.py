"""Tests whether a score ranks the true pairs any better than chance would."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import pandas as pd

from reid_sql import arguments, engine
from reid_sql.engine import Table
from reid_sql.errors import ArgumentError
from reid_sql.pairing.linkage import Blocks, Linkage
from reid_sql.pairing.terms import Plan
from reid_sql.scoring.scores import Scores, as_score
from reid_sql.search import strategies
from reid_sql.search.goal import Goal
from reid_sql.search.problem import Problem, pose
from reid_sql.search.summary import summarize

ALPHA = 0.05
SCREEN_UP_TO_PAIRS = 2_000_000
_SAMPLED_RECORDS, _GLANCED_RECORDS, _SAMPLED_CANDIDATES = 20_000, 256, 48
_BEYOND_DOUBT = 5


def axis_informativeness(scores: Scores | Mapping[str, Scores], *, alpha: float = ALPHA) -> pd.DataFrame:
    """A row per score: whether it ranks each ANON record's true pair better than chance.

    The columns are `axis`, `n_anon`, `success`, `baseline`, `lift`, `mean_rank_pct`, `z`, `p_value` and `informative`.
    Above 25 million pairs the last four come from a seeded sample, and `.attrs["exact"]` is false.
    """
    alpha = arguments.number("alpha", alpha, low=0, high=1)
    if isinstance(scores, Mapping):
        plans = {str(name): as_score(score).plan() for name, score in scores.items()}
    else:
        plans = {as_score(scores).plan().label: scores.plan()}
    if not plans:
        raise ArgumentError("scores is empty. Give at least one score.")
    return report(plans, strategies.EXACT_UP_TO_PAIRS, alpha)


def report(plans: Mapping[str, Plan], most_pairs: int, alpha: float = ALPHA) -> pd.DataFrame:
    rows = []
    for name, plan in plans.items():
        problem = pose(plan)
        rows.append({"axis": name, **_figures(problem, _rank_test(problem, most_pairs), alpha)})
    table = pd.DataFrame(rows)
    is_exact = bool(table.pop("exact").all())
    table.attrs["exact"] = is_exact
    return table


def without_signal(plans: Mapping[str, Plan], linkage: Linkage) -> list[str]:
    """The scores that `report` finds uninformative. A glance at a few records clears most, at any size."""
    glance = _Sample(linkage, _GLANCED_RECORDS)
    is_large = linkage.raw.n_records * linkage.anon.n_records > 4 * _GLANCED_RECORDS * _SAMPLED_CANDIDATES
    doubtful = {name: plan for name, plan in plans.items() if not (is_large and glance.test(plan).z > _BEYOND_DOUBT)}
    tests = {name: _rank_test(pose(plan), SCREEN_UP_TO_PAIRS) for name, plan in doubtful.items()}
    return [name for name, test in tests.items() if test.informative(ALPHA) is False]


@dataclass(frozen=True)
class _RankTest:
    z: float
    """NaN when the score tells no two candidates apart."""
    mean_rank_pct: float
    share_ahead: float
    """The mean share of the other candidates that rank ahead of the true one. Sampling candidates does not bias it."""
    exact: bool = True

    @property
    def p_value(self) -> float:
        return math.erfc(self.z / math.sqrt(2)) / 2

    def informative(self, alpha: float) -> bool | None:
        """None without a true pair: nothing was measured, which is not the same as no signal."""
        return None if math.isnan(self.mean_rank_pct) else self.p_value < alpha


@dataclass(frozen=True)
class _Sample:
    """Some of the records with a true pair, each against that pair and an even draw of its other candidates."""

    linkage: Linkage
    n_records: int

    @cached_property
    def _pairs(self) -> Table:
        linkage, truth = self.linkage, self.linkage.truth
        if blocks := linkage.blocks:
            truth = engine.view("search/kept_truth", truth=truth, raw=blocks.raw, anon=blocks.anon)
        else:
            raw, anon = (engine.view("scoring/one_block", records=side.records) for side in (linkage.raw, linkage.anon))
            blocks = Blocks(raw, anon)
        return engine.table(
            "scoring/trial_pairs",
            truth=truth,
            raw=blocks.raw,
            anon=blocks.anon,
            n_records=self.n_records,
            n_candidates=_SAMPLED_CANDIDATES,
        )

    def test(self, plan: Plan) -> _RankTest:
        blocks = Blocks.listing(self._pairs)
        problem = pose(replace(plan, linkage=self.linkage.within(blocks)), only=blocks.anon)
        return replace(_ranks_of(problem), exact=False)


def _rank_test(problem: Problem, most_pairs: int) -> _RankTest:
    linkage = problem.plan.linkage
    if (problem.census["n_pairs"] if linkage.blocks else problem.n_distinct_pairs) <= most_pairs:
        return _ranks_of(problem)
    return _Sample(linkage, _SAMPLED_RECORDS).test(problem.plan)


def _ranks_of(problem: Problem) -> _RankTest:
    slices = [{"pairs": query, "number": i} for i, query in enumerate(problem.pairs())]
    ties = Goal.of(problem, 1, stop_at_truth=True).ties
    parts = engine.gather("scoring/true_ranks", slices, doing=f"Screening {problem.plan.label}", ties=ties)
    found = engine.row("scoring/rank_test", parts=parts)
    z, mean_rank_pct, share_ahead = (math.nan if value is None else value for value in found.values())
    return _RankTest(z, mean_rank_pct, share_ahead)


def _figures(problem: Problem, test: _RankTest, alpha: float) -> dict[str, Any]:
    totals = engine.row("scoring/success_given_truth", records=summarize(problem).records)
    success, baseline = (totals[name] if totals["n"] else math.nan for name in ("success", "baseline"))
    return {
        "n_anon": totals["n"],
        "success": success,
        "baseline": baseline,
        "lift": success / baseline,
        "mean_rank_pct": test.mean_rank_pct if test.exact else baseline + (1 - baseline) * test.share_ahead,
        "z": test.z,
        "p_value": test.p_value,
        "informative": test.informative(alpha),
        "exact": test.exact,
    }
