"""Chooses subsets of each trace, and counts the people who share each one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from reid_sql import engine
from reid_sql.engine import Table
from reid_sql.errors import ArgumentError
from reid_sql.traces.population import Population, by_events, whole_type

_BENCH = 63  # seats to a BIGINT; DuckDB counts the bits of an unsigned one slowly
_CHAINS_IN_A_SLICE = 100_000
_VISITOR_ROWS_IN_A_PART = 1_000_000
_BUSY_BENCHES = 50
_MOST_KNOWN_POINTS = 100  # each takes a join
_MOST_SUBSETS_OF_A_PERSON = 2**30


@dataclass(frozen=True)
class Subsets:
    plan: pd.DataFrame
    """A row for each length of trace and each k: `n_people`, `n_known`, `n_subsets` and `exhaustive`."""
    plan_table: Table
    table: Table
    """A row for each subset: `seat`, `trace_length`, `n_known` and `set_size`."""
    n_points: int


def try_subsets(population: Population, ks: Sequence[int], n_samples: int) -> Subsets:
    traces = population.traces
    plan = _plan(traces, ks, n_samples)
    plan_table = engine.from_frame(plan, "plan")
    # Two steps at least, so that the queries have one shape.
    steps = list(range(1, max(2, plan["n_known"].max()) + 1))
    most_chains = (plan["n_people"] * plan["n_subsets"]).groupby(plan["k"]).sum().max()
    seats = engine.ranges(traces.n_rows, traces.n_rows * _CHAINS_IN_A_SLICE / most_chains)
    patterns = engine.table("traces/patterns", plan=plan_table)
    chains = engine.gather(
        "traces/chains", seats, doing="Choosing points", traces=traces, plan=plan_table, patterns=patterns, steps=steps
    )
    return Subsets(plan, plan_table, *_count(population, chains, steps))


def _count(population: Population, chains: Table, steps: list[int]) -> tuple[Table, int]:
    """The subsets with their anonymity sets, and the number of points."""
    traces, is_whole = population.traces, population.people.are_all_sampled
    benches = math.ceil(traces.n_rows / _BENCH)
    visitors = engine.gather(
        "traces/visitors",
        by_events(benches, population.n_events),
        doing="Indexing visitors",
        traces=traces,
        bench_size=_BENCH,
        wanted=None if is_whole else engine.table("traces/sampled_points", traces=traces),
    )
    crowds = engine.table("traces/crowds", visitors=visitors)
    busy_points = engine.table("traces/busy_points", crowds=crowds, threshold=_BUSY_BENCHES)
    tiles = _tiles(chains, crowds, steps, traces.n_rows, benches)
    with engine.joins_as_written():
        companions = engine.gather(
            "traces/companions",
            tiles,
            doing="Counting anonymity sets",
            chains=chains,
            visitors=visitors,
            busy_points=busy_points,
            key_type=whole_type(population.point_bound * benches),
            bench_size=_BENCH,
            steps=steps,
        )
    subsets = engine.view("traces/subsets", chains=chains, crowds=crowds, companions=companions, steps=steps)
    return subsets, crowds.n_rows if is_whole else engine.row("traces/count_points", traces=traces)["n_points"]


def _tiles(chains: Table, crowds: Table, steps: list[int], n_seats: int, benches: int) -> list[dict[str, int]]:
    """Some seats' chains against one part of the population, with about as many chains as rows of visitors to load."""

    def cut(size: int) -> tuple[list[dict[str, int]], int]:
        seats = engine.ranges(n_seats, n_seats * size / chains.n_rows)
        demand = engine.row("traces/demand", crowds=crowds, chains=chains, steps=steps, **seats[len(seats) // 2])
        return seats, max(demand["n_rows"], 1)

    seats, demand = cut(_CHAINS_IN_A_SLICE)
    if demand > 3 * _CHAINS_IN_A_SLICE:
        seats, demand = cut(min(demand, _VISITOR_ROWS_IN_A_PART))
    parts = engine.ranges(benches, benches * _VISITOR_ROWS_IN_A_PART / demand)
    return [{**some, "first_bench": part["start"], "stop_bench": part["stop"]} for some in seats for part in parts]


def _plan(traces: Table, ks: Sequence[int], n_samples: int) -> pd.DataFrame:
    rows = []
    for length in engine.rows("traces/trace_lengths", traces=traces):
        for k in ks:
            if _MOST_KNOWN_POINTS < k <= length["trace_length"]:
                raise ArgumentError(f"k must be at most {_MOST_KNOWN_POINTS}, not {k:,}.")
            n_known = min(k, length["trace_length"], _MOST_KNOWN_POINTS)
            possible = math.comb(length["trace_length"], n_known)
            if min(possible, n_samples) > _MOST_SUBSETS_OF_A_PERSON:
                raise ArgumentError(f"At k = {k} that is over a billion subsets of one trace. Lower n_samples.")
            choice = {"n_known": n_known, "n_subsets": min(possible, n_samples), "exhaustive": possible <= n_samples}
            rows.append({**length, "k": k, **choice})
    return pd.DataFrame(rows).astype({"trace_length": "int32", "n_known": "int32"})
