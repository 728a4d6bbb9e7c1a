"""Runs templates. Each function takes a template's name under sql/ and the values to fill it with."""

import itertools
import sys
import weakref
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from contextvars import ContextVar
from functools import cached_property
from typing import TYPE_CHECKING, Any

from reid_sql.engine.connection import connected, pinned_joins, single_threaded
from reid_sql.engine.settings import current
from reid_sql.engine.templates import identifier, render

if TYPE_CHECKING:
    import pandas as pd

_numbers = itertools.count(1)
# The garbage collector may strike in mid-query, so it only leaves the statement here.
_pending_drops: list[str] = []
living: "weakref.WeakValueDictionary[str, Table]" = weakref.WeakValueDictionary()


class Table:
    """A table or view that lives as long as this object. In a template it reads as its name."""

    def __init__(self, stem: str, kind: str = "TABLE", needs: object = None) -> None:
        self.name = f"{stem.rpartition('/')[2]}_{next(_numbers)}"
        self._needs = needs
        self.query = ""
        """What a view is defined as."""
        living[self.name] = self
        weakref.finalize(self, _pending_drops.append, f"DROP {kind} IF EXISTS {self.name}")

    def __str__(self) -> str:
        return self.name

    @cached_property
    def n_rows(self) -> int:
        return run(f"SELECT count(*) FROM {self}", quiet=True)[0]["count_star()"]

    @cached_property
    def types(self) -> dict[str, str]:
        """Each column's DuckDB type."""
        return {column["column_name"]: column["column_type"] for column in run(f"DESCRIBE {self}", quiet=True)}

    def df(self) -> "pd.DataFrame":
        with connected() as connection:
            return connection.duckdb.execute(f"FROM {self}").df()


def show(statement: str) -> None:
    if current().show_sql:
        print(f"{statement};\n", file=sys.stderr)


def run(statement: str, *, quiet: bool = False) -> list[dict[str, Any]]:
    with connected() as connection:
        cursor = connection.duckdb
        with suppress(IndexError):  # another thread may take the last
            while _pending_drops:
                cursor.execute(_pending_drops.pop())
        if not quiet:
            show(statement)
        result = cursor.execute(statement)
        names = [column[0] for column in result.description or ()]
        return [dict(zip(names, values, strict=True)) for values in result.fetchall()]


def execute(template: str, /, **values: Any) -> None:
    run(render(template, **values))


def rows(template: str, /, **values: Any) -> list[dict[str, Any]]:
    return run(render(template, **values))


def row(template: str, /, **values: Any) -> dict[str, Any]:
    (only,) = rows(template, **values)
    return only


def frame(template: str, /, **values: Any) -> "pd.DataFrame":
    query = render(template, **values)
    show(query)
    with connected() as connection:
        return connection.duckdb.execute(query).df()


def long_frame(template: str, /, **values: Any) -> "pd.DataFrame":
    """As `frame`, a column at a time: fetching needs twice the result's memory, and that is outside the limit."""
    import pandas as pd

    stored = table(template, **values)
    with connected() as connection:
        fetch = connection.duckdb.execute
        columns = {name: fetch(f"SELECT {identifier(name)} FROM {stored}").df()[name] for name in stored.types}
    return pd.DataFrame(columns, copy=False)


def table(template: str, /, **values: Any) -> Table:
    """Store the query's rows. They spill to the private folder when memory is short."""
    result = Table(template)
    (created,) = run(f"CREATE TABLE {result} AS\n{render(template, **values)}")
    result.n_rows = created["Count"]
    return result


def view(template: str, /, **values: Any) -> Table:
    """Name the query without running it. The view keeps its values, and so its tables, alive."""
    result = Table(template, "VIEW", needs=values)
    result.query = f"{render(template, **values)}\n"
    run(f"CREATE VIEW {result} AS\n{result.query.rstrip()}")
    return result


def from_frame(data: Any, stem: str = "frame") -> Table:
    """Copy a DataFrame, or anything with an Arrow stream, into a table."""
    result = Table(stem)
    with connected() as connection:
        connection.duckdb.register("incoming", data)
        try:
            run(f"CREATE TABLE {result} AS FROM incoming", quiet=True)
        finally:
            connection.duckdb.unregister("incoming")
    return result


def serial() -> AbstractContextManager[None]:
    """Run each query on one thread, so that floating-point sums add up in the same order every time."""
    return _switched_on(single_threaded)


def joins_as_written() -> AbstractContextManager[None]:
    """Join in the order of the query's text: the right side of each join is stored, and the left streams past it."""
    return _switched_on(pinned_joins)


@contextmanager
def _switched_on(switch: ContextVar[bool]) -> Iterator[None]:
    before = switch.set(True)
    try:
        yield
    finally:
        switch.reset(before)
