"""Turns any source into a typed table."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from reid_sql import engine
from reid_sql.errors import DataError
from reid_sql.reading import dates, drafts, proofs, tally
from reid_sql.reading.cells import Cells, Names, Text
from reid_sql.reading.columns import Column
from reid_sql.reading.copies import Copies
from reid_sql.reading.drafts import Draft
from reid_sql.reading.overrides import TableSource
from reid_sql.reading.sources import Derived, Source, is_small_file, names_of, open_cells, with_options
from reid_sql.reading.survey import NotAsTold, Survey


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
        except DataError as problem:
            if cells.mend is None or isinstance(problem, NotAsTold):
                raise
            dataset = _typed(cells.mend(), names, options, positions, numbered)
    if not dataset.table.n_rows and not isinstance(source, Derived):
        raise DataError(f"{origin} is empty: it has column names but no rows.")
    return dataset if asked else replace(dataset, columns=())


def load_both(raw: Source, anon: Source, *, numbered: bool, con: Any) -> tuple[Dataset, Dataset]:
    """RAW and ANON, whole."""
    return engine.together_if(
        con is None and is_small_file(raw) and is_small_file(anon),
        lambda: load(raw, origin="RAW", numbered=numbered, con=con),
        lambda: load(anon, origin="ANON", numbered=numbered, con=con),
    )


@dataclass(frozen=True)
class _Parsed:
    table: engine.Table
    is_stored: bool
    drafts: list[Draft]
    facts: tally.Facts


def _typed(cells: Cells, names: Names, options: TableSource, positions: list[int], numbered: bool) -> Dataset:
    survey = Survey(cells, names, options)
    proved = _with_proof(survey, cells.text, positions) if cells.text else None
    parsed = proved or _surveyed(survey, cells.select(positions), positions)
    n_rows, facts = parsed.facts[positions[0]]["n_rows"], parsed.facts

    decimal = options.decimal or ("," if cells.details.get("separator") == ";" else ".")
    columns = []
    expressions: dict[str, str] = {}
    for draft in parsed.drafts:
        n_missing = n_rows - facts[draft.i]["n_values"]
        blank = Column(names.all[draft.i], names.origin, "text", f"c{draft.i}", "", n_missing, decimal=decimal)
        column, its_expressions = drafts.settle(draft, facts[draft.i], blank)
        expressions |= its_expressions
        if draft.i not in names.unnamed or n_missing < n_rows:
            columns.append(column)
    position = ("rowid + 1" if parsed.is_stored else "row_number() OVER ()") if numbered else None
    typed = engine.view("reading/typed", table=parsed.table, expressions=expressions, position=position)
    typed.n_rows = n_rows
    date_order = dates.order_in(survey.date_format)
    found = tuple(replace(column, table=typed, date_order=date_order) for column in columns)
    return Dataset(typed, found, names.origin, names, cells.details)


def _with_proof(survey: Survey, text: Text, positions: list[int]) -> _Parsed | None:
    """The quick way, for regular text files. Any other is vetted for the slow way."""
    if proof := proofs.prove(survey, text.pieces(), positions):
        # Only DuckDB knows that there is no 30 February.
        with suppress(DataError):
            parsed = _surveyed(survey, text.select_regular(positions, proof.has_quotes), positions, proof)
            if parsed.facts[positions[0]]["n_rows"] == proof.n_rows:
                return parsed
    text.vet()
    return None


def _surveyed(survey: Survey, table: engine.Table, positions: list[int], proof: proofs.Proof | None = None) -> _Parsed:
    """First by a guess from the first rows, which is quick to check, and failing that from all rows."""
    cells = survey.cells
    types = {i: cells.types[i] if cells.types else table.types[f"x{i}"] for i in positions}
    typed = {i: drafts.from_type(i, sql_type) for i, sql_type in types.items()}
    as_text = [i for i in positions if drafts.is_textual(types[i]) or survey.overrules(i, typed[i].type)]
    unproved = [i for i in as_text if not (proof and i in proof.typed)]

    def parse(may_guess: bool) -> _Parsed | None:
        found = survey.findings(table, unproved, may_guess=may_guess)
        found = proof.applied_to(found) if proof else found
        planned = [drafts.from_text(i, found[i], survey.types.get(i)) if i in found else typed[i] for i in positions]
        return _parse(cells, table, planned)

    return next(filter(None, map(parse, [True, False] if len(positions) <= tally.WIDE else [False])))


def _parse(cells: Cells, table: engine.Table, planned: list[Draft]) -> _Parsed | None:
    """None when a later row proves a guess wrong."""
    is_stored = bool(cells.text) or any(draft.spelling and draft.spelling.is_slow for draft in planned)
    try:
        parsed = (engine.table if is_stored else engine.view)("reading/parsed", table=table, drafts=planned)
        facts = tally.tally(parsed, planned)
    except DataError:
        if any(draft.finding.is_guess for draft in planned):
            return None
        raise
    is_wrong = any(its_facts["is_wrong_guess"] for its_facts in facts.values())
    return None if is_wrong else _Parsed(parsed, is_stored, planned, facts)
