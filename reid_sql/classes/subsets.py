"""Finds the records that are unique on each of many subsets of the columns.

Each class's values are packed into the bits of a few whole numbers, so a subset is a bit mask and grouping by it
compares no text.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from reid_sql import engine

Subset = Collection[int]
"""Positions among the columns."""

_WORD_BITS = 63
_ROWS_PER_SLICE = 100_000


@dataclass(frozen=True)
class _Field:
    column: int
    shift: int
    width: int


class PackedClasses:
    def __init__(self, classes: engine.Table, n_columns: int) -> None:
        """`classes` has a row for each class: its values k0, k1, ... and its number of records n."""
        codes = [engine.table("classes/codes", classes=classes, key=f"k{i}") for i in range(n_columns)]
        self._words: list[list[_Field]] = [[]]
        used = 0
        for column, table in enumerate(codes):
            width = max(table.n_rows - 1, 0).bit_length()
            if used + width > _WORD_BITS:
                self._words.append([])
                used = 0
            self._words[-1].append(_Field(column, used if width else 0, width))
            used += width
        with engine.joins_as_written():
            self.table = engine.table("classes/packed", classes=classes, codes=codes, words=self._words)

    def gather(
        self, template: str, subsets: Sequence[tuple[int, Subset]], *, doing: str, **values: Any
    ) -> engine.Table:
        """Run a template that includes unique_on_subsets.sql over the subsets, each given with a number as its name."""
        masks = [[name, *self._masks(subset)] for name, subset in subsets]
        pieces = engine.ranges(len(masks), _ROWS_PER_SLICE / max(self.table.n_rows, 1))
        slices = [{"subsets": masks[piece["start"] : piece["stop"]]} for piece in pieces]
        return engine.gather(template, slices, doing=doing, packed=self.table, n_words=len(self._words), **values)

    def _masks(self, subset: Subset) -> list[int]:
        return [
            sum((2**part.width - 1) << part.shift for part in word if part.column in subset) for word in self._words
        ]
