"""Scores on how much a person did: how many events, or over how wide a range."""

import math
from dataclasses import replace

from reid_sql import arguments, engine
from reid_sql.errors import DataError
from reid_sql.pairing.linkage import Linkage
from reid_sql.pairing.pairs import Pairs
from reid_sql.pairing.terms import Axis, Feature, Term
from reid_sql.scoring import extents
from reid_sql.scoring.columns import derived, score_column
from reid_sql.scoring.number_lists import quantiles
from reid_sql.scoring.numbers import gap_term, numbers
from reid_sql.scoring.scores import Scores

METHODS = ("log_ratio", "absolute", "relative")


def score_count(
    pairs: Pairs, target: str = "ROWCOUNT", *, method: str = "log_ratio", generalized: str = "stop"
) -> Scores:
    """The gap between two counts.

    "log_ratio" is abs(ln(1 + r) - ln(1 + a)), "absolute" abs(r - a), and "relative" abs(r - a) / max(r, a, 1).
    """
    arguments.choice("method", method, METHODS)
    return score_column(pairs, target, generalized, lambda linkage, name: count_term(linkage, name, method=method))


def score_span(
    pairs: Pairs, target: str, *, method: str = "log_ratio", split: str = ":", generalized: str = "stop"
) -> Scores:
    """As `score_count`, on each list's greatest number minus its least."""
    arguments.choice("method", method, METHODS)
    return score_column(
        pairs, target, generalized, lambda linkage, name: span_term(linkage, name, method=method, split=split)
    )


def count_term(linkage: Linkage, target: str, *, method: str = "log_ratio") -> Term:
    counts = numbers(linkage, target)
    for column, count in zip(linkage.columns(target), counts, strict=True):
        if n_negative := engine.row("scoring/negatives", feature=count)["n"]:
            raise DataError(
                f"The {column} has {n_negative:,} negative value(s), so it is no count. Use score_num (num)."
            )
    return _amounts_term(linkage, target, *counts, method)


def span_term(linkage: Linkage, target: str, *, method: str = "log_ratio", split: str = ":") -> Term:
    raw, anon = (
        Feature(side.name, quantiles(side, target, split, [0.0, 1.0]), "(quantiles[2] - quantiles[1])")
        for side in (linkage.raw, linkage.anon)
    )
    return _amounts_term(linkage, target, raw, anon, method)


def _amounts_term(linkage: Linkage, label: str, raw: Feature, anon: Feature, method: str) -> Term:
    if method == "absolute":
        return gap_term(label, raw, anon)
    raw_log, anon_log = (derived(x.side, x.table, [f"ln(1 + {x.value})"])[0] for x in (raw, anon))
    log_ratio = gap_term(label, raw_log, anon_log)
    if method == "log_ratio":
        return log_ratio
    # With g the log ratio, the relative gap is at least 1 - exp(-g), which lies above its chord.
    assert log_ratio.extent
    widest = log_ratio.extent()[1]
    term = Term(
        label,
        engine.expression("scoring/relative_gap", raw=raw, anon=anon),
        (raw, anon, raw_log, anon_log),
        axes=(Axis(raw_log, anon_log, rate=-math.expm1(-widest) / widest),) if widest else (),
    )
    # Neither a smaller minimum nor a larger maximum narrows the gap, so the widest has one side's smallest value.
    return replace(term, extent=lambda: extents.searched(linkage, term, (f"-{raw}", f"-{anon}"), _after_both_sides))


def _after_both_sides(raw_size: float, anon_size: float) -> float:
    return math.inf if math.inf in (raw_size, anon_size) else 0.0
