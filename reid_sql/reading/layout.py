"""Finds the separator and the header among the first rows of a file."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from statistics import median_low

import numpy as np

from reid_sql.errors import DataError
from reid_sql.reading.cells import SPACES, tidy
from reid_sql.reading.overrides import TableSource
from reid_sql.reading.spellings import MISSING_TOKENS

SEPARATORS = "\t;,|"  # among equally good ones, the first is least likely to be part of a value
MAX_ROW_BYTES = 32_000_000
_NUMBER = re.compile(r"[-+]?[\d.,]*\d")
_UNIT = re.compile(r"[^0-9*]{1,10}[23]?[\])]?")
_TOTAL = re.compile(r"(?i)((grand )?totals?|totale|totaal|sum|summe|gesamt|somme|suma|合計|総計|合计|итого) ?:?")


@dataclass(frozen=True)
class Row:
    line: int
    """The line on which the row begins, counted from 1."""
    cells: list[str]

    @property
    def extent(self) -> int:
        """The position of the last cell that is not empty, counted from 1."""
        return next((i for i in range(len(self.cells), 0, -1) if self.cells[i - 1].strip(SPACES)), 0)

    @cached_property
    def filled(self) -> list[str]:
        return [name for name in map(tidy, self.cells) if name]


@dataclass(frozen=True)
class Layout:
    names: tuple[str, ...]
    skip: int
    """How many rows come before the data."""
    header_line: int | None
    echo: tuple[tuple[int, str], ...] = ()
    """Positions and names that give away a repeat of the header, as in files that were joined end to end."""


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

    def merit(separator: str) -> tuple[int, ...]:
        rows = [row for row in first_rows(lines, separator, options.quote) if row.extent]
        header = _header(rows, options.header) or next(iter(rows), None)
        if header is None:
            return 0, 0
        if len(header.cells) == 1:
            return 0, sum(len(row.cells) == 1 for row in rows)
        n_fitting = sum(row.extent <= len(header.cells) and len(row.cells) >= max(header.extent, 2) for row in rows)
        return 1, n_fitting, -header.line

    return max(SEPARATORS, key=merit)


def find_layout(rows: list[Row], options: TableSource, file: str) -> Layout:
    filled = [row for row in rows if row.extent]
    if not filled:
        raise DataError(f"{file} is empty.")
    header = _header(filled, options.header)
    if header is None:
        if options.header is not False:
            raise DataError(f"Line {options.header} of {file} holds no header. Check header (--header).")
        named = len(options.names or ())
        width = named if max(row.extent for row in filled) <= named < len(filled[0].cells) else len(filled[0].cells)
        return Layout(("",) * width, rows.index(filled[0]), None)
    if options.header is None and _is_data(header):
        raise DataError(
            f"{file} seems to have no header: line {header.line} holds only numbers. Give names (--column-names) "
            f"or header=False (--header none). If that line is the header, give header={header.line} (--header)."
        )
    used = max(row.extent for row in filled if row.line >= header.line)
    names = tuple(map(tidy, header.cells[:used]))
    data = [row for row in filled if row.line > header.line and row.filled != header.filled]
    if options.header is None and _is_units(data, len(names)):
        raise DataError(
            f"Line {data[0].line} of {file} looks like a row of units, not a record. Remove it. "
            f"If it is a record, give header={header.line} (--header)."
        )
    # No record has a column's name in a column of numbers.
    telling = [i for i in _number_columns(data, len(names)) if names[i] and not _NUMBER.fullmatch(names[i])]
    echo = tuple((i, header.cells[i]) for i in sorted({telling[-1], header.extent - 1})) if telling else ()
    return Layout(names, rows.index(header) + 1, header.line, echo)


def _number_columns(rows: list[Row], width: int) -> list[int]:
    cells = ([cell for row in rows[:20] if (cell := "".join(row.cells[i : i + 1]).strip())] for i in range(width))
    return [i for i, column in enumerate(cells) if column and all(map(_NUMBER.fullmatch, column))]


def _is_units(data: list[Row], width: int) -> bool:
    """The first row has short words above columns of numbers, and nothing else."""
    if len(data) < 4 or width < 2 or not all(_UNIT.fullmatch(cell) for cell in data[0].filled):
        return False
    if all(cell.upper() in MISSING_TOKENS for cell in data[0].filled):
        return False
    numeric = set(_number_columns(data[1:], width))
    filled = {i: cell for i, cell in enumerate(map(tidy, data[0].cells)) if cell}
    return bool(numeric & set(filled)) and all(i in numeric or cell[0] in "-([" for i, cell in filled.items())


def refuse_totals(last: list[str], first: list[Row], options: TableSource, file: str) -> None:
    """A last row whose filled cells are only a word for total and some numbers."""
    label, *figures = last or [""]
    is_totals = figures and _TOTAL.fullmatch(label) and all(map(_NUMBER.fullmatch, figures))
    if options.header is None and is_totals and not any(label in row.filled for row in first if row.filled != last):
        raise DataError(
            f"The last row of {file} looks like totals, not a record. Remove it. "
            "If it is a record, give header (--header) with the header's line number."
        )


def has_lone_quote(lines: bytes, separator: str, quote: str) -> bool:
    """Whether a cell may be just a quote. Only such files need a look at every row."""
    if not quote or quote.encode() not in lines:
        return False
    if not (quote + separator).isascii():
        return True
    # A search for the patterns would take longer than DuckDB needs to read the file.
    codes = np.frombuffer(b"".join((b"\n", lines, b"\n")), np.uint8)
    is_end = (codes == ord("\n")) | (codes == ord("\r")) | (codes == ord(separator))
    return bool(((codes[1:-1] == ord(quote)) & is_end[:-2] & is_end[2:]).any())


def refuse_ditto_marks(rows: Iterable[Row], separator: str, file: str) -> None:
    """Two cells that are each a lone quote make one value of the rows between them."""
    for row in rows:
        width = len(row.cells)
        for i, cell in enumerate(row.cells if width > 1 else []):
            if "\n" not in cell:
                continue
            lines = [line.split(separator) for line in cell.split("\n")]
            is_rows = [len(line) for line in lines] == [width - i, *[width] * (len(lines) - 2), i + 1]
            if is_rows and not lines[0][0] and not lines[-1][-1] and cell.strip(SPACES + separator):
                raise DataError(broken_quote(row.line, file))


def broken_quote(line: int, file: str) -> str:
    return (
        f"Line {line} of {file} has a quote that does not close at the end of its value, or the file is truncated. "
        "If quotes are ordinary text there, give quote='' (--quote none)."
    )


def _header(rows: list[Row], told: bool | int | None) -> Row | None:
    """Among rows that are not empty."""
    if told is False or not rows:
        return None
    if told is True:
        return rows[0]
    if told is not None:
        return next((row for row in rows if row.line == told), None)
    # Records may end in empty cells, and a spreadsheet pads every row to the widest.
    width = min(median_low(len(row.cells) for row in rows[len(rows) // 2 :]), max(row.extent for row in rows))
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
