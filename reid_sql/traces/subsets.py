"""Chooses the subsets of each trace that an attacker might know."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from reid_sql import engine
from reid_sql.engine import Table
from reid_sql.errors import ArgumentError
from reid_sql.traces.counting import CHAINS_IN_A_SLICE, count_sets
from reid_sql.traces.population import Population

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
    seats = engine.ranges(traces.n_rows, traces.n_rows * CHAINS_IN_A_SLICE / most_chains)
    patterns = engine.table("traces/patterns", plan=plan_table)
    chains = engine.gather(
        "traces/chains", seats, doing="Choosing points", traces=traces, plan=plan_table, patterns=patterns, steps=steps
    )
    return Subsets(plan, plan_table, *count_sets(population, chains, steps))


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
