"""Turns any source into a typed table."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from reid_sql import engine
from reid_sql.errors import DataError, did_you_mean
from reid_sql.reading.columns import Column, Kind

Source = Any
"""A path or glob, a DataFrame, an Arrow stream, a DuckDB relation, or what `read_table` returns."""


@dataclass(frozen=True)
class Derived:
    """A source that the package computed. `build` gives its rows, under the column names that users see."""

    build: Callable[[], engine.Table]
    inputs: tuple[Source, ...] = ()

    def df(self) -> Any:
        return self.build().df()


@dataclass(frozen=True)
class Dataset:
    table: engine.Table
    """Every row of the source, under generated column names. With `numbered`, `position` counts the rows from 1."""
    columns: tuple[Column, ...]
    origin: str

    def column(self, name: str) -> Column:
        for column in self.columns:
            if column.name == name:
                return column
        names = [column.name for column in self.columns]
        raise DataError(f"There is no column {name!r} in {self.origin}.{did_you_mean(name, names)}")

    def has(self, name: str) -> bool:
        return any(column.name == name for column in self.columns)


def stamp(source: Source) -> Hashable:
    """A value that changes when the source's files do."""
    if isinstance(source, Derived):
        return tuple(map(stamp, source.inputs))
    if isinstance(source, str | PathLike) and Path(source).exists():
        return Path(source).stat().st_mtime_ns, Path(source).stat().st_size
    return None


def load(
    source: Source, *, origin: str, columns: Sequence[str] | None = None, numbered: bool = False, con: Any = None
) -> Dataset:
    """Read `columns` (by default all) of the source. `origin` is what messages call it, such as "RAW"."""
    if isinstance(source, Derived):
        cells = source.build()
    elif isinstance(source, str | PathLike):
        cells = engine.view("reading/file", path=str(source))
    else:
        cells = engine.from_frame(source)
    types = {name: kind for name, kind in cells.types.items() if columns is None or name in columns}
    table = engine.view("reading/renamed", cells=cells, names=list(types), numbered=numbered)
    counts = engine.row("reading/missing", table=table, width=len(types))
    found = tuple(
        Column(name, origin, _kind(kind), f"c{i}", f"c{i}::VARCHAR", counts[f"c{i}"], "INT" in kind)
        for i, (name, kind) in enumerate(types.items())
    )
    return Dataset(table, found, origin)


def _kind(sql_type: str) -> Kind:
    if sql_type.endswith("]"):
        return "list"
    if sql_type.startswith("TIMESTAMP"):
        return "timestamp"
    if sql_type == "DATE":
        return "date"
    return "number" if any(word in sql_type for word in ("INT", "DOUBLE", "FLOAT", "DECIMAL")) else "text"
