"""A source that has been opened but not yet typed, and the rules for column names."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from reid_sql import engine
from reid_sql.errors import DataError, did_you_mean
from reid_sql.reading.scans import Piece

MAX_COLUMNS = 20_000
SPACES = " \0\t\r\n\v\f\x85\xa0\u1680\u202f\u205f\u3000\ufeff" + "".join(map(chr, range(0x2000, 0x200C)))


@dataclass(frozen=True)
class Text:
    pieces: Callable[[], Iterator[Piece]]
    """The bytes of all rows. Going through them to the end refuses a row of totals."""
    select_regular: Callable[[list[int], bool], engine.Table]
    """As `Cells.select`, where every row is known to be a record. It is told whether any has a quote."""
    vet: Callable[[], None]
    """For files that are not regular: refuses what DuckDB would take for records, or for one."""


@dataclass(frozen=True)
class Cells:
    names: list[str]
    """As the source has them. An empty name is an unnamed column."""
    types: list[str] | None
    """DuckDB's types, where they are known before `select`."""
    select: Callable[[list[int]], engine.Table]
    """All rows, in order. The column at position i is called x<i>, and those that are asked for are there."""
    details: dict[str, str | int] = field(default_factory=dict)
    """How the source was opened, for `inspect`."""
    text: Text | None = None
    """For text files. Every scan parses them, so the typed rows are worth storing."""
    mend: Callable[[], "Cells"] | None = None
    """For text files: reads them row by row when DuckDB refuses, and either copes or names the line."""


def tidy(name: object) -> str:
    return unicodedata.normalize("NFC", str(name).strip(SPACES).replace("\xa0", " "))


def folded(name: str) -> str:
    return " ".join(tidy(name).casefold().split())


class Names:
    """A source's column names. The exact name wins; failing that, letter case and spacing do not count."""

    def __init__(self, written: Sequence[str], origin: str) -> None:
        if len(written) > MAX_COLUMNS:
            raise DataError(f"{origin} has {len(written):,} columns, and the limit is {MAX_COLUMNS:,}.")
        self.origin = origin
        self.unnamed = {i for i, name in enumerate(written) if not tidy(name)}
        self.all = [tidy(name) or f"column{i + 1}" for i, name in enumerate(written)]
        self._exact: dict[str, int] = {}
        self._loose: dict[str, list[int]] = {}
        for i, name in enumerate(self.all):
            if self._exact.setdefault(name, i) != i:
                # In a file that lacks a header, these names would be cells.
                raise DataError(
                    f"The header of {origin} has a duplicate: columns {self._exact[name] + 1} and {i + 1} have the "
                    "same name. Rename one, or give names (--column-names) and header (--header)."
                )
            self._loose.setdefault(folded(name), []).append(i)

    def candidates(self, name: str) -> list[int]:
        exact = self._exact.get(tidy(name))
        return self._loose.get(folded(name), []) if exact is None else [exact]

    def position(self, name: str) -> int:
        found = self.candidates(name)
        if len(found) > 1:
            spelt = " or ".join(repr(self.all[i]) for i in found)
            raise DataError(f"{name!r} could be {spelt} in {self.origin}. Spell it exactly.")
        if not found:
            hint = did_you_mean(str(name), self.all) or " `reid-sql inspect` lists a file's columns."
            if "," in str(name) and all(map(self.candidates, name.split(","))):
                hint = " Give several names as a list, not as one text."
            raise DataError(f"There is no column {name!r} in {self.origin}.{hint}")
        return found[0]
