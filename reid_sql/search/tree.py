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
# A pair that is reached through the boxes costs many times one that is scanned.
WORTH_BELOW_SHARE = 0.04
_TRIAL_PROBES = 64
_PAIRS_PER_SLICE = 3_000_000
_FEWEST_SLICES = 2


@dataclass(frozen=True)
class _Tree:
    points: Table
    """The groups' rows in the curve's order, with their `code` on it and their leaf as `parent`."""
    levels: list[Table]
    """The boxes, leaves first; see sql/search/boxes.sql."""


def pruned(problem: Problem, goal: Goal) -> Near | None:
    """None when the plan promises nothing, or a trial on a few probes shows that a scan would be quicker."""
    space = span(problem)
    if space is None:
        return None
    pool = _with_upper_levels(_plant(problem.pool.rows, space, "pool", LEAF_SIZE), space)
    trial = _plant(problem.probes.sample(_TRIAL_PROBES).rows, space, "probe", leaf_size=1)
    scored = _search(problem, goal, space, trial, pool, reached=None).gather(
        "search/tree_trial", doing="Trying the tree"
    )
    reached = int(scored.df()["n"].sum()) / trial.points.n_rows
    if (share := reached / pool.points.n_rows) > WORTH_BELOW_SHARE:
        engine.note(f"a tree search would still score {share:.0%} of the pairs")
        return None
    engine.note(f"strategy: tree search on {len(space.dimensions)} axes, scoring about {reached:,.0f} pairs a record")
    return _search(problem, goal, space, _plant(problem.probes.rows, space, "probe", LEAF_SIZE), pool, reached)


def _search(problem: Problem, goal: Goal, space: Space, probes: _Tree, pool: _Tree, reached: float | None) -> Near:
    """`reached` is how many pairs a probe scores. Without it this is a trial, which lists every pair that it scores."""
    n_probes, n_pool, depth = probes.points.n_rows, pool.points.n_rows, max(goal.depth, 2)
    # The further a probe has to look, the more it pays to spend on a tight bound first.
    guess = min(2 ** (len(space.dimensions) + 1), 256, n_pool // 64) if reached is None else int(min(reached / 4, 256))
    home_size = min(max(depth + 6, guess), n_pool)
    homes = engine.table(
        "search/homes", probe_leaves=probes.levels[0], pool_leaves=pool.levels[0], size=home_size, n_pool=n_pool
    )
    share = 1 if reached is None else min(_PAIRS_PER_SLICE / (reached + home_size) / n_probes, 1 / _FEWEST_SLICES)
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
        "trial": reached is None,
        **problem.scoring(),
    }
    slices = engine.ranges(homes.n_rows, share * homes.n_rows)
    queries = [engine.render("search/tree_search", **values, **piece) for piece in slices]
    return Near(queries, complete=False, tables=(probes.points, homes, pool.points, *pool.levels), pinned=True)


def _plant(groups: Table, space: Space, role: str, leaf_size: int) -> _Tree:
    features = [getattr(dimension, role) for dimension in space.dimensions]
    along_curve = engine.render("search/along_curve", groups=groups, dimensions=space.dimensions, features=features)
    points = engine.table("search/cut", items=along_curve, size=leaf_size)
    return _Tree(points, [_boxes(points, space, of_boxes=False)])


def _with_upper_levels(tree: _Tree, space: Space) -> _Tree:
    levels = list(tree.levels)
    while levels[-1].n_rows > MOST_TOP_BOXES:
        above = _boxes(levels[-1], space, of_boxes=True)
        if above.n_rows == levels[-1].n_rows:
            break
        levels.append(above)
    return _Tree(tree.points, levels)


def _boxes(items: Table, space: Space, *, of_boxes: bool) -> Table:
    boxes = engine.render("search/boxes", items=items, width=len(space.dimensions), of_boxes=of_boxes)
    return engine.table("search/cut", items=boxes, size=FAN_OUT)
