"""Reduces the cells of some columns to their shapes, of which a plain column has few, and gives an example of each.

An outline is shown one grid after another, by any thread.
"""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reid_sql.reading.grid import Grid, Indexes
from reid_sql.reading.spellings import MISSING_TOKENS

Flags = NDArray[np.bool_]
Counts = NDArray[np.uint8]
_ZERO, _MINUS, _PLUS = b"0-+"
_SHORT = 5
"""Bytes of a cell that fit in one word beside the number of its column."""


class Outline:
    """On its own it expects no shape, and only notes which columns need no cleaning."""

    SHAPE: tuple[int, ...] = ()
    """How many values each trait of a cell can have."""

    def __init__(self, positions: list[int], form: str) -> None:
        self.positions, self.form = positions, form
        self.misfits: dict[int, str] = {}
        """By position, a cell that has no such shape and is not missing."""
        self.unclean: set[int] = set()
        self.tokens: dict[int, set[str]] = {i: set() for i in positions}
        self._fits = np.full(len(positions), bool(self.SHAPE))
        self._seen = np.zeros((len(positions), np.prod(self.SHAPE, dtype=int) + 1), bool)
        self._columns = {i: column for column, i in enumerate(positions)}

    def examples(self, position: int) -> list[str]:
        """None at all unless every cell has a shape or is missing."""
        column = self._columns[position]
        if not self._fits[column]:
            return []
        shapes = np.unravel_index(np.flatnonzero(self._seen[column, 1:]), self.SHAPE)
        return [self._example(*shape) for shape in np.transpose(shapes).tolist()]

    def add(self, grid: Grid) -> None:
        start, stop = grid.columns(grid.start, self.positions), grid.columns(grid.stop, self.positions)
        if self._fits.any() and (is_odd := self._add_shapes(grid, start, stop)).any():
            self._add_odd(grid, start, stop, np.flatnonzero(is_odd & (start < stop) & self._fits[:, None]))
        unfit = np.flatnonzero(~self._fits)
        if len(unfit) < len(self.positions):
            start, stop = start[unfit], stop[unfit]
        is_padded = (np.minimum(grid.data.take(start), grid.data.take(stop - 1)) <= ord(" ")) & (start < stop)
        self.unclean.update(self.positions[column] for column in unfit[is_padded.any(axis=1) | (not grid.is_tidy)])

    def _add_shapes(self, grid: Grid, start: Indexes, stop: Indexes) -> Flags:
        """Gives the cells that have none."""
        raise NotImplementedError

    def _example(self, *shape: int) -> str:
        raise NotImplementedError

    def _note(self, columns: Indexes, traits: list[Any], is_odd: Flags) -> None:
        shape = np.zeros(is_odd.shape, np.uint16)
        for trait, size in zip(traits, self.SHAPE, strict=True):
            shape *= size
            shape += trait
        shape += 1
        shape *= ~is_odd
        self._seen.ravel()[shape + columns * self._seen.shape[1]] = True

    def _add_odd(self, grid: Grid, start: Indexes, stop: Indexes, odd: Indexes) -> None:
        """They are mostly one missing-value token, many times over."""
        columns, start = odd // grid.n_rows, start.take(odd)
        length = stop.take(odd) - start
        words = columns * 8 + np.minimum(length, _SHORT + 1)
        for offset in range(min(length.max(initial=0), _SHORT)):
            words = words << 8 | grid.data[offset:].take(start) * (length > offset)
        changes = np.flatnonzero(np.diff(words, prepend=-1))
        for k in changes[np.unique(words.take(changes), return_index=True)[1]].tolist():
            if self._fits[column := columns[k]]:
                cell = grid.bytes[start[k] : start[k] + length[k]].decode(errors="replace")
                if len(cell) <= _SHORT and cell.isascii() and cell.upper() in MISSING_TOKENS:
                    self.tokens[self.positions[column]].add(cell)
                else:
                    self._fits[column], self.misfits[self.positions[column]] = False, cell


class Times(Outline):
    """Dates and times like the mask `form`, where `_` is a digit and `|` comes between the clock and the zone."""

    SHAPE = (11, 2, 2, 2, 2)
    """The length of the fraction of a second, whether it ends in a zero, whether the offset is other than +0, and
    whether each of the two numbers before the year is over 12."""

    def _add_shapes(self, grid: Grid, start: Indexes, stop: Indexes) -> Flags:
        data, (clock, zone) = grid.data, self.form.split("|")
        zone_at = stop - len(zone)
        fraction = _capped(zone_at - start - len(clock), self.SHAPE[0])
        has_fraction = fraction != 0
        is_odd = grid.n_marks(self.positions) != has_fraction.view(np.uint8) + len(re.sub("[_|]", "", self.form))
        year_at = clock.index("____")
        is_odd |= data[year_at:].take(start) == _ZERO
        is_day = [_is_over_12(data[offset:], start) if year_at else False for offset in (0, 3)]
        for offset, character in enumerate(clock):
            if character != "_":
                is_odd |= data[offset:].take(start) != ord(character)
        ends_in_zero = is_shifted = np.zeros_like(is_odd)
        if has_fraction.any():
            is_bad = (fraction == 1) | (fraction >= self.SHAPE[0]) | (data[len(clock) :].take(start) != ord("."))
            is_odd |= has_fraction & (is_bad | (clock.count(":") < 2))
            ends_in_zero = has_fraction & (data.take(zone_at - 1) == _ZERO)
        for offset, character in enumerate(zone):
            found = data[offset:].take(zone_at)
            if character != "_":
                is_odd |= (found != ord(character)) & ((found != _MINUS) | (character != "+"))
            is_shifted = is_shifted | (found != ord(character.replace("_", "0")))
        self._note(np.arange(len(start))[:, None], [fraction, ends_in_zero, is_shifted, *is_day], is_odd)
        return is_odd

    def _example(self, *shape: int) -> str:
        (length, ends_in_zero, is_shifted, *is_day), (clock, zone) = shape, self.form.split("|")
        fraction = ".".ljust(length - 1, "1") + str(1 - ends_in_zero) if length else ""
        if not clock.startswith("____"):
            clock = clock[2].join("13" if is_over_12 else "11" for is_over_12 in is_day) + clock[5:]
        return clock.replace("_", "1") + fraction + zone.replace("_", str(is_shifted))


class Numbers(Outline):
    """Numbers with the decimal mark `form`."""

    SHAPE = (24, 24, 6, 2, 2, 2, 2)
    """Up to any exponent: the length, the decimals, the zeros at the start, and whether there is a sign, a decimal mark
    and a final zero. Then whether there is an exponent, in which case the zeros' place tells its kind."""
    _EXPONENTS = ("e-05", "e-04", "e+01")
    """From -05 to -299, as a DOUBLE is printed; any other with a minus; any with a plus."""

    def _add_shapes(self, grid: Grid, start: Indexes, stop: Indexes) -> Flags:
        n_marks, last_mark = grid.n_marks(self.positions), grid.last_marks(self.positions)
        traits, is_odd = self._traits(grid, start, stop, n_marks, last_mark)
        self._note(np.arange(len(start))[:, None], [*traits, False], is_odd)
        odd = np.flatnonzero(is_odd & (n_marks > 1))
        scaled = odd.compress(grid.data.take(last_mark.take(odd) - 1) == ord("e"))
        if scaled.size:
            cells = start.take(scaled), stop.take(scaled), n_marks.take(scaled), last_mark.take(scaled)
            is_odd.ravel()[scaled] = self._add_scaled(grid, scaled // grid.n_rows, *cells)
        return is_odd

    def _add_scaled(
        self, grid: Grid, columns: Indexes, start: Indexes, stop: Indexes, n_marks: Counts, sign_at: Indexes
    ) -> Flags:
        """Numbers like 1.5e-07."""
        after_first_digit = start + 1 + (grid.data.take(start) == _MINUS)
        traits, is_odd = self._traits(grid, start, sign_at - 1, n_marks - 2, after_first_digit)
        sign, first, second = (grid.data[offset:].take(sign_at) for offset in range(3))
        n_digits = stop - sign_at - 1
        is_odd |= (traits[2] > 0) | ((sign != _MINUS) & (sign != _PLUS)) | (n_digits < 1) | (n_digits > 3)
        is_usual = (n_digits == 2) & ((first > _ZERO) | (second >= ord("5")))
        is_usual |= (n_digits == 3) & (first > _ZERO) & (first < ord("3"))
        traits[2] = np.where(sign == _PLUS, 2, ~is_usual).astype(np.uint8)
        self._note(columns, [*traits, True], is_odd)
        return is_odd

    def _traits(
        self, grid: Grid, start: Indexes, stop: Indexes, n_marks: Counts, last_mark: Indexes
    ) -> tuple[list[Any], Flags]:
        data, first = grid.data, grid.data.take(start)
        is_negative, has_mark = first == _MINUS, data.take(last_mark) == ord(self.form)
        if is_negative.any():
            start = start + is_negative
            first = data.take(start)
        length = _capped(stop - start, self.SHAPE[0])
        is_odd = n_marks != is_negative.view(np.uint8) + has_mark
        is_odd |= (length <= has_mark) | (length == self.SHAPE[0])
        zeros, is_tiny = (first == _ZERO).view(np.uint8), (first == _ZERO) & has_mark
        tiny = np.flatnonzero(is_tiny & (data[2:].take(start) == _ZERO) if is_tiny.any() else [])
        for offset in range(3, self.SHAPE[2] + 1):
            zeros.ravel()[tiny] += 1
            tiny = tiny.compress(data[offset:].take(start.take(tiny)) == _ZERO)
        last = stop - 1
        decimals = (last - last_mark).astype(np.uint8) * has_mark
        return [length, decimals, zeros, is_negative, has_mark, data.take(last) == _ZERO], is_odd

    def _example(self, *shape: int) -> str:
        length, decimals, zeros, sign, has_mark, ends_in_zero, is_scaled = shape
        zeros, exponent = (0, self._EXPONENTS[zeros]) if is_scaled else (zeros, "")
        digits = ("0" * zeros).ljust(length, "1")[: length - has_mark - 1] + str(1 - ends_in_zero)
        n_whole = len(digits) - decimals
        return "-" * sign + digits[:n_whole] + self.form * has_mark + digits[n_whole:] + exponent


def _is_over_12(data: NDArray[np.uint8], start: Indexes) -> Flags:
    return (data.take(start) - _ZERO) * 10 + (data[1:].take(start) - _ZERO) > 12


def _capped(lengths: Indexes, cap: int) -> Counts:
    """A negative length counts as too long."""
    return np.minimum(lengths.view(np.uintp), cap).astype(np.uint8)
