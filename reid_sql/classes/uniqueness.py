"""The share of rows that are unique on some columns, and on each subset of them."""

import itertools
import math
import random
import statistics
from collections.abc import Iterable
from typing import Any

import pandas as pd

from reid_sql import arguments, engine, reading
from reid_sql.classes.subsets import PackedClasses
from reid_sql.errors import DataError


def unicity_fraction(dat: reading.Source, columns: str | Iterable[str], *, con: Any = None) -> float:
    """The share of rows that no other row equals on all of `columns`. Missing is a value."""
    _, totals = _classes(dat, arguments.column_names("columns", columns), con)
    return totals["n_unique"] / totals["n_records"]


def unicity(
    dat: reading.Source,
    attributes: str | Iterable[str],
    *,
    p: int | Iterable[int] | None = None,
    n_samples: int = 100,
    seed: int | None = 0,
    con: Any = None,
) -> pd.DataFrame:
    """`unicity_fraction` over the subsets of `attributes`, with a row for each subset size in `p` (default: all).

    A size with more than `n_samples` subsets gets that many different ones, drawn evenly.
    """
    names = sorted(arguments.column_names("attributes", attributes))
    asked = range(1, len(names) + 1) if p is None else arguments.as_list(p)
    sizes = sorted({arguments.whole_number("p", size, low=1, high=len(names)) for size in asked})
    arguments.whole_number("The number of sizes in p", len(sizes), low=1)
    n_samples = arguments.whole_number("n_samples", n_samples, low=1)
    seed = arguments.seed(seed)

    classes, totals = _classes(dat, names, con)
    subsets = list(enumerate(subset for size in sizes for subset in _subsets(len(names), size, n_samples, seed)))
    counts = PackedClasses(classes, len(names)).gather("classes/unique_counts", subsets, doing="Counting unique rows")
    n_unique = dict(counts.df().itertuples(index=False))

    rows = []
    for size in sizes:
        shares = [n_unique.get(name, 0) / totals["n_records"] for name, subset in subsets if len(subset) == size]
        rows.append(
            {
                "p": size,
                "n_subsets": len(shares),
                "exhaustive": len(shares) == math.comb(len(names), size),
                "unicity_mean": statistics.mean(shares),
                "unicity_sd": statistics.stdev(shares) if len(shares) > 1 else 0.0,
                "unicity_min": min(shares),
                "unicity_max": max(shares),
            }
        )
    return pd.DataFrame(rows)


def _classes(dat: reading.Source, names: list[str], con: Any) -> tuple[engine.Table, dict[str, int]]:
    data = reading.load(dat, origin="the data", columns=names, con=con)
    groups = {f"k{i}": data.column(name).value for i, name in enumerate(names)}
    classes = engine.table("classes/counts", table=data.table, groups=groups, sums={}, kept="TRUE")
    if not classes.n_rows:
        raise DataError("The data has no rows, so there is no share of unique rows.")
    return classes, engine.row("classes/totals", classes=classes)


def _subsets(n_columns: int, size: int, n_samples: int, seed: int) -> list[tuple[int, ...]]:
    if math.comb(n_columns, size) <= n_samples:
        return list(itertools.combinations(range(n_columns), size))
    # Of Python's draws, only random() is promised to stay the same between versions.
    generator = random.Random(f"{seed}:{size}")
    drawn: set[tuple[int, ...]] = set()
    while len(drawn) < n_samples:
        shuffled = sorted(range(n_columns), key=lambda _: generator.random())
        drawn.add(tuple(sorted(shuffled[:size])))
    return sorted(drawn)
