"""What blocking kept, and what it lost."""

import math
from collections.abc import Callable, Hashable
from dataclasses import asdict, dataclass
from typing import Any

from reid_sql import engine, output
from reid_sql.errors import ArgumentError, warn
from reid_sql.pairing.linkage import Linkage
from reid_sql.pairing.pairs import Pairs
from reid_sql.pairing.terms import Plan
from reid_sql.scoring.scores import Scores
from reid_sql.search.problem import pose


@dataclass(frozen=True, repr=False)
class Blocking:
    n_raw: int
    n_anon: int
    n_pairs_full: int
    n_pairs_kept: int
    kept_fraction: float
    n_true_pairs: int
    n_true_pairs_kept: int
    recall: float
    """The share of the true pairs that are still candidates. NaN when there is no true pair."""
    n_unscored: int
    """ANON records left with no candidate."""

    def to_dict(self) -> dict[str, Any]:
        """Every field, ready for JSON."""
        return output.plain(asdict(self))

    def __repr__(self) -> str:
        recall = f"{self.recall:.4f}" if self.n_true_pairs else "not measured"
        return (
            f"blocking: {self.n_pairs_kept:,} of {self.n_pairs_full:,} pairs kept ({self.kept_fraction:.2%})\n"
            f"  recall  : {recall} ({self.n_true_pairs_kept:,} of {self.n_true_pairs:,} true pairs)\n"
            f"  unscored: {self.n_unscored:,} of {self.n_anon:,} ANON record(s) have no candidate"
        )


class BlockedPairs(Pairs):
    def __init__(self, build: Callable[[], Linkage], stamp: Callable[[], Hashable]) -> None:
        super().__init__(lambda: warn_of_lost_pairs(build()), stamp)

    @property
    def blocking(self) -> Blocking:
        return blocking_recall(self)


def blocking_recall(pairs_or_scores: Pairs | Scores) -> Blocking:
    """How many pairs are candidates, how many of the true pairs are, and how many ANON records have none."""
    if not isinstance(pairs_or_scores, Pairs | Scores):
        raise ArgumentError(f"Expected Pairs or Scores, not {type(pairs_or_scores).__name__}.")
    linkage = pairs_or_scores.linkage if isinstance(pairs_or_scores, Pairs) else pairs_or_scores.plan().linkage
    n_raw, n_anon, n_true = linkage.raw.n_records, linkage.anon.n_records, linkage.truth.n_rows
    n_pairs, n_scored, n_true_kept = n_raw * n_anon, n_anon, _n_true_kept(linkage)
    if linkage.blocks:
        found = engine.row("blocking/block_totals", raw=linkage.blocks.raw, anon=linkage.blocks.anon)
        n_pairs, n_scored = found["n_pairs"], found["n_scored"]
        if linkage.blocks.overlapping:
            n_pairs = pose(Plan(linkage, (), constant=1.0), with_truth=False).census["n_pairs"]
    return Blocking(
        n_raw=n_raw,
        n_anon=n_anon,
        n_pairs_full=n_raw * n_anon,
        n_pairs_kept=n_pairs,
        kept_fraction=n_pairs / (n_raw * n_anon),
        n_true_pairs=n_true,
        n_true_pairs_kept=n_true_kept,
        recall=n_true_kept / n_true if n_true else math.nan,
        n_unscored=n_anon - n_scored,
    )


def warn_of_lost_pairs(linkage: Linkage) -> Linkage:
    n_true, n_kept = linkage.truth.n_rows, _n_true_kept(linkage)
    if n_kept < n_true:
        outcome = "so the risk will read too low" if n_kept else "so nothing can be measured"
        warn(
            f"Blocking kept {n_kept:,} of {n_true:,} true pairs (recall {math.floor(1e4 * n_kept / n_true) / 1e4}). "
            f"The others cannot be found, {outcome}. Block more loosely, or not at all."
        )
    return linkage


def _n_true_kept(linkage: Linkage) -> int:
    if linkage.blocks is None:
        return linkage.truth.n_rows
    return engine.view(
        "search/kept_truth", truth=linkage.truth, raw=linkage.blocks.raw, anon=linkage.blocks.anon
    ).n_rows
