"""A typed column, and the ways to look at it. Each way is a SQL expression over its dataset's table."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from reid_sql import engine
from reid_sql.engine import literal
from reid_sql.errors import ArgumentError, DataError
from reid_sql.reading import dates, spellings
from reid_sql.reading.survey import first_misfit

Kind = Literal["number", "date", "timestamp", "text", "list"]

EXACT_BELOW = 2**53
"""A DOUBLE holds every whole number below this."""


@dataclass(frozen=True)
class Column:
    name: str
    origin: str
    """What messages call the column's table."""
    kind: Kind
    value: str
    """The typed value, NULL when missing. Equal values are the same label. For arithmetic, use `number`."""
    text: str
    """The value as it was written, trimmed and NFC-normalised. NULL when missing."""
    n_missing: int
    is_integer: bool = False
    """`value` is a BIGINT."""
    is_instant: bool = False
    """The timestamps had offsets or a time zone, and are now in UTC. Otherwise they are wall-clock times."""
    is_spelt: bool = False
    """`value` is the number's digits as text, because a DOUBLE would merge labels such as 250.10 and 250.1."""
    is_finite: bool = True
    is_boolean: bool = False
    doubt: str | None = None
    """Why `number` and `seconds` refuse, such as dates that fit two orders. `value` is then the text."""
    convention: str | None = None
    """The decimal mark, or which of day and month comes first, where the text shows it."""
    decimal: str = "."
    """The decimal mark to try first on numbers among text."""
    date_order: str | None = None
    """How the user said to read 01/02/2024."""
    table: engine.Table | None = field(default=None, compare=False, repr=False)

    def __str__(self) -> str:
        return f"column {self.name!r} of {self.origin}"

    def complete(self, advice: str = "Fill or drop those rows.") -> "Column":
        """The column itself, if no value is missing."""
        if self.n_missing:
            raise DataError(f"The {self} has {self.n_missing:,} missing value(s). {advice}")
        return self

    def certain(self) -> "Column":
        """The column itself, if its values can be read in only one way."""
        if self.doubt:
            raise DataError(f"The {self} {self.doubt}")
        return self

    def number(self, advice: str = "") -> str:
        """A finite DOUBLE: dates in days, timestamps in seconds. Codes such as 02139 count as numbers here."""
        self.certain()
        if not self.is_finite:
            raise DataError(f"The {self} has infinite values. Replace them with numbers, or leave those cells empty.")
        if self.kind == "number":
            return f"{self.value}::DOUBLE"
        if self.kind == "date":
            return f"({self.seconds()} / 86400)"
        if self.kind == "timestamp":
            return self.seconds()
        if self.kind == "text" and self._first_word is None:
            return spellings.formatted_number(self.decimal, zeros=True).parse(self.text)
        raise DataError(f"The {self} holds {self.kind}, not numbers or dates{self._culprit()}. {advice}".strip())

    def seconds(self) -> str:
        """A date or timestamp in seconds since 1970."""
        if self.kind not in ("date", "timestamp"):
            raise DataError(f"The {self} holds no dates or times. If it should, give date_format (--date-format).")
        return f"epoch({self.certain().value})"

    def items(self, split: str) -> str:
        """A VARCHAR[], NULL when missing: a real list, or text cut at `split`. Empty items go, and 1.0 becomes 1."""
        if not isinstance(split, str) or not split:
            raise ArgumentError(f"split must be the text between a list's items, such as ':', not {split!r}.")
        if self.kind == "list":
            listed = f"list_filter({self.value}::VARCHAR[], lambda item: item <> 'nan')"
        else:
            # pandas and DuckDB write a real list to CSV as [1, 2].
            is_printed = f"{self.text} LIKE '[%]'"
            if split.strip() != ",":
                is_printed += f" AND NOT contains({self.text}, {literal(split)})"
            printed = f"CASE WHEN {is_printed} THEN try_cast({self.text} AS VARCHAR[]) END"
            listed = f"coalesce({printed}, string_split({self.text}, {literal(split)}))"
        whole = r"CASE WHEN suffix(item, '0') THEN regexp_replace(item, '^(-?\d+)\.0+$', '\1') ELSE item END"
        trimmed = f"list_transform({listed}, lambda item: {spellings.cleaned('item')})"
        return f"list_transform(list_filter({trimmed}, lambda item: item IS NOT NULL), lambda item: {whole})"

    @cached_property
    def _first_word(self) -> int | None:
        """The first row that is not a finite number. Among text, NA is a value, and so not a number."""
        any_number = spellings.formatted_number(self.decimal, zeros=True)
        finite = replace(any_number, parse=lambda text: f"nullif(isfinite({any_number.parse(text)}), FALSE)")
        return first_misfit(self.table, self.text, finite, tokens_fit=False) if self.table else 1

    def _culprit(self) -> str:
        """Where a column that begins with numbers or dates stops holding them."""
        if self.kind != "text" or self.table is None:
            return ""
        tried = [spellings.formatted_number(mark, zeros=True) for mark in spellings.MARKS]
        tried += map(dates.any_date, dates.ORDERS)
        rows = [first_misfit(self.table, self.text, spelling) or self._first_word or 1 for spelling in tried]
        return f" (data row {max(rows):,} is the first that does not fit)" if max(rows) > 1 else ""
