"""SUDA (Elliot, Manning and Ford 2002): the smallest combinations of columns on which each record is unique."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from reid_sql import arguments, engine
from reid_sql.classes.subsets import PackedClasses
from reid_sql.errors import ArgumentError

_MOST_COLUMNS = 33  # whose factorials fit DuckDB's widest whole number
_MOST_SUBSETS = 2**18


@dataclass(frozen=True, eq=False)
class Suda:
    """A minimal unique of s among m columns scores (m - s)!."""

    max_size: int
    """The most columns in any combination that was searched."""
    columns: pd.DataFrame
    """`column`, and the `share` of the total score that comes from minimal uniques which include it."""
    combinations: pd.DataFrame
    """`columns`, `n_columns`, `n_records` for which they are a minimal unique, and their summed `score`."""
    sizes: pd.DataFrame
    """`n_columns`, and the `n_records` whose smallest minimal unique has that many."""


def checked_size(max_size: int | None, n_columns: int) -> int:
    if n_columns > _MOST_COLUMNS:
        raise ArgumentError(f"suda takes at most {_MOST_COLUMNS} quasi-identifiers, not {n_columns}.")
    size = n_columns if max_size is None else min(arguments.whole_number("suda_max_size", max_size, low=1), n_columns)
    n_subsets = list(itertools.accumulate(math.comb(n_columns, smaller) for smaller in range(1, size + 1)))
    if n_subsets[-1] > _MOST_SUBSETS:
        raise ArgumentError(
            f"suda would search {n_subsets[-1]:,} combinations of columns. Set suda_max_size (--suda-max-size) to "
            f"{sum(count <= _MOST_SUBSETS for count in n_subsets)} or less, or name fewer quasi-identifiers."
        )
    return size


def search(classes: engine.Table, names: Sequence[str], max_size: int) -> tuple[Suda, engine.Table]:
    """The summary, and the score of each class that has one."""
    packed = PackedClasses(classes, len(names))
    found: list[engine.Table] = []
    rows = []
    for size in range(1, max_size + 1):
        subsets = {sum(2**i for i in subset): subset for subset in itertools.combinations(range(len(names)), size)}
        doing = f"Minimal uniques of {size} column(s)"
        found.append(packed.gather("classes/minimal_uniques", list(subsets.items()), doing=doing, smaller=list(found)))
        score = float(math.factorial(len(names) - size))
        for row in engine.rows("classes/suda_combinations", level=found[-1]):
            rows.append(([names[i] for i in subsets[row["subset"]]], size, row["n_records"], score * row["n_records"]))

    combinations = pd.DataFrame(rows, columns=["columns", "n_columns", "n_records", "score"])
    total = combinations["score"].sum() or math.nan
    shares = [sum(score for columns, _, _, score in rows if name in columns) / total for name in names]
    scores = engine.table("classes/suda_scores", found=found, n_keys=len(names))
    summary = Suda(
        max_size=max_size,
        columns=_descending(pd.DataFrame({"column": names, "share": shares}), "share"),
        combinations=_descending(combinations, "score"),
        sizes=engine.frame("classes/suda_sizes", scores=scores),
    )
    return summary, scores


def _descending(table: pd.DataFrame, by: str) -> pd.DataFrame:
    return table.sort_values(by, ascending=False, kind="stable", ignore_index=True)
