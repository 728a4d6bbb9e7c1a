"""Scores as users hold them."""

from collections.abc import Callable, Hashable
from os import PathLike
from typing import Any

import pandas as pd

from reid_sql import engine, output
from reid_sql.engine import Table
from reid_sql.errors import ArgumentError
from reid_sql.pairing.fresh import Fresh
from reid_sql.pairing.linkage import Linkage
from reid_sql.pairing.pairs import Pairs, as_pairs
from reid_sql.pairing.terms import Plan, Term
from reid_sql.search.problem import Problem, pose

MOST_PAIRS_IN_MEMORY = 100_000_000


class Scores:
    """A description of one score for every candidate pair. No pair is scored until a figure is asked for."""

    def __init__(self, build: Callable[[bool], Plan], stamp: Callable[[], Hashable]) -> None:
        """`build` is told whether normalisations must be exact at any cost."""
        self._build, self.stamp = build, stamp
        self._plan = Fresh(lambda: build(False), stamp)

    @classmethod
    def of_term(cls, pairs: Pairs, build: Callable[[Linkage], Term], score_type: str = "distance") -> "Scores":
        as_pairs(pairs)
        return cls(lambda _: Plan.of(pairs.linkage, build(pairs.linkage), score_type), pairs.stamp)

    def plan(self, exact: bool = False) -> Plan:
        plan = self._plan.get()
        return self._build(True) if exact and plan.sampled else plan

    @property
    def score_type(self) -> str:
        """Either "distance" (lower is closer) or "similarity"."""
        return self.plan().score_type

    def df(self) -> pd.DataFrame:
        """`RAW_ROW_NUMBER`, `ANON_ROW_NUMBER` and `SCORE` of every candidate pair, by ANON id and then RAW id."""
        problem = pose(self.plan(), with_truth=False)
        if (count := problem.census["n_pairs"]) > MOST_PAIRS_IN_MEMORY:
            raise ArgumentError(
                f"{count:,} pairs are too many for .df(), which takes {MOST_PAIRS_IN_MEMORY:,}. "
                "Use .to_parquet(path) or top_k_candidates; reid_evaluate needs neither."
            )
        return engine.frame("scoring/in_id_order", listing=_listing(problem))

    def to_parquet(self, path: str | PathLike[str]) -> None:
        """Write the rows of `.df()`, in no fixed order, to a file that only its owner can read."""
        problem = pose(self.plan(), with_truth=False)
        with output.private_file(path) as draft:
            engine.execute("scoring/to_parquet", listing=_listing(problem), path=draft)

    def sql(self) -> str:
        """The query behind `.df()`. It names tables in the package's private database."""
        return _listing_sql(pose(self.plan(), with_truth=False))

    def __repr__(self) -> str:
        return f"<Scores: {self.score_type} on {self.plan().label}>"


def as_score(value: Any) -> Scores:
    if not isinstance(value, Scores):
        raise ArgumentError(
            f"Expected the result of a score function, not {type(value).__name__}. "
            "Pairs need scoring first, and a table of scores goes through as_scores."
        )
    return value


def _listing(problem: Problem) -> Table:
    return engine.view("scoring/listing", **_listing_values(problem))


def _listing_sql(problem: Problem) -> str:
    return engine.render("scoring/listing", **_listing_values(problem))


def _listing_values(problem: Problem) -> dict[str, Any]:
    return {"pairs": problem.all_pairs(), "problem": problem, "linkage": problem.plan.linkage}
