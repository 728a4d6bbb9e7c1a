"""The sd of each probe's scores, from a few weighted candidates that stand for all of them."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from reid_sql import engine
from reid_sql.engine import Table
from reid_sql.search.problem import Problem

_REFERENCE_SIZE = 32_000
_MENU_SIZE = 600
_PLAIN_SIZE = 4000
_SCOUTS = 256
_REFINED = 700
_MANY_PROBES = 200_000
# Past this, and for any matrix product, BLAS starts threads that cost more than they save.
_MOST_CHOSEN = 96
# Root mean square of the relative error in the sd, on scouts that the fit has not seen.
_GOOD_ERROR, _WORST_ERROR = 0.007, 0.025


@dataclass(frozen=True)
class Spread:
    rough: Table
    """`probe` and `sd`."""
    reference: Problem
    """All the probes against the large sample."""

    def refined(self, summary: Table) -> Table | None:
        """As `rough`, with the large sample for the most confident records, if that can move the curve.

        At the top of the precision-recall curve a single swap shows.
        """
        boldest = engine.table("search/spread/boldest", summary=summary, size=_REFINED)
        if not boldest.n_rows:
            return None
        refined = _spread(replace(self.reference, probes=self.reference.probes.only(boldest)))
        return engine.view("search/spread/refined", rough=self.rough, refined=refined)


def sampled_spread(problem: Problem) -> Spread:
    """Some scouts get their mean and sd from a large sample. Candidates are then chosen and weighted so as to give the
    same figures, and serve all probes. Where no few will do, a plain sample serves.
    """
    scouting = replace(problem, probes=problem.probes.sample(_SCOUTS))
    reference = _weighted_sample(scouting, _REFERENCE_SIZE)
    menu = _weighted_sample(reference, _MENU_SIZE)
    with engine.serial():
        moments = _spread(reference).df().set_index("probe").query("sd > 0").sort_index()
        scores = engine.frame("search/spread/bare_scores", pairs=menu.all_pairs())
    matrix = scores.pivot(index="probe", columns="candidate", values="score").loc[moments.index]
    weights = _fit(matrix.sub(moments["mean"], axis=0).div(moments["sd"], axis=0).to_numpy(), _good_error(problem))
    if weights is None:
        chosen = _weighted_sample(reference, _PLAIN_SIZE).pool.rows
    else:
        listed = engine.from_frame(pd.DataFrame({"leader": matrix.columns, "n": weights})[weights > 0])
        chosen = engine.table("search/spread/reweighted", pool=menu.pool.rows, weights=listed)
    engine.note(f"the sd of each record's scores comes from {chosen.n_rows:,} weighted candidates")
    return Spread(_spread(_against(problem, chosen)), _against(problem, reference.pool.rows))


def _against(problem: Problem, candidates: Table) -> Problem:
    return replace(problem, pool=replace(problem.pool, rows=candidates))


def _weighted_sample(problem: Problem, size: int) -> Problem:
    pool = problem.pool.rows
    if pool.n_rows <= size:
        return problem
    pairs = replace(problem, probes=problem.probes.sample(1)).all_pairs()
    with engine.serial():
        return _against(problem, engine.table("search/spread/weighted_sample", pairs=pairs, pool=pool, size=size))


def _spread(problem: Problem) -> Table:
    slices = [{"pairs": query} for query in problem.pairs(size=4_000_000)]
    return engine.gather(
        "search/spread/moments", slices, doing="Sampling the spread", n_candidates=problem.pool.n_records
    )


def _good_error(problem: Problem) -> float:
    """Among more records, the same errors move the precision-recall curve less."""
    return _GOOD_ERROR * (2 if problem.probes.rows.n_rows > _MANY_PROBES else 1)


def _fit(standardized: np.ndarray, good_error: float) -> np.ndarray | None:
    """Few, positive weights for the columns, under which each row has mean 0 and variance 1."""
    held_out, fitted = standardized[::4], np.delete(standardized, np.s_[::4], axis=0)
    if len(held_out) < 16 or not np.isfinite(standardized).all():
        return None
    # The last equation, heavily weighted, makes the weights add up to 1.
    system = np.vstack([fitted, fitted**2 / 2, np.full(fitted.shape[1], 30.0)])
    wanted = np.concatenate([np.zeros(len(fitted)), np.full(len(fitted), 0.5), [30.0]])
    lengths = np.linalg.norm(system, axis=0)
    system /= lengths
    pull, overlaps = np.einsum("i,ij->j", wanted, system), np.zeros((system.shape[1], system.shape[1]))
    weights, chosen = np.zeros(len(pull)), np.zeros(len(pull), bool)
    best: tuple[float, np.ndarray | None] = (_WORST_ERROR, None)
    for _ in range(_MOST_CHOSEN):
        unmet = pull - np.einsum("i,ij->j", weights[chosen], overlaps[chosen])
        column = int(np.argmax(np.where(chosen, -np.inf, unmet)))
        chosen[column], overlaps[column] = True, np.einsum("i,ij->j", system[:, column], system)
        while True:
            weights[:] = 0
            square = overlaps[np.ix_(chosen, chosen)] + 1e-12 * np.eye(chosen.sum())
            weights[chosen] = np.linalg.solve(square, pull[chosen])
            if weights.min() >= 0:
                break
            chosen[np.argmin(weights)] = False
        shares = weights / lengths / (weights / lengths).sum()
        seen = held_out[:, chosen]
        variance = (seen**2 * shares[chosen]).sum(1) - (seen * shares[chosen]).sum(1) ** 2
        error = float(np.sqrt(np.mean((np.sqrt(variance.clip(0)) - 1) ** 2)))
        best = min(best, (error, shares), key=lambda fit: fit[0])
        if error < good_error:
            break
    return best[1]
