"""The only code that opens DuckDB, renders templates and runs SQL. Everything else stands on it."""

from reid_sql.engine.database import (
    Table,
    execute,
    frame,
    from_frame,
    joins_as_written,
    long_frame,
    row,
    rows,
    serial,
    table,
    view,
)
from reid_sql.engine.settings import note, room_on_a_worker
from reid_sql.engine.slices import gather, ranges
from reid_sql.engine.templates import expression, identifier, literal, render
from reid_sql.engine.threads import each, together, together_if

__all__ = [
    "Table",
    "each",
    "execute",
    "expression",
    "frame",
    "from_frame",
    "gather",
    "identifier",
    "joins_as_written",
    "literal",
    "long_frame",
    "note",
    "ranges",
    "render",
    "room_on_a_worker",
    "row",
    "rows",
    "serial",
    "table",
    "together",
    "together_if",
    "view",
]
