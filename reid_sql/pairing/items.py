"""A list column as one row per record and item."""

from collections.abc import Sequence
from dataclasses import dataclass

from reid_sql import engine
from reid_sql.engine import Table
from reid_sql.errors import warn
from reid_sql.pairing.linkage import Linkage

_USUAL_SPLITS = (":", ";", "|", ",")


@dataclass(frozen=True)
class Items:
    dictionary: Table
    """A row per distinct item: `item` (0, 1, ... in order of `value`), and how many records have it on each side."""
    raw: Table
    anon: Table
    """`record`, `item`, and `n`: how often it is listed. An empty list holds one item of its own, with `n` 0."""


def list_items(
    linkage: Linkage, target: str, split: str, *, only: Sequence[str] | None = None, multiset: bool = False
) -> Items:
    """`only` names the items that count. With `multiset`, each repeat of an item is an item of its own."""
    raw, anon = (
        engine.table(
            "pairing/listed_items",
            records=side.records,
            items=side.data.column(target)
            .complete(f"Fill or drop those rows; {split!r} is an empty list.")
            .items(split),
            only=only,
            multiset=multiset,
        )
        for side in (linkage.raw, linkage.anon)
    )
    for listed, column in zip((raw, anon), linkage.columns(target), strict=True):
        others = [mark for mark in _USUAL_SPLITS if mark != split]
        for found in engine.rows("pairing/unsplit_items", listed=listed, marks=others):
            warn(
                f"No value in the {column} holds {split!r}, but most hold {found['mark']!r}. Each is taken as "
                f"one item, so the risk may read too low. If they are lists, give split={found['mark']!r} (--split)."
            )
    dictionary = engine.table("pairing/item_dictionary", raw=raw, anon=anon)
    raw, anon = (engine.table("pairing/coded_items", listed=listed, dictionary=dictionary) for listed in (raw, anon))
    return Items(dictionary, raw, anon)
