"""The sd of each probe's scores, from a weighted sample of the candidates."""

from dataclasses import replace

from reid_sql import engine
from reid_sql.engine import Table
from reid_sql.search.problem import Problem

_PAIRS = 12_000_000
_FEWEST, _MOST = 48, 4096
_SCOUTS = 8


def sampled_spread(problem: Problem) -> Table:
    """`probe` and `sd`.

    A few scouts are scored against every candidate. Outliers, which carry most of a heavy-tailed variance, then enter
    the sample for certain, and the other candidates evenly along the order of their mean score.
    """
    size = min(max(_PAIRS // problem.probes.rows.n_rows, _FEWEST), _MOST)
    scouting = replace(problem, probes=problem.probes.sample(_SCOUTS))
    with engine.serial():
        sample = engine.table("search/spread_sample", pairs=scouting.all_pairs(), pool=problem.pool.rows, size=size)
    sampled = replace(problem, pool=replace(problem.pool, rows=sample))
    slices = [{"pairs": query} for query in sampled.pairs(size=2_000_000)]
    return engine.gather("search/spread", slices, doing="Sampling the spread", n_candidates=problem.pool.n_records)
