"""The sweep's own time bins and place groups, for values in hand."""

from typing import Any

import pandas as pd

from reid_sql import arguments, engine, reading
from reid_sql.reading import Column
from reid_sql.traces.clock import Clock
from reid_sql.traces.geography import SortedLabels


def coarsen_time(
    time: Any,
    resolution: Any = 1,
    *,
    time_unit: Any = None,
    time_zone: str | None = None,
    recorded_zone: str | None = None,
) -> pd.Series:
    """The bin of each time: floor(time / resolution), with timestamps in seconds and dates in days.

    `resolution` may also be a duration ("15min", "1h", "1d") or a calendar period ("1w", "1mo", "1y"), beside which
    plain numbers count seconds. The options are those of `unicity_sweep`.
    """
    given = _series(time)
    if given.empty:
        return given.astype("int64")
    table, column = _load(given, "time")
    if time_unit is None and column.kind == "number":
        time_unit = "s"
    bins = Clock(column, unit=time_unit, zone=time_zone, recorded_zone=recorded_zone).bins(resolution)
    return _like(given, engine.frame("traces/time_bins", table=table, time_bin=bins.expression)["bin"])


def coarsen_place(place: Any, resolution: int = 1) -> pd.Series:
    """The group of each place, counted from 1: every run of `resolution` labels in sorted order is one group.

    That means something only where the order follows geography, as with geohashes or mesh codes.
    """
    given = _series(place)
    if given.empty:
        return given.astype("int64")
    table, column = _load(given, "place")
    labels = SortedLabels(table, column)
    areas = labels.areas(labels.resolution(resolution))
    return _like(given, engine.frame("traces/place_groups", table=table, areas=areas.table, site=areas.site)["area"])


def _series(values: Any) -> pd.Series:
    return values if isinstance(values, pd.Series) else pd.Series(arguments.as_list(values))


def _load(values: pd.Series, name: str) -> tuple[engine.Table, Column]:
    dataset = reading.load(values.reset_index(drop=True).to_frame(name), origin="the values", numbered=True)
    return dataset.table, dataset.column(name).complete("Fill or drop them.")


def _like(given: pd.Series, groups: pd.Series) -> pd.Series:
    return pd.Series(groups.to_numpy("int64"), index=given.index, name=given.name)
