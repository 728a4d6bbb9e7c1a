"""A score laid out for searching: the attacked records on one side, their candidates on the other."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from reid_sql import engine
from reid_sql.engine import Table
from reid_sql.pairing.linkage import Side
from reid_sql.pairing.overlap import Overlap
from reid_sql.pairing.terms import Feature, Plan

PAIRS_PER_SLICE = 500_000
GROUP_ABOVE_PAIRS = 1_000_000
_WORTH_GROUPING = 0.8
_COUNTED_ROWS = 20_000
_PILOT_SIZE = 64
_MOST_SLICES = 10_000


@dataclass(frozen=True)
class Groups:
    """One side's records, with equal ones merged so that they are scored once."""

    rows: Table
    """`leader` (the group's first record), `n` (its size), `place` (0, 1, ... in stored order) and the features."""
    members: Table
    """`record` and its `leader`."""
    n_records: int

    @property
    def merged(self) -> bool:
        return self.rows.n_rows < self.n_records

    def only(self, chosen: Table) -> "Groups":
        """The groups whose `leader` is in `chosen`."""
        return replace(self, rows=engine.table("search/chosen_groups", groups=self.rows, chosen=chosen))

    def sample(self, size: int, seed: int = 0) -> "Groups":
        if size >= self.rows.n_rows:
            return self
        values = {"groups": self.rows, "n_groups": self.rows.n_rows, "size": size, "seed": seed}
        return replace(self, rows=engine.table("search/sampled_groups", **values))


@dataclass(frozen=True)
class Problem:
    plan: Plan
    per: str
    probes: Groups
    """The attacked records. Their rows also hold `true_score`, NULL where the true pair is no candidate."""
    pool: Groups
    """Their candidates."""

    @property
    def attacked_side(self) -> Side:
        return self.plan.linkage.sides(self.per)[0]

    @property
    def pool_side(self) -> Side:
        return self.plan.linkage.sides(self.per)[1]

    @property
    def n_distinct_pairs(self) -> int:
        """The size of a full scan, blocking aside."""
        return self.probes.rows.n_rows * self.pool.rows.n_rows

    def scoring(self, attacked: str = "attacked") -> dict[str, str]:
        """The template values that score a pair: `distance`, and the `joins` that it reads."""
        is_few = 8 * self.pool.rows.n_rows < self.pool.n_records
        return _scoring(self.plan, self.per, attacked, self.pool.rows if is_few else None)

    def probes_per_slice(self, pairs: float) -> float:
        """For a scan of about that many pairs a slice. Every slice's query is held in memory, so they are limited."""
        return max(pairs / self.pool.rows.n_rows, self.probes.rows.n_rows / _MOST_SLICES)

    def pairs(self, size: float | None = None) -> list[str]:
        """Queries that between them list every candidate pair, about `size` each; see sql/search/pairs.sql."""
        size = size or PAIRS_PER_SLICE
        values: dict[str, Any] = {"probes": self.probes.rows, "pool": self.pool.rows, **self.scoring()}
        blocks = self.plan.linkage.blocks
        if blocks is None:
            slices = engine.ranges(self.probes.rows.n_rows, self.probes_per_slice(size))
            return [engine.render("search/pairs", **values, **piece) for piece in slices]
        values |= _scoring(self.plan, self.per, "attacked", pairs="links", probe="probe", candidate="candidate")
        values |= {"probe_blocks": getattr(blocks, self.per), "pool_blocks": getattr(blocks, self.pool_side.name)}
        slices = engine.rows("search/blocked_slices", **values, size=size) or engine.ranges(0, 1)
        return [engine.render("search/blocked_pairs", **values, **s, overlapping=blocks.overlapping) for s in slices]

    def all_pairs(self) -> str:
        """The same as one query."""
        return self.pairs(size=2**62)[0]

    @cached_property
    def census(self) -> dict[str, int]:
        """`n_pairs`, and `n_candidates`: the pool's records that are in any pair."""
        if not self.plan.linkage.blocks:
            return {"n_pairs": self.probes.n_records * self.pool.n_records, "n_candidates": self.pool.n_records}
        counts = engine.gather("search/pair_counts", [{"pairs": q} for q in self.pairs()], doing="Counting pairs")
        return engine.row("search/pair_total", counts=counts)

    @cached_property
    def pilot(self) -> dict[str, float]:
        """The `scale` and `spread` of the scores, from a fixed sample of the pairs."""
        pool = self.pool if self.plan.linkage.blocks else self.pool.sample(_PILOT_SIZE, seed=1)
        sample = replace(self, probes=self.probes.sample(_PILOT_SIZE), pool=pool)
        with engine.serial():
            return engine.row("search/pilot", pairs=sample.all_pairs())


def pose(plan: Plan, per: str = "anon", *, only: Table | None = None, with_truth: bool = True) -> Problem:
    """Lay the plan out. `only` limits the attack to the records (`record`) that it lists; candidates are never cut."""
    linkage = plan.linkage
    attacked_side, pool_side = linkage.sides(per)
    attacked = _features(attacked_side, plan.features(per), only)
    pool = _features(pool_side, plan.features(pool_side.name), None)
    if with_truth:
        truth = linkage.truth
        if linkage.blocks:
            truth = engine.view("search/kept_truth", truth=truth, raw=linkage.blocks.raw, anon=linkage.blocks.anon)
        attacked = engine.table(
            "search/true_scores",
            featured=attacked,
            pool=pool,
            truth=truth,
            per=per,
            other=pool_side.name,
            **_scoring(
                plan,
                per,
                "attacked",
                pairs=str(truth),
                probe=f"{per}_record",
                candidate=f"{pool_side.name}_record",
                one_each=True,
            ),
        )
    else:
        attacked = engine.view("search/no_true_scores", featured=attacked)
    # Blocks belong to records, so records under blocking stay apart.
    may_merge = not linkage.blocks and attacked_side.n_records * pool_side.n_records > GROUP_ABOVE_PAIRS
    return Problem(
        plan,
        per,
        probes=_grouped(attacked, [*map(str, plan.features(per)), "true_score"], may_merge),
        pool=_grouped(pool, [*map(str, plan.features(pool_side.name))], may_merge),
    )


def _scoring(plan: Plan, per: str, attacked: str, sample: Table | None = None, **listed: Any) -> dict[str, str]:
    """Where the query scores only a `sample` or `listed` pairs, an overlap need not find all that its records share."""
    clauses = [
        (join.clause_among(per, attacked, **listed) if listed else join.clause(per, attacked, sample))
        if isinstance(join, Overlap)
        else join.clause(per, attacked)
        for join in plan.joins
    ]
    return {"distance": plan.distance, "joins": "\n".join(clauses)}


def _features(side: Side, features: list[Feature], only: Table | None) -> Table:
    by_table: dict[Table, dict[str, str]] = {side.records: {}}
    for feature in features:
        by_table.setdefault(feature.table, {})[str(feature)] = feature.value
    if len(by_table) == 1 and only is None:
        result = engine.view("search/own_features", records=side.records, features=by_table[side.records])
        result.n_rows = side.n_records
        return result
    return engine.table("search/joined_features", tables=by_table, only=only or side.records)


def _grouped(records: Table, keys: list[str], may_merge: bool) -> Groups:
    n_records = records.n_rows
    if may_merge and keys:
        every = 1 + n_records // _COUNTED_ROWS
        distinct = engine.row("search/distinct_rows", records=records, keys=keys, every=every)["n"]
        if distinct < _WORTH_GROUPING * n_records:
            members = engine.table("search/members", records=records, keys=keys)
            return Groups(engine.table("search/merged_groups", records=records, members=members), members, n_records)
    rows = engine.view("search/lone_groups", records=records)
    rows.n_rows = n_records
    return Groups(rows, engine.view("search/lone_members", records=records), n_records)
