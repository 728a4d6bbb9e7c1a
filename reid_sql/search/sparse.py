"""The sparse search: only the pairs that share an item are built, and all the others are counted."""

from dataclasses import dataclass, replace
from typing import Any

from reid_sql import engine
from reid_sql.engine import Table
from reid_sql.pairing.overlap import Overlap
from reid_sql.search.goal import Goal, Near
from reid_sql.search.problem import Problem
from reid_sql.search.sparse_bits import Bits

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

    def _slices(self, asked: Table, least_rows: int) -> list[dict[str, Any]]:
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

    def search(self, goal: Goal) -> Near:
        """Unless the goal wants names, every candidate is accounted for, in rows that each stand for many."""
        asked = self.asked()
        bits = Bits.of(self.problem, self.overlap, asked)
        if bits is None:
            return self._joined(asked, goal)
        engine.note(f"strategy: bitmaps of who shares each item, for {bits.chosen.n_rows:,} record(s)")
        near = replace(bits.search(goal), pinned=True)
        if bits.chosen.n_rows == self.problem.probes.rows.n_rows:
            return near
        others = replace(self, problem=replace(self.problem, probes=bits.others()))
        rest = others._joined(others.asked(), goal)
        return replace(near, queries=near.queries + rest.queries)

    def _joined(self, asked: Table, goal: Goal) -> Near:
        engine.note("strategy: join on items, and count the pairs that share none")
        template, least_rows = ("named", _SURE_TO_SHARE * goal.n_lowest) if goal.named else ("counted", 0)
        slices = self._slices(asked, least_rows)
        queries = [engine.render(f"search/sparse_{template}", **values, **goal.bounding) for values in slices]
        return Near(queries, complete=not goal.named, pinned=True)


def shared_only(problem: Problem, goal: Goal, *, exact: bool) -> Near | None:
    """None unless the plan is sparse, and the goal does not need every pair by name."""
    sparse = Sparse.of(problem)
    return None if sparse is None or (exact and goal.named) else sparse.search(goal)
