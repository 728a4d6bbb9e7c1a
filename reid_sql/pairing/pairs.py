"""The candidate pairs of two tables, as users hold them."""

from collections.abc import Callable, Hashable
from typing import Any

from reid_sql import reading
from reid_sql.errors import ArgumentError
from reid_sql.pairing.fresh import Fresh
from reid_sql.pairing.linkage import Linkage, RowNumber, link
from reid_sql.reading import Source


class Pairs:
    """A description of RAW x ANON, or of the part that blocking kept. The pairs themselves are never stored."""

    def __init__(self, build: Callable[[], Linkage], stamp: Callable[[], Hashable]) -> None:
        self._linkage = Fresh(build, stamp)
        self.stamp = stamp

    @property
    def linkage(self) -> Linkage:
        return self._linkage.get()

    def __repr__(self) -> str:
        linkage = self.linkage
        blocked = ", blocked" if linkage.blocks else ""
        return f"<Pairs: {linkage.raw.n_records:,} RAW x {linkage.anon.n_records:,} ANON records{blocked}>"


def join_raw_anon_data(
    raw: Source, anon: Source, row_number: RowNumber = "ROW_NUMBER", *, truth: Source = None, con: Any = None
) -> Pairs:
    """Pair every RAW record (what the attacker knows) with every ANON record (the release).

    `row_number` is the id column, a (RAW column, ANON column) tuple, or None when row i is the same person in both.
    `truth` is a two-column source, RAW id then ANON id, for a release with pseudonyms.
    """

    def build() -> Linkage:
        raw_data, anon_data = reading.load_both(raw, anon, numbered=row_number is None, con=con)
        return link(raw_data, anon_data, row_number, truth, con=con)

    return Pairs(build, lambda: tuple(map(reading.stamp, (raw, anon, truth))))


def as_pairs(value: Any) -> Pairs:
    if not isinstance(value, Pairs):
        raise ArgumentError(
            f"Expected the result of join_raw_anon_data or block_candidates, not {type(value).__name__}."
        )
    return value
