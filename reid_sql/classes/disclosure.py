"""What a class gives away about a sensitive column, even when no record in it can be singled out."""

import math
from typing import Any

from reid_sql import engine, reading
from reid_sql.classes.grouping import Grouping

FIGURES = ["column", "ordered", "n_missing", "l_distinct", "l_entropy", "t", "guess_rate", "guess_baseline"]

# A class's t is at least the shift in its mean, or the share of the values that it lacks.
_T_LOW = {
    "ordered": "abs(sum(cells.n * vals.lean)) / nullif(n_known, 0)",
    "nominal": "1 - sum(1 - vals.lone_distance)",
}
# A class of n records lies about 1 / sqrt(n) from the table by chance. Bins must be finer to tell classes apart.
_BINS_PER_ROOT = 4
_MANY_ARE_ALONE = 3
"""With fewer classmates than this, one record in twenty is alone."""


def measure(grouping: Grouping, column: reading.Column) -> tuple[dict[str, Any], engine.Table | None]:
    """The column's `FIGURES` and, when they come for free, the classes with their counts."""
    ordered = column.kind in ("number", "date", "timestamp")
    scale = "ordered" if ordered else "nominal"
    own, keys = grouping.cells(column.number() if ordered and not column.is_integer else column.value)
    values = engine.table(f"classes/{scale}_values", cells=own)
    whole = engine.row("classes/value_figures", values=values)
    figures = {"column": column.name, "ordered": ordered, "n_missing": column.n_missing}
    if not whole["n_values"]:
        return figures, None

    cells = grouping.pooled(own, sums=["n", *grouping.sums], groups=["secret"]) if grouping.wildcard else own
    known = {"keys": keys, "cells": cells, "values": values, **whole}
    unit = 2.0 ** (math.ceil(math.log2(whole["n_known"] * math.log(whole["n_known"]) + 1)) - 62)
    # One class of a single value settles the entropy, and many of them set a high bar for t.
    for is_thorough in (False, True) if grouping.classmates < _MANY_ARE_ALONE else (True,):
        diversity = engine.table(
            "classes/diversity",
            sums=list(grouping.sums),
            n_with_value="if(cells.secret IS NULL, 0, cells.n)" if column.n_missing else "cells.n",
            t_low=_T_LOW[scale] if is_thorough else "0::TINYINT",
            with_entropy=is_thorough,
            unit=unit,
            **known,
        )
        spread = engine.row("classes/diversity_figures", diversity=diversity, unit=unit)
        if spread["l_distinct"] == 1:
            break
    contenders = engine.table("classes/contenders", diversity=diversity, **known, **spread)
    t = max(spread["t_of_pure"], _furthest(scale, contenders, diversity.n_rows, known))
    figures |= spread | whole | {"t": t}
    if grouping.wildcard:
        return figures | engine.row("classes/pooled_guess", keys=keys, pooled=cells, cells=own, **whole), None
    return figures, grouping.classes_from(diversity)


def _furthest(scale: str, contenders: engine.Table, n_classes: int, known: dict[str, Any]) -> float:
    if not contenders.n_rows:
        return 0.0
    n_bins = _BINS_PER_ROOT * math.sqrt(max(known["n_known"] / n_classes, 1))
    if scale == "ordered" and 2 * n_bins < known["cells"].n_rows / n_classes:
        contenders = _finalists(contenders, math.ceil(known["n_values"] / n_bins), known)
    held = engine.view("classes/held", classes=contenders, **known)
    return engine.row("classes/furthest", distances=engine.view(f"classes/{scale}_distance", held=held, **known))["t"]


def _finalists(contenders: engine.Table, width: int, known: dict[str, Any]) -> engine.Table:
    """Large classes of many numbers are slow to sort, so most are first ruled out on bins of `width` values."""
    bins = engine.table("classes/ordered_values", cells=engine.view("classes/binned_values", width=width, **known))
    held = engine.view("classes/held", classes=contenders, **known)
    distances = engine.view(
        "classes/ordered_distance",
        held=engine.table("classes/binned_held", held=held, width=width, **known),
        values=bins,
        n_values=bins.n_rows,
        n_known=known["n_known"],
    )
    return engine.table("classes/finalists", classes=contenders, distances=distances, n_bins=bins.n_rows, **known)
