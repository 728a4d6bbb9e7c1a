"""The case of a table with a row for each event."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

from reid_sql import engine, reading
from reid_sql.auditing.case import Attack, Case, Round, attack_size
from reid_sql.auditing.events.changes import learn_changes
from reid_sql.auditing.events.tables import Events, Layout
from reid_sql.auditing.rows import RowCase
from reid_sql.engine import Table, literal
from reid_sql.generalization.guard import check_generalized
from reid_sql.generalization.hierarchy import Hierarchy
from reid_sql.learned.folds import Folds
from reid_sql.pairing.linkage import link
from reid_sql.pairing.overlap import Overlap
from reid_sql.pairing.terms import Feature, Plan, Term
from reid_sql.scoreboard.agreement import agreement
from reid_sql.scoreboard.decoys import items_seem_renumbered
from reid_sql.scoreboard.long import by_row
from reid_sql.scoreboard.term import Board

_NANOSECONDS_A_MEETING, _NANOSECONDS_A_PAIR = 150, 300
_ODDS_OF_OWN = 9
"""How much likelier a released event is to be one of its person's RAW events than one that the attacker lacks."""
_MOST_NATS = 100
_FEWER = "least(raw_row.n, anon_row.n)"


class EventCase(Case):
    def __init__(
        self, folds: Folds, columns: Sequence[str], size: int, events: Events, hierarchy: Hierarchy, seed: int
    ) -> None:
        super().__init__(folds, columns, size)
        self.events, self.hierarchy, self.seed = events, hierarchy, seed

    @classmethod
    def of(
        cls, folds: Folds, columns: Sequence[str], sample: int | str, hierarchy: Hierarchy, layout: Layout, seed: int
    ) -> "EventCase":
        linkage = folds.linkage
        check_generalized(by_row(linkage, columns), columns, "warn")
        events, n_anon = Events.of(linkage, layout, columns), linkage.anon.n_records
        each = _NANOSECONDS_A_MEETING * events.n_meetings / n_anon + _NANOSECONDS_A_PAIR * linkage.raw.n_records
        size = attack_size(folds, sample, n_distinct=n_anon, nanoseconds_each=each)
        return cls(folds, columns, size, events, hierarchy, seed)

    def attacks(self) -> list[Attack]:
        sets, counts = partial(self._jaccard, "1", "n_items"), partial(self._jaccard, _FEWER, "n_events")
        return [
            Attack("set_similarity", "The person with the most similar set of items.", sets),
            Attack("item_counts", "The same, counting how often each item comes up.", counts),
            Attack("item_shares", "The person whose events are spread over the items most alike.", self._shares),
            Attack("scoreboard", "Adds up shared items with values that agree, rare ones most.", self._scoreboard),
            Attack("learned_events", "Learns how values were changed, and weighs each event.", self._learned, "assign"),
            Attack("unchanged_values", "The same, joining on all that was left unchanged.", self._unchanged, "assign"),
            Attack("summaries", "Compares each person's counts, ranges and averages.", self._summaries, "balance"),
        ]

    def mirrored(self, folds: Folds, size: int) -> "EventCase":
        events = Events(self.events.raw, self.events.raw, self.events.are_numbers)
        return EventCase(folds, self.columns, size, events, self.hierarchy, self.seed)

    def shuffled(self, folds: Folds, size: int) -> "EventCase":
        return EventCase(folds, self.columns, size, self.events, self.hierarchy, self.seed)

    def unique_records(self) -> Table:
        return engine.view("auditing/events/unique_sets", counts=self.events.counts[0])

    def seems_renumbered(self, seed: int) -> bool:
        tried = [(self.events.raw, self.events.anon), *self.events.finer_cells]
        return any(items_seem_renumbered(raw, anon, self.linkage, seed) for raw, anon in tried)

    def blind_spot(self) -> str | None:
        """A release with far fewer items than RAW has coarsened them, and not merely written them another way."""
        raw, anon = self.events.counts
        overlap = "auditing/events/item_overlap"
        found = engine.row(overlap, raw=raw, anon=anon)
        if found["shared"] >= 0.5 or found["n_anon"] < max(found["n_raw"] / 10, 2):
            return None
        # An attacker who knows a few items of each person has never seen most of the release's.
        if 2 * raw.n_rows < anon.n_rows and engine.row(overlap, raw=anon, anon=raw)["shared"] >= 0.5:
            return None
        return (
            "most of the release's items or places are not in RAW, or are far rarer there, so they could not be "
            "compared. If they were recoded, give RAW the same codes: an attacker can often work them out."
        )

    @cached_property
    def _keys(self) -> tuple[Feature, Feature]:
        return Feature.of(self.linkage.raw, "record"), Feature.of(self.linkage.anon, "record")

    def _jaccard(self, gain: str, size: str) -> list[Round]:
        counts = self.events.counts
        raw, anon = (
            Feature(side.name, engine.table("auditing/events/sizes", people=side.records, counts=table), size)
            for side, table in zip((self.linkage.raw, self.linkage.anon), counts, strict=True)
        )
        shared = Overlap(counts[0], counts[1], *self._keys, gain=gain)
        expression = f"coalesce({shared.total} / ({raw} + {anon} - {shared.total}), 0)"
        return self._rounds(Term("items", expression, (*self._keys, raw, anon), joins=(shared,), unshared=0.0))

    def _shares(self) -> list[Round]:
        raw, anon = self.events.counts
        return self._rounds(
            Overlap(raw, anon, *self._keys, "least(raw_row.share, anon_row.share)", ceiling=2).term("items")
        )

    def _scoreboard(self) -> list[Round]:
        agreements = [
            agreement("step", position, literal(change.tolerance) if change.tolerance else None)
            for position, change in enumerate(learn_changes(self.events, self.linkage.truth, self.seed))
        ]
        raw, anon = (engine.view("auditing/events/unnumbered", events=x) for x in (self.events.raw, self.events.anon))
        return self._rounds(Board.of(self.linkage, raw, anon, agreements).term("events", "anon", "inv_log"))

    def _learned(self, events: Events | None = None) -> list[Round]:
        """The log likelihood ratio of the released events, each one of the candidate's own or else anyone's."""
        events = events or self.events
        ratios = [change.ratio for change in learn_changes(events, self.linkage.truth, self.seed)]
        odds = " * ".join([str(_ODDS_OF_OWN), "raw_row.odds", *ratios])
        shared = Overlap(
            engine.table("auditing/events/odds", events=events.raw),
            events.anon,
            *self._keys,
            gain=f"ln(1 + least({odds}, {literal(math.exp(_MOST_NATS))}))",
            best_of_repeats=True,
            ceiling=_MOST_NATS * engine.row("auditing/events/most_events", events=events.anon)["n"],
        )
        return self._rounds(shared.term("events"))

    def _unchanged(self) -> list[Round]:
        events = self.events.by_unchanged_values(self.linkage.truth)
        return self._learned(events) if events else []

    def _summaries(self) -> Sequence[Round] | Table:
        """The learned attack on tables of one row a person, whose records are numbered as the people are."""
        raw, anon = self._summarised("raw"), self._summarised("anon")
        people = replace(link(raw, anon, "person", None, con=None), truth=self.linkage.truth)
        names = [column.name for column in raw.columns if column.name != "person"]
        case = RowCase.of(replace(self.folds, linkage=people), names, "all", self.hierarchy)
        case.size = self.size
        return case.attacks()[0].build()

    def _summarised(self, side: str) -> reading.Dataset:
        rows = engine.table(
            "auditing/events/summaries",
            people=getattr(self.linkage, side).records,
            events=getattr(self.events, side),
            are_numbers=self.events.are_numbers,
        )
        return reading.load(reading.Derived(lambda: rows), origin=f"the summaries of {side.upper()}")

    def _rounds(self, similarity: Term) -> list[Round]:
        return [Round(Plan.of(self.linkage, similarity, "similarity"), self.attacked)]
