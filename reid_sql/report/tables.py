"""Numbers and tables as people read them, in a page or in a terminal."""

import math
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

Format = Callable[[Any], str]

MISSING = "n/a"


def number(value: Any) -> str:
    """Thousands separated, to four significant digits; a whole number in full."""
    if pd.isna(value):
        return MISSING
    if isinstance(value, Integral) or abs(value) >= 1000:
        return f"{value:,.0f}"
    return f"{value:.4g}"


def percent(share: Any) -> str:
    """A share as a percentage. A risk above zero never reads 0%, nor one below 1 as 100%."""
    if pd.isna(share):
        return MISSING
    if 0.9995 <= share < 1:
        return ">99.9%"
    decimals = max(2, 1 - math.floor(math.log10(abs(share) * 100))) if 0 < abs(share) < 0.1 else 1
    return f"{share * 100:,.{decimals}f}".rstrip("0").rstrip(".") + "%"


def printable(text: Any) -> str:
    """One line, free of the control characters that a terminal would obey and XML forbids."""
    return "".join(" " if unicodedata.category(character) in ("Cc", "Cs") else character for character in str(text))


@dataclass(frozen=True, eq=False)
class Table:
    """A DataFrame on show. `formats` and `headers` go by column name. `str()` gives it as aligned plain text."""

    frame: pd.DataFrame
    caption: str = ""
    formats: Mapping[str, Format] = field(default_factory=dict)
    headers: Mapping[str, str] = field(default_factory=dict)

    @property
    def heading(self) -> list[str]:
        return [printable(self.headers.get(name, name)) for name in self.frame.columns]

    @property
    def cells(self) -> list[list[str]]:
        formats = [self.formats.get(name, _by_type) for name in self.frame.columns]
        return [
            [_cell(value, form) for value, form in zip(row, formats, strict=True)]
            for row in self.frame.itertuples(index=False)
        ]

    @property
    def numeric(self) -> list[bool]:
        """Which columns are aligned to the right."""
        return [all(map(_is_number, column.dropna())) for _, column in self.frame.items()]

    def __str__(self) -> str:
        rows, numeric = [self.heading, *self.cells], self.numeric
        widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
        return "\n".join("  ".join(map(_padded, row, widths, numeric)).rstrip() for row in rows)


def _cell(value: Any, form: Format) -> str:
    return MISSING if pd.api.types.is_scalar(value) and pd.isna(value) else printable(form(value))


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _by_type(value: Any) -> str:
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if isinstance(value, list | tuple | np.ndarray):
        return ", ".join(map(_by_type, value))
    return number(value) if _is_number(value) else str(value)


def _width(text: str) -> int:
    spacing = (character for character in text if not unicodedata.combining(character))
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in spacing)


def _padded(text: str, width: int, to_the_right: bool) -> str:
    padding = " " * (width - _width(text))
    return padding + text if to_the_right else text + padding
