"""The strategies that score every pair."""

from reid_sql import engine
from reid_sql.search.goal import Goal, Near
from reid_sql.search.problem import Problem

_PAIRS_PER_SLICE = 16_000_000
_SAMPLED_SHARE = 1 / 64


def everything(problem: Problem) -> Near:
    return Near(problem.pairs(), complete=True)


def bounded(problem: Problem, goal: Goal) -> Near:
    """The best few of a sample bound the best few of all, so most pairs can be dropped as soon as they are scored."""
    n_pool = problem.pool.rows.n_rows
    depth = max(goal.depth, 2)
    sample = problem.pool.sample(max(int(n_pool * _SAMPLED_SHARE), 4 * depth)).rows
    queries = [
        engine.render(
            "search/bounded_scan",
            probes=problem.probes.rows,
            pool=problem.pool.rows,
            sample=sample,
            depth=depth,
            reach=goal.reach("lowest[2]", f"lowest[{goal.depth}]"),
            **problem.scoring(),
            **piece,
        )
        for piece in engine.ranges(problem.probes.rows.n_rows, _PAIRS_PER_SLICE / n_pool)
    ]
    return Near(queries, complete=False, tables=(sample,))
