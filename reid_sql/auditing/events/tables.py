"""Both sides' events in one form: who, which item, and the other known values."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from reid_sql import arguments, engine, reading
from reid_sql.engine import Table
from reid_sql.errors import ArgumentError, warn
from reid_sql.pairing.linkage import Linkage, RowNumber, Side, id_names, link
from reid_sql.reading import Dataset, Source
from reid_sql.scoreboard.agreement import Amount, Comparison, compare
from reid_sql.scoreboard.knowledge import with_ids
from reid_sql.scoreboard.long import event_views, item_labels

_CELL_DEGREES = (1e-7, 0.001, 0.01, 0.1, 1)
_MOSTLY = 0.6


@dataclass(frozen=True)
class Layout:
    """The columns that make rows events."""

    item: list[str]
    """One column, or latitude and longitude."""
    time: list[str]

    @classmethod
    def of(cls, item: str | None, place: Any, time: str | None) -> "Layout | None":
        places = arguments.column_names("place", place, may_be_empty=True)
        if len(places) > 2:
            raise ArgumentError("place (--place) takes one column, or two: latitude and longitude.")
        if item is not None and places:
            raise ArgumentError("Give item (--item) or place (--place), not both. The other counts as a known column.")
        if item is None and not places:
            if time is not None:
                raise ArgumentError("time (--time) needs place (--place) or item (--item) beside it.")
            return None
        return cls(places or [str(item)], [] if time is None else [time])

    @property
    def columns(self) -> list[str]:
        return [*self.item, *self.time]


def link_people(
    raw: Dataset, anon: Dataset, row_number: RowNumber, truth: Source, groups: Sequence[str], *, con: Any
) -> Linkage:
    """A record for each id. It holds the person's commonest values of the columns in `groups`."""
    if row_number is None:
        raise ArgumentError("Events need an id column that says whose they are. Name it with row_number= (--id).")
    kept = []
    for data, name in zip((raw, anon), id_names(row_number), strict=True):
        kept.append(with_ids(data, name) if data.has(name) else data)
        if n_dropped := data.table.n_rows - kept[-1].table.n_rows:
            warn(f"{n_dropped:,} row(s) of {data.origin} have no id. They belong to nobody, and were left out.")
    linkage = link(kept[0], kept[1], row_number, truth, con=con, ids_repeat=True)
    return replace(linkage, raw=_described(linkage.raw, groups), anon=_described(linkage.anon, groups))


def _described(side: Side, names: Sequence[str]) -> Side:
    values = [side.data.column(name).value for name in names if side.data.has(name)]
    if not values:
        return side
    found = {"people": side.records, "rows": side.data.table, "id": side.id.value}
    return replace(side, records=engine.table("auditing/events/typical_rows", **found, values=values))


@dataclass(frozen=True)
class Events:
    raw: Table
    anon: Table
    """`event_number`, `key` (the person's record), `item` (a number), and the values `v0`, `v1`, ..."""
    are_numbers: list[bool]
    finer_cells: Sequence[tuple[Table, Table]] = ()
    """For coordinates: the events in each size of cell that was passed over, as true pairs seldom met in it."""

    @classmethod
    def of(cls, linkage: Linkage, layout: Layout, columns: Sequence[str]) -> "Events":
        item = {linkage.columns(name)[0].name for name in layout.item}
        # A cell is coarser than the coordinates, which therefore stay among the values.
        others = [name for name in columns if name not in item or len(item) == 2]
        compared = [compare(*linkage.columns(name), Amount("gap", 1)) for name in others]
        chosen, passed_over = _item(linkage, layout)
        events = cls._stored(*_views(linkage, chosen, compared), [bool(each.tolerance) for each in compared])
        return replace(events, finer_cells=passed_over)

    @classmethod
    def _stored(cls, raw: Table, anon: Table, are_numbers: list[bool]) -> "Events":
        items = engine.table("scoreboard/known_items", events=engine.view("auditing/events/both", raw=raw, anon=anon))
        raw, anon = (
            engine.table(
                "auditing/events/rows",
                events=engine.view("scoreboard/coded", events=events, known=items),
                n_values=len(are_numbers),
            )
            for events in (raw, anon)
        )
        return cls(raw, anon, are_numbers)

    @cached_property
    def counts(self) -> list[Table]:
        """For RAW and for ANON: `key`, `item`, `n` and `share`."""
        return [engine.table("auditing/events/item_counts", events=events) for events in (self.raw, self.anon)]

    def by_unchanged_values(self, truth: Table) -> "Events | None":
        """The same events, with all that the release left unchanged as their item. None if that is nothing new."""
        labels = ["item", *(f"v{i}" for i in range(len(self.are_numbers)))]
        unchanged = [label for label in labels if _kept_share(self.raw, self.anon, truth, label) >= _MOSTLY]
        if unchanged in ([], ["item"]):
            return None
        if self.finer_cells and "item" in unchanged:
            # Noise carries some events into the next cell. The coordinates are among the values, so the cell can go.
            without_cell = self._relabelled(unchanged[1:])
            if without_cell.n_meetings <= self.n_meetings:
                return without_cell
        return self._relabelled(unchanged)

    @cached_property
    def n_meetings(self) -> int:
        """Pairs of a RAW and a released event that have the same item."""
        return engine.row("auditing/events/meetings", raw=self.raw, anon=self.anon)["n"]

    def _relabelled(self, labels: list[str]) -> "Events":
        raw, anon = (engine.view("auditing/events/relabelled", events=x, labels=labels) for x in (self.raw, self.anon))
        return self._stored(raw, anon, self.are_numbers)


def _item(linkage: Linkage, layout: Layout) -> tuple[Comparison, list[tuple[Table, Table]]]:
    """Coordinates become the smallest cells in which most events are where their person is on the other side too."""
    if len(layout.item) == 1:
        return item_labels(linkage, layout.item[0]), []
    advice = "Two columns of place (--place) are latitude and longitude."
    points = list(zip(*(reading.comparable_numbers(*linkage.columns(n), advice) for n in layout.item), strict=True))
    tried = []
    for degrees in _CELL_DEGREES:
        raw, anon = (
            engine.expression("auditing/events/cell", latitude=y, longitude=x, degrees=degrees) for y, x in points
        )
        tried.append(_views(linkage, Comparison(raw, anon), []))
        if _kept_share(*tried[-1], linkage.truth, "item") >= _MOSTLY:
            break
    return Comparison(raw, anon), tried[:-1]


def _views(linkage: Linkage, item: Comparison, values: list[Comparison]) -> tuple[Table, Table]:
    """An event whose item was suppressed still has its other values."""
    raw, anon = (f"struct_pack(item := {label})" for label in (item.raw, item.anon))
    return event_views(linkage, Comparison(raw, anon), values)


def _kept_share(raw: Table, anon: Table, truth: Table, label: str) -> float:
    return engine.row("auditing/events/kept_share", raw=raw, anon=anon, truth=truth, label=label)["share"]
