"""A list column as one row per record and item."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

from reid_sql import engine
from reid_sql.engine import Table
from reid_sql.errors import DataError, warn
from reid_sql.pairing.linkage import Linkage
from reid_sql.reading import Column

_USUAL_SPLITS = (":", ";", "|", ",", " ")


@dataclass(frozen=True)
class Items:
    dictionary: Table
    """A row per distinct item: `item` (0, 1, ... in order of `value`), and how many records have it on each side."""
    raw: Table
    anon: Table
    """`record`, `item`, and `n`: how often it is listed. An empty list holds one item of its own, with `n` 0."""


def list_items(
    linkage: Linkage, target: str, split: str, *, only: Sequence[Any] | None = None, multiset: bool = False
) -> Items:
    """`only` names the items that count. With `multiset`, each repeat of an item is an item of its own."""
    columns = [x.complete(f"Fill or drop those rows; {split!r} is an empty list.") for x in linkage.columns(target)]
    bins = None if only is None else _bins(only)
    listed = [
        engine.table("pairing/listed_items", records=side.records, items=x.items(split), bins=bins, multiset=multiset)
        for side, x in zip((linkage.raw, linkage.anon), columns, strict=True)
    ]
    _check_split(listed, columns, split)
    dictionary = engine.table("pairing/item_dictionary", raw=listed[0], anon=listed[1])
    raw, anon = (engine.table("pairing/coded_items", listed=rows, dictionary=dictionary) for rows in listed)
    return Items(dictionary, raw, anon)


def _bins(only: Sequence[Any]) -> dict[str, list[Any]]:
    numbers = [item for item in only if isinstance(item, Real) and not isinstance(item, bool)]
    return {"numbers": numbers, "texts": [str(item).strip() for item in only if item not in numbers]}


def _check_split(listed: list[Table], columns: list[Column], split: str) -> None:
    """A list that is cut at the wrong mark is one item, which nobody else shares."""
    others = [mark for mark in _USUAL_SPLITS if mark != split]
    suspects = [
        (column, found["mark"])
        for rows, column in zip(listed, columns, strict=True)
        for found in engine.rows("pairing/unsplit_items", listed=rows, marks=others)
    ]
    for column, mark in suspects:
        message = f"No value in the {column} holds {split!r}, but most hold {mark!r}, so the risk would read too low."
        if len(suspects) == len(columns):
            raise DataError(f"{message} Give split={mark!r} (--split), or use score_idf (idf) if they are no lists.")
        if mark != " ":
            warn(f"{message} If they are lists, join both sides' items with the same mark.")
