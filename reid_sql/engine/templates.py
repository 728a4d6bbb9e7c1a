"""Renders the files in sql/. Users' text enters only through the two filters."""

import re
from datetime import date, datetime
from functools import cache
from numbers import Integral, Real
from typing import Any

import jinja2


def identifier(name: str) -> str:
    return '"' + str(name).replace('"', '""') + '"'


def literal(value: Any) -> str:
    if value is None:
        return "NULL"
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, Integral):
        return str(int(value)) if int(value) >= 0 else f"({int(value)})"
    if isinstance(value, Real):
        # Written bare, 0.1 would be a DECIMAL.
        return f"'{float(value)!r}'::DOUBLE"
    if isinstance(value, date):
        return f"{'TIMESTAMP' if isinstance(value, datetime) else 'DATE'} '{value.isoformat()}'"
    if isinstance(value, list | tuple | range):
        return "[" + ", ".join(map(literal, value)) + "]"
    return "'" + str(value).replace("'", "''").replace("\0", "' || chr(0) || '") + "'"


FILTERS = {"identifier": identifier, "literal": literal}


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("reid_sql.sql", "."),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(FILTERS)
    return environment


class _Query(str):
    """Holds the values that it was rendered from, so that the tables it names last as long as it does."""

    values: dict[str, Any]


def render(template: str, /, **values: Any) -> str:
    """The text of sql/<template>.sql with the values filled in."""
    query = _Query(_environment().get_template(f"{template}.sql").render(values).strip())
    query.values = values
    return query


def expression(template: str, /, **values: Any) -> str:
    """The expression of a template that reads `SELECT <expression>`, for use inside other queries."""
    return "(" + re.sub(r"\A(--.*\n|\s)*SELECT\s+", "", render(template, **values)) + ")"
