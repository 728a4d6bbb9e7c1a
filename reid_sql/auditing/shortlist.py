"""One pass over an attack's pairs, which keeps each record's best few candidates."""

from collections.abc import Sequence
from dataclasses import dataclass

from reid_sql import engine
from reid_sql.auditing.case import Round
from reid_sql.engine import Table
from reid_sql.search.goal import TOLERANCE, Goal, Near
from reid_sql.search.problem import Problem, pose
from reid_sql.search.sparse import Sparse
from reid_sql.search.strategies import EXACT_UP_TO_PAIRS, find_near
from reid_sql.search.summary import summarize

_PAIRS_PER_SLICE = 2_000_000
_ROUNDING_NOISE = 1e-12


@dataclass(frozen=True)
class Shortlists:
    rows: Table
    """See sql/auditing/shortlist.sql."""
    length: int
    is_distance: bool
    rounds: Sequence[Round] = ()
    """Where the lists were cut from, to go back to when a cut fell inside a tie."""

    @classmethod
    def of(cls, rounds: Sequence[Round], length: int, doing: str) -> "Shortlists":
        goal = Goal(length, stop_at_truth=False, tolerance=TOLERANCE, noise=_ROUNDING_NOISE)
        problems = [pose(each.plan, only=each.only, with_truth=False) for each in rounds]
        searches = [(problem, _search(problem, goal)) for problem in problems]
        slices = [
            {"near": query, "probe_members": problem.probes.members, "pool_members": problem.pool.members}
            for problem, near in searches
            for query in near.queries
        ]
        plan, pinned = rounds[0].plan, any(near.pinned for _, near in searches)
        rows = engine.gather(
            "auditing/shortlist", slices, doing=doing, pinned=pinned, length=length, truth=plan.linkage.truth
        )
        return cls(rows, length, plan.score_type == "distance", rounds)

    def standings(self, truth: Table, depth: int) -> Table:
        """Where each true pair stands, exactly so among the first `depth` guesses; see sql/auditing/standings.sql."""
        standings = engine.table(
            "auditing/standings",
            shortlists=self.rows,
            truth=truth,
            length=self.length,
            depth=depth,
            is_distance=self.is_distance,
            ties=Goal(depth, False, TOLERANCE, _ROUNDING_NOISE).ties,
        )
        summaries = []
        for each in self.rounds:
            undecided = engine.table("auditing/undecided", standings=standings, only=each.only)
            if undecided.n_rows:
                summaries.append(summarize(pose(each.plan, only=undecided), depth=depth).records)
        return engine.table("auditing/decided", standings=standings, summaries=summaries) if summaries else standings


def _search(problem: Problem, goal: Goal) -> Near:
    if problem.n_distinct_pairs <= EXACT_UP_TO_PAIRS and not Sparse.of(problem):
        # Shortlists are made as the pairs stream past, so slices can be larger than the search's own.
        return Near(problem.pairs(_PAIRS_PER_SLICE), complete=True)
    return find_near(problem, goal, exact=False)
