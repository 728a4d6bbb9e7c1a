"""What a class gives away about a sensitive column, even when no record in it can be singled out."""

from typing import Any

from reid_sql import engine, reading
from reid_sql.classes.grouping import Grouping

FIGURES = ["column", "ordered", "n_missing", "l_distinct", "l_entropy", "t", "guess_rate", "guess_baseline"]

_FIRST_CLASSES = 64


def measure(grouping: Grouping, column: reading.Column) -> tuple[dict[str, Any], engine.Table | None]:
    """The column's `FIGURES` and, when they come for free, the classes with their counts."""
    ordered = column.kind in ("number", "date", "timestamp")
    scale = "ordered" if ordered else "nominal"
    own = grouping.counts(secret=column.value)
    values = engine.table(f"classes/{scale}_values", cells=own)
    whole = engine.row("classes/value_figures", values=values)
    figures = {"column": column.name, "ordered": ordered, "n_missing": column.n_missing}
    if not whole["n_values"]:
        return figures, None

    cells = grouping.pooled(own, sums=["n", *grouping.sums], groups=["secret"]) if grouping.wildcard else own
    tables = {"keys": grouping.keys, "cells": cells, "values": values}
    diversity = engine.table("classes/diversity", sums=list(grouping.sums), **tables)
    figures |= engine.row("classes/diversity_figures", diversity=diversity)
    figures |= {"t": _closeness(scale, diversity, tables | whole), "guess_baseline": whole["guess_baseline"]}
    if grouping.wildcard:
        return figures | engine.row("classes/pooled_guess", keys=grouping.keys, pooled=cells, cells=own, **whole), None
    return figures, diversity


def _closeness(scale: str, diversity: engine.Table, known: dict[str, Any]) -> float:
    """The greatest distance of any class. Most classes are ruled out by a bound, and never measured."""

    def furthest(classes: engine.Table) -> float:
        return engine.row(f"classes/{scale}_distance", classes=classes, **known)["t"]

    t = furthest(engine.table("classes/likely_furthest", diversity=diversity, how_many=_FIRST_CLASSES, **known))
    rest = engine.table("classes/possibly_further", diversity=diversity, t=t, **known)
    # When no more are left than were measured, they are the same ones: both go by the highest bounds.
    return furthest(rest) if rest.n_rows > _FIRST_CLASSES else t
