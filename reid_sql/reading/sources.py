"""Tells the kinds of source apart."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Any

from reid_sql import engine
from reid_sql.errors import DataError
from reid_sql.reading import databases, delimited, files, frames, workbook
from reid_sql.reading.cells import Cells, Names
from reid_sql.reading.copies import Copies
from reid_sql.reading.overrides import TableSource

Source = Any
"""A path or glob, a DataFrame, an Arrow stream, a DuckDB relation, or what `read_table` returns."""
_SMALL_BYTES = 2_000_000


@dataclass(frozen=True)
class Derived:
    """A source that the package computed. `build` gives its rows, under the column names that users see."""

    build: Callable[[], engine.Table]
    inputs: tuple[Source, ...] = ()

    def df(self) -> Any:
        return self.build().df()


def stamp(source: Source) -> Hashable:
    """A value that changes when the source's files do."""
    if isinstance(source, Derived):
        return tuple(map(stamp, source.inputs))
    if isinstance(source, TableSource):
        return stamp(source.source)
    if not files.is_path(source):
        return None
    paths = files.matching(source)
    # A database's latest changes are in its log.
    paths += [log for path in paths if (log := path.with_name(f"{path.name}.wal")).exists()]
    states = [(path, path.stat()) for path in paths]
    return tuple((path, state.st_ino, state.st_size, state.st_mtime_ns, state.st_ctime_ns) for path, state in states)


def is_small_file(source: Source) -> bool:
    inner = source.source if isinstance(source, TableSource) and source.con is None else source
    paths = files.matching(inner) if files.is_path(inner) else []
    # A database cannot be opened twice at once.
    is_plain = all(path.is_file() and files.format_of(path) != "duckdb" for path in paths)
    return bool(paths) and is_plain and sum(path.stat().st_size for path in paths) < _SMALL_BYTES


def with_options(source: Source, con: Any) -> TableSource:
    if not isinstance(source, TableSource):
        return TableSource(source, con=con)
    return replace(source, con=con) if source.con is None else source


def column_names(source: Source, *, origin: str, con: Any = None) -> list[str]:
    """The source's column names, without typing its rows."""
    options = with_options(source, con)
    with Copies() as copies:
        return names_of(open_cells(options, origin, copies), options, origin).all


def names_of(cells: Cells, options: TableSource, origin: str) -> Names:
    if not cells.names:
        raise DataError(f"{origin} is empty: it has no columns.")
    if options.names is None:
        return Names(cells.names, origin)
    if len(options.names) != len(cells.names):
        raise DataError(f"names (--column-names) gives {len(options.names)}, but {origin} has {len(cells.names)}.")
    return Names(options.names, origin)


def open_cells(options: TableSource, origin: str, copies: Copies) -> Cells:
    source = options.source
    if isinstance(source, Derived):
        return frames.open_table(source.build(), "computed")
    if not files.is_path(source):
        return frames.open_frame(source, origin)
    if isinstance(source, str) and options.con is not None and not files.matching(source):
        return frames.open_frame(frames.relation_named(source, options.con), origin)
    paths = files.find(source)
    formats = set(map(files.format_of, paths))
    if len(formats) > 1 or (formats == {"duckdb"} and len(paths) > 1):
        raise DataError(f"The files of {source} are not one table. Narrow them with a glob such as *.parquet.")
    match formats.pop():
        case "parquet":
            cells = databases.open_parquet(paths, source)
        case "duckdb":
            cells = databases.open_database(paths[0], options.table, copies)
        case "workbook":
            cells = workbook.open_workbooks(paths, options, copies)
        case _:
            cells = delimited.open_text(paths, options, copies)
    return replace(cells, details=cells.details | {"files": len(paths)}) if len(paths) > 1 else cells
