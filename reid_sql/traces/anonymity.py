"""Chooses subsets of each trace, and counts the people who share each one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from reid_sql import engine
from reid_sql.engine import Table
from reid_sql.errors import ArgumentError
from reid_sql.traces.events import Population, whole_type

_BENCH = 63  # seats to a BIGINT; DuckDB counts the bits of an unsigned one slowly
_EVENTS_IN_A_SLICE = 600_000
_MOST_EVENT_SLICES = 64  # each of them scans every event
_CHAINS_IN_A_SLICE = 100_000
_VISITOR_ROWS_IN_A_PART = 16_000_000
_BUSY_BENCHES = 50
_MOST_SUBSETS_OF_A_PERSON = 2**30


@dataclass(frozen=True)
class Subsets:
    plan: pd.DataFrame
    """A row for each length of trace and each k: `n_people`, `n_known`, `n_subsets` and `exhaustive`."""
    plan_table: Table
    table: Table
    """A row for each subset: `seat`, `trace_length`, `n_known` and `set_size`."""


def try_subsets(population: Population, ks: Sequence[int], n_samples: int, *, distinct: bool) -> Subsets:
    people, visits = population.people, population.visits
    sampled_events = visits.n_rows * population.n_sampled / people.n_rows
    traces = engine.gather(
        "traces/traces",
        engine.ranges(people.n_rows, people.n_rows / _event_slices(sampled_events)),
        doing="Listing traces",
        visits=visits,
        people=people,
        distinct=distinct,
    )
    plan = _plan(traces, ks, n_samples)
    plan_table = engine.from_frame(plan, "plan")
    # Two steps at least, so that the queries have one shape.
    steps = list(range(1, max(2, plan["n_known"].max()) + 1))
    most_chains = (plan["n_people"] * plan["n_subsets"]).groupby(plan["k"]).sum().max()
    seats = engine.ranges(people.n_rows, people.n_rows * _CHAINS_IN_A_SLICE / most_chains)
    chains = engine.gather(
        "traces/chains",
        seats,
        doing="Choosing points",
        traces=traces,
        plan=plan_table,
        patterns=engine.table("traces/patterns", plan=plan_table),
        steps=steps,
    )

    benches = math.ceil(people.n_rows / _BENCH)
    visitors = engine.gather(
        "traces/visitors",
        engine.ranges(benches, benches / _event_slices(visits.n_rows)),
        doing="Indexing visitors",
        visits=visits,
        bench_size=_BENCH,
        only_points_of=traces if population.n_sampled < people.n_rows else None,
    )
    crowds = engine.table("traces/crowds", visitors=visitors)
    busy_points = engine.table("traces/busy_points", crowds=crowds, threshold=_BUSY_BENCHES)
    parts = engine.ranges(benches, benches * _VISITOR_ROWS_IN_A_PART / visitors.n_rows)
    with engine.joins_as_written():
        companions = engine.gather(
            "traces/companions",
            [{**some, "first_bench": part["start"], "stop_bench": part["stop"]} for some in seats for part in parts],
            doing="Counting anonymity sets",
            chains=chains,
            visitors=visitors,
            busy_points=busy_points,
            key_type=whole_type(population.point_bound * benches),
            bench_size=_BENCH,
            steps=steps,
        )
    subsets = engine.view("traces/subsets", chains=chains, crowds=crowds, companions=companions, steps=steps)
    return Subsets(plan, plan_table, subsets)


def _event_slices(n_events: float) -> int:
    return min(math.ceil(n_events / _EVENTS_IN_A_SLICE), _MOST_EVENT_SLICES)


def _plan(traces: Table, ks: Sequence[int], n_samples: int) -> pd.DataFrame:
    rows = []
    for length in engine.rows("traces/trace_lengths", traces=traces):
        for k in ks:
            n_known = min(k, length["trace_length"])
            possible = math.comb(length["trace_length"], n_known)
            if min(possible, n_samples) > _MOST_SUBSETS_OF_A_PERSON:
                raise ArgumentError(f"At k = {k} that is over a billion subsets of one trace. Lower n_samples.")
            choice = {"n_known": n_known, "n_subsets": min(possible, n_samples), "exhaustive": possible <= n_samples}
            rows.append({**length, "k": k, **choice})
    return pd.DataFrame(rows).astype({"trace_length": "int32", "n_known": "int32"})
