"""The score on how often each item occurs in a list."""

from collections.abc import Iterable
from dataclasses import replace
from operator import add
from typing import Any

from reid_sql import arguments, engine
from reid_sql.engine import Table
from reid_sql.errors import ArgumentError, DataError
from reid_sql.pairing.items import list_items
from reid_sql.pairing.linkage import Linkage
from reid_sql.pairing.pairs import Pairs
from reid_sql.pairing.terms import Feature, Term
from reid_sql.scoring import extents
from reid_sql.scoring.columns import score_column
from reid_sql.scoring.scores import Scores
from reid_sql.scoring.sets import shared_total
from reid_sql.scoring.vectors import vector_term

MOST_BINS_AS_COLUMNS = 64
_POWER = {"l1": 1, "l2": 2}
_SHARED = {"l1": "least(raw_row.height, anon_row.height)", "l2": "raw_row.height * anon_row.height"}


def score_profile(
    pairs: Pairs,
    target: str,
    *,
    bins: Iterable[Any] | None = None,
    shape_only: bool = True,
    metric: str = "l1",
    split: str = ":",
    generalized: str = "stop",
) -> Scores:
    """The gap between two lists' histograms over the items in `bins`, by default every item.

    The bars are shares if `shape_only`, else counts. "l1" sums their absolute gaps, and "l2" their squared gaps.
    """
    labels = None if bins is None else _listed(bins)
    return score_column(
        pairs,
        target,
        generalized,
        lambda linkage, name: profile_term(
            linkage, name, bins=labels, shape_only=shape_only, metric=metric, split=split
        ),
    )


def profile_term(
    linkage: Linkage,
    target: str,
    *,
    bins: list[Any] | None = None,
    shape_only: bool = True,
    metric: str = "l1",
    split: str = ":",
) -> Term:
    arguments.choice("metric", metric, _POWER)
    items = list_items(linkage, target, split, only=bins)
    bars = [engine.table("scoring/bars", items=rows, shares=shape_only) for rows in (items.raw, items.anon)]
    totals = [engine.table("scoring/masses", bars=rows, power=_POWER[metric]) for rows in bars]
    ranges = [engine.row("scoring/mass_range", masses=masses) for masses in totals]
    for column, found in zip(linkage.columns(target), ranges, strict=True):
        if bins is not None and not found["high"]:
            raise DataError(f"No item of the {column} is among the bins, so nothing would be measured. Check bins.")
    raw, anon = Feature("raw", totals[0], "mass"), Feature("anon", totals[1], "mass")
    if items.dictionary.n_rows <= MOST_BINS_AS_COLUMNS:
        term = _bar_by_bar(linkage, target, bars, items.dictionary.n_rows, metric)
    else:
        shared = shared_total(linkage, target, bars, _SHARED[metric], ceiling=1.0 if shape_only else None)
        term = replace(
            shared,
            expression=engine.expression("scoring/unshared_mass", raw=raw, anon=anon, shared=shared.expression),
            unshared=ranges[0]["low"] + ranges[1]["low"] if all(x["low"] == x["high"] for x in ranges) else None,
        )
    whole = replace(term, features=(*term.features, raw, anon))
    return replace(whole, extent=lambda: extents.searched(linkage, whole, (str(raw), str(anon)), add))


def _bar_by_bar(linkage: Linkage, label: str, bars: list[Table], n_bins: int, metric: str) -> Term:
    raw, anon = (
        [Feature(side, histograms, f"x{i}") for i in range(n_bins)]
        for side, rows in zip(("raw", "anon"), bars, strict=True)
        for histograms in [engine.table("scoring/histograms", bars=rows, n_bins=n_bins)]
    )
    return vector_term(linkage, label, raw, anon, "sum" if metric == "l1" else "squares")


def _listed(bins: Any) -> list[Any]:
    if isinstance(bins, str) or not isinstance(bins, Iterable) or not (listed := list(bins)):
        raise ArgumentError("bins must list the items to count, such as range(24).")
    return listed
