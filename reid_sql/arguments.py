"""Checks on arguments. Each returns the value in its plain Python form."""

import math
import re
import secrets
from collections.abc import Collection, Iterable
from datetime import timedelta
from numbers import Integral, Real
from typing import Any

from reid_sql.errors import ArgumentError, did_you_mean, warn

_SECONDS_IN = {
    **dict.fromkeys(("ms", "millisecond", "milliseconds"), 0.001),
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("min", "mins", "minute", "minutes"), 60),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), 3600),
    **dict.fromkeys(("d", "day", "days"), 86400),
    **dict.fromkeys(("w", "week", "weeks"), 7 * 86400),
}


def choice(name: str, value: Any, allowed: Collection[str]) -> str:
    if not isinstance(value, str) or value not in allowed:
        listed = ", ".join(map(repr, allowed))
        raise ArgumentError(f"{name} must be one of {listed}, not {value!r}.{did_you_mean(str(value), allowed)}")
    return value


def number(name: str, value: Any, *, low: float = -math.inf, high: float = math.inf) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not math.isfinite(value):
        raise ArgumentError(f"{name} must be a finite number, not {value!r}.")
    _check_range(name, float(value), low, high)
    return float(value)


def share(name: str, value: Any) -> float:
    """A limit on a rate."""
    limit = number(f"{name} (a share: 0.05 is 5%)", value, low=0, high=1)
    if limit == 1:
        warn(f"{name} is 1, which is 100% and can never be exceeded. For 1%, write 0.01.")
    return limit


def whole_number(name: str, value: Any, *, low: float = -math.inf, high: float = math.inf) -> int:
    if isinstance(value, bool) or not (
        isinstance(value, Integral) or (isinstance(value, float) and value.is_integer())
    ):
        raise ArgumentError(f"{name} must be a whole number, not {value!r}.")
    _check_range(name, int(value), low, high)
    return int(value)


def seed(value: Any) -> int:
    """The seed as the SQL macro `draw` takes it. None draws a fresh one."""
    return secrets.randbits(31) if value is None else whole_number("seed", value, low=0, high=2**32 - 1)


def amount_and_unit(text: str) -> tuple[float, str]:
    """Text such as "15min" or "1.5 km" as a number and a lower-case unit. The number is 1 when there is none."""
    found = re.fullmatch(r"(\d+\.?\d*|\.\d+)?\s*(.*)", text.strip().lower(), re.DOTALL)
    assert found is not None
    return float(found[1] or 1), found[2]


def duration_seconds(name: str, value: Any) -> float:
    """A timedelta, or text such as "15min", "1h" or "14d", in seconds. A bare "m" is refused: minutes or months?"""
    if isinstance(value, timedelta):
        return number(name, value.total_seconds(), low=0)
    if isinstance(value, str):
        amount, unit = amount_and_unit(value)
        if unit in _SECONDS_IN:
            return amount * _SECONDS_IN[unit]
    raise ArgumentError(f"{name} must be a duration such as 30s, 15min, 1h, 14d or 2w, not {value!r}.")


def as_list(value: Any) -> list[Any]:
    """One value, or several, as a list. Text is one value."""
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def column_names(name: str, value: Any, *, may_be_empty: bool = False) -> list[str]:
    names = [] if value is None else [str(item) for item in as_list(value)]
    if not names and not may_be_empty:
        raise ArgumentError(f"{name} is empty. Name at least one column.")
    for position, item in enumerate(names):
        if item in names[:position]:
            raise ArgumentError(f"{name} names the column {item!r} twice. Name it once.")
    return names


def _check_range(name: str, value: float, low: float, high: float) -> None:
    if value < low:
        raise ArgumentError(f"{name} must be at least {low:,}, not {value:,}.")
    if value > high:
        raise ArgumentError(f"{name} must be at most {high:,}, not {value:,}.")
