"""Scores on the gap between two numbers."""

from functools import cache

from reid_sql import engine, reading
from reid_sql.pairing.linkage import Linkage, Side
from reid_sql.pairing.pairs import Pairs
from reid_sql.pairing.terms import Axis, Feature, Term
from reid_sql.scoring.columns import derived, score_column
from reid_sql.scoring.scores import Scores

_OTHER_SCORERS = (
    "Use score_char (type char) for names, score_idf (idf) for categories, "
    "score_dist (dist) or score_jaccard (jaccard) for lists, or score_containment for ranges."
)
SORT_ALL_UP_TO = 200_000
# Of the range: a sixty-fourth of what makes two scores tie.
_NEGLIGIBLE = 2.0**-32


def score_num(pairs: Pairs, target: str, *, generalized: str = "stop") -> Scores:
    """The absolute gap between the two values: dates in days, timestamps in seconds."""
    return score_column(pairs, target, generalized, num_term)


def score_num_rank(pairs: Pairs, target: str, *, generalized: str = "stop") -> Scores:
    """The gap between the two values' ranks, each within its own table. Equal values share the lowest rank."""
    return score_column(pairs, target, generalized, rank_term)


def num_term(linkage: Linkage, target: str) -> Term:
    return gap_term(target, *numbers(linkage, target))


def rank_term(linkage: Linkage, target: str) -> Term:
    return gap_term(target, _ranks(linkage.raw, target), _ranks(linkage.anon, target))


def _ranks(side: Side, target: str) -> Feature:
    """Each side is ranked alone, so a release may hold dates as plain numbers."""
    column = side.data.column(target).complete()
    number = column.value if column.is_integer else column.number(_OTHER_SCORERS)
    return derived(side.name, side.records, [engine.expression("scoring/rank", number=number)])[0]


def numbers(linkage: Linkage, target: str) -> tuple[Feature, Feature]:
    """The column as complete numbers in one unit, for RAW and for ANON."""
    columns = [column.complete() for column in linkage.columns(target)]
    values = reading.comparable_numbers(columns[0], columns[1], _OTHER_SCORERS)
    raw, anon = (
        Feature.of(side, value) if column.kind == "number" else derived(side.name, side.records, [value])[0]
        for side, column, value in zip((linkage.raw, linkage.anon), columns, values, strict=True)
    )
    return raw, anon


def gap_term(label: str, raw: Feature, anon: Feature) -> Term:
    """abs(raw - anon), for any two DOUBLE features."""

    @cache
    def extent() -> tuple[float, float]:
        if raw.table.n_rows > SORT_ALL_UP_TO:
            # Among many numbers, some gap in the middle is as good as 0, and the rest need no sorting.
            glance = engine.row("scoring/gap_glance", sides=(raw, anon))
            gap = engine.row("scoring/gap_extent", sides=(raw, anon), stretch=glance["stretch"])["narrowest"]
            if gap is not None and gap <= _NEGLIGIBLE * glance["widest"]:
                return 0.0, glance["widest"]
        found = engine.row("scoring/gap_extent", sides=(raw, anon), stretch=None)
        return found["narrowest"], found["widest"]

    expression = engine.expression("scoring/gap", raw=raw, anon=anon)
    return Term(label, expression, (raw, anon), axes=(Axis(raw, anon),), extent=extent)
