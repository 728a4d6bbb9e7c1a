"""Scores on the gap between two numbers."""

from reid_sql import engine, reading
from reid_sql.pairing.linkage import Linkage
from reid_sql.pairing.pairs import Pairs
from reid_sql.pairing.terms import Axis, Feature, Term
from reid_sql.scoring.scores import Scores

_OTHER_SCORERS = "Use score_char (type char) for names, score_idf (idf) for categories or score_containment for ranges."


def score_num(pairs: Pairs, target: str) -> Scores:
    """The absolute gap between the two values: dates in days, timestamps in seconds."""
    return Scores.of_term(pairs, lambda linkage: num_term(linkage, target))


def num_term(linkage: Linkage, target: str) -> Term:
    return gap_term(target, *numbers(linkage, target))


def numbers(linkage: Linkage, target: str) -> tuple[Feature, Feature]:
    """The column as complete numbers in one unit, for RAW and for ANON."""
    raw, anon = (column.complete() for column in linkage.columns(target))
    raw_number, anon_number = reading.comparable_numbers(raw, anon, _OTHER_SCORERS)
    return Feature.of(linkage.raw, raw_number), Feature.of(linkage.anon, anon_number)


def gap_term(label: str, raw: Feature, anon: Feature) -> Term:
    """abs(raw - anon), for any two DOUBLE features."""

    def extent() -> tuple[float, float]:
        found = engine.row("scoring/gap_extent", raw=raw, anon=anon)
        return found["narrowest"], found["widest"]

    expression = engine.expression("scoring/gap", raw=raw, anon=anon)
    return Term(label, expression, (raw, anon), axes=(Axis(raw, anon),), extent=extent)
