"""The ways in which text can spell a value. Each is a SQL expression that is NULL for text spelt any other way."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from reid_sql.engine import literal
from reid_sql.reading.cells import SPACES

MISSING_TOKENS = ("NA", "NAN", "NULL", "N/A", "?", ".", "#N/A", "<NA>", "NAT", "\\N")
"""Missing among numbers and dates, in any letter case."""


@dataclass(frozen=True)
class Spelling:
    name: str
    type: Literal["BIGINT", "DOUBLE", "DATE", "TIMESTAMP"]
    parse: Callable[[str], str]
    digits: Callable[[str], str] = str
    """For numbers: the text with a decimal point and nothing else around its digits."""
    is_canonical: bool = False
    """The value, cast to text, is what was written."""
    is_slow: bool = False
    is_instant: bool = False
    convention: str | None = None
    """The decimal mark, or which of day and month comes first, where the text shows it."""


def cleaned(cell: str) -> str:
    """Trimmed, NFC-normalised, and NULL when empty. The test spares most cells the costly part."""
    is_plain = f"{cell} >= '!' AND strlen({cell}) = length({cell}) AND {cell}[-1] >= '!'"
    return f"CASE WHEN {is_plain} THEN {cell} ELSE nullif(nfc_normalize(trim({cell}, {literal(SPACES)})), '') END"


def is_token(text: str) -> str:
    return f"upper({text}) IN ({', '.join(map(literal, MISSING_TOKENS))})"


def matching(pattern: str, text: str, value: str) -> str:
    return f"CASE WHEN regexp_full_match({text}, {literal(pattern)}) THEN {value} END"


def _integer(text: str) -> str:
    # The cast alone would round 30.6, and take 02139 and 0x1F.
    return f"CASE WHEN try_cast({text} AS BIGINT)::VARCHAR = {text} THEN try_cast({text} AS BIGINT) END"


def _plain(mark: str, whole: str) -> str:
    return rf"[-+]?(?:(?:(?:{whole})(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?|(?i:inf|infinity))"


def _formatted(mark: str, whole: str) -> str:
    """With thousands separators (Indian ones too), a currency or percent sign, or an accountant's minus."""
    gap, group = "[ \xa0\u2009\u202f]", "[ \xa0\u2009\u202f'’" + ("," if mark == "." else ".") + "]"
    grouped = rf"[1-9]\d{{0,2}}(?:{group}\d{{3}})+|[1-9]\d?(?:,\d\d)+,\d{{3}}"
    amount = rf"(?:\p{{Sc}}{gap}?)?[-−]?(?:{whole}|{grouped})(?:[{mark}]\d+)?(?:{gap}?[\p{{Sc}}%])?"
    return rf"[-+−]?{amount}|\({amount}\)|{_plain(mark, whole)}"


def _number(name: str, mark: str, pattern: str, digits: Callable[[str], str], *, is_slow: bool = False) -> Spelling:
    def parse(text: str) -> str:
        return matching(pattern, text, f"try_cast({digits(text)} AS DOUBLE)")

    return Spelling(name, "DOUBLE", parse, digits, is_slow=is_slow, convention=mark)


def formatted_number(mark: str, *, zeros: bool = False) -> Spelling:
    """Any number with this decimal mark. With `zeros`, a code such as 02139 is one too."""
    noise = literal(rf"[\p{{Sc}}\p{{Zs}}%'’){',' if mark == '.' else '.'}]")

    def digits(text: str) -> str:
        return f"translate(regexp_replace({text}, {noise}, '', 'g'), ',(−', '.--')"

    pattern = _formatted(mark, r"\d+" if zeros else _UNPADDED)
    return _number(f"formatted number, decimal {MARKS[mark]}", mark, pattern, digits, is_slow=True)


_UNPADDED = r"0|[1-9]\d*"
MARKS = {".": "point", ",": "comma"}
INTEGER = Spelling("whole number", "BIGINT", _integer, is_canonical=True)
PLAIN = {
    ".": _number("decimal point", ".", _plain(".", _UNPADDED), str),
    ",": _number("decimal comma", ",", _plain(",", _UNPADDED), lambda text: f"replace({text}, ',', '.')"),
}
FORMATTED = {mark: formatted_number(mark) for mark in MARKS}
