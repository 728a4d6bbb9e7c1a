"""Learns how far a release moved each value of an event. Its few numbers describe the masking, not any person."""

from dataclasses import dataclass

import numpy as np

from reid_sql import engine
from reid_sql.auditing.events.tables import Events
from reid_sql.engine import Table

_SAMPLED_EVENTS = 20_000
_EDGES = (0.5, 0.9, 0.99, 1)
_COVERED = 0.95


@dataclass(frozen=True)
class Change:
    ratio: str
    """The likelihood ratio of the value's gap, as an expression over `raw_row` and `anon_row`."""
    tolerance: float
    """Nearly all of the true gaps are within this. It is 0 for labels."""


def learn_changes(events: Events, truth: Table, seed: int) -> list[Change]:
    gaps = [
        f"abs(raw_row.v{i} - anon_row.v{i})" if is_number else f"(raw_row.v{i} <> anon_row.v{i})::DOUBLE"
        for i, is_number in enumerate(events.are_numbers)
    ]
    sample = engine.frame(
        "auditing/events/gaps",
        raw=events.raw,
        anon=events.anon,
        truth=truth,
        gaps=gaps,
        seed=seed,
        size=_SAMPLED_EVENTS,
    )
    changes = []
    for i, gap in enumerate(gaps):
        own, others = (sample.loc[sample["is_own"] == x, f"gap{i}"].dropna().to_numpy(float) for x in (True, False))
        own = own if len(own) else np.zeros(1)
        # Padded, so that gaps which differ by rounding alone fall into one bin.
        edges = np.unique([0, *np.quantile(own, _EDGES, method="higher") * (1 + 1e-9), np.inf])
        ratios = _shares(own, edges) / _shares(others, edges)
        bins = list(zip(edges.tolist(), ratios.tolist(), strict=True))
        tolerance = float(np.quantile(own, _COVERED, method="higher")) if events.are_numbers[i] else 0.0
        changes.append(Change(engine.expression("auditing/events/ratio", gap=gap, bins=bins), tolerance))
    return changes


def _shares(gaps: np.ndarray, edges: np.ndarray) -> np.ndarray:
    counts = np.bincount(np.searchsorted(edges, gaps), minlength=len(edges)) + 0.5
    return counts / counts.sum()
