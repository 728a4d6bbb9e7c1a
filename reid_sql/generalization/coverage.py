"""Which RAW values each published label of one column holds.

The RAW values are numbered in order, so a label holds a few runs of numbers however many values lie inside it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import pandas as pd

from reid_sql import engine, reading
from reid_sql.engine import Table
from reid_sql.generalization import quantities
from reid_sql.generalization.hierarchy import Tree
from reid_sql.generalization.intervals import Interval, Reader
from reid_sql.generalization.labels import Mask, Region, Wildcard, is_suppressed, region
from reid_sql.pairing.linkage import Linkage
from reid_sql.reading import Column

NUMBER_LIKE = r"\PN{0,3}\pN[\pN.,'’，．\pZ]*(?:[eE][-+]?\d+)?\PN*[23²³]?"
"""Matches all the text that `quantities.amount` can read, and little else."""

_FIELDS = {
    "label": "int32",
    "kind": "string",
    "low": "float64",
    "high": "float64",
    "head": "string",
    "tail": "string",
    "pattern": "string",
}


@dataclass(frozen=True)
class Coverage:
    raw: Column
    anon: Column
    labels: Table
    """`label` (0, 1, ...), `text`, `comparable` and `n` for each distinct ANON value, the missing one included."""
    raw_values: Table
    """`code` (0, 1, ...), `text`, `comparable`, `number` and `n` for each distinct RAW value."""
    regions: Table
    """What the labels were read as; see sql/generalization/runs.sql."""
    runs: Table
    """`label` holds the codes from `first_code` to `last_code`. A label's runs neither overlap nor touch."""


def cover(linkage: Linkage, target: str, *, tree: Tree | None = None, rule: str = "auto") -> Coverage:
    raw, anon = linkage.columns(target)
    raw_comparable, anon_comparable = _comparable(raw, anon)
    labels = engine.table("generalization/labels", records=linkage.anon.records, column=anon, value=anon_comparable)
    written = engine.table("generalization/labels", records=linkage.raw.records, column=raw, value=raw_comparable)
    mark = (raw.kind == "number" and raw.convention) or anon.decimal
    read: Reader = quantities.period if _is_dated(raw) else partial(quantities.amount, mark=mark)
    # Plain numbers and dates stand for themselves, however many there are.
    only_missing = anon.kind == raw.kind != "text" and tree is None and rule != "prefix"
    listed = engine.frame("generalization/texts", labels=labels, pattern="" if only_missing else "(?s).*")
    meanings = _Meanings(raw, written, rule, read, tree)
    rows = [
        {"label": label, **fields}
        for label, text in zip(listed["label"].tolist(), listed["text"].tolist(), strict=True)
        for fields in meanings.of(text if isinstance(text, str) else None)
    ]
    regions = engine.from_frame(pd.DataFrame(rows, columns=list(_FIELDS)).astype(_FIELDS), "regions")
    has_intervals = any(row["kind"] == "interval" for row in rows)
    numbers = _numbers(linkage, raw, written, read) if has_intervals else _no_numbers()
    raw_values = engine.table("generalization/raw_values", labels=written, numbers=numbers)
    runs = engine.table(
        "generalization/runs", labels=labels, raw_values=raw_values, regions=regions, n_values=raw_values.n_rows
    )
    return Coverage(raw, anon, labels, raw_values, regions, runs)


class _Meanings:
    """Turns a label into rows of `Coverage.regions`."""

    def __init__(self, raw: Column, written: Table, rule: str, read: Reader, tree: Tree | None) -> None:
        self.raw, self.rule, self.read = raw, rule, read
        self.below = tree.descendants() if tree else {}
        self.leaves = tree.leaves if tree else frozenset()
        # A leaf such as "Unknown" that RAW itself holds is a category. As a wildcard it would widen all above it.
        words = [leaf for leaf in self.leaves if region(leaf) == Wildcard()]
        found = engine.rows("generalization/held", labels=written, words=words) if words else []
        self.categories = {row["text"] for row in found}

    def of(self, label: str | None) -> Iterator[dict[str, Any]]:
        if label and label not in self.below and label.removesuffix(".0") in self.below:
            label = label.removesuffix(".0")
        if label is None or is_suppressed(label) or label not in self.below:
            if found := self._region(label, is_leaf=False):
                yield _fields(found)
            return
        for node in self.below[label]:
            yield {"kind": "equal", "head": node}
            if node in self.leaves and (found := self._region(node, is_leaf=True)):
                yield _fields(found)

    def _region(self, label: str | None, *, is_leaf: bool) -> Region | None:
        if label in self.categories and not is_suppressed(label):
            return None
        found = region(label, self.rule, self.read)
        # A year or a month holds its dates, and the leaf 39 is the RAW value 39.0.
        is_point = (_is_dated(self.raw) and self.rule != "exact") or (is_leaf and self.raw.kind == "number")
        if found is None and label and is_point and not self.raw.is_spelt:
            point = self.read(quantities.plain(label[: quantities.LONGEST_LABEL]))
            return Interval(point.first, point.last) if point else None
        return found


def _fields(found: Region) -> dict[str, Any]:
    if isinstance(found, Interval):
        return {"kind": "interval", "low": found.low, "high": found.high}
    if isinstance(found, Mask):
        pattern = "%".join(re.sub(r"([%_!])", r"!\1", piece) for piece in found.pieces)
        return {"kind": "mask", "head": found.pieces[0], "tail": found.pieces[-1], "pattern": pattern}
    return {"kind": "wildcard"}


def _is_dated(column: Column) -> bool:
    return column.kind in ("date", "timestamp")


def _comparable(raw: Column, anon: Column) -> tuple[str, str]:
    if anon.table is not None and anon.n_missing == anon.table.n_rows:
        return raw.text, "NULL::VARCHAR"
    return reading.comparable_labels(raw, anon)


def _numbers(linkage: Linkage, raw: Column, written: Table, read: Reader) -> Table:
    """`label` and `number` for the RAW values that are numbers or dates, also when a unit makes them text."""
    if raw.kind == "number" or _is_dated(raw):
        number = raw.seconds() if _is_dated(raw) else f"{raw.certain().value}::DOUBLE"
        records = linkage.raw.records
        return engine.view("generalization/numbers", records=records, text=raw.text, number=number, labels=written)
    listed = engine.frame("generalization/texts", labels=written, pattern=NUMBER_LIKE).dropna()
    amounts = (read(quantities.plain(text[: quantities.LONGEST_LABEL])) for text in listed["text"].tolist())
    numbers = pd.array([found.first if found else None for found in amounts], dtype="Float64")
    return engine.from_frame(listed[["label"]].assign(number=numbers), "numbers")


def _no_numbers() -> Table:
    return engine.from_frame(pd.DataFrame({"label": [], "number": []}).astype({"label": "int32"}), "numbers")
