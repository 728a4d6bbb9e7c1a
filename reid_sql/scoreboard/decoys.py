"""Notices a release that holds RAW's sets of items, but not under their ids."""

from reid_sql import engine
from reid_sql.engine import Table
from reid_sql.pairing.linkage import Linkage
from reid_sql.pairing.vouching import CLEAR_SDS, SDS_OF_A_LINK

_FEWEST_PEOPLE, _MOST_PEOPLE, _MOST_PAIRS = 60, 400, 20_000_000
_RAREST_ITEMS = 16


def items_seem_renumbered(raw: Table, anon: Table, linkage: Linkage, seed: int) -> bool:
    """The events have `key` (the record) and `item`."""
    tables = {"raw": raw, "anon": anon, "truth": linkage.truth}
    size = min(max(_MOST_PAIRS // linkage.anon.n_records, _FEWEST_PEOPLE), _MOST_PEOPLE)
    found = engine.row("scoreboard/decoys", **tables, seed=seed, size=size, n_items=_RAREST_ITEMS)
    return found["best_sds"] > CLEAR_SDS and found["own_sds"] < SDS_OF_A_LINK
