"""Values as small whole numbers, which are far cheaper to compare and to join on than text."""

from dataclasses import dataclass

from reid_sql import engine
from reid_sql.engine import Table
from reid_sql.pairing.linkage import Linkage
from reid_sql.pairing.terms import Feature


@dataclass(frozen=True)
class Coded:
    dictionary: Table
    """A row per distinct value of either side: `code` (0, 1, ... in order of `value`), `n_raw` and `n_anon`."""
    raw: Feature
    anon: Feature
    """The records' codes, NULL where the value is. Their tables also hold the dictionary's other columns."""


def encode(linkage: Linkage, raw_value: str, anon_value: str) -> Coded:
    """Give equal values of the two expressions, one over each side's records, the same code."""
    dictionary = engine.table(
        "scoring/dictionary",
        raw=linkage.raw.records,
        anon=linkage.anon.records,
        raw_value=raw_value,
        anon_value=anon_value,
    )
    raw, anon = (
        Feature(side.name, engine.view("scoring/coded", records=side.records, value=value, codes=dictionary), "code")
        for side, value in ((linkage.raw, raw_value), (linkage.anon, anon_value))
    )
    return Coded(dictionary, raw, anon)
