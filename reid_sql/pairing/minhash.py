"""Min-hash signatures: in each slot, two sets agree with a chance equal to their Jaccard similarity."""

from reid_sql import engine
from reid_sql.engine import Table
from reid_sql.pairing.items import list_items
from reid_sql.pairing.linkage import Linkage

_DRAWS_PER_SLICE = 4_000_000


def signatures(linkage: Linkage, target: str, split: str, n_hash: int, seed: int) -> tuple[Table, Table]:
    """`record`, `slot` (0 to n_hash - 1) and `value` for RAW, then ANON. Empty sets agree only with each other.

    The value is the number of the item that hashes lowest in that slot, so equal values never come from a collision.
    """
    items = list_items(linkage, target, split)
    raw, anon = (
        engine.gather(
            "pairing/signatures",
            engine.ranges(side.n_records, _DRAWS_PER_SLICE * side.n_records / (rows.n_rows * n_hash)),
            doing=f"Hashing {target}",
            items=rows,
            n_hash=n_hash,
            seed=seed,
        )
        for side, rows in ((linkage.raw, items.raw), (linkage.anon, items.anon))
    )
    return raw, anon
