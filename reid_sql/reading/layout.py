"""Finds the separator and the header among the first rows of a file."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from statistics import median_low

from reid_sql.errors import DataError
from reid_sql.reading.cells import SPACES, tidy
from reid_sql.reading.overrides import TableSource

SEPARATORS = "\t;,|"  # among equally good ones, the first is least likely to be part of a value
MAX_ROW_BYTES = 32_000_000
_NUMBER = re.compile(r"[-+]?[\d.,]*\d")


@dataclass(frozen=True)
class Row:
    line: int
    """The line on which the row begins, counted from 1."""
    cells: list[str]

    @property
    def extent(self) -> int:
        """The position of the last cell that is not empty, counted from 1."""
        return next((i for i in range(len(self.cells), 0, -1) if self.cells[i - 1].strip(SPACES)), 0)

    @property
    def filled(self) -> list[str]:
        return [name for name in map(tidy, self.cells) if name]


@dataclass(frozen=True)
class Layout:
    names: tuple[str, ...]
    skip: int
    """How many rows come before the data."""
    header_line: int | None


class BrokenQuote(Exception):
    def __init__(self, line: int, too_long: bool) -> None:
        self.line, self.too_long = line, too_long


def split_rows(lines: Iterable[str], separator: str, quote: str) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_BYTES))
    reader = csv.reader(
        lines,
        delimiter=separator,
        quotechar=quote or None,
        quoting=csv.QUOTE_MINIMAL if quote else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    line = 1
    try:
        for cells in reader:
            yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as problem:
        raise BrokenQuote(line, "limit" in str(problem)) from None


def first_rows(lines: list[str], separator: str, quote: str) -> list[Row]:
    """The rows up to any broken quote. The lines may end in the middle of a row; the full read judges that."""
    rows: list[Row] = []
    with suppress(BrokenQuote):
        rows.extend(split_rows(lines, separator, quote))
    return rows


def declared_separator(first_line: str) -> str | None:
    """The separator that Excel's `sep=;` line names."""
    found = re.fullmatch(r'"?sep=(.)"?[,;\t|]*', first_line.rstrip("\r\n"), re.IGNORECASE)
    return found[1] if found else None


def find_separator(lines: list[str], options: TableSource) -> str:
    """The one under which most rows are as wide as the header. A single column gets one that splits nothing."""

    def merit(separator: str) -> tuple[int, int]:
        rows = [row for row in first_rows(lines, separator, options.quote) if row.extent]
        header = _header(rows, options.header) or next(iter(rows), None)
        if header is None:
            return 0, 0
        if len(header.cells) == 1:
            return 0, sum(len(row.cells) == 1 for row in rows)
        return 1, sum(row.extent <= len(header.cells) and len(row.cells) >= max(header.extent, 2) for row in rows)

    return max(SEPARATORS, key=merit)


def find_layout(rows: list[Row], options: TableSource, file: str) -> Layout:
    filled = [row for row in rows if row.extent]
    if not filled:
        raise DataError(f"{file} is empty.")
    header = _header(filled, options.header)
    if header is None:
        if options.header is not False:
            raise DataError(f"Line {options.header} of {file} holds no header. Check header (--header).")
        return Layout(("",) * len(filled[0].cells), rows.index(filled[0]), None)
    if options.header is None and _is_data(header):
        raise DataError(
            f"{file} seems to have no header: line {header.line} holds only numbers. Give names (--column-names) "
            f"or header=False (--header none). If that line is the header, give header={header.line} (--header)."
        )
    used = max(row.extent for row in filled if row.line >= header.line)
    return Layout(tuple(map(tidy, header.cells[:used])), rows.index(header) + 1, header.line)


def _header(rows: list[Row], told: bool | int | None) -> Row | None:
    """Among rows that are not empty."""
    if told is False or not rows:
        return None
    if told is True:
        return rows[0]
    if told is not None:
        return next((row for row in rows if row.line == told), None)
    width = median_low(row.extent for row in rows[len(rows) // 2 :])
    first_wide = next(i for i, row in enumerate(rows) if row.extent >= width)
    candidate = rows[first_wide]
    set_apart = first_wide > 0 and candidate.line > rows[first_wide - 1].line + 1
    for row in rows[:first_wide]:
        is_title = row.extent <= width / 2 or row.cells[0].startswith("#") or (set_apart and _is_words(candidate))
        if not is_title:
            return row
    return rows[0] if _is_data(candidate) else candidate


def _is_words(row: Row) -> bool:
    return not any(map(_NUMBER.fullmatch, row.filled))


def _is_data(row: Row) -> bool:
    # pandas calls unnamed columns 0, 1, 2.
    return all(map(_NUMBER.fullmatch, row.filled)) and row.filled != [str(i) for i in range(max(len(row.filled), 2))]
