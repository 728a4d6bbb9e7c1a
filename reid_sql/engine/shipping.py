"""Puts the tables that slices name into a shared folder, as Parquet, once each."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from reid_sql.engine.database import Table, execute, living

_NAME = re.compile(r"\b\w+_\d+\b")


@dataclass(frozen=True)
class Shipped:
    """A table as a file. Its columns go by position there, and `types` gives their names and true types."""

    name: str
    path: str
    types: dict[str, str]
    n_bytes: int
    """About what it takes in memory."""


@dataclass(frozen=True)
class Cargo:
    tables: tuple[Shipped, ...]
    views: tuple[tuple[str, str], ...]
    """Names and queries, each after those that it reads."""
    kept: frozenset[str]
    """Every table that later slices may still name."""


def storable(types: Iterable[str]) -> list[str]:
    """The types in which Parquet loses nothing. It would round a 128-bit number to a DOUBLE."""
    return [re.sub(r"\b(U?HUGEINT|BIGNUM|BIT)\b", "VARCHAR", name) for name in types]


class Depot:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._shipped: dict[str, Shipped] = {}

    def ship(self, queries: Iterable[str]) -> Cargo:
        """Views over our own tables travel as their queries, so that a worker plans a slice just as we would."""
        for name in [name for name in self._shipped if name not in living]:
            Path(self._shipped.pop(name).path).unlink()
        tables: dict[str, Shipped] = {}
        views: dict[str, str] = {}

        def pack(table: Table) -> None:
            if table.name in tables or table.name in views:
                return
            sources = _named_in([table.query])
            for source in sources:
                pack(source)
            if sources:
                views[table.name] = table.query
            else:
                tables[table.name] = self._shipped.get(table.name) or self._export(table)

        for table in _named_in(queries):
            pack(table)
        return Cargo(tuple(tables.values()), tuple(views.items()), frozenset(self._shipped))

    def _export(self, table: Table) -> Shipped:
        path = self._folder / f"{table}.parquet"
        execute("engine/export", query=f"FROM {table}", types=storable(table.types.values()), path=path)
        n_bytes = max(8 * table.n_rows * len(table.types), 3 * path.stat().st_size)
        self._shipped[table.name] = Shipped(table.name, str(path), table.types, n_bytes)
        return self._shipped[table.name]


def _named_in(queries: Iterable[str]) -> list[Table]:
    names = {name for query in queries for name in _NAME.findall(query)}
    return [table for name in sorted(names) if (table := living.get(name))]
