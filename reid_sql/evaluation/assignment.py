"""Solves assignment problems. Rows and columns are numbered from 0, and a row that is left over gets column -1."""

import itertools
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import linear_sum_assignment
from scipy.sparse import csgraph

Indexes = NDArray[np.intp]
Costs = NDArray[np.float64]

_NOISE = 1e-12
_CHUNK = 1 << 20
_WORTH_A_MATRIX = 400


@dataclass(frozen=True)
class Declining:
    """Up to `count` rows may stay out although they could be matched, at `price` each."""

    count: int = 0
    price: float = 0.0


def solve_matrix(costs: Costs, declining: Declining, tolerance: float, rng: np.random.Generator) -> Indexes:
    """Each row's column. `costs` is used up, and the caller has put its rows and columns in a random order."""
    n_rows, n_columns = costs.shape
    price = _break_ties(costs.reshape(-1), declining.price, tolerance, rng)
    if declining.count > max(n_rows - n_columns, 0):
        costs = np.hstack([costs, np.full((n_rows, declining.count), price)])
    return _by_matrix(costs, n_columns)


def solve_edges(
    rows: Indexes,
    columns: Indexes,
    costs: Costs,
    declining: Declining,
    tolerance: float,
    rng: np.random.Generator,
    most_searches: int | None = None,
) -> Indexes:
    """Each row's column, among the listed (row, column, cost). The most rows are matched, at the least total cost.

    With `most_searches`, the rows that are still unplaced after that many searches are left over.
    """
    costs = costs.copy()
    price = _break_ties(costs, declining.price, tolerance, rng)
    # The solvers favour low numbers among equals, and numbers follow ids.
    row_order, column_order = rng.permutation(rows.max() + 1), rng.permutation(columns.max() + 1)
    edges = _Edges(row_order[rows], column_order[columns], costs, len(row_order), len(column_order), most_searches)
    chosen = (_with_declines(edges, declining.count, price) if declining.count else _by_parts(edges))[row_order]
    return np.where(chosen < 0, -1, np.argsort(column_order)[chosen])


def _break_ties(costs: Costs, price: float, tolerance: float, rng: np.random.Generator) -> float:
    """Add to each cost a random amount too small to do more than settle ties. The price then loses its own ties."""
    sample = np.abs(costs[:: len(costs) // 10_000 + 1])
    noise = _NOISE * (np.quantile(sample[sample > 0], 0.9) if sample.any() else np.abs(costs).max() or 1.0)
    tolerance = max(tolerance, _NOISE)
    for start in range(0, len(costs), _CHUNK):
        part = costs[start : start + _CHUNK]
        part += rng.random(len(part)) * np.maximum(tolerance * np.abs(part), noise)
    return price + 2 * max(tolerance * abs(price), noise)


def _by_matrix(costs: Costs, n_columns: int) -> Indexes:
    rows, columns = linear_sum_assignment(costs)
    chosen = np.full(len(costs), -1)
    chosen[rows] = np.where(columns < n_columns, columns, -1)
    return chosen


@dataclass(frozen=True)
class _Edges:
    rows: Indexes
    columns: Indexes
    costs: Costs
    n_rows: int
    n_columns: int
    most_searches: int | None

    def could_match_more(self, chosen: Indexes) -> bool:
        """Whether a row that is out can reach a free column, by way of rows that would each move on."""
        if (chosen >= 0).all():
            return False
        holder = np.full(self.n_columns, self.n_rows)  # all free columns are one node past the rows
        holder[chosen[chosen >= 0]] = np.flatnonzero(chosen >= 0)
        moves = _graph(self.rows, holder[self.columns], self.n_rows + 1)
        steps = csgraph.dijkstra(moves, indices=np.flatnonzero(chosen < 0), min_only=True, unweighted=True)
        return bool(np.isfinite(steps[-1]))

    def total(self, chosen: Indexes) -> float:
        return float(self.costs[chosen[self.rows] == self.columns].sum())


def _graph(sources: Indexes, targets: Indexes, size: int) -> sparse.csr_array:
    ends = sources.astype(np.int32), targets.astype(np.int32)
    return sparse.csr_array((np.ones(len(sources), bool), ends), shape=(size, size))


def _by_parts(edges: _Edges) -> Indexes:
    """A connected part in which every row lists every column, as a block does, is quicker to solve as a matrix."""
    graph = _graph(edges.rows, edges.n_rows + edges.columns, edges.n_rows + edges.n_columns)
    n_parts, part_of = csgraph.connected_components(graph, directed=False)
    part = part_of[edges.rows]
    heights, widths, counts = (np.bincount(p, minlength=n_parts) for p in (*np.split(part_of, [edges.n_rows]), part))
    is_full = (counts == heights * widths) & (counts >= _WORTH_A_MATRIX)
    rest = ~is_full[part]
    chosen = _most_matches(replace(edges, rows=edges.rows[rest], columns=edges.columns[rest], costs=edges.costs[rest]))
    full = np.flatnonzero(~rest)
    full = full[np.lexsort((edges.rows[full] * edges.n_columns + edges.columns[full], part[full]))]
    for listed, width in zip(np.split(full, np.cumsum(counts[is_full])), widths[is_full], strict=False):
        found = _by_matrix(edges.costs[listed].reshape(-1, width), width)
        chosen[edges.rows[listed[::width]]] = np.where(found < 0, -1, edges.columns[listed[found]])
    return chosen


def _most_matches(edges: _Edges) -> Indexes:
    """Staying out is made dearer until nobody more can be matched. A price that high at once would cost precision."""
    if not len(edges.costs):
        return np.full(edges.n_rows, -1)
    least, usual = edges.costs.min(), np.quantile(edges.costs, 0.9)
    margin = 1000 * ((usual - least) or (edges.costs.max() - least) or abs(least) or 1.0)
    chosen = _at_price(edges, least + margin)
    while edges.most_searches is None and edges.could_match_more(chosen):
        margin *= 1000
        chosen = _at_price(edges, least + margin)
    return chosen


def _with_declines(edges: _Edges, count: int, price: float) -> Indexes:
    """If more than `count` rows decline at the price, find the one at which just that many do.

    The least total cost is convex in the number matched, so the slope between two solutions leads to one between them.
    """
    few = _at_price(edges, price)
    if (n_out_of_few := np.count_nonzero(few < 0)) <= count:
        return few
    many = _by_parts(edges)
    while (n_out_of_many := np.count_nonzero(many < 0)) < count:
        between = _at_price(edges, (edges.total(many) - edges.total(few)) / (n_out_of_few - n_out_of_many))
        n_out = np.count_nonzero(between < 0)
        if not n_out_of_many < n_out < n_out_of_few:
            break
        if n_out > count:
            few, n_out_of_few = between, n_out
        else:
            many = between
    return many


def _at_price(edges: _Edges, price: float) -> Indexes:
    """The cheapest assignment when any row may stay out at `price`, by successive shortest paths.

    One Dijkstra search from all the free columns at once gives a tree for each, and every tree that holds a free row
    yields a path. A few dozen searches do, where SciPy's sparse solver takes time quadratic in the number of rows.
    """
    everyone = np.arange(edges.n_rows)
    n_columns = edges.n_columns + edges.n_rows  # each row has a column of its own, for staying out
    columns = np.concatenate([edges.columns, edges.n_columns + everyone])
    order = np.argsort(columns)
    rows, columns = np.concatenate([edges.rows, everyone])[order], columns[order]
    reduced = np.concatenate([edges.costs, np.full(edges.n_rows, price)])[order]
    cheapest = np.full(edges.n_rows, np.inf)
    np.minimum.at(cheapest, rows, reduced)
    reduced -= cheapest[rows]
    size = n_columns + edges.n_rows
    starts = np.searchsorted(columns, np.arange(size + 1)).astype(np.int32)
    # A matched row and its column are one node. A free row is a node past the columns.
    node_of, holder = (n_columns + everyone).astype(np.int32), np.full(n_columns, -1)
    for _ in itertools.islice(itertools.count(), edges.most_searches):
        if not (free := np.flatnonzero(node_of >= n_columns)).size:
            break
        targets = node_of[rows]
        distance, previous, root = csgraph.dijkstra(
            sparse.csr_array((reduced, targets, starts), shape=(size, size)),
            indices=np.flatnonzero(holder < 0),
            min_only=True,
            return_predecessors=True,
        )
        free = free[np.argsort(distance[node_of[free]], kind="stable")]
        np.minimum(distance, distance[node_of[free[-1]]], out=distance)
        reduced += distance[columns] - distance[targets]
        np.maximum(reduced, 0, out=reduced)
        moving = free[np.unique(root[node_of[free]], return_index=True)[1]]
        while moving.size:
            taken = previous[node_of[moving]]
            displaced = holder[taken]
            holder[taken], node_of[moving] = moving, taken
            moving = displaced[displaced >= 0]
    return np.where(node_of < edges.n_columns, node_of, -1).astype(np.intp)
