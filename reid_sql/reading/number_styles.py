"""A program writes a column's numbers in one style.

Within a style each number has one spelling, so no two labels can merge, and mostly the text need not be kept.
"""

import re
from dataclasses import replace

from reid_sql.engine import literal
from reid_sql.reading.spellings import INTEGER, PLAIN, Spelling, as_text

EXACT_DIGITS = 15
"""A DOUBLE gives back any number of this many digits."""
FLOAT_DIGITS = 17
"""Programs print a DOUBLE with up to this many digits, and differ in the last two."""

_WHOLE = rf"-?(?:0|[1-9]\d{{0,{EXACT_DIGITS - 1}}})"
_FRACTION = r"\.\d*[1-9]"
_TINY = rf"-?[1-9](?:{_FRACTION})?e-"
_AS_DOUBLE = rf"-?(?:[1-9]\d*(?:\.\d+)?|0|0\.0{{0,3}}[1-9]\d*|0\.0)|{_TINY}(?:0[5-9]|[1-9]\d|[12]\d\d)"
"""A DOUBLE's shortest spelling has an exponent below 0.0001."""
_INTEGER_DIGITS = {"TINYINT": 2, "SMALLINT": 4, "INTEGER": 9, "BIGINT": 19}
_NOT_SIGNIFICANT = r"^[-0.]+|\.|e.*"


def of_numbers(examples: list[str], mark: str) -> Spelling | None:
    """The plain spelling with this decimal mark, narrowed to the style of all the examples if they have one."""
    if _all_fit(r"0|-?[1-9]\d{0,18}", examples):
        n_digits = max(len(example.lstrip("-")) for example in examples)
        return replace(INTEGER, stored_as=next(name for name, most in _INTEGER_DIGITS.items() if n_digits <= most))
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
