"""Opens tables that are in memory: pandas, Arrow streams, and relations of the caller's DuckDB."""

import sys
from typing import Any

from reid_sql import engine
from reid_sql.engine.connection import translated_errors
from reid_sql.errors import ArgumentError, DataError, ReidError
from reid_sql.reading.cells import Cells


def open_frame(source: Any, origin: str) -> Cells:
    if "pandas" in sys.modules and isinstance(source, sys.modules["pandas"].DataFrame):
        return _open_pandas(source)
    if not hasattr(type(source), "__arrow_c_stream__"):
        advice = "Call .collect() on it first." if hasattr(source, "collect") else "Give a path or a DataFrame."
        raise ArgumentError(f"{origin} is a {type(source).__name__}, which is not a table. {advice}")
    with translated_errors():
        names = getattr(source, "column_names", None) or getattr(source, "columns", None)
    if not names or not all(isinstance(name, str) for name in names) or not hasattr(source, "select"):
        return open_table(engine.from_frame(_Stream(source)), type(source).__name__)

    def select(positions: list[int]) -> engine.Table:
        if hasattr(source, "project"):
            with translated_errors():
                narrow = source.project(", ".join(f"#{i + 1} AS x{i}" for i in positions))
        else:
            narrow = source.select(positions) if hasattr(source, "column_names") else source[:, positions]
        copy = engine.from_frame(_Stream(narrow))
        return engine.view("reading/by_position", table=copy, held=positions, positions=positions)

    return Cells(list(names), None, select, {"format": type(source).__name__})


def open_table(table: engine.Table, called: str) -> Cells:
    def select(positions: list[int]) -> engine.Table:
        return engine.view("reading/by_position", table=table, held=range(len(table.types)), positions=positions)

    return Cells(list(table.types), list(table.types.values()), select, {"format": called})


def relation_named(name: str, con: Any) -> Any:
    if not hasattr(con, "table"):
        raise ArgumentError(f"con must be a DuckDB connection, not a {type(con).__name__}.")
    for spelt in (engine.identifier(name), ".".join(map(engine.identifier, name.split("."))), name):
        try:
            with translated_errors():
                return con.table(spelt)
        except ReidError:
            continue
    raise DataError(f"There is no file {name}, and con has no table or view of that name, or is closed.")


class _Stream:
    """Shows DuckDB only the Arrow stream, so that it asks neither for PyArrow nor for the relation's connection."""

    def __init__(self, source: Any) -> None:
        self._source = source

    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any:
        return self._source.__arrow_c_stream__(requested_schema)


def _open_pandas(frame: Any) -> Cells:
    import pandas as pd

    # After set_index("id"), the id is still a column to its user.
    levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
    if levels:
        frame = frame.reset_index(levels)

    def select(positions: list[int]) -> engine.Table:
        columns = {f"x{i}": _plain(frame.iloc[:, i].reset_index(drop=True)) for i in positions}
        return engine.from_frame(pd.DataFrame(columns, copy=False))

    return Cells([str(name) for name in frame.columns], None, select, {"format": "DataFrame"})


def _plain(column: Any) -> Any:
    """The column in a form whose type DuckDB does not have to guess from a sample."""
    import numpy as np
    import pandas as pd

    if isinstance(column.dtype, pd.SparseDtype):
        column = column.sparse.to_dense()
    if isinstance(column.dtype, pd.CategoricalDtype) and column.cat.categories.inferred_type != "string":
        column = column.astype(object)
    if isinstance(column.dtype, pd.PeriodDtype | pd.IntervalDtype | pd.ArrowDtype) or column.dtype in ("f2", "c16"):
        column = column.astype(object)
    if column.dtype != object or pd.api.types.infer_dtype(column) == "string":
        return column
    sequences = (list, tuple, set, frozenset, np.ndarray)
    if not any(isinstance(cell, sequences) for cell in column):
        return column.map(str, na_action="ignore").astype("string")

    def items(cell: Any) -> list[str]:
        listed = sorted(cell, key=str) if isinstance(cell, set | frozenset) else cell
        return [str(item) for item in (listed if isinstance(cell, sequences) else [cell]) if pd.isna(item) is not True]

    return column.map(items, na_action="ignore")
