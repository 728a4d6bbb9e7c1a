"""Scores on categories, where missing a rare value costs more than missing a common one."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from reid_sql import arguments, engine, reading
from reid_sql.pairing.linkage import Linkage
from reid_sql.pairing.pairs import Pairs, as_pairs
from reid_sql.pairing.terms import Axis, Feature, Term
from reid_sql.scoring import extents
from reid_sql.scoring.columns import SOURCES, score_column, score_columns
from reid_sql.scoring.labels import Coded, encode
from reid_sql.scoring.scores import Scores

WEIGHTS = {
    "idf": "greatest(ln({n} / {count}), 0)",
    "inv_log": "(1 / ln({count} + 1))",
    "inv": "(1 / {count})",
    "none": "1",
}
"""The weight of a value that `count` of `n` records have."""
_COUNTS = {"anon": "n_anon", "raw": "n_raw", "pooled": "n_raw + n_anon"}


def score_idf(
    pairs: Pairs, target: str, *, source: str = "anon", weight: str = "idf", generalized: str = "stop"
) -> Scores:
    """0 when the values are equal, and otherwise the weight of the ANON value, by how rare it is in `source`."""
    return score_column(
        pairs, target, generalized, lambda linkage, name: idf_term(linkage, [name], source=source, weight=weight)
    )


def score_idf_match(
    pairs: Pairs, targets: Sequence[str], *, source: str = "anon", weight: str = "idf", generalized: str = "stop"
) -> Scores:
    """The sum of `score_idf` over the columns."""
    return score_columns(
        pairs, targets, generalized, lambda linkage, names: idf_term(linkage, names, source=source, weight=weight)
    )


def value_frequencies(pairs: Pairs, target: str, *, source: str = "anon") -> pd.DataFrame:
    """`VALUE`, `COUNT` and `SHARE` of the records in "anon", "raw" or both ("pooled"), the rarest first."""
    count = _COUNTS[arguments.choice("source", source, SOURCES)]
    return engine.frame(
        "scoring/frequencies", dictionary=_coded(as_pairs(pairs).linkage, target).dictionary, count=count
    )


def idf_term(linkage: Linkage, targets: Sequence[str], *, source: str = "anon", weight: str = "idf") -> Term:
    count = _COUNTS[arguments.choice("source", source, SOURCES)]
    formula = WEIGHTS[arguments.choice("weight", weight, WEIGHTS)].format(count="c", n="n")
    columns, axes = [], []
    for target in targets:
        coded = _coded(linkage, target)
        weights = engine.table("scoring/rarities", dictionary=coded.dictionary, count=count, formula=formula)
        cost = Feature(
            "anon", engine.view("scoring/record_rarities", coded=coded.anon.table, weights=weights), "weight"
        )
        columns.append((coded.raw, coded.anon, cost))
        if lightest := engine.row("scoring/lightest", weights=weights)["weight"]:
            axes.append(Axis(coded.raw, coded.anon, rate=lightest, labels=True))
    term = Term(
        " + ".join(targets),
        engine.expression("scoring/weighted_mismatches", columns=columns),
        tuple(feature for column in columns for feature in column),
        axes=tuple(axes),
    )
    all_missed = " + ".join(str(cost) for _, _, cost in columns)
    return replace(term, extent=lambda: extents.searched(linkage, term, ("0", all_missed), lambda _, anon: anon))


def _coded(linkage: Linkage, target: str) -> Coded:
    raw, anon = (column.complete() for column in linkage.columns(target))
    return encode(linkage, *reading.comparable_labels(raw, anon))
