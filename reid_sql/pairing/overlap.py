"""Sums over the items that two records share."""

import itertools
import math
from dataclasses import dataclass, field
from typing import Any

from reid_sql import engine
from reid_sql.engine import Table, literal
from reid_sql.pairing.terms import Feature, Term

_numbers = itertools.count(1)


@dataclass(frozen=True, eq=False)
class Overlap:
    """A `Join` that adds up `gain` over the items that a RAW key and an ANON key share.

    Each side has a long table (`key`, `item`, further columns) and a feature that gives each record its key: the
    record's number, or a code that equal sets share. Only rows with equal items are ever joined. A term reads
    `total`, which is NULL for a pair that gains nothing, and lists both keys among its features:

        shared = Overlap(raw_items, anon_items, raw_key, anon_key, gain="least(raw_row.n, anon_row.n)")
        Term("shared", f"coalesce({shared.total}, 0)", (raw_key, anon_key), joins=(shared,), unshared=0.0)

    With `Term.unshared`, a search for that term alone never builds the pairs that share nothing.
    """

    raw_items: Table
    anon_items: Table
    raw: Feature
    anon: Feature
    gain: str = "1"
    """An expression over `raw_row` and `anon_row`, one row of each table. It is never negative or NULL."""
    best_of_repeats: bool = False
    """Where a key repeats an item, only the pair of rows that gains most counts. Otherwise every pair of rows does."""
    ceiling: float | None = None
    """No total exceeds this. Give it unless gains are whole numbers: sums then do not depend on the order of rows."""
    anon_postings: Table | None = None
    """`anon_items` again, with the rows that differ only by key packed into one: a numbered `posting` of `keys`.

    Give it only where the keys are record numbers, and where no key repeats an item unless `best_of_repeats`.
    """
    number: int = field(default_factory=lambda: next(_numbers))

    def __str__(self) -> str:
        return f"overlap_{self.number}"

    @property
    def total(self) -> str:
        return f"{self}.total"

    @property
    def exact_gain(self) -> str:
        """The gain, rounded to the last place that a total can hold, so that adding gains up rounds nothing."""
        if not self.ceiling:
            return f"({self.gain})::DOUBLE"
        large = literal(2.0 ** math.ceil(math.log2(self.ceiling)))
        return f"((({self.gain})::DOUBLE + {large}) - {large})"

    def term(self, label: str) -> Term:
        """The total itself, and 0 where nothing is shared."""
        return Term(label, f"coalesce({self.total}, 0)", (self.raw, self.anon), joins=(self,), unshared=0.0)

    def items(self, side: str) -> Table:
        return self.raw_items if side == "raw" else self.anon_items

    def postings(self, side: str) -> Table | None:
        return self.anon_postings if side == "anon" else None

    def clause(self, per: str, attacked: str, sample: Table | None = None) -> str:
        """`sample` holds the candidates' rows, where the query scores only a few of them."""
        own_rows = engine.render("pairing/attacked_items", **self._sides(per), attacked=attacked)
        return self._joined(self.totals(per, own_rows, sample))

    def clause_among(
        self, per: str, attacked: str, *, pairs: str, probe: str, candidate: str, one_each: bool = False
    ) -> str:
        """As `clause`, for a query that needs only the `pairs`, whose two named columns hold record numbers."""
        values = self._sides(per) | {"attacked": attacked, "pairs": pairs, "probe": probe, "candidate": candidate}
        # Looking for one partner in each list is quicker than unpacking them all.
        packed = one_each and self.postings(values["other"])
        gains = engine.render(
            "pairing/listed_gains", **values | {"their_items": packed or values["their_items"]}, packed=packed
        )
        return self._joined(self._summed(gains))

    def totals(self, per: str, own_rows: str, sample: Table | None = None) -> str:
        """A query for `raw_key`, `anon_key` and `total`, given one for some rows of side `per`'s long table."""
        values = self._sides(per)
        if packed := self.postings(values["other"]):
            values["their_items"] = packed
        gains = engine.render("pairing/shared_gains", **values, own_rows=own_rows, packed=packed)
        if sample:
            gains = engine.render("pairing/sampled_gains", **values, gains=gains, sample=sample)
        return self._summed(gains)

    def _sides(self, per: str) -> dict[str, Any]:
        other = "anon" if per == "raw" else "raw"
        own, theirs = getattr(self, per), getattr(self, other)
        return {
            "per": per,
            "other": other,
            "gain": self.exact_gain,
            "own_items": self.items(per),
            "their_items": self.items(other),
            "key": own,
            "key_value": own.value,
            "key_table": own.table,
            "their_key": theirs,
            "their_value": theirs.value,
            "their_table": theirs.table,
        }

    def _summed(self, gains: str) -> str:
        if self.best_of_repeats:
            gains = engine.render("pairing/best_gains", gains=gains)
        return engine.render("pairing/summed_gains", gains=gains)

    def _joined(self, totals: str) -> str:
        return engine.render("pairing/keyed.join", rows=totals, name=self, raw=self.raw, anon=self.anon)
