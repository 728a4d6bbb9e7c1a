"""The ways in which text can spell a value. Each is a SQL expression that is NULL for text spelt any other way."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from reid_sql.engine import literal
from reid_sql.reading.cells import SPACES

_NOT_JUST_SPACES = r"[\x00-\x1f\x{85}\x{a0}\x{200b}\x{feff}]"
_SPREADSHEET_ERRORS = ("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!")
MISSING_TOKENS = ("NA", "NAN", "NULL", "N/A", "?", ".", "<NA>", "NAT", "\\N", *_SPREADSHEET_ERRORS)
"""Missing among numbers and dates, in any letter case."""


@dataclass(frozen=True)
class Spelling:
    name: str
    type: Literal["BIGINT", "DOUBLE", "DATE", "TIMESTAMP"]
    parse: Callable[[str], str]
    digits: Callable[[str], str] = str
    """What to cast. For numbers, the text with a decimal point and nothing else around its digits."""
    written: Callable[[str], str] | None = None
    """Gives the text back from the value, where that can be done."""
    stored_as: str | None = None
    """A narrower type that holds all the column's values."""
    is_styled: bool = False
    """Decimals below 10^15, each with just one spelling."""
    has_fraction: bool = False
    """Known not to be all whole."""
    is_slow: bool = False
    is_instant: bool = False
    convention: str | None = None
    """The decimal mark, or which of day and month comes first, where the text shows it."""

    def cast(self, text: str) -> str:
        """As `parse`, but quicker, for text that is known to fit or to be missing."""
        if self.is_slow:
            return self.parse(text)
        value = self.converted(text, "try_cast")
        return f"nullif({value}, 'NaN'::DOUBLE)" if self.type == "DOUBLE" else value

    def converted(self, text: str, cast: str = "cast") -> str:
        """For text that is known to fit."""
        if self.is_instant:
            return f"make_timestamp(epoch_us({cast}({text} AS TIMESTAMPTZ)))"
        return f"{cast}({self.digits(text)} AS {self.stored_as or self.type})"


def cleaned(cell: str) -> str:
    """Trimmed, NFC-normalised, with one kind of line break, and NULL when empty. Most cells need only the test."""
    is_plain = f"{cell} >= '!' AND {cell}[-1] >= '!' AND strlen({cell}) = length({cell})"
    is_plain += f" AND NOT contains({cell}, chr(13))"
    trimmed = f"trim({cell}, {literal(SPACES)})"
    plain_breaks = f"replace(replace({trimmed}, chr(13) || chr(10), chr(10)), chr(13), chr(10))"
    rest = f"nullif(nfc_normalize(replace({plain_breaks}, chr(160), ' ')), '')"
    # Trimming by a list of characters takes ten times as long as DuckDB's trimming of spaces.
    has_only_spaces = f"NOT regexp_matches({cell}, '{_NOT_JUST_SPACES}') AND trim({cell}) <> ''"
    return f"CASE WHEN {is_plain} THEN {cell} WHEN {has_only_spaces} THEN nfc_normalize(trim({cell})) ELSE {rest} END"


def narrowed(text: str) -> str:
    """Full-width digits and their punctuation as ASCII."""
    narrow = f"translate({text}, '０１２３４５６７８９．，－＋／：％', '0123456789.,-+/:%')"
    return f"CASE WHEN strlen({text}) = length({text}) THEN {text} ELSE {narrow} END"


def is_token(text: str) -> str:
    return f"upper({text}) IN ({', '.join(map(literal, MISSING_TOKENS))})"


def matching(pattern: str, text: str, value: str) -> str:
    return f"CASE WHEN regexp_full_match({text}, {literal(pattern)}) THEN {value} END"


def as_text(value: str) -> str:
    return f"{value}::VARCHAR"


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
    # 60- may mean sixty and over, so a minus at the end needs decimals.
    return rf"[-+−]?{amount}|\({amount}\)|(?:{whole}|{grouped})[{mark}]\d+-|{_plain(mark, whole)}"


def _plain_number(mark: str) -> Spelling:
    def digits(text: str) -> str:
        return text if mark == "." else f"replace({text}, ',', '.')"

    def parse(text: str) -> str:
        return matching(_plain(mark, _UNPADDED), text, f"try_cast({digits(text)} AS DOUBLE)")

    return Spelling(f"decimal {MARKS[mark]}", "DOUBLE", parse, digits, convention=mark)


def formatted_number(mark: str, *, zeros: bool = False) -> Spelling:
    """Any number with this decimal mark. With `zeros`, a code such as 02139 is one too."""
    noise = literal(rf"[\p{{Sc}}\p{{Zs}}%'’){',' if mark == '.' else '.'}]")

    def digits(text: str) -> str:
        bare = f"translate(regexp_replace({narrowed(text)}, {noise}, '', 'g'), ',(−', '.--')"
        return rf"regexp_replace({bare}, '^(.+)-$', '-\1')"

    def parse(text: str) -> str:
        pattern = _formatted(mark, r"\d+" if zeros else _UNPADDED)
        return matching(pattern, narrowed(text), f"try_cast({digits(text)} AS DOUBLE)")

    return Spelling(f"formatted, decimal {MARKS[mark]}", "DOUBLE", parse, digits, is_slow=True, convention=mark)


_UNPADDED = r"0|[1-9]\d*"
MARKS = {".": "point", ",": "comma"}
INTEGER = Spelling("whole number", "BIGINT", _integer, written=as_text)
PLAIN = {mark: _plain_number(mark) for mark in MARKS}
FORMATTED = {mark: formatted_number(mark) for mark in MARKS}
