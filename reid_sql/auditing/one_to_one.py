"""The attacker who knows that nobody appears twice. Each way gives standings by the number of guesses."""

from collections.abc import Callable
from functools import partial

import numpy as np

from reid_sql import engine
from reid_sql.auditing.case import Case
from reid_sql.auditing.shortlist import Shortlists
from reid_sql.engine import Table
from reid_sql.learned.shapes import Floats, Integers
from reid_sql.pairing.linkage import Linkage
from reid_sql.search.problem import pose

_ROUNDS = 40
_UNCLAIMED = 1e-3
_TINY = 1e-30


def balanced(case: Case, shortlists: Shortlists) -> Callable[[int], Table]:
    """Each record's likeliest partner over all matchings. That finds more people than the one likeliest matching."""
    edges = engine.frame("auditing/edges", shortlists=shortlists.rows, length=shortlists.length)
    anon, raw = (edges[name].to_numpy(np.intp) for name in ("record", "candidate"))
    scores = edges["score"].to_numpy()
    if shortlists.is_distance:
        # A distance lacks a ratio's constant. Take a usual best candidate to be as good as a sure match.
        scores = scores - np.median(scores[np.searchsorted(anon, anon)]) - np.log(case.linkage.raw.n_records)
    edges["score"] = -np.log(_beliefs(anon, raw, scores, case.linkage))
    rows = engine.view("auditing/rescored", edges=engine.from_frame(edges), truth=case.linkage.truth)
    return partial(Shortlists(rows, shortlists.length, is_distance=False).standings, case.linkage.truth)


def assigned(case: Case, shortlists: Shortlists, alone: Callable[[int], Table], seed: int) -> Callable[[int], Table]:
    """The matching with the least total score. Later guesses are those that the record gets `alone`."""
    from reid_sql.evaluation.one_to_one import assign

    (only,) = shortlists.rounds
    values = {
        "choices": assign(pose(only.plan, with_truth=False), seed).choices,
        "rows": case.released_rows(),
        "shortlists": shortlists.rows,
        "truth": case.linkage.truth,
    }
    return lambda depth: engine.table("auditing/assigned_standings", **values, standings=alone(depth))


def _beliefs(anon: Integers, raw: Integers, scores: Floats, linkage: Linkage) -> Floats:
    """Each pair's chance, up to a factor per released record, by belief propagation (Bayati, Shah and Sharma 2008).

    `scores` are minus the log likelihood ratios, by released record and then from best to worst.
    """
    best = scores[np.searchsorted(anon, anon)]
    ratios = np.exp(best - scores) + _TINY
    n_true = linkage.truth.n_rows
    odds_of_absence = (linkage.anon.n_records - n_true + 0.01) * (linkage.raw.n_records - n_true + 1) / n_true
    absent = odds_of_absence / _UNCLAIMED * np.exp(np.minimum(best, 50))
    freedom = np.ones_like(ratios)
    for _ in range(_ROUNDS):
        beliefs = ratios * freedom
        claims = ratios / (np.bincount(anon, beliefs)[anon] * (1 + 1e-9) - beliefs + absent)
        rival_claims = np.maximum(np.bincount(raw, claims)[raw] - claims, 0)
        freedom = np.sqrt(freedom / (rival_claims + _UNCLAIMED))
    return ratios * freedom
