"""Opens files that know their own types: Parquet, and DuckDB's database files."""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from reid_sql import engine
from reid_sql.engine import foreign
from reid_sql.errors import DataError, did_you_mean
from reid_sql.reading import files, frames
from reid_sql.reading.cells import Cells, folded


def open_parquet(paths: list[Path], source: str | os.PathLike[str]) -> Cells:
    escaped = [files.without_wildcards(path) for path in paths]
    try:
        described = engine.rows("reading/parquet_columns", paths=escaped)
    except DataError:
        raise DataError(f"{source} is empty, truncated or not Parquet. Write or copy it again.") from None
    names = [column["column_name"] for column in described]
    if _may_be_renamed(names) and len(paths) == 1:
        names = list(_top_level(iter(engine.rows("reading/parquet_schema", path=escaped[0]))))
    keys = [key for key in _partition_keys(paths, source) if folded(key) not in map(folded, names)]
    patterns = [rf".*[/\\]{re.escape(key)}=([^/\\]*)[/\\]" for key in keys]

    def select(positions: list[int]) -> engine.Table:
        return engine.view("reading/parquet_files", paths=escaped, width=len(names), partitions=patterns)

    types = [column["column_type"] for column in described] + ["VARCHAR"] * len(keys)
    return Cells(names + keys, types, select, {"format": "Parquet"})


def _may_be_renamed(names: list[str]) -> bool:
    """DuckDB calls the second of `a` and `A` `A_1`."""
    known = {name.lower() for name in names}
    return any(name.endswith("_1") and name[:-2] in known for name in known)


def _top_level(fields: Iterator[dict[str, Any]], count: int | None = None) -> Iterator[str]:
    """Parquet lists its fields depth first, beginning with the root."""
    for _ in range(next(fields)["num_children"] if count is None else count):
        field = next(fields)
        yield field["name"]
        list(_top_level(fields, field["num_children"] or 0))


def _partition_keys(paths: list[Path], source: str | os.PathLike[str]) -> list[str]:
    """The keys of folders such as `year=2024` below what the user named. They are columns that the files leave out."""
    root = Path(os.path.expanduser(source)).absolute()  # noqa: PTH111
    depth = next(len(folder.parts) for folder in (root, *root.parents) if folder.exists())
    folders = (folder for path in paths for folder in path.parts[depth:-1])
    return list(dict.fromkeys(folder.partition("=")[0] for folder in folders if "=" in folder[1:]))


def open_database(path: Path, table: str | None, cleanup: ExitStack) -> Cells:
    try:
        con = cleanup.enter_context(foreign.read_only(path))
    except DataError:
        raise DataError(
            f"Cannot open {path.name}: it is not a DuckDB database, or it is open elsewhere. "
            "Close it there, or pass that connection as con= and the table's name as the source."
        ) from None
    found = [name for (name,) in con.sql(engine.render("reading/database_tables")).fetchall()]
    wanted = [name for name in found if table is None or folded(table) in (folded(name), folded(f"main.{name}"))]
    if len(wanted) != 1:
        hint = did_you_mean(table or "", found) or f" It has {', '.join(map(repr, found)) or 'none'}."
        problem = f"There is no table {table!r} in" if table else "Give table (--table) to say what to read from"
        raise DataError(f"{problem} {path.name}.{hint}")
    cells = frames.open_frame(frames.relation_named(wanted[0], con), path.name)
    return replace(cells, details={"format": "DuckDB database", "table": wanted[0]})
