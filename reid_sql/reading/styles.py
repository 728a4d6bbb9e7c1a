"""A program writes a column's numbers or times in one style.

Within a style each value has one spelling, so no two labels can merge, and mostly the text need not be kept.
"""

import re
from dataclasses import replace

from reid_sql.engine import literal
from reid_sql.reading.dates import ISO
from reid_sql.reading.spellings import INTEGER, PLAIN, Spelling, as_text

EXACT_DIGITS = 15
"""A DOUBLE gives back any number of this many digits."""
FLOAT_DIGITS = 17
"""Programs print a DOUBLE with up to this many digits, and differ in the last two."""

_WHOLE = rf"-?(?:0|[1-9]\d{{0,{EXACT_DIGITS - 1}}})"
_FRACTION = r"\.\d*[1-9]"
_TINY = rf"-?[1-9](?:{_FRACTION})?e-"
_AS_DOUBLE = rf"-?(?:[1-9]\d*(?:\.\d+)?|0|0\.0{{0,3}}[1-9]\d*|0\.0)|{_TINY}(?:0[5-9]|[1-9]\d)"
"""A DOUBLE's shortest spelling has an exponent below 0.0001."""
_NOT_SIGNIFICANT = r"^[-0.]+|\.|e.*"
_DUCKDB_FORMATS = {"%Y-%m-%d": ISO[0], "%Y-%m-%d %H:%M:%S": ISO[1]}
_FRACTION_CODES = {0: "", 4: ".%g", 7: ".%f"}


def of_numbers(examples: list[str], mark: str) -> Spelling | None:
    """The plain spelling with this decimal mark, narrowed to the style of all the examples if they have one."""
    if _all_fit(r"0|-?[1-9]\d{0,18}", examples):
        return INTEGER
    numbers = [example.replace(mark, ".") for example in examples]
    decimals = max(len(number.partition(".")[2]) for number in numbers)
    n_digits = max(len(re.sub(_NOT_SIGNIFICANT, "", number)) for number in numbers)
    is_shortest = n_digits <= FLOAT_DIGITS and _all_fit(_AS_DOUBLE, numbers)
    if decimals and _all_fit(rf"{_WHOLE}\.\d{{{decimals}}}", numbers):
        form = f"printf('%.{decimals}f', {{}})" if n_digits <= EXACT_DIGITS else None
    elif _all_fit(rf"{_WHOLE}(?:{_FRACTION}|\.0)|{_TINY}\d+", numbers):
        form = as_text("{}") if is_shortest else None
    elif _all_fit(rf"{_WHOLE}(?:{_FRACTION})?|{_TINY}\d+", numbers):
        form = rf"regexp_replace({as_text('{}')}, '\.0$', '')" if is_shortest else None
    else:
        return PLAIN[mark] if _all_fit(r"-?(?:0|[1-9]\d*|(?:0|[1-9]\d*)?\.\d+)(?:e.*)?", numbers) else None
    has_fraction = not _all_fit(r"[^.]*(?:\.\d*0)?", numbers)
    # A column of whole numbers becomes BIGINT, which has no negative zero.
    if not has_fraction and any(re.fullmatch(r"-0(?:\.\d*0)?", number) for number in numbers):
        form = None

    def written(value: str) -> str:
        return f"replace({str(form).format(f'{value}::DOUBLE')}, '.', '{mark}')"

    return replace(PLAIN[mark], written=written if form else None, is_styled=True, has_fraction=has_fraction)


def time_parts(text: str) -> tuple[str, str, str] | None:
    """Of an ISO date or time: all up to the seconds, their fraction, and the zone."""
    found = re.fullmatch(r"(\d{4}-\d\d-\d\d)(?:([T ]\d\d:\d\d(?::\d\d)?)(\.\d+|)(Z|[-+]\d\d:?\d\d|[-+]\d\d|))?", text)
    return (found[1] + (found[2] or ""), found[3] or "", found[4] or "") if found and text.isascii() else None


def of_times(examples: list[str]) -> Spelling:
    """The examples are ISO dates or times that differ only in their fractions and in the digits of their offsets."""
    (clock, *_), fractions, zones = zip(*filter(None, map(time_parts, examples)), strict=True)
    form, zone = "%Y-%m-%d" + clock[10:11] + "%H:%M:%S"[: max(len(clock) - 11, 0)], max(zones)
    if not zone and not any(fractions) and form in _DUCKDB_FORMATS:
        return _DUCKDB_FORMATS[form]
    widths, iso = set(map(len, fractions)), ISO[3 if zone else 2]
    if "1" in zone:
        return iso
    if len(widths) == 1 and (code := _FRACTION_CODES.get(max(widths))) is not None:
        return replace(iso, written=lambda value: f"strftime({value}, '{form}{code}{zone}')")
    if _all_fit(r"(?:\.\d{0,5}[1-9])?", list(fractions)):
        return replace(iso, written=lambda value: f"replace({as_text(value)}, ' ', '{clock[10]}') || '{zone}'")
    return iso


def without_noise(text: str, value: str, mark: str) -> str:
    """The text, except that a DOUBLE printed as 0.10000000000000001 is 0.1, as it is in Parquet."""
    number = f"replace({text}, '{mark}', '.')"
    n_digits = f"length(regexp_replace({number}, {literal(_NOT_SIGNIFICANT)}, '', 'g'))"
    is_printed = f"regexp_full_match({number}, {literal(_AS_DOUBLE)}) AND regexp_matches({number}, '[1-9](e|$)')"
    is_noisy = f"{is_printed} AND contains({number}, '.') AND {n_digits} BETWEEN {EXACT_DIGITS + 1} AND {FLOAT_DIGITS}"
    shortest = f"replace({as_text(value)}, '.', '{mark}')"
    return f"CASE WHEN strlen({text}) <= {EXACT_DIGITS} THEN {text} WHEN {is_noisy} THEN {shortest} ELSE {text} END"


def may_group(examples: list[str]) -> bool:
    """Whether every mark could separate thousands, as in 1.234."""
    return _all_fit(r"[^.,]*|-?[1-9]\d{0,2}[.,]\d{3}", examples)


def _all_fit(pattern: str, numbers: list[str]) -> bool:
    return all(map(re.compile(pattern).fullmatch, numbers))
