"""Turns any source into a typed table."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from reid_sql import engine
from reid_sql.errors import DataError
from reid_sql.reading import dates, drafts
from reid_sql.reading.cells import Cells, Names
from reid_sql.reading.columns import Column
from reid_sql.reading.copies import Copies
from reid_sql.reading.drafts import Draft
from reid_sql.reading.overrides import TableSource
from reid_sql.reading.sources import Derived, Source, names_of, open_cells, with_options
from reid_sql.reading.survey import Survey


@dataclass(frozen=True)
class Dataset:
    table: engine.Table
    """Every row of the source, under generated column names. With `numbered`, `position` counts the rows from 1."""
    columns: tuple[Column, ...]
    """Those that were asked for, in the source's order."""
    origin: str
    names: Names = field(repr=False)
    """All the source's columns."""
    details: dict[str, str | int] = field(default_factory=dict, compare=False)
    """How the source was opened."""

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    def column(self, name: str) -> Column:
        """Letter case, spacing and how accents are composed do not count."""
        found = self._by_name.get(self.names.all[self.names.position(name)])
        if found is None:
            raise DataError(f"The column {name!r} of {self.origin} is empty or was not loaded.")
        return found

    def has(self, name: str) -> bool:
        return any(self.names.all[i] in self._by_name for i in self.names.candidates(name))

    def df(self) -> Any:
        """The values, under the source's column names."""
        frame = engine.frame("reading/values", table=self.table, columns=self.columns)
        return frame.set_axis([column.name for column in self.columns], axis="columns")


def load(
    source: Source, *, origin: str, columns: Sequence[str] | None = None, numbered: bool = False, con: Any = None
) -> Dataset:
    """Read `columns` (by default all) of the source. `origin` is what messages call it, such as "RAW"."""
    options = with_options(source, con)
    with Copies() as copies:
        cells = open_cells(options, origin, copies)
        names = names_of(cells, options, origin)
        asked = range(len(names.all)) if columns is None else {i for name in columns for i in names.candidates(name)}
        # With nothing else to read, the first column still counts the rows.
        positions = sorted(asked) or [0]
        try:
            dataset = _typed(cells, names, options, positions, numbered)
        except DataError:
            if cells.mend is None:
                raise
            dataset = None
        if dataset is None:
            assert cells.mend is not None
            dataset = _typed(cells.mend(), names, options, positions, numbered)
    if not dataset.table.n_rows and not isinstance(source, Derived):
        raise DataError(f"{origin} is empty: it has column names but no rows.")
    return dataset if asked else replace(dataset, columns=())


def _typed(cells: Cells, names: Names, options: TableSource, positions: list[int], numbered: bool) -> Dataset:
    survey, table = Survey(cells, names, options), cells.select(positions)
    planned = _plan(survey, table, positions, may_guess=True)
    try:
        parsed, is_stored, n_rows, facts = _parse(cells, table, planned)
    except DataError:
        if not any(draft.finding.is_guess for draft in planned):
            raise
        planned = _plan(survey, table, positions, may_guess=False)
        parsed, is_stored, n_rows, facts = _parse(cells, table, planned)

    decimal = options.decimal or ("," if cells.details.get("separator") == ";" else ".")
    columns = []
    expressions: dict[str, str] = {}
    for draft in planned:
        n_missing = n_rows - facts[draft.i]["n_values"]
        blank = Column(names.all[draft.i], names.origin, "text", f"c{draft.i}", "", n_missing, decimal=decimal)
        column, its_expressions = drafts.settle(draft, facts[draft.i], blank)
        expressions |= its_expressions
        if draft.i not in names.unnamed or n_missing < n_rows:
            columns.append(column)
    position = ("rowid + 1" if is_stored else "row_number() OVER ()") if numbered else None
    typed = engine.view("reading/typed", table=parsed, expressions=expressions, position=position)
    typed.n_rows = n_rows
    date_order = dates.order_in(survey.date_format)
    found = tuple(replace(column, table=typed, date_order=date_order) for column in columns)
    return Dataset(typed, found, names.origin, names, cells.details)


def _plan(survey: Survey, table: engine.Table, positions: list[int], *, may_guess: bool) -> list[Draft]:
    types = {i: survey.cells.types[i] if survey.cells.types else table.types[f"x{i}"] for i in positions}
    planned = {i: drafts.from_type(i, sql_type) for i, sql_type in types.items()}
    as_text = [i for i in positions if drafts.is_textual(types[i]) or survey.overrules(i, planned[i].type)]
    for i, finding in survey.findings(table, as_text, may_guess=may_guess).items():
        planned[i] = drafts.from_text(i, finding, survey.types.get(i))
    return list(planned.values())


def _parse(
    cells: Cells, table: engine.Table, planned: list[Draft]
) -> tuple[engine.Table, bool, int, dict[int, dict[str, Any]]]:
    is_stored = cells.is_text or any(draft.spelling and draft.spelling.is_slow for draft in planned)
    parsed = (engine.table if is_stored else engine.view)("reading/parsed", table=table, drafts=planned)
    return parsed, is_stored, *drafts.tally(parsed, planned)
