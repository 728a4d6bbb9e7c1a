"""Searches a pool that is too large for one worker a part at a time, and merges what each part says of a probe."""

from collections.abc import Callable
from dataclasses import replace

from reid_sql import engine
from reid_sql.engine import Table
from reid_sql.search.goal import Goal, Near
from reid_sql.search.problem import PAIRS_PER_SLICE, Groups, Problem

MOST_IN_A_COMPLETE_PART = 4_000_000
_BYTES_PER_VALUE = 24  # 8, and the tree's copy, and a join's


def largest_part(problem: Problem, goal: Goal, *, complete: bool) -> float:
    """A complete search adds up scores, so the data alone must decide its parts. Any other only compares them."""
    if complete:
        return problem.pool.rows.n_rows if goal.named else MOST_IN_A_COMPLETE_PART
    return engine.room_on_a_worker() / (_BYTES_PER_VALUE * len(problem.pool.rows.types))


def in_parts(problem: Problem, goal: Goal, size: float, search: Callable[[Problem], Near], *, complete: bool) -> Near:
    pieces = engine.ranges(problem.pool.rows.n_rows, size)
    engine.note(f"the candidates are searched in {len(pieces)} parts")
    summaries = [
        search(replace(problem, pool=_part(problem.pool, piece))).gather(
            "search/parts/summary",
            doing=f"Scoring part {number} of {len(pieces)}",
            number=number,
            ties=goal.ties,
            named=goal.named,
            complete=complete,
            **goal.bounding,
        )
        for number, piece in enumerate(pieces, 1)
    ]
    found = engine.table("search/parts/united", summaries=summaries)
    n_records = problem.attacked_side.n_records
    slices = engine.ranges(n_records, n_records * PAIRS_PER_SLICE / max(found.n_rows, 1))
    queries = [engine.render("search/parts/merged", found=found, complete=complete, **piece) for piece in slices]
    return Near(queries, complete=complete, spread=_spread(found) if complete else None)


def _part(pool: Groups, piece: dict[str, int]) -> Groups:
    rows = engine.table("search/parts/pool", pool=pool.rows, **piece)
    return replace(pool, rows=rows, n_records=engine.row("search/parts/size", pool=rows)["n"])


def _spread(found: Table) -> Table:
    with engine.serial():
        return engine.table("search/parts/spread", found=found)
