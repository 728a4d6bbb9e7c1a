"""Rescores the shortlists of an attacker who knows that nobody appears twice."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from reid_sql import engine
from reid_sql.auditing.shortlist import Shortlists
from reid_sql.learned.shapes import Floats, Integers
from reid_sql.pairing.linkage import Linkage

_ROUNDS = 40
_UNCLAIMED = 1e-3
_TINY = 1e-30


@dataclass(frozen=True)
class _Edges:
    """Shortlisted pairs, by released record and then from best to worst. Lower scores are closer."""

    anon: Integers
    raw: Integers
    score: Floats

    def lowest(self, values: Floats) -> Floats:
        """For each edge, the lowest value among its released record's edges."""
        starts = np.flatnonzero(np.diff(self.anon, prepend=-1))
        return np.repeat(np.minimum.reduceat(values, starts), np.diff(starts, append=len(values)))


def rescore(shortlists: Shortlists, linkage: Linkage, method: str, seed: int) -> Shortlists:
    listed = engine.frame("auditing/edges", shortlists=shortlists.rows, length=shortlists.length)
    edges = _Edges(
        listed["record"].to_numpy(np.intp), listed["candidate"].to_numpy(np.intp), listed["score"].to_numpy()
    )
    scores = _balanced(edges, linkage) if method == "balance" else _assigned(edges, linkage, seed)
    rescored = engine.from_frame(pd.DataFrame({"record": edges.anon, "candidate": edges.raw, "score": scores}))
    rows = engine.view("auditing/rescored", edges=rescored, truth=linkage.truth)
    return Shortlists(rows, shortlists.length, is_distance=shortlists.is_distance and method == "assign")


def _balanced(edges: _Edges, linkage: Linkage) -> Floats:
    """Minus the log of each pair's chance over all one-to-one matchings, by belief propagation (Bayati et al. 2008).

    Taking each record's likeliest partner finds more people than the single likeliest matching does.
    """
    best = edges.lowest(edges.score)
    ratios = np.exp(best - edges.score) + _TINY
    n_true = linkage.truth.n_rows
    odds_of_absence = (linkage.anon.n_records - n_true + 0.01) * (linkage.raw.n_records - n_true + 1) / n_true
    absent = odds_of_absence / _UNCLAIMED * np.exp(np.minimum(best, 50))
    freedom = np.ones_like(ratios)
    for _ in range(_ROUNDS):
        beliefs = ratios * freedom
        totals = np.bincount(edges.anon, beliefs)[edges.anon]
        claims = ratios / (totals * (1 + 1e-9) - beliefs + absent)
        rival_claims = np.maximum(np.bincount(edges.raw, claims)[edges.raw] - claims, 0)
        freedom = np.sqrt(freedom / (rival_claims + _UNCLAIMED))
    return -np.log(ratios * freedom)


def _assigned(edges: _Edges, linkage: Linkage, seed: int) -> Floats:
    """The scores, with each record's partner in the cheapest assignment moved to the head of its list."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    n_anon, n_raw = linkage.anon.n_records, linkage.raw.n_records
    best = edges.lowest(edges.score)
    excess = edges.score - best
    # Whole numbers keep the solver from cycling on rounding errors, and a shuffle keeps ids out of its ties.
    unit = float(np.median(excess[excess > 0])) / 1e4 if excess.any() else 1
    costs = np.minimum(np.rint(excess / unit), 1e9) + 1
    left_over = 2 * np.maximum.reduceat(costs, np.flatnonzero(np.diff(edges.anon, prepend=-1))) + 1
    draws = np.random.default_rng(seed)
    rows, columns = draws.permutation(n_anon), draws.permutation(n_raw)
    places = np.concatenate([rows[edges.anon], rows]), np.concatenate([columns[edges.raw], n_raw + rows])
    graph = csr_array((np.concatenate([costs, left_over]), places), shape=(n_anon, n_raw + n_anon))
    partners = min_weight_full_bipartite_matching(graph)[1]
    chosen = partners[rows[edges.anon]] == columns[edges.raw]
    return np.where(chosen, best - 1e-6 * np.abs(best) - 1e-9, edges.score)
