"""Reads a table of events."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from reid_sql import arguments, engine, reading
from reid_sql.engine import Table
from reid_sql.errors import ArgumentError, DataError, warn
from reid_sql.reading import Column
from reid_sql.traces.clock import floor_divided


@dataclass(frozen=True)
class Events:
    table: Table
    """The complete events, under the dataset's column names."""
    id: Column
    place: list[Column]
    time: Column
    attributes: list[str]
    """An expression for each further thing known of a point."""
    n_dropped: int


def attribute_widths(attributes: Any) -> dict[str, float | None]:
    """Each attribute's bin width, or None for its exact value."""
    widths = dict.fromkeys(arguments.column_names("attributes", attributes, may_be_empty=True))
    for name, width in attributes.items() if isinstance(attributes, Mapping) else ():
        if width is not None and arguments.number(f"The width of the attribute {name!r}", width) <= 0:
            raise ArgumentError(f"The width of the attribute {name!r} must be above 0.")
        widths[str(name)] = None if width is None else float(width)
    return widths


def read_events(
    source: reading.Source,
    *,
    id: str,
    place: list[str],
    time: str,
    attributes: Mapping[str, float | None],
    drop_incomplete: bool,
    con: Any,
) -> Events:
    names = arguments.column_names("id, place, time and attributes", [id, *place, time, *attributes])
    dataset = reading.load(source, origin="the events", columns=names, con=con)
    columns = {name: dataset.column(name) for name in names}
    incomplete = [column for column in columns.values() if column.n_missing]
    if incomplete and not drop_incomplete:
        incomplete[0].complete("Fill them, or leave those events out with drop_incomplete (--drop-incomplete).")
    table = engine.view("traces/events", table=dataset.table, needed=[column.value for column in incomplete])
    if not table.n_rows:
        raise DataError("There are no complete events to measure. Check the file, and the columns that you named.")
    n_dropped = dataset.table.n_rows - table.n_rows if incomplete else 0
    if n_dropped:
        where = ", ".join(f"{column.n_missing:,} in {column.name!r}" for column in incomplete)
        warn(f"{n_dropped:,} of {dataset.table.n_rows:,} events were dropped for missing values: {where}.")
    known = [
        floor_divided(columns[name], width) if width else columns[name].value for name, width in attributes.items()
    ]
    return Events(table, columns[str(id)], [columns[name] for name in place], columns[str(time)], known, n_dropped)
