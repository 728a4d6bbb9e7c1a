"""Hands the solver its candidates: all of them where they fit in memory, and else each record's nearest."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from reid_sql import engine
from reid_sql.engine import Table
from reid_sql.errors import DataError
from reid_sql.evaluation.assignment import Costs, Declining, solve_edges, solve_matrix
from reid_sql.search.goal import TOLERANCE
from reid_sql.search.nearest import nearest
from reid_sql.search.problem import Groups, Problem, pose

MOST_IN_MATRIX = 36_000_000
MOST_LISTED = 12_000_000
SHORTLISTED_PAIRS = 2_000_000
SHORTEST_LIST, LONGEST_LIST = 10, 30
MOST_ROUNDS = 12
SEARCHES_PER_ROUND = 50
_PAIRS_PER_FETCH = 2_000_000
_DEEPEST = 100_000


@dataclass(frozen=True)
class Assignment:
    choices: Table
    """`record` and `partner`, for the attacked records that were matched."""
    list_length: int | None
    """How many candidates a record had at first, if they were cut. The assignment may then not be the best."""
    n_given_up: int = 0
    """Records left over only because the rounds ran out."""


def assign(
    problem: Problem, seed: int, *, declining: Declining | None = None, tolerance: float = TOLERANCE
) -> Assignment:
    """Match the problem's records one to one: as many as can be, at the least total score, with ties drawn evenly.

    Where candidates must be cut, the records left over meet the candidates left over in further rounds.
    """
    declining, rng = declining or Declining(), np.random.default_rng(seed)
    matched = pd.DataFrame({"record": [], "partner": []}, dtype="int64")
    list_length = None
    for round_number in range(MOST_ROUNDS + 1):
        choices = engine.from_frame(matched, "choices")
        rest = _unmatched(problem, choices, int(rng.integers(2**31)))
        n_wanted = 0 if rest is None else min(rest.probes.n_records - declining.count, rest.pool.n_records)
        if rest is None or (round_number and n_wanted <= 0):
            return Assignment(choices, list_length)
        if round_number == MOST_ROUNDS:
            break
        length = None
        if not rest.plan.linkage.blocks and _fits_matrix(rest, declining):
            found = _by_matrix(rest, declining, tolerance, rng)
        else:
            if rest.census["n_pairs"] > MOST_LISTED:
                length = min(max(SHORTLISTED_PAIRS // rest.probes.n_records, SHORTEST_LIST), LONGEST_LIST)
            listed = _all_pairs(rest) if length is None else _shortlists(rest, length, tolerance, rng)
            found = _by_list(listed, declining, tolerance, rng, length and SEARCHES_PER_ROUND)
        matched, list_length = pd.concat([matched, found]), list_length or length
        if length is None:
            return Assignment(engine.from_frame(matched, "choices"), list_length)
    return Assignment(choices, list_length, n_wanted)


def _unmatched(problem: Problem, choices: Table, seed: int) -> Problem | None:
    """The records and candidates that are still free. It is posed anew so that the truth shapes no group."""
    waiting = engine.table(
        "evaluation/waiting", groups=problem.probes.rows, members=problem.probes.members, choices=choices
    )
    if not waiting.n_rows or choices.n_rows == problem.pool.n_records:
        return None
    fresh = pose(problem.plan, problem.per, only=waiting, with_truth=False)
    probes, pool = _reseated(fresh.probes, choices, "record", seed), _reseated(fresh.pool, choices, "partner", seed + 1)
    return replace(fresh, probes=probes, pool=pool)


def _reseated(groups: Groups, choices: Table, role: str, seed: int) -> Groups:
    members = engine.table("evaluation/free_members", members=groups.members, choices=choices, role=role, seed=seed)
    return Groups(engine.table("evaluation/free_groups", groups=groups.rows, members=members), members, members.n_rows)


def _fits_matrix(problem: Problem, declining: Declining) -> bool:
    height, width = problem.probes.n_records, problem.pool.n_records
    return height * max(width, declining.count) <= MOST_IN_MATRIX


def _by_matrix(problem: Problem, declining: Declining, tolerance: float, rng: np.random.Generator) -> pd.DataFrame:
    records, row_of, rows = _shuffled(problem.probes, rng)
    partners, column_of, columns = _shuffled(problem.pool, rng)
    scores = np.empty((problem.probes.rows.n_rows, problem.pool.rows.n_rows))
    for query in problem.pairs(_PAIRS_PER_FETCH):
        pairs = engine.frame("evaluation/group_scores", pairs=query)
        scores[row_of[pairs["probe"]], column_of[pairs["candidate"]]] = _finite(pairs["score"])
    if problem.probes.merged or problem.pool.merged:
        scores = scores[np.ix_(rows, columns)]
    chosen = solve_matrix(scores, declining, tolerance, rng)
    return pd.DataFrame({"record": records, "partner": partners[chosen]})[chosen >= 0]


def _shuffled(groups: Groups, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The records in a random order, each leader's number as first met in that order, and each record's group."""
    members = groups.members.df().sort_values("record").iloc[rng.permutation(groups.n_records)]
    group, leaders = pd.factorize(members["leader"])
    number_of = np.zeros(leaders.max() + 1, np.intp)
    number_of[leaders] = np.arange(len(leaders))
    return members["record"].to_numpy(), number_of, group


def _all_pairs(problem: Problem) -> Table:
    slices = [{"pairs": query} for query in problem.pairs()]
    members = {"probe_members": problem.probes.members, "pool_members": problem.pool.members}
    return engine.gather("evaluation/record_pairs", slices, doing="Listing the candidates", **members)


def _shortlists(problem: Problem, length: int, tolerance: float, rng: np.random.Generator) -> Table:
    # Equal records share their candidates, so a group needs a list that is as much longer as it is large.
    largest = engine.row("evaluation/largest_group", groups=problem.probes.rows)["n"]
    affordable = min(MOST_LISTED // problem.probes.rows.n_rows, _DEEPEST)
    depth = max(min(largest + length - 1, affordable), length)
    values = {"length": length, "seed": int(rng.integers(2**31)), "probes": problem.probes.rows}
    return nearest(problem, depth, "evaluation/shortlists", tolerance=tolerance, **values)


def _by_list(
    listed: Table, declining: Declining, tolerance: float, rng: np.random.Generator, most_searches: int | None = None
) -> pd.DataFrame:
    pairs = engine.frame("evaluation/in_pair_order", pairs=listed)
    if pairs.empty:
        return pairs[["record", "partner"]]
    (rows, records), (columns, partners) = pd.factorize(pairs["record"]), pd.factorize(pairs["partner"])
    chosen = solve_edges(rows, columns, _finite(pairs["score"]), declining, tolerance, rng, most_searches)
    return pd.DataFrame({"record": records, "partner": partners[chosen]})[chosen >= 0]


def _finite(scores: pd.Series) -> Costs:
    values = scores.to_numpy(float)
    if not np.isfinite(values).all():
        raise DataError("Some scores are NaN or infinite. Rescale or clean the scored columns.")
    return values
