"""Distances between two points with several coordinates."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from reid_sql import engine
from reid_sql.pairing.linkage import Linkage
from reid_sql.pairing.terms import Axis, Feature, Term
from reid_sql.scoring import extents

Norm = Literal["sum", "squares", "euclidean"]


def vector_term(linkage: Linkage, label: str, raw: Sequence[Feature], anon: Sequence[Feature], norm: Norm) -> Term:
    """The gaps between the coordinates, added up under the norm. Each side's coordinates come from one table."""
    axes = tuple(Axis(*pair) for pair in zip(raw, anon, strict=True))
    term = Term(label, _distance(raw, anon, norm), (*raw, *anon), axes=axes, norm=norm)

    def extent() -> tuple[float, float]:
        # Two points are no further apart than their distances from any third.
        medians = engine.row("scoring/medians", features=raw)
        centre = [engine.literal(medians[f"x{i}"]) for i in range(len(raw))]
        metric: Norm = "sum" if norm == "sum" else "euclidean"
        radii = _distance(raw, centre, metric), _distance(anon, centre, metric)
        return extents.searched(linkage, term, radii, lambda r, a: (r + a) * (r + a) if norm == "squares" else r + a)

    return replace(term, extent=extent)


def _distance(one: Sequence[object], other: Sequence[object], norm: Norm) -> str:
    template = "scoring/summed_gaps" if norm == "sum" else "scoring/squared_gaps"
    total = engine.expression(template, coordinates=list(zip(one, other, strict=True)))
    return f"sqrt({total})" if norm == "euclidean" else total
