"""How far two values agree, and the tolerances that say so."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from reid_sql import arguments, engine, reading
from reid_sql.errors import ArgumentError, did_you_mean, warn
from reid_sql.reading import Column

PARTIALS = ("step", "linear", "exponential")
_TIMES = {"date", "timestamp"}
_SECONDS_A_DAY = 86400
_UNIX_SECONDS = (1e8, 1e11)
"""From 1973 on. Counts of days are below this range, and milliseconds above it."""


@dataclass(frozen=True)
class Amount:
    """A tolerance or an error: in the column's own unit, or a duration in seconds."""

    option: str
    size: float
    is_duration: bool = False

    @classmethod
    def of(cls, option: str, given: Any) -> "Amount":
        if isinstance(given, str | timedelta):
            return cls(option, arguments.duration_seconds(option, given), is_duration=True)
        return cls(option, arguments.number(option, given, low=0))

    def __str__(self) -> str:
        if not self.is_duration:
            return f"{self.size:g}"
        return f"{self.size / _SECONDS_A_DAY:g} day(s)" if self.size >= _SECONDS_A_DAY else f"{self.size:g} s"

    def on(self, *columns: Column) -> float:
        """In the unit in which the columns are compared: days if all their times are dates, else seconds."""
        if not self.is_duration or not self.size:
            return self.size
        times = _TIMES & {column.kind for column in columns}
        if not times and not any(map(_holds_unix_seconds, columns)):
            raise ArgumentError(
                f"The {self.option} is a duration, but the {columns[0]} holds no dates, times or Unix seconds. "
                f"Give each column its own {self.option}, and this one a plain number."
            )
        return self.size / _SECONDS_A_DAY if times == {"date"} else self.size


@dataclass(frozen=True)
class Comparison:
    """One target as an expression over each side. With a tolerance they are numbers, and without one labels."""

    raw: str
    anon: str
    tolerance: float = 0.0


def amounts(option: str, given: Any, targets: Sequence[str], *, complete: bool = True) -> list[Amount]:
    """One for each target, from one value or a mapping. A mapping that need not be `complete` leaves 0 for the rest."""
    if not isinstance(given, Mapping):
        amount = Amount.of(option, given)
        if amount.size and not targets:
            raise ArgumentError(f"{option} applies to targets (--column), and there are none. Name the columns.")
        return [amount] * len(targets)
    for name in given:
        if name not in targets:
            raise ArgumentError(f"{option} names {name!r}, which is not a target.{did_you_mean(str(name), targets)}")
    if complete and (missing := [name for name in targets if name not in given]):
        raise ArgumentError(f"{option} does not name the target {missing[0]!r}. Give every target one; 0 means equal.")
    return [Amount.of(option, given.get(name, 0)) for name in targets]


def comparisons(columns: Sequence[tuple[Column, Column]], tolerances: Sequence[Amount]) -> list[Comparison]:
    found = [compare(*pair, tolerance) for pair, tolerance in zip(columns, tolerances, strict=True)]
    ignored = [pair[0] for pair, t, c in zip(columns, tolerances, found, strict=True) if t.size and not c.tolerance]
    # One tolerance for a mix of numbers and text is meant for the numbers.
    if ignored and (len(ignored) == len(found) or len(set(tolerances)) > 1):
        warn(
            f"The {ignored[0]} holds text, which must be equal, so its tolerance is ignored. If it should hold "
            "numbers or dates, the risk may read too low: give its type with types (--column-type)."
        )
    return found


def agreement(partial: str, position: int, tolerance: str | None) -> str:
    """An expression from 0 to 1 over the column `v<position>` of `raw_row` and `anon_row`."""
    values = {"raw": f"raw_row.v{position}", "anon": f"anon_row.v{position}", "tolerance": tolerance}
    return engine.expression(f"scoreboard/{partial if tolerance else 'equal'}", **values)


def compare(raw: Column, anon: Column, tolerance: Amount) -> Comparison:
    measured = [column for column in (raw, anon) if column.kind in {"number", *_TIMES}]
    if not tolerance.size and _are_fractions(raw, anon):
        # Adding 0 turns -0.0 into 0.0, so that equal numbers are equal as text too.
        return Comparison(f"({raw.value}::DOUBLE + 0)", f"({anon.value}::DOUBLE + 0)")
    if not tolerance.size or not measured:
        return Comparison(*reading.comparable_labels(raw, anon))
    size = tolerance.on(*measured)
    if len(measured) == 2:
        return Comparison(*reading.comparable_numbers(raw, anon), size)
    # Words among the other side's values, such as * for a suppressed one, must not cost the rest their tolerance.
    kind = measured[0].certain().kind
    number = "try_cast({} AS DOUBLE)" if kind == "number" else "epoch(try_cast({} AS TIMESTAMP))"
    raw_number, anon_number = map(number.format, reading.comparable_labels(raw, anon))
    return Comparison(raw_number, anon_number, size * _SECONDS_A_DAY if kind == "date" else size)


def _are_fractions(*columns: Column) -> bool:
    plain = all(column.kind == "number" and not column.is_spelt for column in columns)
    return plain and not all(column.is_integer for column in columns)


def _holds_unix_seconds(column: Column) -> bool:
    if column.kind != "number":
        return False
    highest = engine.row("scoreboard/extremes", rows=column.table, value=column.number())["high"]
    return highest is not None and _UNIX_SECONDS[0] <= highest < _UNIX_SECONDS[1]
