"""Reads a label such as "[30,40)", "30-39 years", "60+" or "30代" as an interval."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from reid_sql.generalization.quantities import LONGEST_LABEL, Quantity, amount, plain

Reader = Callable[[str], Quantity | None]

_HAS_DIGIT = re.compile(r"\d|∞|[iI]nf")
_BRACKETED = re.compile(r"([\[(\]])(.+)([\])\[]) ?[^\d\[\]()]*")
_RANGE_MARKS = [re.compile(mark) for mark in (r"~|\.\.|から|(?i:\bto\b)", "-")]
_LIST_MARKS = [re.compile(mark) for mark in (";", ", ", ",")]
_DECADE = re.compile(r"([0-9]*0)(?:'?s|[歳才年]?代(前半|後半)?)")
_LEADING_DIGITS = re.compile(r"([1-9][0-9,]*)(\D*)台")
_BETWEEN = re.compile(r"(.+?(?:以上|超))[ ,、~]*(.+(?:未満|以下))")
_MORE, _LESS = "over|older|above|more|up|higher|greater", "under|younger|below|less|fewer|lower"
# The pattern, whether it bounds from below, and whether the bound itself is inside.
_ONE_SIDED = [
    (re.compile(pattern, re.IGNORECASE), from_below, closed)
    for pattern, from_below, closed in (
        (rf"(?:>=|=>|at least )(.+)|(.+?)(?:\+ ?[^\W\d]*(?: old)?|以上|~| plus| (?:and|or|&) (?:{_MORE}))", True, True),
        (rf"(?:<=|=<|~|at most |up to )(.+)|(.+?)(?:以下| (?:and|or|&) (?:{_LESS}))", False, True),
        (rf"(?:>|(?:{_MORE}) (?:than )?)(.+)|(.+)超", True, False),
        (rf"(?:<|(?:{_LESS}) (?:than )?)(.+)|(.+)未満", False, False),
    )
]


@dataclass(frozen=True)
class Interval:
    """Both ends are inside. An open end is the next float inwards."""

    low: float
    high: float


def interval(label: str, read: Reader = amount) -> Interval | None:
    """None unless the label is an interval that holds something. `read` reads each end."""
    if len(label) > LONGEST_LABEL or not _HAS_DIGIT.search(label):
        return None
    text = plain(label)
    for form in (_bracketed, _rounded, _between, _one_sided, _range):
        if (found := form(text, read)) and found.low <= found.high:
            return found
    return None


def _bracketed(text: str, read: Reader) -> Interval | None:
    found = _BRACKETED.fullmatch(text)
    if found and (ends := _ends(found[2], _LIST_MARKS + _RANGE_MARKS, read)):
        return Interval(_from(ends[0], closed=found[1] == "["), _up_to(ends[1], closed=found[3] == "]"))
    return None


def _range(text: str, read: Reader) -> Interval | None:
    ends = _ends(text, _RANGE_MARKS, read)
    if ends:
        return Interval(ends[0].first, ends[1].last)
    # Statistical offices write a half-open band as 30-<40.
    ends = _ends(text.replace("<", "", 1), _RANGE_MARKS, read) if re.search("(-|to) ?<", text) else None
    return Interval(ends[0].first, _up_to(ends[1], closed=False)) if ends else None


def _rounded(text: str, read: Reader) -> Interval | None:
    """Labels that give only the leading digits: 30s, 30代前半, 300万円台."""
    if found := _DECADE.fullmatch(text):
        start, unit = int(found[1]) + (5 if found[2] == "後半" else 0), ""
        step = 5 if found[2] else 10
    elif found := _LEADING_DIGITS.fullmatch(text):
        digits, unit = found[1].replace(",", ""), found[2]
        start, step = int(digits), 10 ** (len(digits) - len(digits.rstrip("0")))
    else:
        return None
    low, high = read(f"{start}{unit}"), read(f"{start + step}{unit}")
    return Interval(low.first, _up_to(high, closed=False)) if low and high else None


def _between(text: str, read: Reader) -> Interval | None:
    found = _BETWEEN.fullmatch(text)
    low, high = (_one_sided(found[1], read), _one_sided(found[2], read)) if found else (None, None)
    return Interval(low.low, high.high) if low and high else None


def _one_sided(text: str, read: Reader) -> Interval | None:
    for pattern, from_below, closed in _ONE_SIDED:
        if (found := pattern.fullmatch(text)) and (end := read((found[1] or found[2]).strip())):
            return Interval(_from(end, closed), math.inf) if from_below else Interval(-math.inf, _up_to(end, closed))
    return None


def _ends(text: str, marks: list[re.Pattern[str]], read: Reader) -> tuple[Quantity, Quantity] | None:
    """The first way to cut the text into two ends in order. A comma or a dash may also be part of a number."""
    for cut in (cut for mark in marks for cut in mark.finditer(text)):
        low, high = read(text[: cut.start()].strip()), read(text[cut.end() :].strip())
        if not low or not high or (low.unit and high.unit and low.unit != high.unit):
            continue
        # In 10-20k both ends are thousands, and in 500-1k only one.
        if low.factor == 1 < high.factor and (scaled := float(f"{low.first * high.factor:.15g}")) <= high.last:
            low = replace(low, first=scaled, last=scaled)
        if low.first <= high.last:
            return low, high
    return None


def _from(end: Quantity, closed: bool) -> float:
    return end.first if closed else math.nextafter(end.last, math.inf)


def _up_to(end: Quantity, closed: bool) -> float:
    return end.last if closed else math.nextafter(end.first, -math.inf)
