"""One summary per attacked record. Evaluation, confidence, greedy matching and the audit all read it."""

from dataclasses import dataclass, replace
from functools import partial

from reid_sql import engine
from reid_sql.engine import Table
from reid_sql.errors import DataError
from reid_sql.search.goal import TOLERANCE, Goal, Near
from reid_sql.search.problem import Problem
from reid_sql.search.spread import sampled_spread
from reid_sql.search.strategies import find_near


@dataclass(frozen=True)
class Summary:
    problem: Problem
    goal: Goal
    probes: Table
    """A row per probe with a candidate; see sql/search/summary.sql."""
    records: Table
    """A row per attacked record with a candidate; see sql/search/record_summary.sql."""
    exact: bool
    """Whether the sd and the ranks past the goal's depth are exact too."""
    named_ties: Table | None = None

    def leaders(self) -> Near:
        """Queries that list each probe's best candidates, and perhaps others. Only ties need a second search."""
        unnamed = engine.view("search/tied_probes", summary=self.probes)
        known = [engine.render("search/clear_leaders", summary=self.probes)]
        if self.named_ties:
            unnamed = engine.view("search/unnamed_ties", tied=unnamed, named=self.named_ties)
            known.append(engine.render("search/named_ties", named=self.named_ties))
        tied = self.problem.probes.only(unnamed)
        if not tied.rows.n_rows:
            return Near(known, complete=False)
        goal = replace(self.goal, depth=1, stop_at_truth=False, named=True)
        near = find_near(replace(self.problem, probes=tied), goal, exact=False)
        return Near([*known, *near.queries], complete=False, pinned=near.pinned)


def summarize(problem: Problem, *, depth: int = 1, tolerance: float = TOLERANCE, exact: bool = False) -> Summary:
    """Ranks are known up to `depth` at least."""
    goal = replace(Goal.of(problem, depth, stop_at_truth=True, tolerance=tolerance), named=False)
    near = find_near(problem, goal, exact=exact)
    lists_all = near.complete and not near.spread
    values = {"ties": goal.ties, "complete": near.complete, "with_spread": lists_all, "depth": depth}
    search = partial(near.gather, "search/summary", doing="Scoring", **values)
    if near.complete:
        probes = search()
        records = _by_record(problem, probes, near.spread)
    else:
        with engine.serial(), near.joining():
            probes, spread = engine.together(search, partial(sampled_spread, problem))
        records = _by_record(problem, probes, spread.rough)
        if refined := spread.refined(records):
            records = _by_record(problem, probes, refined)
    if engine.row("search/overflows", summary=records)["n"]:
        raise DataError(f"Some scores of {problem.plan.label} are NaN or infinite. Rescale or clean those columns.")
    return Summary(problem, goal, probes, records, near.complete, near.named_ties)


def _by_record(problem: Problem, probes: Table, spread: Table | None) -> Table:
    members = problem.probes.members if problem.probes.merged else None
    values = {"summary": probes, "members": members, "spread": spread, "n_candidates": problem.pool.n_records}
    return engine.table("search/record_summary", **values)
