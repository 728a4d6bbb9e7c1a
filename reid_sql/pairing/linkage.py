"""Two tables as read, with their records numbered and their true pairs known."""

from dataclasses import dataclass, replace
from typing import Any

from reid_sql import engine, reading
from reid_sql.engine import Table
from reid_sql.errors import ArgumentError, DataError, RepeatedIdError
from reid_sql.reading import Column, Dataset, Source

RowNumber = str | tuple[str, str] | None
_FEW_ROWS = 5_000


@dataclass(frozen=True)
class Side:
    name: str
    """Either "raw" or "anon"."""
    data: Dataset
    id: Column
    records: Table
    """`record` (0, 1, ... in id order, and stored so), `id`, and the dataset's columns unless ids repeat."""

    @property
    def n_records(self) -> int:
        return self.records.n_rows

    @property
    def id_name(self) -> str:
        """What results call this side's id."""
        return f"{self.name.upper()}_ROW_NUMBER"


@dataclass(frozen=True)
class Blocks:
    """Limits the candidates to the pairs that share a block. Both tables hold distinct (`record`, `block`) rows."""

    raw: Table
    anon: Table
    overlapping: bool = False
    """Whether a pair can share more than one block."""

    @classmethod
    def listing(cls, pairs: Table) -> "Blocks":
        """Exactly the distinct (`raw_record`, `anon_record`) rows of a table."""
        return cls(engine.view("pairing/listed_raw", pairs=pairs), engine.table("pairing/listed_anon", pairs=pairs))


@dataclass(frozen=True)
class Linkage:
    raw: Side
    anon: Side
    truth: Table
    """`raw_record`, `anon_record`: one row per person in both tables."""
    blocks: Blocks | None = None

    @property
    def is_small(self) -> bool:
        return max(self.raw.data.table.n_rows, self.anon.data.table.n_rows) <= _FEW_ROWS

    def sides(self, per: str) -> tuple[Side, Side]:
        """The attacked side, then the side of its candidates."""
        return (self.anon, self.raw) if per == "anon" else (self.raw, self.anon)

    def columns(self, name: str) -> tuple[Column, Column]:
        return self.raw.data.column(name), self.anon.data.column(name)

    def within(self, blocks: Blocks) -> "Linkage":
        return replace(self, blocks=blocks)


def id_names(row_number: RowNumber) -> tuple[str, str]:
    """The id column of RAW and of ANON."""
    if isinstance(row_number, str):
        return row_number, row_number
    if isinstance(row_number, tuple | list) and len(row_number) == 2:
        return str(row_number[0]), str(row_number[1])
    raise ArgumentError("The id must be a column's name, or a pair of names: (RAW column, ANON column).")


def link(
    raw: Dataset, anon: Dataset, row_number: RowNumber, truth: Source, *, con: Any, ids_repeat: bool = False
) -> Linkage:
    """Number both sides' records and find the true pairs. With `ids_repeat`, a record is all the rows of one id."""
    for data in (raw, anon):
        if not data.table.n_rows:
            raise DataError(f"There are no rows in {data.origin}, so nothing can be measured.")
    if row_number is None:
        raw_id, anon_id = _positions(raw, anon, aligned=truth is None)
    else:
        raw_id, anon_id = (_id_column(data, name) for data, name in zip((raw, anon), id_names(row_number), strict=True))

    def both_sides(raw_label: str, anon_label: str) -> tuple[Side, Side]:
        return engine.together(
            lambda: _side("raw", raw, raw_id, raw_label, ids_repeat),
            lambda: _side("anon", anon, anon_id, anon_label, ids_repeat),
        )

    if truth is None:
        sides = both_sides(*reading.comparable_labels(raw_id, anon_id))
        return Linkage(*sides, engine.table("pairing/same_ids", raw=sides[0].records, anon=sides[1].records))
    listed = _read_truth(truth, con)
    raw_label, listed_raw = reading.comparable_labels(raw_id, listed.columns[0])
    anon_label, listed_anon = reading.comparable_labels(anon_id, listed.columns[1])
    _refuse_repeats(listed.table, listed_raw, listed.columns[0], "The truth must be one-to-one.")
    _refuse_repeats(listed.table, listed_anon, listed.columns[1], "The truth must be one-to-one.")
    sides = both_sides(raw_label, anon_label)
    true_pairs = engine.table(
        "pairing/listed_truth",
        listed=listed.table,
        raw_label=listed_raw,
        anon_label=listed_anon,
        raw=sides[0].records,
        anon=sides[1].records,
    )
    return Linkage(*sides, true_pairs)


def _id_column(data: Dataset, name: str) -> Column:
    try:
        column = data.column(name)
    except DataError as problem:
        raise DataError(
            f"{problem} Name the id column with row_number= (--id), "
            "or pass row_number=None (--same-order) if no row was moved or dropped, so that row i is one person."
        ) from None
    return column.complete("Every row needs an id.")


def _positions(raw: Dataset, anon: Dataset, *, aligned: bool) -> tuple[Column, Column]:
    if aligned and raw.table.n_rows != anon.table.n_rows:
        raise DataError(
            f"Row i cannot be the same person in both tables: {raw.origin} has {raw.table.n_rows:,} rows and "
            f"{anon.origin} {anon.table.n_rows:,}. Name an id column with row_number= (--id), or give truth= (--truth)."
        )
    position = Column(
        name="row", origin="", kind="number", value="position", text="position::VARCHAR", n_missing=0, is_integer=True
    )
    return position, position


def _side(name: str, data: Dataset, id: Column, label: str, ids_repeat: bool) -> Side:
    template = "pairing/people" if ids_repeat else "pairing/records"
    records = engine.table(template, rows=data.table, id=id.value, label=label)
    advice = "Each record needs an id of its own."
    _refuse_repeats(records, "label", id, advice, RepeatedIdError, in_order=label == id.value)
    return Side(name, data, id, records)


def _read_truth(truth: Source, con: Any) -> Dataset:
    listed = reading.load(truth, origin="the truth table", con=con)
    if len(listed.columns) != 2:
        raise DataError(f"The truth table needs two columns, RAW id then ANON id, and has {len(listed.columns)}.")
    for column in listed.columns:
        column.complete("List only the people who are in both tables.")
    return listed


def _refuse_repeats(
    rows: Table, label: str, column: Column, advice: str, error: type[DataError] = DataError, *, in_order: bool = False
) -> None:
    counting = "pairing/repeats_in_order" if in_order else "pairing/repeats"
    if repeats := engine.row(counting, rows=rows, label=label)["repeats"]:
        raise error(f"The {column} repeats an id in {repeats:,} row(s). {advice}")
