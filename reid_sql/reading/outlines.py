"""Checks how every cell of some columns is written. An outline is shown one grid after another, by any thread."""

import re
from abc import ABC, abstractmethod

import numpy as np
from numpy.typing import NDArray

from reid_sql.reading import dates
from reid_sql.reading.grid import Grid, Indexes
from reid_sql.reading.spellings import MISSING_TOKENS

_ZERO, _MINUS = b"0-"
_SHORT = 5
"""Bytes of a cell that fit in one word beside the number of its column."""
_RARE = 50
"""One cell in this many may be looked at singly."""
_EXPONENT = re.compile(r"-?\d(?:[.,]\d+)?e-\d{1,3}", re.ASCII)
_INNER_DIGIT = re.compile(r"(?<=[.,\d])\d(?=\d+e)")
_SHAPE = (32, 32, 6, 2, 2, 2)
"""Of a number: its length, its decimals, the zeros that it begins with, and whether it has a sign, a decimal mark and
a final zero."""


class Outline(ABC):
    def __init__(self, positions: list[int], form: str) -> None:
        self.positions, self.form = positions, form
        self._fits = np.ones(len(positions), bool)
        self._odd: dict[int, set[str]] = {i: set() for i in positions}

    def fitting(self) -> list[int]:
        return [i for i, fits in zip(self.positions, self._fits.tolist(), strict=True) if fits]

    def tokens(self, position: int) -> tuple[str, ...]:
        return tuple(sorted(cell for cell in self._odd[position] if cell.upper() in MISSING_TOKENS))

    def add(self, grid: Grid) -> None:
        if self._fits.any():
            start, stop = grid.columns(grid.start, self.positions), grid.columns(grid.stop, self.positions)
            is_odd = self._find_odd(grid, start, stop)
            if is_odd.any():
                self._add_odd(grid, start, stop, np.flatnonzero(is_odd & (start < stop) & self._fits[:, None]))

    @abstractmethod
    def _find_odd(self, grid: Grid, start: Indexes, stop: Indexes) -> NDArray[np.bool_]:
        """The cells that are not of the expected shape."""

    def _add_odd(self, grid: Grid, start: Indexes, stop: Indexes, odd: Indexes) -> None:
        """They are mostly a few missing-value tokens, many times over."""
        column, start = odd // grid.n_rows, start.take(odd)
        length = stop.take(odd) - start
        is_short = length <= _SHORT
        self._fits[np.flatnonzero(np.bincount(column[~is_short]) > grid.n_rows // _RARE + 1)] = False
        words = column * 8 + length
        for offset in range(min(length.max(initial=0), _SHORT)):
            words = words << 8 | grid.data[offset:].take(start) * (length > offset)
        is_new = ~is_short | (np.diff(words, prepend=-1) != 0)
        for k in np.flatnonzero(is_new & self._fits[column]).tolist():
            if self._fits[column[k]]:
                cell = self._kept(grid.bytes[start[k] : start[k] + length[k]].decode(errors="replace"))
                if cell is None:
                    self._fits[column[k]] = False
                else:
                    self._odd[self.positions[column[k]]].add(cell)

    def _kept(self, cell: str) -> str | None:
        """What to remember of an odd cell. None if it does not fit."""
        return cell if cell.isascii() and cell.upper() in MISSING_TOKENS else None


class Words(Outline):
    """Text fits if it needs no trimming or normalising."""

    def _find_odd(self, grid: Grid, start: Indexes, stop: Indexes) -> NDArray[np.bool_]:
        if not grid.is_tidy:
            self._fits[:] = False
        return np.minimum(grid.data.take(start), grid.data.take(stop - 1)) <= ord(" ")


class Times(Outline):
    """Dates and times fit if they are written in the strftime format `form`, and no year begins with a zero."""

    def _find_odd(self, grid: Grid, start: Indexes, stop: Indexes) -> NDArray[np.bool_]:
        mask = dates.mask_of(self.form)
        is_odd = (stop - start != len(mask)) | (grid.n_marks(self.positions) != len(re.sub("[_0]", "", mask)))
        is_odd |= grid.data.take(start) == _ZERO
        for offset, character in enumerate(mask):
            if character != "_":
                is_odd |= grid.data[offset:].take(start) != ord(character)
        return is_odd


class Numbers(Outline):
    """Numbers with the decimal mark `form` are reduced to their shapes, of which a column has few."""

    def __init__(self, positions: list[int], form: str) -> None:
        super().__init__(positions, form)
        self._seen = np.zeros((len(positions), np.prod(_SHAPE)), bool)
        self._offsets = np.arange(len(positions))[:, None] * self._seen.shape[1]

    def examples(self, position: int) -> list[str]:
        """A number of each shape in the column."""
        shapes = np.unravel_index(np.flatnonzero(self._seen[self.positions.index(position)]), _SHAPE)
        plain = [self._example(*shape) for shape in np.transpose(shapes).tolist() if shape[0]]
        return plain + [cell for cell in self._odd[position] if cell.upper() not in MISSING_TOKENS]

    def _find_odd(self, grid: Grid, start: Indexes, stop: Indexes) -> NDArray[np.bool_]:
        data, last_mark, first = grid.data, grid.last_marks(self.positions), grid.data.take(start)
        is_negative, has_mark = first == _MINUS, data.take(last_mark) == ord(self.form)
        if is_negative.any():
            start = start + is_negative
            first = data.take(start)
        length = np.minimum(stop - start, _SHAPE[0]).astype(np.uint8)
        is_odd = grid.n_marks(self.positions) != is_negative.view(np.uint8) + has_mark
        is_odd |= (length <= has_mark) | (length == _SHAPE[0])
        zeros, tiny = (first == _ZERO).view(np.uint8), np.flatnonzero((first == _ZERO) & has_mark)
        for offset in range(2, _SHAPE[2]):
            tiny = tiny.compress(data[offset:].take(start.take(tiny)) == _ZERO)
            zeros.ravel()[tiny] += 1
        last = stop - 1
        decimals = (last - last_mark).astype(np.uint8) * has_mark
        shape = length.astype(np.uint16)
        for trait, size in zip(
            (decimals, zeros, is_negative, has_mark, data.take(last) == _ZERO), _SHAPE[1:], strict=True
        ):
            shape *= size
            shape += trait
        shape *= ~is_odd
        self._seen.ravel()[shape + self._offsets] = True
        return is_odd

    def _kept(self, cell: str) -> str | None:
        return _INNER_DIGIT.sub("1", cell) if _EXPONENT.fullmatch(cell) else super()._kept(cell)

    def _example(self, length: int, decimals: int, zeros: int, sign: int, has_mark: int, ends_in_zero: int) -> str:
        digits = ("0" * zeros).ljust(length, "1")[: length - has_mark - 1] + ("0" if ends_in_zero else "1")
        n_whole = len(digits) - decimals
        return "-" * sign + digits[:n_whole] + self.form * has_mark + digits[n_whole:]
