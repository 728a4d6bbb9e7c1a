"""Each attacked record's best few candidates."""

from dataclasses import replace
from typing import Any

from reid_sql import engine
from reid_sql.engine import Table
from reid_sql.search.goal import TOLERANCE, Goal
from reid_sql.search.problem import Problem
from reid_sql.search.strategies import find_near


def nearest(
    problem: Problem, depth: int, template: str = "search/nearest", *, tolerance: float = TOLERANCE, **values: Any
) -> Table:
    """`raw_record`, `anon_record` and `distance` of each attacked record's `depth` best candidates, and their ties.

    Another `template` can choose differently among the same rows, those of sql/search/best_few.sql.
    """
    goal = Goal.of(problem, depth, stop_at_truth=False, tolerance=tolerance)
    near = find_near(problem, goal, exact=False)
    few = [engine.render("search/best_few", near=query, depth=depth, ties=goal.ties) for query in near.queries]
    return replace(near, queries=few).gather(
        template,
        doing="Finding the nearest candidates",
        depth=depth,
        ties=goal.ties,
        probe_members=problem.probes.members,
        pool_members=problem.pool.members,
        per=problem.per,
        other=problem.pool_side.name,
        **values,
    )
