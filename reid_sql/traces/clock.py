"""Cuts a time column into bins."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

from reid_sql import arguments
from reid_sql.engine import literal
from reid_sql.errors import ArgumentError, did_you_mean, warn
from reid_sql.reading import Column

_MONTHS_IN = {
    **dict.fromkeys(("mo", "month", "months"), 1),
    **dict.fromkeys(("q", "quarter", "quarters"), 3),
    **dict.fromkeys(("y", "year", "years"), 12),
}
_WEEKS = ("w", "week", "weeks")
_HOUR, _DAY, _MEAN_MONTH = 3600, 86400, 2629746
_FIRST_MONDAY = 4 * _DAY


@dataclass(frozen=True)
class TimeBins:
    resolution: Any
    """As the user gave it."""
    width: float
    """Comparable among the resolutions of one sweep."""
    expression: str


class Clock:
    """A time column, with what is known of its unit and its zone."""

    def __init__(
        self, column: Column, *, unit: Any = None, zone: str | None = None, recorded_zone: str | None = None
    ) -> None:
        self._column = column
        self._number = column.number("Name a column of times, or give its date_format (--date-format).")
        self._is_plain = column.kind not in ("date", "timestamp")
        self._unit = self._seconds_in_unit(unit)
        self._zone = _zone("time_zone", zone)
        self._recorded_zone = _zone("recorded_zone", recorded_zone)
        self._check_zones()

    def bins(self, resolution: Any) -> TimeBins:
        if not isinstance(resolution, str | timedelta):
            width = _positive(arguments.number("time_resolution", resolution))
            if self._column.kind == "date" and width > 366:
                # Counted as days, a number that was meant as seconds would hide everyone in one bin.
                if width % _HOUR == 0:
                    return self._fixed(resolution, width)
                raise ArgumentError(
                    f"The {self._column} holds dates, so a time_resolution of {resolution} would count days. "
                    "Give it with its unit, such as 1d or 2y."
                )
            if self._zone and self._column.kind != "date":
                return self._fixed(resolution, width * self._known_unit())
            return TimeBins(resolution, width * (self._unit or 1), floor_divided(self._column, width))
        amount, unit = arguments.amount_and_unit(resolution) if isinstance(resolution, str) else (0, "")
        if unit in _MONTHS_IN:
            months = arguments.whole_number("time_resolution in months", amount * _MONTHS_IN[unit], low=1)
            local = f"make_timestamp((({self._local_seconds()}) * 1000000)::BIGINT)"
            return TimeBins(resolution, months * _MEAN_MONTH, _floored(_month_number(local), months))
        seconds = _positive(arguments.duration_seconds("time_resolution", resolution))
        return self._fixed(resolution, seconds, _FIRST_MONDAY if unit in _WEEKS else 0)

    def _fixed(self, resolution: Any, seconds: float, origin: int = 0) -> TimeBins:
        local = self._local_seconds()
        expression = _floored(f"({local} - {origin})", seconds)
        if seconds <= _HOUR and local != self._seconds():
            # The hour that repeats when clocks go back is two hours: name each bin by the instant at which it starts.
            expression = f"({expression} * {literal(seconds)} - round({local} - {self._instant_seconds()}))"
        return TimeBins(resolution, seconds, expression)

    def _seconds(self) -> str:
        if self._is_plain:
            return f"({self._number} * {literal(self._known_unit())})"
        return self._column.seconds()

    def _instant_seconds(self) -> str:
        if self._recorded_zone is None:
            return self._seconds()
        return f"epoch(timezone({literal(self._recorded_zone)}, {self._column.value}::TIMESTAMP))"

    def _local_seconds(self) -> str:
        """What the clock on the wall shows, in seconds since it showed 1970."""
        if self._zone is None or not (self._is_instant or self._recorded_zone):
            return self._seconds()
        return f"epoch(timezone({literal(self._zone)}, to_timestamp({self._instant_seconds()})))"

    @property
    def _is_instant(self) -> bool:
        return self._is_plain or self._column.is_instant

    def _seconds_in_unit(self, unit: Any) -> float | None:
        if self._is_plain:
            return None if unit is None else _positive(arguments.duration_seconds("time_unit", unit), "time_unit")
        if unit is not None:
            raise ArgumentError(f"time_unit is for numbers, and the {self._column} holds {self._column.kind}s.")
        return _DAY if self._column.kind == "date" else 1

    def _known_unit(self) -> float:
        if self._unit is None:
            raise ArgumentError(
                f"The {self._column} holds plain numbers, so a duration or a time zone has no meaning yet. Give "
                "time_resolution as numbers in its own unit, or name that unit with time_unit (--time-unit), such as s."
            )
        return self._unit

    def _check_zones(self) -> None:
        is_wall_clock = self._column.kind == "timestamp" and not self._is_instant
        if self._recorded_zone and not (self._zone and is_wall_clock):
            raise ArgumentError("recorded_zone goes with time_zone, and with timestamps that carry no offset.")
        if self._zone and is_wall_clock and not self._recorded_zone:
            warn(
                f"The {self._column} carries no offsets, so it is read as the local time in {self._zone}. "
                "If it was recorded in UTC or another zone, name that with recorded_zone (--recorded-zone)."
            )


def floor_divided(column: Column, width: float) -> str:
    """floor(value / width). Whole numbers stay whole, as a DOUBLE would merge neighbours above 2^53."""
    if not (column.is_integer and width.is_integer()):
        return _floored(column.number("Give it no width."), width)
    value, divisor = column.value, int(width)
    return value if divisor == 1 else f"({value} // {divisor} - ({value} % {divisor} < 0)::INTEGER)"


def _floored(value: str, width: float) -> str:
    return f"floor({value} / {literal(width)})"


def _month_number(timestamp: str) -> str:
    return f"date_diff('month', TIMESTAMP '1970-01-01', {timestamp})"


def _positive(width: float, name: str = "time_resolution") -> float:
    if width <= 0:
        raise ArgumentError(f"{name} must be above 0.")
    return width


def _zone(name: str, value: Any) -> str | None:
    if value is None:
        return None
    try:
        return ZoneInfo(str(value)).key
    except (ZoneInfoNotFoundError, ValueError, OSError):
        hint = did_you_mean(str(value), sorted(available_timezones()))
        raise ArgumentError(f"{name} must be a zone such as Europe/Paris or UTC, not {value!r}.{hint}") from None
