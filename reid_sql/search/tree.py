"""The pruned search: nested boxes around the candidates prove which of them need no scoring."""

from dataclasses import dataclass

from reid_sql import engine
from reid_sql.engine import Table
from reid_sql.search.goal import Goal, Near
from reid_sql.search.problem import Problem
from reid_sql.search.space import Space, span

LEAF_SIZE = 16
FAN_OUT = 12
MOST_TOP_BOXES = 256
WORTH_BELOW_SHARE = 0.04
"""A pair that is reached through the tree costs several times one that is scanned."""
_TRIAL_PROBES = 128
_PAIRS_PER_SLICE = 4_000_000
_FEWEST_SLICES = 4


@dataclass(frozen=True)
class _Tree:
    points: Table
    """The groups' rows in the curve's order, with their `code` on it and their leaf as `parent`."""
    levels: list[Table]
    """The boxes, leaves first; see sql/search/boxes.sql."""


def pruned(problem: Problem, goal: Goal) -> Near | None:
    """None when a trial on a few probes shows that a scan would be quicker."""
    space = span(problem)
    if space is None:
        return None
    n_pool, n_probes = problem.pool.rows.n_rows, problem.probes.rows.n_rows
    pool = _plant(problem.pool.rows, space, "pool", MOST_TOP_BOXES)
    depth = max(goal.depth, 2)
    # In more dimensions, neighbours along the curve are a poorer guess at the nearest.
    home_size = min(max(2 * depth, min(2 ** (len(space.dimensions) + 1), 256, n_pool // 64)), n_pool)

    def search(probes: _Tree, pairs_per_probe: float, trial: bool) -> tuple[list[str], Table]:
        homes = engine.table(
            "search/homes", probe_leaves=probes.levels[0], pool_leaves=pool.levels[0], size=home_size, n_pool=n_pool
        )
        per_slice = min(_PAIRS_PER_SLICE / pairs_per_probe, max(probes.points.n_rows / _FEWEST_SLICES, _TRIAL_PROBES))
        values = {
            "probes": probes.points,
            "homes": homes,
            "home_size": home_size,
            "pool": pool.points,
            "levels": pool.levels[::-1],
            "depth": depth,
            "reach": goal.reach("lowest[2]", f"lowest[{goal.depth}]"),
            "box_floor": space.floor(of_boxes=True),
            "floor": space.floor(of_boxes=False),
            "dimensions": space.dimensions,
            **problem.scoring(),
        }
        slices = engine.ranges(homes.n_rows, per_slice * homes.n_rows / probes.points.n_rows)
        return [engine.render("search/tree_search", trial=trial, **values, **piece) for piece in slices], homes

    trial = _plant(problem.probes.sample(_TRIAL_PROBES).rows, space, "probe", leaf_size=0)
    queries, _homes = search(trial, 1, True)
    found = engine.gather(
        "search/tree_trial", [{"near": query} for query in queries], doing="Trying the tree", pinned=True
    )
    reached = engine.row("search/trial_total", found=found)["n"] / trial.points.n_rows
    if reached > WORTH_BELOW_SHARE * n_pool:
        engine.note(f"a tree search would still score {reached / n_pool:.0%} of the pairs")
        return None
    engine.note(f"strategy: tree search on {len(space.dimensions)} axes, about {reached:,.0f} pairs a record")
    probes = _plant(problem.probes.rows, space, "probe")
    queries, homes = search(probes, reached + home_size, False)
    return Near(queries, complete=False, tables=(probes.points, homes, pool.points, *pool.levels), pinned=True)


def _plant(groups: Table, space: Space, role: str, most_top_boxes: int | None = None, leaf_size: int = -1) -> _Tree:
    features = [getattr(dimension, role) for dimension in space.dimensions]
    along_curve = engine.render("search/along_curve", groups=groups, dimensions=space.dimensions, features=features)
    points = engine.table("search/cut", items=f"({along_curve})", size=LEAF_SIZE if leaf_size < 0 else leaf_size)
    levels: list[Table] = []
    items, width = points, len(features)
    while True:
        boxes = engine.render("search/boxes", items=items, width=width, of_boxes=bool(levels))
        items = engine.table("search/cut", items=f"({boxes})", size=FAN_OUT)
        stalled = bool(levels) and items.n_rows == levels[-1].n_rows
        levels.append(items)
        if most_top_boxes is None or items.n_rows <= most_top_boxes or stalled:
            return _Tree(points, levels)
