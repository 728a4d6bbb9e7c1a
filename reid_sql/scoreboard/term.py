"""The Scoreboard score as a sum over shared items. Wide and long tables both end here."""

from dataclasses import dataclass

from reid_sql import engine
from reid_sql.engine import Table
from reid_sql.pairing.linkage import Linkage
from reid_sql.pairing.overlap import Overlap
from reid_sql.pairing.terms import Feature, Term
from reid_sql.scoring.rarity import WEIGHTS

_TRIED_ROWS = 2048
_FEW_COMBINATIONS = 64
_ROWS_PER_PART, _MOST_PARTS = 4_000_000, 64
_BITS_A_ROW = 1024
"""The most that counting an item's people in a bitmap may spend."""


@dataclass(frozen=True)
class _Rows:
    """One side's rows on the items that the attacker knows of."""

    events: Table
    postings: Table | None
    holders: Table
    """`item`, `n_rows` and `n_people`."""
    repeats: bool

    @classmethod
    def of(cls, events: Table, n_people: int, *, pack: bool) -> "_Rows":
        rows = cls._stored(events, n_people, pack)
        if rows.repeats:
            return cls._stored(engine.view("scoreboard/distinct_events", events=rows.events), n_people, pack)
        return rows

    @classmethod
    def _stored(cls, events: Table, n_people: int, pack: bool) -> "_Rows":
        with engine.joins_as_written():
            stored = engine.table("scoreboard/postings" if pack else "scoreboard/stored", events=events)
        postings, events = (stored, engine.view("scoreboard/unpacked", postings=stored)) if pack else (None, stored)
        sizes = engine.table("scoreboard/item_sizes", events=stored, packed=pack)
        events.n_rows = engine.row("scoreboard/row_total", sizes=sizes)["n"]
        n_parts = 1 + min(events.n_rows // _ROWS_PER_PART, _MOST_PARTS - 1)
        with engine.joins_as_written():
            holders = engine.gather(
                "scoreboard/holders",
                [{"part": part} for part in range(n_parts)],
                doing="Counting each item's people",
                n_parts=n_parts,
                events=stored,
                packed=pack,
                sizes=sizes,
                n_people=n_people,
                common_from=n_people // _BITS_A_ROW,
            )
        return cls(events, postings, holders, bool(engine.row("scoreboard/repeats", counts=holders)["n"]))


@dataclass(frozen=True)
class Board:
    """Two long tables, ready to be scored."""

    linkage: Linkage
    raw: _Rows
    anon: _Rows
    agreements: list[str]

    @classmethod
    def of(cls, linkage: Linkage, raw_events: Table, anon_events: Table, agreements: list[str]) -> "Board":
        """The events have `key` (the record), `item` and values. `agreements` are expressions from 0 to 1 on those."""
        known = engine.table("scoreboard/known_items", events=raw_events)
        raw, anon = (engine.view("scoreboard/coded", events=rows, known=known) for rows in (raw_events, anon_events))
        pack = engine.row("scoreboard/variety", events=anon, size=_TRIED_ROWS)["n"] <= _FEW_COMBINATIONS
        return cls(
            linkage,
            _Rows.of(raw, linkage.raw.n_records, pack=False),
            _Rows.of(anon, linkage.anon.n_records, pack=pack),
            agreements or ["1"],
        )

    def term(self, label: str, source: str, weight: str, *, left_out: int = 0) -> Term:
        """`left_out` of each item's people are not counted in its weight."""
        sides = ["raw", "anon"] if source == "pooled" else [source]
        n_people = sum(getattr(self.linkage, side).n_records for side in sides) - left_out
        weighted = engine.table(
            "scoreboard/weighted",
            events=self.raw.events,
            holders=[getattr(self, side).holders for side in sides],
            weight=WEIGHTS[weight].format(count="support", n=n_people),
            left_out=left_out,
        )
        keys = Feature.of(self.linkage.raw, "record"), Feature.of(self.linkage.anon, "record")
        shared = Overlap(
            weighted,
            self.anon.events,
            *keys,
            gain=f"raw_row.weight * ({' + '.join(self.agreements)})",
            best_of_repeats=self.raw.repeats or self.anon.repeats,
            ceiling=len(self.agreements) * engine.row("scoreboard/heaviest", weighted=weighted)["total"],
            anon_postings=self.anon.postings,
        )
        return shared.term(label)
