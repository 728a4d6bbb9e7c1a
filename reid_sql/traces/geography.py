"""The ways to merge places into areas: by sorted label, on a grid in metres, or up a hierarchy."""

from dataclasses import dataclass
from typing import Any, Protocol

import pandas as pd

from reid_sql import arguments, engine, reading
from reid_sql.engine import Table, literal
from reid_sql.errors import ArgumentError, DataError, warn
from reid_sql.reading import Column, Dataset

_METRES_IN_A_DEGREE = 111_195
_METRES_IN = {"m": 1, "km": 1000}
_LATITUDES = ("lat", "latitude")
_LONGITUDES = ("lon", "lng", "long", "longitude")


@dataclass(frozen=True)
class Areas:
    site: str
    """An expression over the events."""
    table: Table
    """Each `site` and its `area`, counted from 1."""


class Geography(Protocol):
    unit: str
    """What a resolution counts."""

    def resolution(self, given: Any) -> float: ...

    def areas(self, resolution: float) -> Areas: ...


class _Counted:
    def resolution(self, given: Any) -> float:
        if isinstance(given, str) and arguments.amount_and_unit(given)[1] in _METRES_IN:
            raise ArgumentError(
                "A space_resolution in metres needs coordinates. Name two columns as the place (latitude, then "
                "longitude), or give place_coordinates (--place-coordinates)."
            )
        return arguments.whole_number("space_resolution", given, low=1, high=2**62)


class SortedLabels(_Counted):
    unit = "labels"

    def __init__(self, events: Table, place: Column) -> None:
        self._site = place.value
        self._sites = engine.table("traces/sites", events=events, site=place.value)

    def areas(self, resolution: float) -> Areas:
        return Areas(self._site, engine.table("traces/runs", sites=self._sites, run_length=resolution))


class Levels(_Counted):
    """Level 1 is the place itself, so that the default resolution merges nothing, and level 2 its parent."""

    unit = "levels"

    def __init__(self, events: Table, place: Column, given: Any) -> None:
        from reid_sql.generalization.hierarchy import node_name
        from reid_sql.generalization.hierarchy_files import as_hierarchy

        hierarchy = as_hierarchy(given)
        tree = hierarchy.tree(hierarchy.attributes[0] if len(hierarchy.attributes) == 1 else place.name)
        if tree is None:
            raise ArgumentError(f"place_hierarchy has no attribute {place.name!r}. Name it after the place column.")
        self._site = f"{place.value}::VARCHAR"
        labels = engine.rows("traces/labels", events=events, site=self._site, label=place.value)
        names = {row["site"]: node_name(row["place"]) or "" for row in labels}
        if n_lacking := sum(name not in tree.ancestors for name in names.values()):
            raise DataError(f"place_hierarchy lacks {n_lacking:,} place(s) of the {place}. Add them.")
        self._paths = {site: (name, *tree.ancestors[name]) for site, name in names.items()}

    def areas(self, resolution: float) -> Areas:
        # The whole way to the root, as towns of one name may lie in different regions.
        nodes = {site: repr(path[min(int(resolution), len(path)) - 1 :][::-1]) for site, path in self._paths.items()}
        sites = engine.from_frame(pd.DataFrame(nodes.items(), columns=["site", "node"]), "sites")
        return Areas(self._site, engine.table("traces/numbered_areas", sites=sites, area="node"))


class _Grid:
    unit = "metres"

    def resolution(self, given: Any) -> float:
        if isinstance(given, str):
            amount, unit = arguments.amount_and_unit(given)
            if unit not in _METRES_IN:
                raise ArgumentError(f"space_resolution must be a length such as 500, 500m or 2km, not {given!r}.")
            given = amount * _METRES_IN[unit]
        metres = arguments.number("space_resolution", given, low=0.01)
        return int(metres) if metres.is_integer() else metres


class Coordinates(_Grid):
    """Each event has its own latitude and longitude."""

    def __init__(self, events: Table, latitude: Column, longitude: Column) -> None:
        self._events = events
        self._degrees = _on_the_globe(events, latitude, longitude)

    def areas(self, resolution: float) -> Areas:
        site = _grid_cell(*self._degrees, resolution)
        sites = engine.view("traces/sites", events=self._events, site=site)
        return Areas(site, engine.table("traces/numbered_areas", sites=sites, area="site"))


class LocatedLabels(_Grid):
    """A second table gives each place's latitude and longitude."""

    def __init__(self, events: Table, place: Column, source: reading.Source, con: Any) -> None:
        lookup = reading.load(source, origin="place_coordinates", con=con)
        lookup_place, *position = _lookup_columns(lookup, place.name)
        latitude, longitude = _on_the_globe(lookup.table, *position)
        label, lookup_label = reading.comparable_labels(place, lookup_place)
        self._site = place.value
        self._sites = engine.table(
            "traces/site_coordinates",
            events=events,
            site=place.value,
            label=label,
            lookup=lookup.table,
            lookup_label=lookup_label,
            latitude=latitude,
            longitude=longitude,
        )
        found = engine.row("traces/unplaced", sites=self._sites)
        if found["nowhere"]:
            raise DataError(f"place_coordinates lacks {found['nowhere']:,} place(s) of the {place}. Add them.")
        if found["ambiguous"]:
            raise DataError(f"place_coordinates has several positions for {found['ambiguous']:,} place(s). Keep one.")

    def areas(self, resolution: float) -> Areas:
        area = _grid_cell("latitude", "longitude", resolution)
        return Areas(self._site, engine.table("traces/numbered_areas", sites=self._sites, area=area))


def _grid_cell(latitude: str, longitude: str, metres: float) -> str:
    """The globe is cut into bands `metres` high, and each band into as many cells as keep them square at its middle."""
    degrees = literal(metres / _METRES_IN_A_DEGREE)
    band = f"floor({latitude} / {degrees})"
    cells = f"greatest(round(360 / {degrees} * cos(radians(least(abs({band} + 0.5) * {degrees}, 90)))), 1)"
    return f"({band}::BIGINT * 4294967296 + floor(({longitude} + 180) % 360 / 360 * {cells})::BIGINT)"


def _on_the_globe(table: Table, latitude: Column, longitude: Column) -> tuple[str, str]:
    """Both columns in degrees, once they are known to be in range."""
    advice = "Two place columns are a latitude and a longitude, in degrees."
    degrees = latitude.number(advice), longitude.number(advice)
    found = engine.row("traces/out_of_range", table=table, latitude=degrees[0], longitude=degrees[1])
    hint = f"The columns may be swapped: try {longitude.name!r} as the latitude and {latitude.name!r} as the longitude."
    for column, count, bound in (latitude, found["latitudes"], 90), (longitude, found["longitudes"], 180):
        if count:
            raise DataError(f"The {column} has {count:,} value(s) outside -{bound} to {bound} degrees. {hint}")
    if found["fits_swapped"] and latitude.name.casefold() in _LONGITUDES and longitude.name.casefold() in _LATITUDES:
        warn(f"{latitude.name!r} comes first, so it is read as the latitude. {hint}")
    return degrees


def _lookup_columns(lookup: Dataset, place: str) -> tuple[Column, Column, Column]:
    """The place, the latitude and the longitude, by their names."""
    latitudes = [column for column in lookup.columns if column.name.casefold() in _LATITUDES]
    longitudes = [column for column in lookup.columns if column.name.casefold() in _LONGITUDES]
    if len(latitudes) != 1 or len(longitudes) != 1:
        raise DataError("place_coordinates needs one column named lat or latitude, and one named lon or longitude.")
    rest = [column for column in lookup.columns if column not in latitudes + longitudes]
    return rest[0] if len(rest) == 1 else lookup.column(place), latitudes[0], longitudes[0]
