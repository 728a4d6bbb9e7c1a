"""The sparse search for an attacker who knows a few popular items: a bit a candidate says who gains what on each.

A candidate's score then follows from its pattern of bits, and patterns can be counted without adding up any pair.
"""

from dataclasses import dataclass
from typing import Any

from reid_sql import engine
from reid_sql.engine import Table
from reid_sql.pairing.overlap import Overlap
from reid_sql.search.goal import Goal, Near
from reid_sql.search.problem import PAIRS_PER_SLICE, Groups, Problem

MOST_SLOTS = 20
FEWEST_CANDIDATES = 5_000
_LEAST_SHARE = 1 / 1000
"""Below this share of set bits, going through a bitmap takes longer than adding up its members' gains."""
_BITS_PER_SLICE = 2**29


@dataclass(frozen=True)
class Bits:
    problem: Problem
    overlap: Overlap
    slots: Table
    """See sql/search/bits_slots.sql."""
    chosen: Table
    """The probes (`leader`) that are searched this way."""

    @classmethod
    def of(cls, problem: Problem, overlap: Overlap, asked: Table) -> "Bits | None":
        """None unless the score is the overlap's total, its postings are packed, and some probe would gain by it."""
        postings, n_pool = overlap.postings(problem.pool_side.name), problem.pool.n_records
        is_total = problem.plan.parts[0][1].expression == overlap.term("").expression
        if not postings or not is_total or overlap.best_of_repeats or n_pool < FEWEST_CANDIDATES:
            return None
        slots = engine.table("search/bits_slots", asked=asked, postings=postings, gain=overlap.exact_gain)
        chosen = engine.table(
            "search/bits_choice", slots=slots, most_slots=MOST_SLOTS, fewest_keys=_LEAST_SHARE * n_pool
        )
        return cls(problem, overlap, slots, chosen) if chosen.n_rows else None

    def others(self) -> Groups:
        probes = self.problem.probes
        return probes.only(engine.view("search/bits_others", probes=probes.rows, chosen=self.chosen))

    def search(self, goal: Goal) -> Near:
        if goal.named:
            queries = [engine.render("search/bits_named", **values, **goal.bounding) for values in self._slices()]
            return Near(queries, complete=False)
        slices = self._slices()
        with engine.joins_as_written():
            counted = engine.gather("search/bits_counted", slices, doing="Scoring")
        n_probes = self.problem.attacked_side.n_records
        runs = engine.ranges(n_probes, n_probes * PAIRS_PER_SLICE / counted.n_rows)
        return Near(
            [engine.render("search/bits_stored", counted=counted, **run) for run in runs],
            complete=True,
            named_ties=engine.table("search/bits_leaders", counted=counted, ties=goal.ties),
        )

    def _slices(self) -> list[dict[str, Any]]:
        problem, slices = self.problem, []
        shared = {
            "slots": self.slots,
            "chosen": self.chosen,
            "postings": self.overlap.postings(problem.pool_side.name),
            "probes": problem.probes.rows,
            "n_pool": problem.pool.n_records,
            "overlap": self.overlap,
            "distance": problem.plan.distance,
        }
        for run in engine.rows("search/bits_slices", chosen=self.chosen, size=_BITS_PER_SLICE / problem.pool.n_records):
            values = shared | run | {"pattern": engine.expression("search/bits_pattern", **run)}
            values["bitmaps"] = engine.render("search/bits_maps", **values)
            values["patterns"] = engine.render("search/bits_patterns", **values)
            values["pattern_levels"] = engine.render("search/bits_levels", **values)
            slices.append(values)
        return slices
