"""Scoreboard on tables with a row per person and item."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from reid_sql import arguments, engine, reading
from reid_sql.engine import Table, literal
from reid_sql.generalization.guard import check_generalized
from reid_sql.pairing.linkage import Linkage, RowNumber, id_names, link
from reid_sql.pairing.pairs import Pairs
from reid_sql.pairing.terms import Term
from reid_sql.reading import Source
from reid_sql.scoreboard.agreement import PARTIALS, Amount, Comparison, agreement, amounts, comparisons
from reid_sql.scoreboard.term import Board
from reid_sql.scoring.columns import SOURCES
from reid_sql.scoring.rarity import WEIGHTS
from reid_sql.scoring.scores import Scores


@dataclass(frozen=True)
class Rules:
    """What is compared in two long tables, and how."""

    item: str
    targets: list[str]
    tolerances: list[Amount]
    partial: str

    @classmethod
    def checked(cls, item: str, targets: Any, tolerance: Any, partial: str) -> "Rules":
        names = arguments.column_names("targets", targets, may_be_empty=True)
        return cls(item, names, amounts("tolerance", tolerance, names), arguments.choice("partial", partial, PARTIALS))

    @property
    def columns(self) -> list[str]:
        return [self.item, *self.targets]

    def board(self, linkage: Linkage) -> Board:
        compared = comparisons([linkage.columns(name) for name in self.targets], self.tolerances)
        agreements = [
            agreement(self.partial, position, literal(comparison.tolerance) if comparison.tolerance else None)
            for position, comparison in enumerate(compared)
        ]
        return Board.of(linkage, *event_views(linkage, item_labels(linkage, self.item), compared), agreements)


def score_scoreboard_long(
    aux: Source,
    anon: Source,
    id: RowNumber,
    item: str,
    targets: str | Iterable[str] = (),
    *,
    tolerance: Any = 0,
    partial: str = "step",
    source: str = "anon",
    weight: str = "inv_log",
    truth: Source = None,
    generalized: str = "stop",
    con: Any = None,
) -> Scores:
    """`score_scoreboard` for one row per person and item. `aux` is what the attacker knows, and counts as RAW.

    Each item that two people share adds its weight times the summed agreements on `targets`, or its weight alone
    without targets. For a repeated item the pair of rows that agrees best counts. People who share nothing score 0.
    """
    rules = Rules.checked(item, targets, tolerance, partial)
    arguments.choice("source", source, SOURCES)
    arguments.choice("weight", weight, WEIGHTS)

    def people() -> Linkage:
        ids = [[], []] if id is None else [[name] for name in id_names(id)]
        raw_data, anon_data = (
            reading.load(table, origin=origin, columns=[*name, *rules.columns], numbered=id is None, con=con)
            for table, origin, name in zip((aux, anon), ("the attacker's table", "ANON"), ids, strict=True)
        )
        return link(raw_data, anon_data, id, truth, con=con, ids_repeat=True)

    def build(linkage: Linkage) -> Term:
        check_generalized(by_row(linkage, rules.columns), rules.columns, generalized)
        return rules.board(linkage).term(f"Scoreboard on {item}", source, weight)

    pairs = Pairs(people, lambda: tuple(map(reading.stamp, (aux, anon, truth))))
    return Scores.of_term(pairs, build, "similarity")


def item_labels(linkage: Linkage, name: str) -> Comparison:
    return Comparison(*reading.comparable_labels(*linkage.columns(name)))


def event_views(linkage: Linkage, item: Comparison, values: Sequence[Comparison] = ()) -> tuple[Table, Table]:
    """RAW's and ANON's rows of sql/scoreboard/events.sql."""
    raw, anon = (
        engine.view(
            "scoreboard/events",
            rows=side.data.table,
            people=side.records,
            id=side.id.value,
            item=getattr(item, side.name),
            values=[getattr(value, side.name) for value in values],
        )
        for side in (linkage.raw, linkage.anon)
    )
    return raw, anon


def by_row(linkage: Linkage, columns: Iterable[str]) -> Linkage:
    """The linkage with each row as a record, for checks that read the records' values. Only text needs them."""
    if all(linkage.anon.data.column(name).kind != "text" for name in columns):
        return linkage
    raw, anon = (
        replace(side, records=engine.view("scoreboard/rows_as_records", rows=side.data.table))
        for side in (linkage.raw, linkage.anon)
    )
    return replace(linkage, raw=raw, anon=anon)
