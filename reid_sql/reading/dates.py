"""Spellings of dates and times. A time with an offset becomes the same instant in UTC."""

import re
from dataclasses import replace
from typing import Any

from reid_sql import engine
from reid_sql.engine import literal
from reid_sql.reading.spellings import Spelling, as_text, is_token, matching, narrowed

ORDERS = ("day first", "month first")
BOTH_ORDERS = (
    "has dates that fit both day-first and month-first. Give date_format='%d/%m/%Y' or '%m/%d/%Y' (--date-format)."
)

_ISO_TIME = r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?"
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_WEEKDAYS = "mon|tue|wed|thu|fri|sat|sun"
FIRST_WORDS = f"{_MONTHS}|{_WEEKDAYS}"
_MONTH = rf"(?:{_MONTHS})[a-z]*\.?"
_NTH = r"\d\d?(?:st|nd|rd|th|\.)?"
_WEEKDAY = rf"(?:(?:{_WEEKDAYS})[a-z]*\.?,? +)?"
_DAYS = (
    r"\d{4}[-/.]\d\d?[-/.]\d\d?",
    r"\d{4}年 ?\d\d?月 ?\d\d?日",
    r"\d\d?[-/]\d\d?[-/](?:\d{4}|\d\d)",
    r"\d\d?\. ?\d\d?\. ?\d{4}",
    r"\d\d\.\d\d\.\d\d",
    rf"{_NTH}[-/ ]?{_MONTH}[-/, ]*(?:\d{{4}}|\d\d)",
    rf"{_MONTH}[-/ ]+{_NTH}[-/, ]+(?:\d{{4}}|\d\d)",
)
_CLOCK = r"(?:(?:T|,? +|:| at )(\d\d?)[:.](\d\d)(?:[:.](\d\d(?:[.,]\d+)?))?[ \x{a0}\x{202f}]?(?:([ap])\.?m\.?)?"
_ZONE = r" ?((?:Z|UTC|GMT)?(?:([-+])(\d\d?):?(\d\d)?)?))?"
PATTERN = f"(?i){_WEEKDAY}({'|'.join(_DAYS)}){_CLOCK}{_ZONE}"
_PLAIN_CLOCK = r"( \d\d?:\d\d(:\d\d)?( [AP]M)?)?"
_PARTS = ["day", "hour", "minute", "second", "half", "zone", "sign", "zone_hours", "zone_minutes"]


def _iso(name: str, mask: str, pattern: str | None = None, **traits: Any) -> Spelling:
    """The mask is much quicker than a pattern, and the cast does the rest. Without a pattern, no text is kept."""
    sql_type: Any = "TIMESTAMP" if ":" in mask else "DATE"

    def parse(text: str) -> str:
        fits = f"{text} LIKE '{mask}'" + (f" OR regexp_full_match({text}, '{pattern}')" if pattern else "")
        return f"CASE WHEN {text} BETWEEN '1' AND ':' AND ({fits}) THEN {spelling.cast(text)} END"

    spelling = Spelling(name, sql_type, parse, written=None if pattern else as_text, **traits)
    return spelling


def _serial(text: str) -> str:
    moment = f"TIMESTAMP '1899-12-30' + to_seconds(round({text}::DOUBLE * 86400))"
    return matching(r"[1-9]\d{4}(?:\.\d+)?", text, moment)


ISO = (
    _iso("ISO date", "____-__-__"),
    _iso("ISO time in seconds", "____-__-__ __:__:__"),
    _iso("ISO time", "____-__-__T__:__:__", _ISO_TIME),
    _iso("ISO instant", "____-__-__T__:__:__Z", _ISO_TIME + r"(?:Z|[-+]\d\d(?::?\d\d)?)", is_instant=True),
)
SERIAL = Spelling("a spreadsheet's day number", "TIMESTAMP", _serial, is_slow=True)


def regular(text: str) -> str:
    """In ASCII digits, and with the year of `Wed Jan 31 00:30:00 +0000 2024` before the time."""
    moved = rf"regexp_replace({text}, '^(\w+ \w+ +\d+) (\d\d:.+) (\d{{4}})$', '\1 \3 \2')"
    return f"CASE WHEN {text} BETWEEN 'A' AND 'z' THEN {moved} ELSE {narrowed(text)} END"


def parts(text: str) -> str:
    return f"regexp_extract({regular(text)}, {literal(f'^{PATTERN}$')}, {literal(_PARTS)})"


def any_date(order: str, *, is_instant: bool = False, shows_order: bool = False, example: str = "") -> Spelling:
    """All the usual spellings, mixed as they come. `order` says how to read 01/02/2024.

    The format of the example is tried first, which is much quicker where it fits.
    """

    month_first = order == ORDERS[1]
    beginnings = ["%m %d" if month_first else "%d %m", "%d %b", "%b %d"]
    formats = [f"{beginning} {year}" for beginning in beginnings for year in ("%y", "%Y")] + ["%Y %m %d"]
    values = {"tokens": rf"(?i)\d+|{_MONTHS}", "formats": formats, "month_first": month_first}
    likely = [spelling for spelling in formats_like(example) if spelling.convention in (order, None)]

    def parse(text: str) -> str:
        value = engine.expression("reading/date_value", pieces=parts(text), **values)
        return f"coalesce({likely[0].parse(text)}, {value})" if likely else value

    name, convention = (f"date, {order}", order) if shows_order else ("date", None)
    return Spelling(name, "TIMESTAMP", parse, is_slow=True, is_instant=is_instant, convention=convention)


def _try_format(text: str, date_format: str) -> str:
    # DuckDB takes this word for 1970 in any format.
    return f"try_strptime(CASE WHEN {text} < ':' OR lower({text}) <> 'epoch' THEN {text} END, {literal(date_format)})"


def with_format(date_format: str) -> Spelling:
    def parse(text: str) -> str:
        value = f"{_try_format(text, date_format)}::TIMESTAMP"
        if "%y" in date_format:
            return f"CASE WHEN year({value}) >= 2030 THEN {value} - INTERVAL 100 YEAR ELSE {value} END"
        # %Y would take 55 for the year 55, and %Y%m%d would take 202011.
        is_whole = f" AND length({text}) = 8" if date_format == "%Y%m%d" else ""
        return f"CASE WHEN year({value}) >= 1000{is_whole} THEN {value} END"

    is_instant = "%z" in date_format.lower()
    return Spelling(date_format, "TIMESTAMP", parse, is_slow=True, is_instant=is_instant)


def as_guess(with_century: Spelling) -> Spelling:
    """Parses once and not twice. The tally must then check for years such as 55."""
    return replace(with_century, parse=lambda text: _try_format(text, with_century.name))


def formats_like(example: str) -> list[Spelling]:
    """For a plain date such as 1/2/2024 10:30, its format in each order. Those read much faster than `any_date`."""
    found = re.fullmatch(rf"(?i)(\d{{4}}|\d\d?)([-/. ]?)(\d\d?|{_MONTHS})\2(\d{{4}}|\d\d?){_PLAIN_CLOCK}", example)
    if found is None:
        return []
    first, mark, middle, last, clock, seconds, half = found.groups()
    time = f" %{'I' if half else 'H'}:%M{':%S' if seconds else ''}{' %p' if half else ''}" if clock else ""
    year = "%Y" if len(last) == 4 else "%y"
    if middle.isalpha():
        return [with_format(mark.join(["%d", "%b", year]) + time)]
    if not mark.strip():
        return []
    if len(first) == 4:
        return [with_format(mark.join(["%Y", "%m", "%d"]) + time)]
    if mark == ".":
        return [with_format(f"%d.%m.{year}{time}")]
    starts = {ORDERS[0]: f"%d{mark}%m", ORDERS[1]: f"%m{mark}%d"}
    return [replace(with_format(f"{start}{mark}{year}{time}"), convention=order) for order, start in starts.items()]


AS_NUMBERS = (with_format("%Y%m%d"), SERIAL)
"""Spellings that are taken for dates only where something else says that they are."""


def order_in(date_format: str | None) -> str | None:
    if date_format is None:
        return None
    day, month = (date_format.replace("%-", "%").find(code) for code in ("%d", "%m"))
    return None if min(day, month) < 0 or date_format.lower().startswith("%y") else ORDERS[month < day]


def survey(table: engine.Table, text: str) -> dict[str, Any]:
    """How all of a column's values fare under each order."""
    day_first, month_first = (any_date(order).parse("text") for order in ORDERS)
    return engine.row(
        "reading/date_survey",
        table=table,
        text=text,
        is_token=is_token("text"),
        day_first=day_first,
        month_first=month_first,
        pieces=parts("text"),
    )
