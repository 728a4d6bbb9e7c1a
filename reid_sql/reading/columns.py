"""A typed column, and the ways to look at it. Each way is a SQL expression over its dataset's table."""

from dataclasses import dataclass
from typing import Literal

from reid_sql.engine import literal
from reid_sql.errors import DataError

Kind = Literal["number", "date", "timestamp", "text", "list"]


@dataclass(frozen=True)
class Column:
    name: str
    origin: str
    """What messages call the column's table."""
    kind: Kind
    value: str
    """The typed value, NULL when missing. Equal values are the same label."""
    text: str
    """The value as it was written, trimmed and NFC-normalised."""
    n_missing: int
    is_integer: bool = False

    def __str__(self) -> str:
        return f"column {self.name!r} of {self.origin}"

    def complete(self, advice: str = "Fill or drop those rows.") -> "Column":
        """The column itself, if no value is missing."""
        if self.n_missing:
            raise DataError(f"The {self} has {self.n_missing:,} missing value(s). {advice}")
        return self

    def number(self, advice: str = "") -> str:
        """A finite DOUBLE: dates in days, timestamps in seconds."""
        if self.kind == "number":
            return f"{self.value}::DOUBLE"
        if self.kind == "date":
            return f"({self.seconds()} / 86400)"
        if self.kind == "timestamp":
            return self.seconds()
        raise DataError(f"The {self} holds {self.kind}, not numbers or dates. {advice}".strip())

    def seconds(self) -> str:
        """A date or timestamp in seconds since 1970."""
        return f"epoch({self.value})"

    def items(self, split: str) -> str:
        """A VARCHAR[]: a real list, or text cut at `split`."""
        if self.kind == "list":
            return f"{self.value}::VARCHAR[]"
        return f"string_split({self.text}, {literal(split)})"


def comparable_numbers(raw: Column, anon: Column, advice: str = "") -> tuple[str, str]:
    """Both columns as DOUBLEs in one unit."""
    if {raw.kind, anon.kind} == {"date", "timestamp"}:
        return raw.seconds(), anon.seconds()
    return raw.number(advice), anon.number(advice)


def comparable_labels(raw: Column, anon: Column) -> tuple[str, str]:
    """Both columns in one type, equal where the values mean the same."""
    if raw.kind == anon.kind:
        return raw.value, anon.value
    return raw.text, anon.text
