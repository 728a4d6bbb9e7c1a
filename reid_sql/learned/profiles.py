"""What can be said of each record's values without knowing any true pair."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np
import pandas as pd

from reid_sql import engine, reading
from reid_sql.engine import Table
from reid_sql.learned.shapes import Floats
from reid_sql.pairing.linkage import Linkage
from reid_sql.pairing.terms import Feature
from reid_sql.reading import Column

_BINS_AMONG_NUMBERS, _BINS_UNDER_LABELS = 24, 128
_TIMES = ("date", "timestamp")
_SEPARATORS = r"[:;,|\s]+"


@dataclass(frozen=True)
class Margin:
    """One column on one side."""

    cell_counts: Floats
    """Records in each cell. Cell 0 holds the missing values."""
    n_numbers: int
    mean_items: float

    @property
    def n_present(self) -> int:
        return int(self.cell_counts[1:].sum())

    @property
    def has_missing(self) -> bool:
        return bool(self.cell_counts[0])


@dataclass(frozen=True, eq=False)
class Profile:
    """One column on both sides. Its fields are those of sql/learned/profile.sql."""

    name: str
    number: int
    raw: Margin
    anon: Margin
    is_spelled: bool
    """Whether its values could hold typing errors."""
    is_quantity: bool
    """Whether RAW types it as a number or a time."""

    @property
    def has_numbers(self) -> bool:
        return 2 * self.raw.n_numbers > self.raw.n_present and self.anon.n_numbers > 0

    def field(self, name: str) -> str:
        return f"{name}_{self.number}"


@dataclass(frozen=True)
class Twins:
    """Records that are equal, on some columns, to a record of the other side. See sql/learned/twins.sql."""

    raw: Feature
    anon: Feature
    n_distinct_raw: int
    n_distinct_anon: int
    exist: bool


@dataclass(frozen=True)
class Profiles:
    columns: dict[str, Profile]
    raw: Table
    anon: Table
    """`record`, and every column's fields."""
    _features: dict[tuple[str, str], Feature] = field(default_factory=dict, init=False)

    @classmethod
    def of(cls, linkage: Linkage, names: Sequence[str]) -> "Profiles":
        both = [linkage.columns(name) for name in names]
        labels = [reading.comparable_labels(*columns) for columns in both]
        jobs = (partial(_profile, linkage, *columns, labels[number], number) for number, columns in enumerate(both))
        tables = engine.together_if(linkage.is_small, *jobs)
        counts = dict(list(engine.frame("learned/cell_counts", profiles=tables).groupby(["number", "is_raw"])))
        columns = {
            name: Profile(
                name,
                number,
                _margin(counts[number, True]),
                _margin(counts[number, False]),
                is_spelled=all(column.kind == "text" or column.is_integer for column in both[number]),
                is_quantity=both[number][0].kind not in ("text", "list"),
            )
            for number, name in enumerate(names)
        }
        # A view saves the memory, but is planned again by every query that reads it.
        keep = partial(engine.table if linkage.is_small else engine.view, "learned/side_profiles", profiles=tables)
        raw, anon = engine.together_if(linkage.is_small, partial(keep, is_raw=True), partial(keep, is_raw=False))
        return cls(columns, raw, anon)

    def feature(self, side: str, value: str) -> Feature:
        """An expression over the fields of one side's records."""
        return self._features.setdefault((side, value), Feature(side, getattr(self, side), value))

    def twins(self, names: Sequence[str]) -> Twins:
        codes = [self.columns[name].field("code") for name in names]
        rows = engine.table("learned/twins", raw=self.raw, anon=self.anon, codes=codes)
        raw, anon = (
            Feature(side, engine.view("learned/side_twins", rows=rows, is_raw=side == "raw"), "twin")
            for side in ("raw", "anon")
        )
        return Twins(raw, anon, **engine.row("learned/twin_counts", rows=rows))

    def mirrored(self) -> "Profiles":
        """RAW against itself."""
        columns = {name: replace(column, anon=column.raw) for name, column in self.columns.items()}
        return Profiles(columns, self.raw, self.raw)


def _profile(linkage: Linkage, raw: Column, anon: Column, labels: tuple[str, str], number: int) -> Table:
    raw_label, anon_label = labels
    kinds = {raw.kind, anon.kind}
    items, in_label = "NULL::VARCHAR[]", "NULL"
    if kinds & {"text", "list"}:
        items = f"regexp_split_to_array(lower(label), {engine.literal(':' if 'list' in kinds else _SEPARATORS)})"
        in_label = engine.expression("learned/time_in_label" if raw.kind in _TIMES else "learned/number_in_label")
    sides = [
        {"records": linkage.raw.records, "label": raw_label, "number": _number(raw)},
        {"records": linkage.anon.records, "label": anon_label, "number": _number(anon)},
    ]
    return engine.table(
        "learned/profile",
        sides=sides,
        number=number,
        has_labels="text" in kinds,
        bins=_BINS_UNDER_LABELS if "text" in kinds else _BINS_AMONG_NUMBERS,
        items=items,
        in_label=in_label,
    )


def _number(column: Column) -> str:
    """The two sides need not share a unit: the model learns how they relate."""
    if column.kind in _TIMES:
        return column.seconds()
    return f"{column.certain().value}::DOUBLE" if column.kind == "number" else "NULL::DOUBLE"


def _margin(cells: pd.DataFrame) -> Margin:
    counts = np.bincount(cells["cell"], cells["n"].to_numpy(float), minlength=2).astype(float)
    return Margin(counts, int(cells["n_numbers"].sum()), cells["n_items"].sum() / max(counts[1:].sum(), 1))
