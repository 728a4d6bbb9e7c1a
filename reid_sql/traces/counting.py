"""Counts who else holds the points of each chain. A slice is some chains against one part of the population."""

import math

from reid_sql import engine
from reid_sql.engine import Table
from reid_sql.traces.population import Population, by_events, whole_type

CHAINS_IN_A_SLICE = 100_000
_BENCH = 63  # seats to a BIGINT; DuckDB counts the bits of an unsigned one slowly
_BUSY_BENCHES = 50
_VISITOR_ROWS_IN_A_PART = 1_000_000
_BITS_IN_A_PART = 2**29
_LONGEST_BIT_STRING = 2**16
_SHORTEST_BIT_STRING = 2**11
_DOING = "Counting anonymity sets"


def count_sets(population: Population, chains: Table, steps: list[int]) -> tuple[Table, int]:
    """The subsets with the sizes of their anonymity sets, and the number of distinct points."""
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
    # Each step holds a string for every point and two for every chain in flight, and none of these can spill.
    n_strings = (crowds.n_rows + 2 * 2048) * (len(steps) + 2)
    string_length = min(traces.n_rows, _LONGEST_BIT_STRING, _BITS_IN_A_PART // n_strings)
    if string_length >= _SHORTEST_BIT_STRING and _are_crowded(crowds, benches):
        engine.note("Most benches hold a visitor of a typical point, so whole strings of bits are compared.")
        companions = _by_bit_strings(traces, chains, steps, string_length)
    else:
        companions = _by_benches(population, chains, steps, visitors, crowds)
    subsets = engine.view("traces/subsets", chains=chains, crowds=crowds, companions=companions, steps=steps)
    return subsets, crowds.n_rows if is_whole else engine.row("traces/count_points", traces=traces)["n_points"]


def _are_crowded(crowds: Table, benches: int) -> bool:
    return engine.row("traces/spread", crowds=crowds)["n_benches"] > benches / 2


def _by_bit_strings(traces: Table, chains: Table, steps: list[int], string_length: int) -> Table:
    slices = [
        {**seats, "first_seat": part["start"], "stop_seat": part["stop"]}
        for seats in engine.ranges(traces.n_rows, traces.n_rows * CHAINS_IN_A_SLICE / chains.n_rows)
        for part in engine.ranges(traces.n_rows, string_length)
    ]
    with engine.joins_as_written():
        return engine.gather(
            "traces/companions_in_crowds", slices, doing=_DOING, chains=chains, traces=traces, steps=steps
        )


def _by_benches(population: Population, chains: Table, steps: list[int], visitors: Table, crowds: Table) -> Table:
    n_seats = population.traces.n_rows
    benches = math.ceil(n_seats / _BENCH)

    def cut(size: int) -> tuple[list[dict[str, int]], int]:
        ranges = engine.ranges(n_seats, n_seats * size / chains.n_rows)
        demand = engine.row("traces/demand", crowds=crowds, chains=chains, steps=steps, **ranges[len(ranges) // 2])
        return ranges, max(demand["n_rows"], 1)

    # Where people roam, a slice loads many rows of visitors, and should have about as many chains to use them on.
    ranges, demand = cut(CHAINS_IN_A_SLICE)
    if demand > 3 * CHAINS_IN_A_SLICE:
        ranges, demand = cut(min(demand, _VISITOR_ROWS_IN_A_PART))
    parts = engine.ranges(benches, benches * _VISITOR_ROWS_IN_A_PART / demand)
    busy_points = engine.table("traces/busy_points", crowds=crowds, threshold=_BUSY_BENCHES)
    with engine.joins_as_written():
        return engine.gather(
            "traces/companions",
            [{**seats, "first_bench": part["start"], "stop_bench": part["stop"]} for seats in ranges for part in parts],
            doing=_DOING,
            chains=chains,
            visitors=visitors,
            busy_points=busy_points,
            key_type=whole_type(population.point_bound * benches),
            bench_size=_BENCH,
            steps=steps,
        )
