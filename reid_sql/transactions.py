"""Turns a table of events into a table of people."""

from collections.abc import Iterable
from typing import Any

from reid_sql import arguments, engine, reading
from reid_sql.errors import ArgumentError, DataError

_SUMMARIES = ("MAX", "MEAN", "MEDIAN", "MIN", "DIST")
_EVENTS_PER_SLICE = 2_000_000


def transform_transaction_to_master(
    dat: reading.Source,
    *,
    id: str = "ID",
    static: str | Iterable[str] = (),
    dynamic_num: str | Iterable[str] = (),
    dynamic_char: str | Iterable[str] = (),
    con: Any = None,
) -> reading.Derived:
    """A source with one row a person, in id order. `.df()` shows it.

    It holds the id, the `static` columns, `<column>_MAX`, `_MEAN`, `_MEDIAN` and `_MIN` for `dynamic_num` (dates in
    days, timestamps in seconds), the sorted list `<column>_DIST` for both kinds of dynamic column, and `ROWCOUNT`.
    Missing values are left out of the summaries and the lists.
    """
    fixed = arguments.column_names("static", static, may_be_empty=True)
    numbers = arguments.column_names("dynamic_num", dynamic_num, may_be_empty=True)
    labels = arguments.column_names("dynamic_char", dynamic_char, may_be_empty=True)
    summaries = [f"{name}_{summary}" for name in numbers for summary in _SUMMARIES]
    _check_distinct([id, *fixed, *summaries, *(f"{name}_DIST" for name in labels), "ROWCOUNT"])

    data = reading.load(dat, origin="the data", columns=list(dict.fromkeys([id, *fixed, *numbers, *labels])), con=con)
    n_slices = 1 + data.table.n_rows // _EVENTS_PER_SLICE
    people = engine.gather(
        "transactions/people",
        [{"part": part} for part in range(n_slices)],
        doing="Summarising people",
        n_parts=n_slices,
        events=data.table,
        person=data.column(id).complete().value,
        static=[data.column(name).value for name in fixed],
        numbers=[_number(data.column(name)) for name in numbers],
        labels=[data.column(name).text for name in labels],
    )
    for varying in engine.rows("transactions/varying", people=people):
        raise DataError(
            f"The {data.column(fixed[varying['place']])} is given as static, but it varies within "
            f"{varying['n_people']:,} person(s). Move it to dynamic_num or dynamic_char."
        )
    master = engine.table("transactions/master", people=people, id=id, static=fixed, numbers=numbers, labels=labels)
    return reading.Derived(lambda: master)


def _number(column: reading.Column) -> str:
    return column.value if column.is_integer else column.number("Move it to dynamic_char.")


def _check_distinct(names: list[str]) -> None:
    folded = [name.lower() for name in names]
    for position, name in enumerate(names):
        if folded[position] in folded[:position]:
            raise ArgumentError(
                f"The result would have two columns named {name!r}. Name each column once, or rename it."
            )
