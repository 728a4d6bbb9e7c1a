"""Finds the cells in a piece of CSV without making a string of each.

A mark is any byte but a digit, though those in the middle of words may be passed over. Most of what there is to know
about a cell shows in its marks and where they lie.
"""

import unicodedata
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reid_sql.reading.scans import Piece, Scan

Indexes = NDArray[np.intp]
_NEWLINE, _RETURN = b"\n\r"
_PADDING = bytes(40)
"""Lets a look at a cell's first bytes run past the last row."""


class Irregular(Exception):
    """The rows need a closer look than this: some are blank, ragged or oddly quoted, not UTF-8 or a repeated header."""


class Grid:
    """Its arrays hold an item for each cell, row after row. Quotes around a cell are no part of it."""

    def __init__(self, piece: Piece) -> None:
        text, separator, quote = piece.text, piece.scan.separator.encode(), piece.scan.quote.encode()
        size = len(text)
        while size and text[size - 1] in b"\r\n":
            size -= 1
        if len(separator) != 1 or len(quote) > 1 or not size or not text.endswith(b"\n"):
            raise Irregular
        self.bytes = b"".join((b"\n", memoryview(text)[:size], b"\n", _PADDING))
        self.data = np.frombuffer(self.bytes, np.uint8)
        self.width, self._columns = len(piece.columns), piece.columns
        self._at = _find_marks(self.data[: size + 2], separator + quote)
        self._marks = self.data.take(self._at)
        self.has_quotes = bool(quote and (self._marks == quote[0]).any())
        self._find_cells(separator[0], quote[0] if self.has_quotes else None)
        self.n_rows = len(self.start) // self.width
        self.is_tidy = self._has_only_settled_characters() and not self._has_inner_returns
        """Cells need nothing but trimming."""
        self._refuse_blank_rows()
        self._refuse_echoes(piece.scan)

    def columns(self, cells: NDArray[Any], positions: list[int]) -> NDArray[Any]:
        """One of the arrays, with a row for each of these columns of the table."""
        return cells.reshape(self.n_rows, self.width).T[[self._columns[i] for i in positions]]

    def first_cells(self, position: int, limit: int) -> list[str]:
        """Of those that are not empty."""
        start, stop = (ends[self._columns[position] :: self.width] for ends in (self.start, self.stop))
        rows = np.flatnonzero(start < stop)[:limit].tolist()
        return [self.bytes[start[row] : stop[row]].decode(errors="replace") for row in rows]

    def last_marks(self, positions: list[int]) -> Indexes:
        """Where each cell's last mark is. In a cell without one, the byte before the cell."""
        return self._at.take(self.columns(self._last_mark, positions))

    def n_marks(self, positions: list[int]) -> NDArray[np.uint8]:
        """In a cell of under 256 bytes."""
        return self.columns(self._n_marks, positions)

    def _find_cells(self, separator: int, quote: int | None) -> None:
        is_break = self._marks == _NEWLINE
        is_bound = is_break | (self._marks == separator)
        if quote is not None:
            is_quote = self._marks == quote
            is_bound &= ~_odd_so_far(is_quote)
        bounds = np.flatnonzero(is_bound)
        row_ends = bounds[:: self.width]
        n_breaks = np.count_nonzero(is_break & is_bound)
        is_closed = is_bound[-1] and (len(bounds) - 1) % self.width == 0
        if not is_closed or n_breaks != len(row_ends) or not is_break.take(row_ends).all():
            raise Irregular
        edges = self._at.take(bounds)
        self.start, self.stop = edges[:-1] + 1, edges[1:]
        self._n_marks, self._last_mark = np.diff(bounds.astype(np.uint8)) - 1, bounds[1:]
        self._last_mark -= 1
        n_returns = np.count_nonzero(self._marks == _RETURN)
        self._has_inner_returns = bool(n_returns and n_returns != self._leave_out_returns())
        if quote is not None:
            has_inner_quotes = self._leave_out_quotes(quote) != np.count_nonzero(is_quote)
            if has_inner_quotes or n_breaks != np.count_nonzero(is_break):
                self._refuse_odd_quotes(self._at.compress(is_quote), separator, quote)

    def _leave_out_returns(self) -> int:
        last = slice(self.width - 1, None, self.width)
        ends_in_return = self.data.take(self.stop[last] - 1) == _RETURN
        self._n_marks[last] -= ends_in_return
        self._last_mark[last] -= ends_in_return
        self.stop[last] -= ends_in_return
        return int(np.count_nonzero(ends_in_return))

    def _leave_out_quotes(self, quote: int) -> int:
        is_quoted = self.data.take(self.start) == quote
        self._n_marks -= 2 * is_quoted.view(np.uint8)
        step = is_quoted.astype(np.intp)
        self._last_mark -= step
        self.start += step
        self.stop -= step
        if (is_quoted & (self.data.take(self.stop) != quote)).any():
            raise Irregular
        return 2 * int(np.count_nonzero(is_quoted))

    def _refuse_odd_quotes(self, quotes: Indexes, separator: int, quote: int) -> None:
        """A quote opens or closes a cell, or is doubled inside one. Only then does their count tell what is inside."""
        before, after = self.data.take(quotes - 1), self.data.take(quotes + 1)
        is_first = (before == separator) | (before == _NEWLINE)
        is_last = (after == separator) | (after == _NEWLINE) | (after == _RETURN)
        is_paired = (is_first | (before == quote))[::2] & (is_last | (after == quote))[1::2]
        # Two ditto marks look like one cell of several lines.
        if not is_paired.all() or (is_first & is_last)[::2].any():
            raise Irregular

    def _has_only_settled_characters(self) -> bool:
        if self._marks.max() < 128:
            return True
        try:
            foreign = self._marks.compress(self._marks >= 128).tobytes().decode()
        except UnicodeError:
            raise Irregular from None
        units = np.flatnonzero(np.bincount(np.frombuffer(foreign.encode("utf-16-le"), "<u2")))
        return all(map(_is_settled, map(chr, units.tolist())))

    def _refuse_blank_rows(self) -> None:
        is_blank = np.ones(self.n_rows, bool)
        for column in range(self.width):
            start = self.start[column :: self.width]
            first = self.data.take(start)
            is_blank &= (start == self.stop[column :: self.width]) | (first <= ord(" ")) | (first > self._last_letter)
            if not is_blank.any():
                return
        raise Irregular

    @property
    def _last_letter(self) -> int:
        """A cell that begins with a greater byte may be a foreign space."""
        return 255 if self.is_tidy else ord("~")

    def _refuse_echoes(self, scan: Scan) -> None:
        for column, name in scan.echo[:1]:
            starts = self.start[column :: self.width]
            for offset, byte in enumerate(name.partition(scan.quote or "\n")[0].encode()[: len(_PADDING)]):
                starts = starts[self.data[offset:].take(starts) == byte]
            if starts.size:
                raise Irregular


def _find_marks(data: NDArray[np.uint8], special: bytes) -> Indexes:
    is_mark = data - ord("0") > 9
    is_wordy = data.view(np.int8) >= ord("A")
    if np.count_nonzero(is_wordy) > len(data) // 4:
        is_wordy |= data == ord(" ")
        for byte in special:
            if byte >= ord("A") or byte == ord(" "):
                is_wordy &= data != byte
        is_mark[1:-1] &= ~(is_wordy[:-2] & is_wordy[1:-1] & is_wordy[2:])
    return np.flatnonzero(is_mark)


def _odd_so_far(flags: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """As np.logical_xor.accumulate, but 64 at a time."""
    packed = np.packbits(flags, bitorder="little")
    words = np.concatenate((packed, np.zeros(-len(packed) % 8, np.uint8))).view("<u8")
    for shift in (1, 2, 4, 8, 16, 32):
        words ^= words << np.uint64(shift)
    words[1:] ^= -np.bitwise_xor.accumulate(words[:-1] >> np.uint64(63))
    return np.unpackbits(words.view(np.uint8), count=len(flags), bitorder="little").view(bool)


def _is_settled(character: str) -> bool:
    """Whether it stays as it is beside any neighbour. Accents and Hangul's jamo join the letter before them."""
    if unicodedata.category(character)[0] in "MZC" or "\u1100" <= character <= "\u11ff":
        return False
    return unicodedata.is_normalized("NFC", character)
