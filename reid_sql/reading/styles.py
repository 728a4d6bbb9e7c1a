"""A program writes a column's decimals in one style. Checking for that style alone reads a large file much faster.

Within a style each number has one spelling, so no two labels can merge, and mostly the text need not be kept.
"""

import re
from dataclasses import replace

from reid_sql.reading.spellings import Spelling, matching

_EXACT_DIGITS = 15
_BEGINNINGS = (("1", ":"), ("0.", "0/"), ("-1", "-:"), ("-0.", "-0/"))


def in_style(plain: Spelling, sample: list[str]) -> Spelling:
    """The spelling narrowed to the style of the sample, if it has one and holds a fraction."""
    mark = str(plain.convention)
    fractions = [text.partition(mark)[2] for text in sample]
    if not any(fraction.strip("0") for fraction in fractions):
        return plain
    decimals = max(map(len, fractions))
    is_short = decimals < 10
    whole = rf"-?(?:0|[1-9]\d{{0,{_EXACT_DIGITS - 1 - decimals * is_short}}})"
    fraction = rf"[{mark}]\d{{0,{decimals - 1}}}[1-9]" if is_short else rf"[{mark}]\d*[1-9]"
    tiny = "" if is_short else rf"|-?[1-9](?:{fraction})?e-\d+"
    # Each pattern, with what makes it out of a fixed number of decimals: 7.50 and 7.00, 7.5 and 7.0, 7.5 and 7.
    styles = {
        rf"{whole}[{mark}]\d{{{decimals}}}": "{}",
        rf"{whole}(?:{fraction}|[{mark}]0){tiny}": r"regexp_replace({}, '(\.\d\d*?)0*$', '\1')",
        rf"{whole}(?:{fraction})?{tiny}": "rtrim(rtrim({}, '0'), '.')",
    }
    pattern = next((style for style in styles if all(map(re.compile(style).fullmatch, sample))), None)
    if pattern is None:
        return plain

    def parse(text: str) -> str:
        value = f"try_cast({plain.digits(text)} AS DOUBLE)"
        if is_short or mark == "," or pattern == next(iter(styles)):
            return matching(pattern, text, value)
        # On 17 digits, these tests take half as long as the pattern.
        starts = " OR ".join(f"{text} BETWEEN '{low}' AND '{high}'" for low, high in _BEGINNINGS)
        is_usual = f"({starts}) AND {text}[-1] >= '1' AND contains({text}, '.') AND NOT contains({text}, '_')"
        return f"CASE WHEN {is_usual} THEN {value} ELSE {matching(pattern, text, value)} END"

    def written(value: str) -> str:
        fixed = f"printf('%.{decimals}f', {value})"
        return f"replace({styles[pattern].format(fixed)}, '.', '{mark}')"

    return replace(plain, parse=parse, written=written if is_short else None, is_styled=True)
