"""What a published label stands for, besides the value that it equals."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pandas as pd

from reid_sql import arguments
from reid_sql.generalization.intervals import Interval, Reader, interval
from reid_sql.generalization.quantities import amount

RULES = ("auto", "interval", "prefix", "exact")

_WITHHELD = {"n/a", "null", "unknown", "missing", "withheld", "suppressed", "redacted", "不明", "非公開", "秘匿"}
_STARS = re.compile("[*＊]+")
_CROSSED_OUT = re.compile("([0-9]+)[xX]{2,}")


@dataclass(frozen=True)
class Wildcard:
    """Holds every value."""


@dataclass(frozen=True)
class Mask:
    pieces: tuple[str, ...]
    """The text around each run of stars. The first piece begins the value and the last ends it; either may be empty."""


Region = Wildcard | Mask | Interval


def is_suppressed(label: str | None) -> bool:
    """Whether the label is empty or all stars, which no rule or hierarchy can give another meaning."""
    return not label or bool(_STARS.fullmatch(label))


def region(label: str | None, rule: str = "auto", read: Reader = amount) -> Region | None:
    """None for a label that stands only for itself."""
    if label is None or is_suppressed(label):
        return Wildcard()
    if rule == "exact":
        return None
    if not label.strip("*＊-－.．?？") or label.casefold() in _WITHHELD:
        return Wildcard()
    if rule != "prefix" and (found := interval(label, read)):
        return found
    if rule == "interval":
        return None
    if _STARS.search(label):
        return Mask(tuple(_STARS.split(label)))
    if crossed := _CROSSED_OUT.fullmatch(label):
        return Mask((crossed[1], ""))
    return Mask((label, "")) if rule == "prefix" else None


def is_generalized_value(values: Any) -> Any:
    """Whether each value is an interval, a mask or a mark of suppression. A missing value is none of these.

    One value gives one answer, a Series a Series, and any other collection a list.
    """
    return map_values(values, lambda value: isinstance(value, str) and region(value.strip() or "x") is not None)


def map_values(values: Any, convert: Callable[[Any], Any]) -> Any:
    """Convert each distinct value once, and answer in the shape of `values`."""
    if pd.api.types.is_scalar(values):
        return convert(values)
    listed = arguments.as_list(values.to_pylist() if hasattr(values, "to_pylist") else values)
    converted = {value: convert(value) for value in set(listed)}
    answers = [converted[value] for value in listed]
    return pd.Series(answers, index=values.index, name=values.name) if isinstance(values, pd.Series) else answers
