"""The strategies that score every pair."""

from collections.abc import Iterable

from reid_sql import engine
from reid_sql.search.goal import Goal, Near
from reid_sql.search.problem import Problem

PAIRS_PER_SLICE = 32_000_000
_SAMPLED_SHARE = 1 / 32


def everything(problem: Problem) -> Near:
    return Near(problem.pairs(), complete=True)


def bounded(problem: Problem, bounds: Iterable[str]) -> Near:
    """Drop most pairs as soon as they are scored. Each of `bounds` is a query for a slice of probes and their reach."""
    values = {"pool": problem.pool.rows, "quick_floor": problem.plan.quick_floor, **problem.scoring()}
    return Near([engine.render("search/bounded_scan", bounds=query, **values) for query in bounds], complete=False)


def bounds_from_sample(problem: Problem, goal: Goal) -> list[str]:
    """The best few of a sample of the candidates bound the best few of all."""
    n_pool = problem.pool.rows.n_rows
    sample = problem.pool.sample(max(int(n_pool * _SAMPLED_SHARE), 4 * goal.n_lowest)).rows
    values = {"probes": problem.probes.rows, "sample": sample, **goal.bounding, **problem.scoring()}
    slices = engine.ranges(problem.probes.rows.n_rows, problem.probes_per_slice(PAIRS_PER_SLICE))
    return [engine.render("search/sample_bounds", **values, **piece) for piece in slices]
