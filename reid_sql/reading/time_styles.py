"""A program writes a column's dates or times in one style, and then the value gives the text back."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from reid_sql.reading.dates import ISO, formats_like
from reid_sql.reading.spellings import Spelling, as_text

_ISO = re.compile(r"(\d{4}-\d\d-\d\d)(?:([T ]\d\d:\d\d(?::\d\d)?)(\.\d+)?(Z|[-+]\d\d(?::?\d\d)?)?)?", re.ASCII)
_YEAR_LAST = re.compile(r"\d\d([-/.])\d\d\1\d{4}(?: \d\d:\d\d(?::\d\d)?)?", re.ASCII)
_DUCKDB_FORMATS = {"%Y-%m-%d": ISO[0], "%Y-%m-%d %H:%M:%S": ISO[1]}
_FRACTION_CODES = {0: "", 4: ".%g", 7: ".%f"}


def mask_of(text: str) -> str | None:
    """The form of a `Times` outline for a date or time of fixed width."""
    if found := _ISO.fullmatch(text):
        day, clock, _, zone = found.groups("")
        return re.sub(r"\d", "_", f"{day}{clock}|{zone.replace('-', '+')}")
    return re.sub(r"\d", "_", f"{text}|") if _YEAR_LAST.fullmatch(text) else None


def of_times(examples: list[str]) -> Spelling | None:
    """The examples are of one outline."""
    parts = [found.groups("") for example in examples if (found := _ISO.fullmatch(example))]
    if not parts:
        return _with_year_last(examples)
    _, (clock, *_), fractions, zones = zip(*parts, strict=True)
    form, zone = "%Y-%m-%d" + clock[:1] + "%H:%M:%S"[: max(len(clock) - 1, 0)], max(zones)
    if not zone and not any(fractions) and form in _DUCKDB_FORMATS:
        return _DUCKDB_FORMATS[form]
    widths, iso = set(map(len, fractions)), ISO[3 if zone else 2]
    if "1" in zone:
        return iso
    if len(widths) == 1 and (code := _FRACTION_CODES.get(max(widths))) is not None:
        return replace(iso, written=lambda value: f"strftime({value}, '{form}{code}{zone}')")
    if all(re.fullmatch(r"(?:\.\d{0,5}[1-9])?", fraction) for fraction in fractions):
        return replace(iso, written=lambda value: f"replace({as_text(value)}, ' ', '{clock[0]}') || '{zone}'")
    return iso


def _with_year_last(examples: list[str]) -> Spelling | None:
    """None unless just one of day-first and month-first fits."""
    fits = []
    for spelling in formats_like(examples[0]):
        with suppress(ValueError):
            for example in examples:
                datetime.strptime(example, spelling.name)
            fits.append(spelling)
    if len(fits) != 1:
        return None
    form = fits[0].name
    return replace(
        fits[0],
        type="TIMESTAMP" if "%H" in form else "DATE",
        digits=lambda text: f"strptime({text}, '{form}')",
        written=lambda value: f"strftime({value}, '{form}')",
    )
