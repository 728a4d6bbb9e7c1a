"""File arguments, and the options that say how they are read."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from reid_sql.errors import ArgumentError, did_you_mean


class _SourcePath(str):
    """A file argument that is still waiting for its overrides."""


class _OutputPath(str):
    """A file that the command will write."""


class _Marked(click.ParamType):  # type: ignore[type-arg]
    name = "file"

    def __init__(self, mark: type[str]) -> None:
        self.mark = mark

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return self.mark(value)


SOURCE = _Marked(_SourcePath)
"""The type of an argument or option that names a table. `@reporting` hands the command a `read_table` result."""

OUTPUT = _Marked(_OutputPath)
"""The type of an option that names a file to write. `@reporting` checks it before the work starts."""

_OPTIONS = {
    "encoding": ("NAME", "Encoding of text files. Like the options below, FILE=VALUE sets it for one file."),
    "separator": ("CHAR", "Field separator, or 'tab'."),
    "quote": ("CHAR", "Quotation mark, or 'none'."),
    "header": ("LINE", "Line number of the header, or 'none'."),
    "column_names": ("A,B,...", "Column names, for a file without a header."),
    "column_type": ("COLUMN:TYPE", "Read a column as text, number or date. May be repeated."),
    "date_format": ("FORMAT", "How dates are written, such as %d/%m/%Y."),
    "decimal": ("MARK", "Decimal mark: . or ,"),
    "sheet": ("NAME", "Sheet of a workbook."),
    "table": ("NAME", "Table in a DuckDB database file."),
}

READING_OPTIONS = [
    click.option(f"--{name.replace('_', '-')}", f"reading_{name}", metavar=metavar, multiple=True, help=text)
    for name, (metavar, text) in _OPTIONS.items()
]


def resolve_files(given: dict[str, Any]) -> dict[str, Any]:
    """The command's own parameters, with each SOURCE turned into a source and each OUTPUT checked."""
    told = {name: given.pop(f"reading_{name}", ()) for name in _OPTIONS}
    values = [item for value in given.values() for item in (value if isinstance(value, tuple) else [value])]
    paths = [value for value in values if isinstance(value, _SourcePath)]
    sources = _with_types({path: _overrides(path, paths, told) for path in paths})
    for value in values:
        if isinstance(value, _OutputPath):
            from reid_sql.output import check_target

            check_target(value)

    def resolved(value: Any) -> Any:
        if type(value) is tuple:
            return tuple(map(resolved, value))
        if isinstance(value, _SourcePath):
            return sources[value]
        return str(value) if isinstance(value, _OutputPath) else value

    return {name: resolved(value) for name, value in given.items()}


def _overrides(path: str, paths: list[_SourcePath], told: dict[str, tuple[str, ...]]) -> dict[str, Any]:
    """The arguments of `read_table` for one file. What is said of that file beats what is said of all."""
    found: dict[str, Any] = {}
    for name, values in told.items():
        general = [value for value in values if all(_said_of(other, value) is None for other in paths)]
        mine = general + [said for value in values if (said := _said_of(path, value)) is not None]
        if mine and name == "column_type":
            found["types"] = dict(map(_column_type, mine))
        elif mine:
            found[name.removeprefix("column_")] = _PARSERS.get(name, str)(mine[-1])
    return found


def _said_of(path: str, value: str) -> str | None:
    prefixes = (f"{path}=", f"{Path(path).name}=")
    return next((value.removeprefix(prefix) for prefix in prefixes if value.startswith(prefix)), None)


def _with_types(overrides: dict[_SourcePath, dict[str, Any]]) -> dict[_SourcePath, Any]:
    """Each file gets the types of the columns that it has. A column that none has is misspelt."""
    from reid_sql.reading import column_names, read_table
    from reid_sql.reading.cells import folded

    sources, asked, known = {}, set(), set()
    for path, options in overrides.items():
        types = options.pop("types", {})
        names = column_names(read_table(str(path), **options), origin=path) if types else []
        present = set(map(folded, names))
        sources[path] = read_table(str(path), types={n: t for n, t in types.items() if folded(n) in present}, **options)
        asked.update(types)
        known.update(names)
    for name in sorted(asked):
        if folded(name) not in map(folded, known):
            raise ArgumentError(f"--column-type names {name!r}, which no file has.{did_you_mean(name, known)}")
    return sources


def _column_type(value: str) -> tuple[str, str]:
    name, _, kind = value.rpartition(":")
    if not name:
        raise ArgumentError(f"--column-type takes COLUMN:TYPE, such as zip:text, not {value!r}.")
    return name, kind.strip().lower()


def _header(value: str) -> int | bool:
    if value.lower() == "none":
        return False
    if not value.isdecimal():
        raise ArgumentError(f"--header takes a line number or 'none', not {value!r}.")
    return int(value)


_PARSERS: dict[str, Callable[[str], Any]] = {
    "header": _header,
    "quote": lambda value: "" if value.lower() == "none" else value,
    "column_names": lambda value: value.split(","),
}
