"""Chooses how to find each record's nearest candidates. Every strategy gives the scan's answers."""

from reid_sql import engine
from reid_sql.search import parts, scan, sparse, tree
from reid_sql.search.goal import Goal, Near
from reid_sql.search.problem import Problem

EXACT_UP_TO_PAIRS = 25_000_000


def find_near(problem: Problem, goal: Goal, *, exact: bool) -> Near:
    """With `exact`, every candidate is accounted for. Without, a large problem lists only what the goal needs."""
    if near := sparse.shared_only(problem, goal, exact=exact):
        return near
    if problem.plan.linkage.blocks:
        return _search(problem, goal, complete=True)
    complete = exact or problem.n_distinct_pairs <= EXACT_UP_TO_PAIRS
    if (size := parts.largest_part(problem, goal, complete=complete)) < problem.pool.rows.n_rows:
        return parts.in_parts(problem, goal, size, lambda part: _search(part, goal, complete), complete=complete)
    return _search(problem, goal, complete)


def _search(problem: Problem, goal: Goal, complete: bool) -> Near:
    if complete:
        engine.note("strategy: scan every candidate pair")
        return scan.everything(problem)
    if near := tree.pruned(problem, goal):
        return near
    engine.note("strategy: bounded scan, as the score promises nothing to prune by")
    return scan.bounded(problem, scan.bounds_from_sample(problem, goal))
