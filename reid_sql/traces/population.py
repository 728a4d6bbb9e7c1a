"""Numbers the people, and lists each one's points at one resolution."""

import math
from dataclasses import dataclass

from reid_sql import engine
from reid_sql.engine import Table
from reid_sql.traces.clock import TimeBins
from reid_sql.traces.events import Events
from reid_sql.traces.geography import Areas

_EVENTS_IN_A_SLICE = 600_000
_SCANS_IN_A_SORT = 64


@dataclass(frozen=True)
class People:
    table: Table
    """`id`, `person`, `own_seed` and `is_sampled`."""
    n_sampled: int

    @property
    def are_all_sampled(self) -> bool:
        return self.n_sampled == self.table.n_rows


@dataclass(frozen=True)
class Population:
    people: People
    traces: Table
    """A row for each person, by `seat`, with their `points`."""
    n_events: int
    point_bound: int
    """Every point's number is below this."""


def number_people(events: Events, max_individuals: int | None, seed: int) -> People:
    table = engine.table(
        "traces/people", events=events.table, id=events.id.value, max_individuals=max_individuals, seed=seed
    )
    return People(table, min(table.n_rows, max_individuals or table.n_rows))


def list_traces(events: Events, people: People, areas: Areas, bins: TimeBins, *, distinct: bool) -> Population:
    visits, point_bound = _visits(events, people, areas, bins)
    slices = by_events(people.table.n_rows, visits.n_rows)
    traces = engine.gather("traces/traces", slices, doing="Listing traces", visits=visits, distinct=distinct)
    del visits  # the largest table; its memory is needed for the sort
    with engine.joins_as_written():
        seated = engine.table("traces/seated", traces=traces, people=people.table)
    return Population(people, seated, events.table.n_rows, point_bound)


def by_events(count: int, n_events: int) -> list[dict[str, int]]:
    """Slices of `count` people or benches, each with a bounded share of the events."""
    return engine.ranges(count, count / math.ceil(n_events / _EVENTS_IN_A_SLICE))


def whole_type(bound: int) -> str:
    """The narrowest type for whole numbers up to `bound`."""
    return "INTEGER" if bound < 2**31 else "BIGINT" if bound < 2**63 else "HUGEINT"


def _visits(events: Events, people: People, areas: Areas, bins: TimeBins) -> tuple[Table, int]:
    """Each event's `person` and `point`, and the bound on the points."""
    moment = [bins.expression, *events.attributes]
    parts = [f"moment_{i + 1}" for i in range(len(moment))]
    located = engine.view("traces/located", events=events.table, id=events.id.value, site=areas.site, moment=moment)
    moments = engine.table("traces/moments", located=located, parts=parts)
    point_bound = areas.table.n_rows * moments.n_rows
    with engine.joins_as_written():
        visits = engine.table(
            "traces/visits",
            located=located,
            areas=areas.table,
            moments=moments,
            parts=parts,
            people=people.table,
            ordered=events.table.n_rows > _EVENTS_IN_A_SLICE * _SCANS_IN_A_SORT,
            n_moments=moments.n_rows,
            point_type=whole_type(point_bound),
        )
    return visits, point_bound
