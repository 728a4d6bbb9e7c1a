"""Blocking on columns that must agree."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from reid_sql import arguments, engine, reading
from reid_sql.blocking.recall import BlockedPairs
from reid_sql.engine import Table
from reid_sql.errors import ArgumentError, ReidError, ResourceError, did_you_mean
from reid_sql.pairing.linkage import Blocks, Linkage, RowNumber
from reid_sql.pairing.pairs import join_raw_anon_data
from reid_sql.reading import Source


def block_candidates(
    raw: Source,
    anon: Source,
    keys: str | Sequence[str | Sequence[str]],
    transform: Mapping[str, str] | None = None,
    *,
    row_number: RowNumber = "ROW_NUMBER",
    truth: Source = None,
    con: Any = None,
) -> BlockedPairs:
    """The pairs that agree on all of `keys`, or on all of any one list of them. Two missing values agree.

    `transform` maps a key to the SQL expression that is compared in its place, such as {"zip": "left(zip, 3)"}.
    """
    passes = _passes(keys)
    names = list(dict.fromkeys(name for one in passes for name in one))
    expressions = _checked_transform(transform, names)
    pairs = join_raw_anon_data(raw, anon, row_number, truth=truth, con=con)

    def build() -> Linkage:
        linkage = pairs.linkage
        values = {name: _key_values(linkage, name, expressions.get(name)) for name in names}
        numbered = [
            engine.table("blocking/keyed", keys=[values[name] for name in one], number=i, n_passes=len(passes))
            for i, one in enumerate(passes)
        ]
        return linkage.within(shared_blocks(numbered, overlapping=len(passes) > 1))

    return BlockedPairs(build, pairs.stamp)


def shared_blocks(members: list[Table], *, overlapping: bool) -> Blocks:
    """From tables of `is_raw`, `record` and `block`."""
    raw, anon = (engine.table("blocking/one_side", members=members, is_raw=is_raw) for is_raw in (True, False))
    return Blocks(raw, anon, overlapping=overlapping)


def _passes(keys: Any) -> list[list[str]]:
    listed = [] if keys is None else arguments.as_list(keys)
    is_nested = any(isinstance(item, list | tuple | set) for item in listed)
    return [arguments.column_names("keys", one) for one in (listed if is_nested else [listed])]


def _checked_transform(transform: Any, names: list[str]) -> Mapping[str, str]:
    if transform is None:
        return {}
    if not isinstance(transform, Mapping) or not all(isinstance(value, str) for value in transform.values()):
        raise ArgumentError("transform must map keys to SQL expressions, such as {'zip': 'left(zip, 3)'}.")
    for name in transform:
        if name not in names:
            raise ArgumentError(f"transform names {name!r}, which is not in keys.{did_you_mean(str(name), names)}")
    return transform


def _key_values(linkage: Linkage, name: str, expression: str | None) -> Table:
    """`is_raw`, `record` and `value` for both sides' records."""
    if expression is None:
        return _evaluated(linkage, "value", {"value": reading.comparable_labels(*linkage.columns(name))})
    mentioned = {
        column.name: linkage.columns(column.name)
        for column in linkage.raw.data.columns
        if linkage.anon.data.has(column.name)
        and re.search(rf"(?<!\w){re.escape(engine.identifier(column.name)[1:-1])}(?!\w)", expression, re.IGNORECASE)
    }
    typed = {shown: reading.comparable_labels(*columns) for shown, columns in mentioned.items()}
    # A code that was read as a number must still take left() and substr().
    as_text = {shown: (f"({raw})::VARCHAR", f"({anon})::VARCHAR") for shown, (raw, anon) in typed.items()}
    problems = []
    for columns in (typed, as_text):
        try:
            return _evaluated(linkage, expression, columns)
        except ResourceError:
            raise
        except ReidError as problem:
            problems.append(problem)
    raise ArgumentError(f"The transform of {name!r} must be a SQL expression over both tables' columns. {problems[0]}")


def _evaluated(linkage: Linkage, expression: str, columns: Mapping[str, tuple[str, str]]) -> Table:
    records = [linkage.raw.records, linkage.anon.records]
    return engine.table("blocking/key_values", sides=records, columns=columns, expression=expression)
