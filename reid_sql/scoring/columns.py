"""What every score function does with the columns that it is given."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from reid_sql import arguments, engine
from reid_sql.engine import Table
from reid_sql.errors import ArgumentError
from reid_sql.generalization.guard import check_generalized
from reid_sql.pairing.linkage import Linkage
from reid_sql.pairing.pairs import Pairs
from reid_sql.pairing.terms import Feature, Term
from reid_sql.scoring.scores import Scores

SOURCES = ("anon", "raw", "pooled")


def score_column(pairs: Pairs, target: Any, generalized: str, build: Callable[[Linkage, str], Term]) -> Scores:
    if isinstance(target, Iterable) and not isinstance(target, str):
        raise ArgumentError("target must be one column's name. Use score_multi for several columns.")
    return score_columns(pairs, [str(target)], generalized, lambda linkage, names: build(linkage, names[0]))


def score_columns(pairs: Pairs, targets: Any, generalized: str, build: Callable[[Linkage, list[str]], Term]) -> Scores:
    names = arguments.column_names("targets", targets)

    def guarded(linkage: Linkage) -> Term:
        check_generalized(linkage, names, generalized)
        return build(linkage, names)

    return Scores.of_term(pairs, guarded)


def derived(side: str, table: Table, values: Sequence[str]) -> list[Feature]:
    """Features that are too costly to work out again in every slice, from a table with a row per `record`."""
    stored = engine.table("scoring/derived", records=table, values=values)
    return [Feature(side, stored, f"x{i}") for i in range(len(values))]
