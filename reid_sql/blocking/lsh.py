"""Blocking on lists that are probably alike."""

from typing import Any

from reid_sql import arguments, engine
from reid_sql.blocking.keys import shared_blocks
from reid_sql.blocking.recall import BlockedPairs
from reid_sql.errors import ArgumentError
from reid_sql.pairing.linkage import Linkage, RowNumber
from reid_sql.pairing.minhash import signatures
from reid_sql.pairing.pairs import join_raw_anon_data
from reid_sql.reading import Source

_MOST_HASHES = 4096
_VALUES_PER_SLICE = 2_000_000


def lsh_candidates(
    raw: Source,
    anon: Source,
    target: str,
    *,
    split: str = ":",
    n_hash: int = 128,
    bands: int = 32,
    seed: int | None = 0,
    row_number: RowNumber = "ROW_NUMBER",
    truth: Source = None,
    con: Any = None,
) -> BlockedPairs:
    """The pairs whose min-hash signatures agree on a whole band.

    Lists with a Jaccard similarity of s are kept with a chance of 1 - (1 - s ** (n_hash / bands)) ** bands.
    """
    n_hash = arguments.whole_number("n_hash", n_hash, low=1, high=_MOST_HASHES)
    bands, seed = arguments.whole_number("bands", bands, low=1, high=n_hash), arguments.seed(seed)
    if n_hash % bands:
        raise ArgumentError(f"bands must divide n_hash, and {bands} does not divide {n_hash}.")
    pairs = join_raw_anon_data(raw, anon, row_number, truth=truth, con=con)

    def build() -> Linkage:
        linkage = pairs.linkage
        raw_hashes, anon_hashes = signatures(linkage, target, split, n_hash, seed)
        members = engine.gather(
            "blocking/bands",
            engine.ranges(bands, bands * _VALUES_PER_SLICE / (raw_hashes.n_rows + anon_hashes.n_rows)),
            doing="Filling the bands",
            raw=raw_hashes,
            anon=anon_hashes,
            width=n_hash // bands,
            places=range(n_hash // bands),
            n_bands=bands,
        )
        return linkage.within(shared_blocks([members], overlapping=bands > 1))

    return BlockedPairs(build, pairs.stamp)
