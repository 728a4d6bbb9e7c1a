"""Says how a source was read, without showing a single cell."""

from dataclasses import asdict, dataclass
from typing import Any

from reid_sql import engine
from reid_sql.reading.columns import Column
from reid_sql.reading.dataset import load
from reid_sql.reading.sources import Source, with_options

# Each count keeps a hash table of its own, so a few at a time bound the memory.
_COLUMNS_AT_ONCE = 64
_CELLS_AT_ONCE = 20_000_000


@dataclass(frozen=True)
class ColumnSummary:
    column: str
    type: str
    n_missing: int
    n_distinct: int
    note: str


@dataclass(frozen=True, repr=False)
class Inspection:
    source: str
    details: dict[str, str | int]
    """The format, and where they apply the encoding, separator, header line and sheet."""
    n_rows: int
    columns: tuple[ColumnSummary, ...]

    def to_dict(self) -> dict[str, Any]:
        return {"source": self.source, **self.details, "n_rows": self.n_rows, "columns": [*map(asdict, self.columns)]}

    def __repr__(self) -> str:
        facts = [
            (name.replace("_", " "), repr(value) if name == "separator" else str(value))
            for name, value in {"source": self.source, **self.details, "rows": f"{self.n_rows:,}"}.items()
        ]
        table = [("column", "type", "missing", "distinct", "note")]
        table += [(c.column, c.type, f"{c.n_missing:,}", f"{c.n_distinct:,}", c.note) for c in self.columns]
        widths = [max(len(row[i]) for row in table) for i in range(4)]
        line = "{{:{}}}  {{:{}}}  {{:>{}}}  {{:>{}}}  {{}}".format(*widths)
        heading = [f"{name:12} {value}" for name, value in facts]
        return "\n".join([*heading, "", *(line.format(*row).rstrip() for row in table)])


def inspect_table(source: Source, *, con: Any = None) -> Inspection:
    """How a source is read: its encoding, separator and rows, and each column's type, missing and distinct counts."""
    dataset = load(source, origin=str(with_options(source, con)), con=con)
    step = max(1, min(_COLUMNS_AT_ONCE, _CELLS_AT_ONCE // max(dataset.table.n_rows, 1)))
    counts: dict[str, int] = {}
    for start in range(0, len(dataset.columns), step):
        counts |= engine.row("reading/distinct", table=dataset.table, columns=dataset.columns[start : start + step])
    columns = (
        ColumnSummary(c.name, c.kind, c.n_missing, counts[c.value], _note(c, dataset.table.n_rows, counts))
        for c in dataset.columns
    )
    return Inspection(dataset.origin, dataset.details, dataset.table.n_rows, tuple(columns))


def _note(column: Column, n_rows: int, counts: dict[str, int]) -> str:
    if column.doubt:
        return f"It {column.doubt}"
    n_numbers = counts.get(f"{column.value}_numbers") or 0
    n_words = n_rows - column.n_missing - n_numbers
    notes = {
        "codes, kept as written": n_numbers and not n_words,
        f"numbers, but for {n_words:,} cell(s)": 0 < n_words <= n_numbers,
        "whole": column.is_integer,
        "decimal comma": column.convention == ",",
        "day first": column.convention == "day first",
        "month first": column.convention == "month first",
        "in UTC": column.is_instant,
        "has infinite values": not column.is_finite,
        "labels as written": column.is_spelt,
    }
    return ", ".join(note for note, applies in notes.items() if applies)
