"""The sparse search: only the pairs that share an item are built, and all the others are counted."""

from dataclasses import dataclass
from typing import Any

from reid_sql import engine
from reid_sql.engine import Table
from reid_sql.pairing.overlap import Overlap
from reid_sql.search.goal import Goal, Near
from reid_sql.search.problem import Problem

ROWS_PER_SLICE = 2_000_000
_SURE_TO_SHARE = 16
"""A probe that meets this many rows for each candidate that it needs seldom has to name those that share nothing."""


@dataclass(frozen=True)
class Sparse:
    """A problem whose score is one term over one overlap."""

    problem: Problem
    overlap: Overlap
    rest: float
    """The distance of every pair that shares nothing."""

    @classmethod
    def of(cls, problem: Problem) -> "Sparse | None":
        plan = problem.plan
        (weight, term), *others = plan.parts
        if others or plan.linkage.blocks or term.unshared is None or len(term.joins) != 1:
            return None
        assert isinstance(term.joins[0], Overlap)
        score = weight * term.unshared + plan.constant
        return cls(problem, term.joins[0], score if plan.score_type == "distance" else 0 - score)

    def slices(self, asked: Table, *, least_rows: int = 0) -> list[dict[str, Any]]:
        """The template values of each slice. A probe that meets under `least_rows` rows may need the whole pool."""
        problem, other = self.problem, self.problem.pool_side.name
        pool, postings = problem.pool, self.overlap.postings(other)
        # Each slice reads the pool and its rows once, which must not outweigh its own work.
        size = max(ROWS_PER_SLICE, 4 * pool.rows.n_rows, self.overlap.items(other).n_rows // 8)
        runs = engine.rows(
            "search/sparse_slices",
            probes=problem.probes.rows,
            asked=asked,
            their_items=postings or self.overlap.items(other),
            packed=bool(postings),
            least_rows=least_rows,
            n_pool=pool.rows.n_rows,
            size=size,
        )
        values = {
            "probes": problem.probes.rows,
            "pool": pool.rows,
            "overlap": self.overlap,
            "per": problem.per,
            "other": other,
            "pool_key": getattr(self.overlap, other),
            "distance": problem.plan.distance,
        }
        slices = []
        for run in runs or [{"first": 0, "last": -1}]:
            totals = self.overlap.totals(problem.per, engine.render("search/sparse_run", asked=asked, **run))
            shared = engine.render("search/sparse_pairs", **values, **run, totals=totals)
            slices.append({**values, **run, "shared": shared, "rest": self.rest, "n_pool": pool.n_records})
        return slices

    def asked(self) -> Table:
        """The probes' rows of the long table, in order, with the probe as their `key`."""
        per = self.problem.per
        return engine.table(
            "search/sparse_asked",
            own_items=self.overlap.items(per),
            probes=self.problem.probes.rows,
            key=getattr(self.overlap, per),
        )

    def counted(self) -> Near:
        """Accounts for every candidate, with a row per probe and distinct score."""
        asked = self.asked()
        queries = [engine.render("search/sparse_counted", **values) for values in self.slices(asked)]
        return Near(queries, complete=True, tables=(asked,))

    def named(self, goal: Goal) -> Near:
        asked = self.asked()
        depth = max(goal.depth, 2)
        reach = goal.reach("lowest[2]", f"lowest[{goal.depth}]")
        queries = [
            engine.render("search/sparse_named", **values, depth=depth, reach=reach)
            for values in self.slices(asked, least_rows=_SURE_TO_SHARE * depth)
        ]
        return Near(queries, complete=False, tables=(asked,))


def shared_only(problem: Problem, goal: Goal, *, exact: bool) -> Near | None:
    """None unless the plan is sparse, and the goal does not need every pair by name."""
    sparse = Sparse.of(problem)
    if sparse is None or (exact and goal.named):
        return None
    engine.note("strategy: join on items, and count the pairs that share none")
    return sparse.named(goal) if goal.named else sparse.counted()
