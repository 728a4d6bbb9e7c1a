"""The pruned search: nested boxes around the candidates prove which of them need no scoring."""

from collections.abc import Sequence
from dataclasses import dataclass

from reid_sql import engine
from reid_sql.engine import Table
from reid_sql.search import scan
from reid_sql.search.goal import Goal, Near
from reid_sql.search.problem import Problem
from reid_sql.search.space import Space, span

LEAF_SIZE = 12
FAN_OUT = 8
MOST_TOP_BOXES = 64
# A pair that is reached through the boxes costs many times one that is scanned.
WORTH_BELOW_SHARE = 0.04
_TRIAL_PROBES = 64
_LARGEST_HOME = 192
_PAIRS_PER_SLICE = 5_000_000
_FEWEST_SLICES = 2


@dataclass(frozen=True)
class _Tree:
    points: Table
    """The groups' rows in the curve's order, with their `code` on it and their leaf as `parent`."""
    levels: list[Table]
    """The boxes, leaves first; see sql/search/tree/boxes.sql."""


def pruned(problem: Problem, goal: Goal) -> Near | None:
    """None when the plan promises nothing. A trial on a few probes decides whether the boxes are worth going down."""
    space = span(problem)
    if space is None:
        return None
    pool, probes = engine.together(
        lambda: _with_upper_levels(_plant(problem.pool.rows, space, "pool", LEAF_SIZE), space),
        lambda: _plant(problem.probes.rows, space, "probe", LEAF_SIZE),
    )
    n_pool = pool.points.n_rows

    few = _plant(problem.probes.sample(_TRIAL_PROBES).rows, space, "probe", leaf_size=1)
    bounds = _bounds(problem, goal, few, pool, home_size=2 ** (len(space.dimensions) + 1), per_slice=_TRIAL_PROBES)
    scored = _descent(problem, space, few, pool, bounds, trial=True).gather("search/tree/trial", doing="Trying boxes")
    reached = int(scored.df()["n"].sum()) / few.points.n_rows

    # The further a probe has to look, the more it pays to spend on a tight bound first.
    home_size = int(reached / 4)
    if reached > WORTH_BELOW_SHARE * n_pool:
        engine.note(f"strategy: bounded scan, as a tree search would still score {reached / n_pool:.0%} of the pairs")
        per_slice = problem.probes_per_slice(scan.PAIRS_PER_SLICE)
        return scan.bounded(problem, _bounds(problem, goal, probes, pool, home_size, per_slice))
    engine.note(f"strategy: tree search on {len(space.dimensions)} axes, scoring about {reached:,.0f} pairs a record")
    per_slice = min(_PAIRS_PER_SLICE / (reached + goal.n_lowest), probes.points.n_rows / _FEWEST_SLICES)
    return _descent(problem, space, probes, pool, _bounds(problem, goal, probes, pool, home_size, per_slice))


def _bounds(problem: Problem, goal: Goal, probes: _Tree, pool: _Tree, home_size: int, per_slice: float) -> list[str]:
    """A query per slice of probes. About `home_size` candidates around a probe on the curve bound its reach."""
    n_pool, leaves = pool.points.n_rows, probes.levels[0]
    size = min(max(min(home_size, _LARGEST_HOME, n_pool // 64), goal.n_lowest + 6), n_pool)
    homes = engine.table("search/tree/homes", probe_leaves=leaves, pool_leaves=pool.levels[0], size=size, n_pool=n_pool)
    values = {"probes": probes.points, "homes": homes, "home_size": size, "pool": pool.points}
    slices = engine.ranges(leaves.n_rows, per_slice * leaves.n_rows / probes.points.n_rows)
    values |= {"truth": goal.truth, "ties": goal.ties, "depth": goal.depth, "n_lowest": goal.n_lowest}
    values |= {"reach": goal.reach("second_bound", "deepest_bound"), **problem.scoring()}
    return [engine.render("search/tree/home_bounds", **values, **piece) for piece in slices]


def _descent(
    problem: Problem, space: Space, probes: _Tree, pool: _Tree, bounds: list[str], trial: bool = False
) -> Near:
    values = {
        "probe_leaves": probes.levels[0],
        "pool": pool.points,
        "levels": pool.levels[::-1],
        "box_floor": space.floor(of_boxes=True),
        "floor": space.floor(of_boxes=False),
        "width": len(space.dimensions),
        "trial": trial,
        **problem.scoring(),
    }
    queries = [engine.render("search/tree/descent", bounds=query, **values) for query in bounds]
    return Near(queries, complete=False, pinned=True)


def _plant(groups: Table, space: Space, role: str, leaf_size: int) -> _Tree:
    along_curve = engine.render("search/tree/along_curve", groups=groups, dimensions=space.dimensions, role=role)
    points = engine.table("search/tree/cut", items=along_curve, size=leaf_size)
    return _Tree(points, [_boxes(points, [(str(getattr(d, role)),) * 2 for d in space.dimensions])])


def _with_upper_levels(tree: _Tree, space: Space) -> _Tree:
    levels = list(tree.levels)
    ends = [(f"mid_{i} - half_{i}", f"mid_{i} + half_{i}") for i in range(len(space.dimensions))]
    while levels[-1].n_rows > MOST_TOP_BOXES:
        above = _boxes(levels[-1], ends)
        if above.n_rows == levels[-1].n_rows:
            break
        levels.append(above)
    return _Tree(tree.points, levels)


def _boxes(items: Table, ends: Sequence[tuple[str, ...]]) -> Table:
    """`ends` are an item's low and high end on each axis."""
    boxes = engine.render("search/tree/boxes", contents=items, ends=ends)
    return engine.table("search/tree/cut", items=boxes, size=FAN_OUT)
