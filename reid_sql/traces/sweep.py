"""Measures unicity at every combination of resolutions."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from reid_sql import arguments, engine, reading
from reid_sql.engine import Table
from reid_sql.errors import ArgumentError, warn
from reid_sql.traces.clock import Clock
from reid_sql.traces.events import Events, attribute_widths, read_events
from reid_sql.traces.geography import Coordinates, Geography, Levels, LocatedLabels, SortedLabels
from reid_sql.traces.population import Population, list_traces, number_people
from reid_sql.traces.subsets import Subsets, try_subsets
from reid_sql.verdict import wilson_interval

RESOLUTIONS = ["time_resolution", "space_resolution"]
SETTING = ["k", *RESOLUTIONS]
_COLUMNS = [
    *SETTING,
    *("n_individuals", "n_evaluated", "n_points", "exhaustive", "unicity", "expected_id_rate", "mean_anonymity_set"),
    *("unicity_low", "unicity_high", "expected_id_rate_low", "expected_id_rate_high"),
    *("unicity_everyone", "unicity_everyone_high", "expected_id_rate_everyone", "expected_id_rate_everyone_high"),
    "n_dropped",
]
LABEL_ORDER_CAUTION = (
    "Places were merged by the sorted order of their labels. That means something only if the order follows "
    "geography, as with geohashes; otherwise the figures describe no real map. Give coordinates or a place hierarchy."
)


@dataclass(frozen=True)
class UnicitySweep:
    """What `unicity_sweep` measured."""

    table: pd.DataFrame
    """A row for each setting, as `spatiotemporal_unicity` returns it."""
    per_person: pd.DataFrame | None
    """A row for each setting and person, if it was asked for. It holds ids."""
    settings: Mapping[str, Any]
    """What the attacker was assumed to know, and how it was drawn."""
    _set_sizes: list[tuple[dict[str, Any], Table]] = field(repr=False)

    def by_population(self, sizes: Any = None) -> pd.DataFrame:
        """The rates had the data held fewer people, on average over every subsample of each size.

        The sizes are by default 10, 20, 50, 100, ... and everyone.
        """
        everyone = int(self.table["n_individuals"].iloc[0])
        if sizes is None:
            sizes = [everyone, *(n for power in range(1, 10) for m in (1, 2, 5) if (n := m * 10**power) < everyone)]
        populations = _whole_numbers("A population size", sizes, high=everyone)
        parts = []
        for resolutions, set_sizes in self._set_sizes:
            with engine.serial():
                rates = engine.frame(
                    "traces/by_population", set_sizes=set_sizes, populations=populations, n_individuals=everyone
                )
            parts.append(_at(resolutions, rates))
        return pd.concat(parts, ignore_index=True)


def table_of(result: UnicitySweep | pd.DataFrame) -> pd.DataFrame:
    table = result.table if isinstance(result, UnicitySweep) else result
    if not isinstance(table, pd.DataFrame) or table.empty or not set(_COLUMNS) <= set(table.columns):
        raise ArgumentError("Give what unicity_sweep or spatiotemporal_unicity returned, with all its columns.")
    return table


def spatiotemporal_unicity(
    dat: reading.Source,
    id: str = "ID",
    place: Any = "PLACE",
    time: str = "TIME",
    *,
    k: Any = (1, 2, 3, 4),
    time_resolution: Any = 1,
    space_resolution: Any = 1,
    n_samples: int = 20,
    seed: int | None = 0,
    max_individuals: int | None = None,
    con: Any = None,
    **options: Any,
) -> pd.DataFrame:
    """How often k points of a person's trace fit nobody else: a row for each k and pair of resolutions.

    This is the `table` of `unicity_sweep`, which describes the arguments and the further `options`.
    """
    return unicity_sweep(
        dat,
        id=id,
        place=place,
        time=time,
        k=k,
        time_resolution=time_resolution,
        space_resolution=space_resolution,
        n_samples=n_samples,
        seed=seed,
        max_individuals=max_individuals,
        con=con,
        **options,
    ).table


def unicity_sweep(
    dat: reading.Source,
    id: str = "ID",
    place: Any = "PLACE",
    time: str = "TIME",
    *,
    k: Any = (1, 2, 3, 4),
    time_resolution: Any = 1,
    space_resolution: Any = 1,
    n_samples: int = 20,
    seed: int | None = 0,
    max_individuals: int | None = None,
    attributes: Any = None,
    draw_from: str = "visits",
    place_coordinates: reading.Source = None,
    place_hierarchy: Any = None,
    time_unit: Any = None,
    time_zone: str | None = None,
    recorded_zone: str | None = None,
    drop_incomplete: bool = False,
    per_person: bool = False,
    con: Any = None,
) -> UnicitySweep:
    """Give an attacker k points of each person's trace, and count who else was at all of them.

    `dat` has a row for each event. `place` is a column of labels, or (latitude, longitude). `space_resolution` is in
    metres with coordinates or `place_coordinates`, a level of `place_hierarchy` (1 is the place itself), or else a
    number of labels to merge. `time_resolution` is a number in the column's unit, or "15min", "1h", "1d", "1w", "1mo".
    Bins follow the calendar of `time_zone`; `recorded_zone` is the zone of timestamps without offsets, and `time_unit`
    the unit of plain numbers. `attributes` are further columns known of each point, or map them to bin widths.

    Each person gives all their subsets if there are at most `n_samples`, and else that many, drawn from their distinct
    "visits" or from all their "events" (`draw_from`). `max_individuals` attacks a sample, against everyone.
    """
    ks = _whole_numbers("k", k, high=2**31 - 1)
    n_samples = arguments.whole_number("n_samples", n_samples, low=1)
    seed = arguments.seed(seed)
    if max_individuals is not None:
        max_individuals = arguments.whole_number("max_individuals", max_individuals, low=1, high=2**62)
    distinct = arguments.choice("draw_from", draw_from, ("visits", "events")) == "visits"
    places, widths = arguments.column_names("place", place), attribute_widths(attributes)
    if len(places) + (place_coordinates is not None) + (place_hierarchy is not None) > 2:
        raise ArgumentError(
            "Give the place in one way: a column of labels (with place_coordinates or place_hierarchy if you have "
            "one), or two columns, latitude and longitude."
        )

    events = read_events(
        dat, id=id, place=places, time=time, attributes=widths, drop_incomplete=drop_incomplete, con=con
    )
    clock = Clock(events.time, unit=time_unit, zone=time_zone, recorded_zone=recorded_zone)
    time_bins = {bins.resolution: bins for bins in map(clock.bins, _some("time_resolution", time_resolution))}
    geography = _geography(events, place_coordinates, place_hierarchy, con)
    spaces = sorted({geography.resolution(given) for given in _some("space_resolution", space_resolution)})
    merges_labels = isinstance(geography, SortedLabels) and spaces[-1] > 1
    if merges_labels:
        warn(LABEL_ORDER_CAUTION)

    people = number_people(events, max_individuals, seed)
    rows, risks, sizes = [], [], []
    for space in spaces:
        areas = geography.areas(space)
        for bins in sorted(time_bins.values(), key=lambda bins: bins.width):
            resolutions = {"time_resolution": bins.resolution, "space_resolution": space}
            population = list_traces(events, people, areas, bins, distinct=distinct)
            subsets = try_subsets(population, ks, n_samples)
            tables = {"subsets": subsets.table, "plan": subsets.plan_table}
            set_sizes = engine.table("traces/set_sizes", **tables)
            sizes.append((resolutions, set_sizes))
            rows += [{**resolutions, **row} for row in _rows(population, subsets, set_sizes, n_samples)]
            if per_person:
                own = engine.frame("traces/per_person", people=people.table, traces=population.traces, **tables)
                risks.append(_at(resolutions, own))
            del population, subsets, tables  # or they would stay in memory while the next setting is built

    settings = {
        "id": id,
        "place": places,
        "time": time,
        "attributes": widths,
        "space_unit": geography.unit,
        "merges_labels": merges_labels,
        "time_unit": time_unit,
        "time_zone": time_zone,
        "recorded_zone": recorded_zone,
        "draw_from": draw_from,
        "n_samples": n_samples,
        "max_individuals": max_individuals,
        "seed": seed,
        "n_events": events.table.n_rows,
        "n_dropped": events.n_dropped,
    }
    table = pd.DataFrame(rows).assign(n_dropped=events.n_dropped)[_COLUMNS]
    table = table.astype({"exhaustive": "boolean", **dict.fromkeys(_COLUMNS[7:-1], "float64")})
    table.attrs["space_unit"] = geography.unit
    return UnicitySweep(table, pd.concat(risks, ignore_index=True) if risks else None, settings, sizes)


def _geography(events: Events, coordinates: reading.Source, hierarchy: Any, con: Any) -> Geography:
    if len(events.place) == 2:
        return Coordinates(events.table, *events.place)
    if coordinates is not None:
        return LocatedLabels(events.table, events.place[0], coordinates, con)
    if hierarchy is not None:
        return Levels(events.table, events.place[0], hierarchy)
    return SortedLabels(events.table, events.place[0])


def _rows(population: Population, subsets: Subsets, set_sizes: Table, n_samples: int) -> Iterator[dict[str, Any]]:
    counts = {"n_individuals": population.traces.n_rows, "n_points": subsets.n_points}
    with engine.serial():
        rates = engine.rows("traces/rates", set_sizes=set_sizes)
    has_everyone = population.people.are_all_sampled

    def interval(rate: float | None, plan: pd.DataFrame) -> tuple[float | None, float | None]:
        """A figure between 0 and 1 varies no more than a coin does, so Wilson's interval is safe for its mean."""
        if rate is None or (has_everyone and plan["exhaustive"].all()):
            return rate, rate
        return wilson_interval(rate, int(plan["n_people"].sum()) * (n_samples if has_everyone else 1))

    for row in rates:
        everyone = subsets.plan[subsets.plan["k"] == row["k"]]
        evaluated = everyone[everyone["n_known"] == row["k"]]
        row["n_evaluated"] = int(evaluated["n_people"].sum())
        row["exhaustive"] = None if evaluated.empty else has_everyone and bool(evaluated["exhaustive"].all())
        for measure in ("unicity", "expected_id_rate"):
            row[f"{measure}_low"], row[f"{measure}_high"] = interval(row[measure], evaluated)
            row[f"{measure}_everyone_high"] = interval(row[f"{measure}_everyone"], everyone)[1]
        yield {**counts, **row}


def _at(resolutions: Mapping[str, Any], table: pd.DataFrame) -> pd.DataFrame:
    """The table with its setting in front."""
    return table.assign(**resolutions)[[*SETTING, *table.columns.drop("k")]]


def _some(name: str, given: Any) -> list[Any]:
    values = arguments.as_list(given)
    if not values:
        raise ArgumentError(f"{name} is empty. Give at least one value.")
    return values


def _whole_numbers(name: str, given: Any, *, high: int) -> list[int]:
    return sorted({arguments.whole_number(name, value, low=1, high=high) for value in _some(name, given)})
