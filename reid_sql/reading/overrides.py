"""What a user may say about how a source is read."""

import codecs
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from reid_sql import arguments
from reid_sql.errors import ArgumentError
from reid_sql.reading import files

TYPES = ("text", "number", "date")


@dataclass(frozen=True, eq=False)
class TableSource:
    """A source with its overrides. It is read when it is used."""

    source: Any = field(repr=False)
    encoding: str | None = None
    separator: str | None = None
    quote: str = '"'
    header: bool | int | None = None
    names: tuple[str, ...] | None = None
    types: Mapping[str, str] = field(default_factory=dict)
    date_format: str | Mapping[str, str] | None = None
    decimal: str | None = None
    sheet: str | int | None = None
    table: str | None = None
    con: Any = field(default=None, repr=False)

    def __str__(self) -> str:
        return str(self.source) if files.is_path(self.source) else type(self.source).__name__

    def df(self) -> Any:
        """The rows as they are read, in a DataFrame."""
        from reid_sql.reading.dataset import load

        return load(self, origin=str(self)).df()


def read_table(
    source: Any,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    quote: str = '"',
    header: bool | int | None = None,
    names: Sequence[str] | None = None,
    types: Mapping[str, str] | None = None,
    date_format: str | Mapping[str, str] | None = None,
    decimal: str | None = None,
    sheet: str | int | None = None,
    table: str | None = None,
    con: Any = None,
) -> TableSource:
    """A source that is read as you say. Whatever you leave out is worked out from the data.

    `header` is the header's line number, True for the first line that is not empty, or False for none. `names`
    names the columns of a file without a header; give `header` too to replace one. `types` maps a column to "text",
    "number" or "date" (with or without a time). `date_format` is a strptime format such as "%d/%m/%Y", or maps
    columns to formats. `decimal` is "." or ",". `quote=""` makes quotation marks ordinary text. `sheet` is a
    workbook's sheet, by name or counted from 1, and `table` is a table or view in a DuckDB database file.
    """
    if isinstance(source, TableSource):
        raise ArgumentError("This source came from read_table already. Give all its options in one call.")
    if header is not None and not isinstance(header, bool):
        header = arguments.whole_number("header (a line number, or False for no header)", header, low=1)
    if types is not None and not isinstance(types, Mapping):
        raise ArgumentError("types must map column names to types, such as {'zip': 'text'}.")
    for spelt in date_format.values() if isinstance(date_format, Mapping) else [date_format]:
        if spelt is not None and not (isinstance(spelt, str) and "%" in spelt):
            raise ArgumentError(f"date_format must be a strptime format such as '%d/%m/%Y', not {spelt!r}.")
    if files.is_path(source):
        files.protect(source)
    return TableSource(
        source,
        encoding=None if encoding is None else _encoding(encoding),
        separator=None if separator is None else _separator(separator, quote),
        quote=arguments.choice("quote", quote, ['"', "'", ""]),
        header=False if header is None and names is not None else header,
        names=None if names is None else tuple(arguments.column_names("names", names)),
        types={str(name): _type(name, kind) for name, kind in (types or {}).items()},
        date_format=date_format,
        decimal=None if decimal is None else arguments.choice("decimal", decimal, [".", ","]),
        sheet=sheet,
        table=table,
        con=con,
    )


def _type(name: str, kind: str) -> str:
    return arguments.choice(f"The type of {name!r}", "date" if kind == "timestamp" else kind, TYPES)


def _encoding(name: str) -> str:
    try:
        "".encode(name)
        return codecs.lookup(name).name
    except (LookupError, TypeError):
        raise ArgumentError(f"There is no encoding {name!r}. Try utf-8, cp1252, utf-16 or cp932.") from None


def _separator(separator: str, quote: str) -> str:
    separator = "\t" if separator in ("tab", "\\t") else separator
    if not isinstance(separator, str) or len(separator) != 1 or separator in f"\r\n\0{quote}":
        raise ArgumentError(f"separator must be one character, or 'tab', not {separator!r}.")
    return separator
