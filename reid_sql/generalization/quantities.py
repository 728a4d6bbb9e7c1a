"""Reads one end of an interval: a number with its unit, or a calendar period."""

import calendar
import math
import re
import unicodedata
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

LONGEST_LABEL = 100

_SIGNS = str.maketrans({**dict.fromkeys("−–—‐‒", "-"), "〜": "~", "≤": "<=", "≦": "<=", "≥": ">=", "≧": ">=", "’": "'"})
_FACTORS = {
    **dict.fromkeys(("k", "K", "千", "thousand"), 10**3),
    **dict.fromkeys(("M", "百万", "million"), 10**6),
    **dict.fromkeys(("bn", "billion"), 10**9),
    **{"万": 10**4, "千万": 10**7, "億": 10**8},
}
_CURRENCY = r"(?:[$€£¥₹₩] ?)?"
_QUANTITY = re.compile(
    rf"{_CURRENCY}(?P<sign>[-+]?){_CURRENCY}"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?)(?P<power>[eE][-+]?[0-9]{1,3})? ?"
    rf"(?:(?P<factor>{'|'.join(sorted(_FACTORS, key=len, reverse=True))})(?![A-Za-z]))? ?"
    r"(?P<unit>(?:[^\W\d_]|[%°$€£¥])(?:[^\W\d_]|/)*(?:(?<=m)[23])?\.?(?: old| of age| per \w+)?)?"
)
_NO_UNIT = re.compile("以[上下]|未満|から|[代台超]")
_ENDLESS = re.compile(r"([-+]?)(?:inf|infinity|∞)", re.IGNORECASE)
_PERIOD = re.compile(r"([0-9]{4})(?:[-/]([0-9]{1,2})(?:[-/]([0-9]{1,2}))?)?年?")


@dataclass(frozen=True)
class Quantity:
    first: float
    last: float
    """The same as `first` for a number. For a period, its last moment."""
    factor: int = 1
    """What a word such as "k" multiplied it by."""
    unit: str = ""


def plain(label: str) -> str:
    """With full-width forms, typographic dashes and runs of spaces in their plain form."""
    return " ".join((label if label.isascii() else unicodedata.normalize("NFKC", label).translate(_SIGNS)).split())


def amount(text: str, mark: str = ".") -> Quantity | None:
    """A number such as "1,200", "$20k" or "39 years". `mark` is the decimal mark where either would do."""
    found = _QUANTITY.fullmatch(text)
    if not found:
        return _endless(text)
    digits, unit = _digits(found["digits"], mark), found["unit"] or ""
    if digits is None or unit in ("e", "E") or _NO_UNIT.search(unit):
        return None
    factor = _FACTORS.get(found["factor"], 1)
    value = float(Decimal(found["sign"] + digits + (found["power"] or "")) * factor)
    return Quantity(value, value, factor, unit.casefold().removesuffix("s"))


def period(text: str) -> Quantity | None:
    """A year, a month or a day, year first, in seconds since 1970."""
    found = _PERIOD.fullmatch(text)
    if not found:
        return _endless(text)
    year, month, day = (None if part is None else int(part) for part in found.groups())
    assert year is not None
    try:
        first = date(year, 1 if month is None else month, 1 if day is None else day)
    except ValueError:
        return None
    last = date(year, month or 12, day or calendar.monthrange(year, month or 12)[1])
    start, stop = (float(calendar.timegm(moment.timetuple())) for moment in (first, last))
    return Quantity(start, math.nextafter(stop + 86400, -math.inf))


def _endless(text: str) -> Quantity | None:
    found = _ENDLESS.fullmatch(text)
    return Quantity(float(f"{found[1]}inf"), float(f"{found[1]}inf")) if found else None


def _digits(written: str, mark: str) -> str | None:
    if written.isdigit():
        return written
    for decimal, group in (".,", ",.") if mark == "." else (",.", ".,"):
        whole = rf"[0-9]*|[1-9][0-9]{{0,2}}(?:[{group}' ][0-9]{{3}})+"
        if found := re.fullmatch(rf"({whole})(?:[{decimal}]([0-9]+))?", written):
            return f"{re.sub('[^0-9]', '', found[1])}.{found[2] or 0}"
    return None
